//! Whether moves that stand among words were played, or are only mentioned.
//!
//! They were played if the moves that stand alone replay further with them than without.
//! Where that makes no difference, their [`Look`] decides.

use kingmoot_rules::Position;

use crate::WarningKind::{MoveInProse, MovesInNote};
use crate::replay::own_moves;
use crate::route::play;
use crate::run::{LONG_RUN, Look, Run};
use crate::split::Passage;
use crate::token::{Path, Token};
use crate::warning::Warnings;

/// The runs that are looked ahead to.
const HORIZON: usize = 64;

/// Turns the mentioned moves into text. Gives the last position, unless a move is illegal.
pub(crate) fn settle(text: &str, game: &mut Passage, warnings: &mut Warnings) -> Option<Position> {
    let (tokens, runs, start) = (&mut game.tokens, &game.runs, game.start);
    // A game that is told in sentences has no other moves.
    let is_told = runs.iter().all(|run| run.look < Look::Firm && run.moves < LONG_RUN);
    let (mut here, mut before) = (Some(start), None);
    // Each doubt doubles the readings, so the search is rationed.
    let mut fuel = 10_000 + 32 * tokens.len();
    for (index, run) in runs.iter().enumerate() {
        let moves: Vec<Path> = own_moves(&tokens[run.start..run.end]).collect();
        let (legal, end) = here.map_or((0, start), |here| play(here, &moves));
        let after = (legal == moves.len()).then_some(end);
        let ahead = &runs[index + 1..runs.len().min(index + HORIZON)];
        let last = ahead.iter().rposition(|next| next.look == Look::Alone && run.look < next.look);
        let ahead = &ahead[..last.map_or(0, |last| last + 1)];
        let mut reach = |at: Option<_>| at.map_or(0, |at| reach(at, tokens, ahead, &mut fuel));
        let (with, without) = (reach(after), reach(here));
        let is_tie = with == without || fuel == 0;
        let is_first = before.is_none() && moves.len() > 1;
        let fits = here.is_none() || legal >= moves.len().min(2);
        let is_played = match run.look {
            Look::Alone | Look::Text => run.look == Look::Alone,
            _ if !is_tie => with > without,
            Look::Quoted => is_told && after.is_some(),
            Look::Likely if !is_first && (!is_told || before.is_none()) => fits,
            _ => fits || before.is_none_or(|before| play(before, &moves).0 == 0),
        };
        let own = &mut tokens[run.start..run.end];
        let span = own[0].span.through(own[own.len() - 1].span);
        if is_played {
            if run.look < Look::Alone && before.is_some() {
                warnings.add(span.start(), MoveInProse(span.of(text).into()));
            }
            before = here.map(|here| play(here, &moves[..moves.len().saturating_sub(1)]).1);
            here = after;
        } else {
            if is_tie && (run.look >= Look::Likely || run.look == Look::Quoted && fits) {
                warnings.add(span.start(), MovesInNote(span.of(text).into()));
            }
            own.iter_mut().for_each(Token::quote);
        }
    }
    here
}

/// How many of the moves that stand alone can be played, on the best reading of the others.
fn reach(from: Position, tokens: &[Token], runs: &[Run], fuel: &mut usize) -> usize {
    let Some((run, rest)) = runs.split_first().filter(|_| *fuel > 0) else { return 0 };
    let moves: Vec<Path> = own_moves(&tokens[run.start..run.end]).collect();
    let (legal, end) = play(from, &moves);
    *fuel = fuel.saturating_sub(run.end - run.start);
    let with = if legal == moves.len() { reach(end, tokens, rest, fuel) } else { 0 };
    if run.look == Look::Alone { legal + with } else { with.max(reach(from, tokens, rest, fuel)) }
}
