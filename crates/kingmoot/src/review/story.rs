//! A game's story in a few sentences: the opening, the missed chances, the turning point, the end.

use kingmoot_openings::{Ballot, name_of};
use kingmoot_pdn::{GameResult, Record};
use kingmoot_rules::{Color, Game, list};
use kingmoot_words::english;

use super::{Review, ReviewedMove, Verdict};

/// The most missed wins that are named for a side. The rest are counted.
const MOST_CHANCES: usize = 3;

/// `12. 11-15` for Red's move and `12... 23-19` for White's.
pub fn numbered(reviewed: &ReviewedMove) -> String {
    // Whoever began, White's move shares its number with Red's move before it.
    let (number, dots) = match reviewed.side {
        Color::Red => (reviewed.ply / 2 + 1, "."),
        Color::White => (reviewed.ply.div_ceil(2), "..."),
    };
    format!("{number}{dots} {}", reviewed.mv)
}

impl Review {
    /// The story of the record that was reviewed: its opening, the missed wins, the turning point
    /// and how it ended. There is none if the review was stopped, or was saved by release 1.0.
    pub fn story(&self, record: &Record) -> Option<String> {
        let game = record.game();
        let is_whole = self.moves.iter().map(|reviewed| &reviewed.mv).eq(game.moves());
        let last = self.moves.last().filter(|last| is_whole && last.score.is_some())?;
        let sentences = [
            opening(game),
            out_of_book(self),
            missed_wins(self, Color::Red),
            missed_wins(self, Color::White),
            turn(self),
            Some(ending(game, record.result(), last, self.trailer())),
        ];
        Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

fn opening(game: &Game) -> Option<String> {
    let ballot = Ballot::of(game).map(|ballot| {
        let moves = english::line(&game.moves()[..Ballot::PLIES]);
        match ballot.is_in_deck() {
            true => format!("{moves}, ballot {}", ballot.number),
            false => format!("{moves}, which is barred from the ballot"),
        }
    });
    Some(match (name_of(game), ballot) {
        (Some(name), Some(ballot)) => format!("Opening: {name}, from {ballot}."),
        (Some(name), None) => format!("Opening: {name}."),
        (None, ballot) => format!("Opening: {}.", ballot?),
    })
}

fn out_of_book(review: &Review) -> Option<String> {
    let last = review.moves.iter().rposition(|reviewed| reviewed.opening.is_some())?;
    let last = Some(&review.moves[last]).filter(|last| !last.is_balloted())?;
    Some(format!("The last book move was {}.", numbered(last)))
}

fn missed_wins(review: &Review, side: Color) -> Option<String> {
    let missed = review.moves.iter().filter(|reviewed| reviewed.side == side);
    let mut named: Vec<String> = missed
        .filter(|reviewed| reviewed.misses_a_win())
        .filter_map(|reviewed| Some(format!("{} ({} wins)", numbered(reviewed), reviewed.better?)))
        .collect();
    let wins = if named.len() == 1 { "a win" } else { "wins" };
    if named.len() > MOST_CHANCES {
        let more = named.split_off(MOST_CHANCES).len();
        named.push(english::counted(more as u32, "later move", "later moves"));
    }
    (!named.is_empty()).then(|| format!("{side} missed {wins} with {}.", list(named, "and")))
}

fn turn(review: &Review) -> Option<String> {
    let Some(turning) = review.turning_move() else {
        let has_errors = review.moves.iter().any(|reviewed| reviewed.verdict >= Verdict::Mistake);
        let is_balloted = review.moves[0].is_balloted();
        let was_always =
            |&loser: &Color| review.moves.iter().all(|reviewed| reviewed.trailer() == Some(loser));
        return match review.trailer().filter(was_always) {
            Some(loser) if is_balloted => Some(format!("{loser} was behind from the ballot on.")),
            Some(loser) => Some(format!("{loser} was behind from the start.")),
            None => (!has_errors).then(|| "Neither side made a serious mistake.".into()),
        };
    };
    let (side, name) = (turning.side, numbered(turning));
    let mut later = review.moves.iter().filter(|reviewed| reviewed.ply >= turning.ply);
    let stays_behind = later.all(|reviewed| reviewed.trailer() == Some(side));
    let headline = match (turning.falls_behind(), stays_behind) {
        (true, true) => {
            format!("The turning point was {side}'s {name}, and {side} was never level again.")
        }
        (true, false) => format!("{side}'s {name} could have lost the game."),
        (false, true) => format!("{side} was behind already, and the turning point was {name}."),
        (false, false) => format!("The worst move was {side}'s {name}."),
    };
    Some(format!("{headline} {}", turning.text))
}

fn ending(game: &Game, result: GameResult, last: &ReviewedMove, trailer: Option<Color>) -> String {
    let (name, outlook) = (numbered(last), last.outlook());
    let standing = trailer.map_or("the position level".into(), |trailer| {
        format!("{} {}", !trailer, outlook.max(-outlook))
    });
    match (game.outcome(), result) {
        (Some(outcome), _) if result == outcome.into() || result == GameResult::Unknown => {
            format!("The moves end at {name}. {outcome}.")
        }
        (_, GameResult::Win(winner)) if trailer == Some(!winner) => {
            format!("{winner} won: the moves end at {name}, with {standing}.")
        }
        (_, GameResult::Win(winner)) => {
            format!("{winner} won, though after {name} the engine finds {standing}.")
        }
        (_, GameResult::Draw) if trailer.is_none() => format!("The game was drawn after {name}."),
        (_, GameResult::Draw) => {
            format!("The game was drawn, though after {name} the engine finds {standing}.")
        }
        _ => format!("The moves end at {name}, with {standing}."),
    }
}
