//! The methods of the named endings, and the next goal in a won one.

use kingmoot_features::endings::{KnownEnding, pattern};
use kingmoot_features::progress::{self, Progress};
use kingmoot_rules::{Bitboard, Move, Position, Square, list};

use super::said::Said;
use crate::phrase;
use crate::variation::Variation;

/// An ending's name, and how it is played.
pub fn method(position: &Position, name: KnownEnding) -> String {
    let attacker = pattern(position).map_or(position.turn(), |(_, attacker)| attacker);
    let defender = !attacker;
    let on = |squares: &[u8]| list(Bitboard::of(squares).relative_to(attacker), "and");
    match name {
        KnownEnding::FirstPosition => format!(
            "First Position: {attacker} wins by driving {defender}'s king out of the double corner, until {defender}'s man has to advance and is lost"
        ),
        KnownEnding::SecondPosition => format!(
            "Second Position: {attacker} keeps {defender}'s men on {} held, crowns its own men one at a time, and then exchanges to gain the move",
            on(&[12, 13])
        ),
        KnownEnding::ThirdPosition => format!(
            "Third Position: {attacker} wins by crowding {defender}'s kings back until the man on {} can come out safely, and must take care over exchanges",
            on(&[5])
        ),
        KnownEnding::FourthPosition => format!(
            "Fourth Position: {defender}'s man on {} holds the man on {}. With the right move, {attacker} pins the kings to the double corner and pitches a piece to win, and without it {defender} draws",
            on(&[30]),
            on(&[21])
        ),
        KnownEnding::PaynesDraw => format!(
            "Payne's Draw: a piece down, {defender} holds by guarding {} with its kings, so that the man on {} never gets out to crown",
            on(&[22]),
            on(&[13])
        ),
        KnownEnding::TwoAgainstOne => format!(
            "two kings against one: {defender}'s king is safest in a double corner, so {attacker} puts one king into that corner, and traps it on the side with the other"
        ),
        KnownEnding::ThreeAgainstTwo => format!(
            "three kings against two: {attacker} wins by forcing an exchange, which leaves two against one"
        ),
        KnownEnding::Bridge => format!(
            "a bridge ending: {defender}'s men on {} guard the king row, and {attacker}'s man on {} lets others crown behind it, for as long as it can be held",
            on(&[30, 32]),
            on(&[23])
        ),
        _ => format!(
            "an ending in which {attacker} has the move: when the pieces meet, it is {defender} that must give way, though a double corner or an exchange can save it"
        ),
    }
}

pub(super) fn goal(position: &Position, moves: &[Move]) -> Option<Said> {
    let (line, aim) = (Variation::new(position, moves)?, aim(position, moves)?);
    Some(Said::on(aim.square, phrase!["aims to ", aim.text, line.quote(1).tail()]))
}

/// The first progress in the winner's line.
pub struct Aim {
    /// It reads on from "to": "win the king now on 28".
    pub text: String,
    /// The piece that it is about.
    pub square: Option<Square>,
    /// The plies of the line that show it.
    pub plies: usize,
}

/// What the side to move achieves first in a line that wins.
pub fn aim(position: &Position, moves: &[Move]) -> Option<Aim> {
    let line = Variation::new(position, moves)?;
    let (piece, defender) = (|square| line.piece(square), !position.turn());
    let (plies, progress) = progress::first(&line)?;
    let (text, square) = match progress {
        Progress::Crown(square) => (format!("crown {}", piece(square)), Some(square)),
        Progress::Win(square) => (format!("win {}", piece(square)), Some(square)),
        Progress::Advance(square) => (format!("make {} advance", piece(square)), Some(square)),
        Progress::Dislodge(square) => {
            (format!("step into the double corner, and drive out {}", piece(square)), Some(square))
        }
        Progress::Exchange => ("force an exchange".into(), None),
        Progress::Block => (format!("leave {defender} with no move"), None),
    };
    Some(Aim { text, square, plies })
}
