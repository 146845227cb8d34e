//! Why a move lets an ending's result go, read from the best play after it.

use kingmoot::endings::aim;
use kingmoot::lines::text as written;
use kingmoot::{Game, Move, Termination};
use kingmoot_rules::counted;

use super::Value;
use super::opponent::stubborn_move;
use super::referee::{Referee, best_line};
use crate::lesson::{Mark, Ruling};

/// A refutation is shown for at most so many plies.
const SHOWN_PLIES: usize = 9;

/// The ruling on a move that turns a win into less, or a draw into a loss.
pub fn ruling(before: &Game, mv: Move, referee: &mut Referee) -> Ruling {
    let mut game = before.clone();
    game.push(mv);
    let draw_rule = referee.drawing_rule(mv);
    let (text, line) = match (game.outcome(), draw_rule) {
        (Some(outcome), _) => (format!("lets the win go. {outcome}"), Vec::new()),
        (_, Some(rule)) => reprieve(&game, rule),
        _ if referee.value(mv) == Value::Draw => escape(&game),
        _ => defeat(&game),
    };
    Ruling { draw_rule, ..Ruling::new(Mark::Wrong, format!("{mv} {text}."), line) }
}

/// How a rule saves the side to move, which the tables give as lost.
fn reprieve(game: &Game, rule: Termination) -> (String, Vec<Move>) {
    let defender = game.position().turn();
    let why = match rule {
        Termination::NoProgress => {
            format!("{defender} can now hold out until the forty-move rule draws the game")
        }
        _ => "every way to win now leads through a position that has stood twice, and a third time is a draw by repetition".into(),
    };
    // Only a line that gets to the draw shows anything.
    let is_in_sight =
        rule != Termination::NoProgress || game.plies_until_drawn() as usize <= SHOWN_PLIES;
    let line = best_line(game, if is_in_sight { SHOWN_PLIES } else { 0 });
    let mut end = game.clone();
    line.iter().for_each(|&mv| end.push(mv));
    match end.outcome().filter(|outcome| outcome.termination == rule) {
        Some(_) => (format!("lets the win go: {why}, as after {}", written(&line)), line),
        None => (format!("lets the win go: {why}"), Vec::new()),
    }
}

/// How the side to move wins, and how soon if the forty-move rule cannot make it take longer.
fn defeat(game: &Game) -> (String, Vec<Move>) {
    let (position, mut line) = (game.position(), best_line(game, usize::MAX));
    let winner = position.turn();
    let wins = match line.len() <= game.plies_until_drawn() as usize {
        true => format!("{winner} wins in {}", counted(line.len().div_ceil(2), "move", "moves")),
        false => format!("{winner} wins"),
    };
    let jumps = line.iter().take_while(|mv| mv.is_capture()).count();
    let calm = line[..jumps].iter().fold(position, |position, &jump| position.after(jump));

    let text = if jumps < line.len() && calm.lead(winner) > position.lead(winner) {
        line.truncate(jumps);
        format!("loses to {}, which leaves you too few pieces. {wins}", written(&line))
    } else if let Some(aim) = aim(&position, &line).filter(|_| line.len() > SHOWN_PLIES) {
        line.truncate(aim.plies.min(SHOWN_PLIES));
        let more = if aim.plies > SHOWN_PLIES { " and so on" } else { "" };
        format!("loses, as {winner} can then {}: {}{more}. {wins}", aim.text, written(&line))
    } else {
        format!("loses: {winner} wins by {}", written(&line))
    };
    (text, line)
}

/// How the side to move draws.
fn escape(game: &Game) -> (String, Vec<Move>) {
    let (start, first, mut game) = (game.position(), game.moves().len(), game.clone());
    let has_exchanged = |game: &Game| game.position().occupied().count() < start.occupied().count();
    // The line goes on through any exchange, and otherwise shows how the defence is kept up.
    for ply in 0..SHOWN_PLIES {
        let mv = if ply % 2 == 0 { see_saw(&game) } else { stubborn_move(&game) };
        game.push(mv.expect("a drawn position has a move that draws"));
        let is_calm = has_exchanged(&game) && !game.position().must_capture();
        if is_calm || game.occurrences() > 1 || game.outcome().is_some() {
            break;
        }
    }
    let (defender, line) = (start.turn(), game.moves()[first..].to_vec());
    let pieces = |side| game.position().piece_count(side);
    let how = if has_exchanged(&game) {
        let (left, theirs) = (counted(pieces(!defender), "piece", "pieces"), pieces(defender));
        format!("{} leaves you {left} against {theirs}, which is a draw here", written(&line))
    } else {
        format!("{defender} gets away, and can no longer be trapped: {}", written(&line))
    };
    (format!("lets the win go: {how}"), line)
}

/// A move that draws, and that goes back to an earlier position if it can.
fn see_saw(game: &Game) -> Option<Move> {
    let position = game.position();
    let draws = |&mv: &Move| Value::of_move(&position, mv) == Value::Draw;
    let returns = |&mv: &Move| game.positions().contains(&position.after(mv));
    position.legal_moves().into_iter().filter(draws).max_by_key(returns)
}
