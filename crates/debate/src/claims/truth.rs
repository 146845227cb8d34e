//! Replays a judgement's claim on the board.

use kingmoot_features::freedom::has_no_safe_move;
use kingmoot_features::progress;
use kingmoot_features::replay::{Measure, Replay};
use kingmoot_rules::{Game, Move, Position};

use super::changes::is_prevented;
use super::{answers, draws, pressure};
use crate::principles::{self, Detail, Principle, narrow_path};
use crate::probe::Probe;
use crate::span::Step;
use crate::witness::{Kind, Label, Point, Witness};

type Checked<T = ()> = Result<T, &'static str>;

/// Whether a consequence, an answer, a goal or a principle is true of a move, and has the right
/// label. That its line is the best play is not checked.
pub fn check(game: &Game, probe: &Probe, witness: &Witness) -> Checked {
    use Kind::*;
    let (position, kind, mv, expected) = (&game.position(), witness.kind(), probe.mv, probe.line());
    let own = |moves| {
        require(expected.starts_with(moves), "its line is not the move's expected line")?;
        replay(*position, moves)
    };
    let counted = |line: Replay, measure, change: i32| {
        require(line.final_gain(measure) == change, "its line does not bring that change")?;
        let label = kind.of(change.unsigned_abs());
        match kind {
            GainsPieces | GainsKing | Threatens | Stops | SetsTrap if change > 0 => Ok(label),
            DropsPieces | AllowsKing if change < 0 => Ok(label),
            MissesPieces | MissesKing | WinsBack | MatchesKing if change >= 0 => Ok(kind.into()),
            GivesBack | KingMatched if change <= 0 => Ok(kind.into()),
            _ => Err("that change is not what its label says"),
        }
    };
    let plain = |holds: bool| require(holds, "it is not true of the board").and(Ok(kind.into()));

    let label: Label = match (kind, witness.claim.as_ref().ok_or("it has no claim")?) {
        (
            GainsPieces | DropsPieces | MissesPieces | WinsBack | GivesBack,
            Point::Pieces { line, change },
        ) => counted(own(line)?, Measure::Pieces, *change)?,
        (
            GainsKing | AllowsKing | MissesKing | MatchesKing | KingMatched,
            Point::Kings { line, change },
        ) => counted(own(line)?, Measure::Kings, *change)?,
        (LeavesNoSafeMove | RunsOutOfMoves, Point::NoSafeMove { line }) => {
            let end = own(line)?.end();
            plain(
                has_no_safe_move(&end)
                    && (end.turn() == position.turn()) == (kind == RunsOutOfMoves),
            )?
        }
        (SeeSaw, Point::SeeSaw { line }) => plain(own(line)?.repeats(line.len()))?,
        (Zugzwang, Point::Zugzwang { line }) => plain(own(line)?.plies() == 1)?,
        (Threatens, Point::Threat { line, change }) => {
            let after = position.after(mv);
            require(
                line.first() == Some(&mv) && !mv.is_capture(),
                "its line is about another move",
            )?;
            require(!after.must_capture(), "the opponent must jump")?;
            counted(replay(after.passed(), &line[1..])?, Measure::Pieces, *change)?
        }
        (Stops, Point::Stops { line, change }) => {
            require(!position.must_capture(), "the mover must jump")?;
            require(
                is_prevented(position.after(mv), line, *change),
                "the move does not prevent it",
            )?;
            counted(replay(position.passed(), line)?, Measure::Pieces, *change)?
        }
        (SetsTrap, Point::Trap { line, change }) => {
            require(line.len() > 2 && line[0] == mv, "its line is about another move")?;
            require(expected.get(1) != line.get(1), "its reply is the expected one")?;
            counted(replay(*position, line)?, Measure::Pieces, *change)?
        }
        (Removed, Point::Removed { line }) => {
            plain(answers::capture_of_the_mover(&own(line)?).is_some())?
        }
        (GetsFree | LetsFree, Point::GetsFree { line, square }) => {
            let cramp =
                principles::find(if kind == GetsFree { Cramped } else { Cramps }, position, mv);
            let is_held = matches!(cramp, Some(Principle { detail: Detail::Cramp(cramp), .. }) if cramp.held.contains(*square));
            plain(is_held && own(line)?.moves[1..].iter().any(|mv| mv.from() == *square))?
        }
        (Parried, Point::Parry { line }) => {
            let (line, threat) =
                (own(line)?, probe.witness(Threatens).ok_or("there is no threat")?);
            let (moves, change) =
                (threat.line().get(1..).unwrap_or_default(), threat.label.size() as i32);
            plain(line.plies() >= 2 && is_prevented(line.at(2), moves, change))?
        }
        (Goal, Point::Goal { line }) => plain(
            probe.win().is_some()
                && progress::first(&own(line)?).is_some_and(|(ply, _)| ply == line.len()),
        )?,
        (PlaysForDraw | RunsIntoDraw, _) if !draws::suits(kind, position.lead(position.turn())) => {
            return Err("the side with more pieces does not play for the draw");
        }
        (PlaysForDraw | RunsIntoDraw, Point::Repetition { line }) => {
            plain(draws::is_repetition(game, own(line)?.moves))?
        }
        (PlaysForDraw | RunsIntoDraw, &Point::FortyMoves { plies }) => {
            plain(draws::plies_left(game, expected) == Some(plies))?
        }
        // The book may have changed since, so its word is taken as the search's is.
        (BookChoice | BookMove | BookDoubts, Point::Book { games, total, .. }) => {
            plain(games <= total)?
        }
        (Presses, Point::Pressure { wrong, percent }) => {
            pressure::label(position, expected, wrong, *percent)
                .ok_or("its replies or their chance are impossible")?
        }
        (NarrowPath, point @ Point::Principle { natural, wrong, .. }) => {
            let replies = position.after(mv).legal_moves();
            let is_among = |some: &[Move], all: &[Move]| {
                some.is_sorted_by(|one, next| one < next) && some.iter().all(|mv| all.contains(mv))
            };
            require(
                is_among(natural, &replies) && is_among(wrong, natural),
                "its replies are not legal",
            )?;
            require(
                expected.get(1).is_none_or(|reply| !wrong.contains(reply)),
                "it blames the expected reply",
            )?;
            label_of(narrow_path(natural.clone(), wrong.clone()), point)?
        }
        (_, point @ Point::Principle { .. }) => label_of(
            principles::find(kind, position, mv).map(|principle| principle.witness()),
            point,
        )?,
        _ => return Err("its claim is not of the kind that its label needs"),
    };
    require(is_in_time(game, witness), "the forty-move rule draws the game before its line ends")?;
    require(label == witness.label, "its claim does not give that magnitude")
}

/// Whether a witness's legal line ends before the forty-move rule can end the game. In a game that
/// is drawn already, neither side has claimed the draw.
pub fn is_in_time(game: &Game, witness: &Witness) -> bool {
    let (mut position, plies) = (game.position(), game.plies_until_drawn() as usize);
    if witness.line().len() < plies || game.outcome().is_some() {
        return true;
    }
    let steps = witness.claim.as_ref().map_or(Vec::new(), Point::steps);
    let makes_progress = |step: &Step| {
        let before = position;
        position = step.mv().map_or(before.passed(), |mv| before.after(mv));
        step.mv().is_some_and(|mv| !before.is_reversible(mv))
    };
    steps.len() <= plies || steps[..plies].iter().any(makes_progress)
}

fn replay(start: Position, moves: &[Move]) -> Checked<Replay<'_>> {
    let line =
        Replay::new(start, moves).filter(|line| line.plies() > 0).ok_or("its line is not legal")?;
    require(line.is_quiet(line.plies()), "its line stops with a jump pending").and(Ok(line))
}

fn label_of(principle: Option<Witness>, point: &Point) -> Checked<Label> {
    let same = principle.filter(|principle| principle.claim.as_ref() == Some(point));
    same.map(|principle| principle.label).ok_or("that rule of thumb does not apply")
}

fn require(holds: bool, fault: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(fault) }
}
