//! Spotting the tactics in a line.

use kingmoot_rules::{Bitboard, Color, Direction, Move, Position, Square};
use serde::{Deserialize, Serialize};

use crate::replay::Replay;

/// A tactic in the main line of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tactic {
    /// Pieces are given, and the forced jumps let more be taken: a two-for-one, or larger.
    Shot,
    /// A man is made to jump into the king row and, once crowned, out again to be taken.
    InAndOut,
    /// A king steps between two pieces on a diagonal, and one of them must fall.
    Breeches,
    /// One piece attacks two, and one of them must fall.
    Fork,
    /// A piece is attacked, and is taken whether it stays or runs.
    Squeeze,
    /// A piece that is not attacked has to move, and every move of it is taken.
    Trap,
    /// The last pieces cannot move.
    Block,
    /// A man runs through to the king row.
    Runaway,
}

/// A tactic, where it begins.
#[derive(Clone, Copy)]
pub struct Sighting {
    /// Which it is.
    pub tactic: Tactic,
    /// The number of moves before it.
    pub ply: usize,
    /// The squares that it is about, as the board then stands.
    pub squares: Bitboard,
    /// The pieces that a shot takes.
    pub taken: u32,
    /// Those that it gives.
    pub given: u32,
}

impl Sighting {
    fn on(tactic: Tactic, squares: Bitboard) -> Self {
        Self { tactic, ply: 0, squares, taken: 0, given: 0 }
    }
}

/// A move with the position that it is played in.
#[derive(Clone, Copy)]
struct Ply {
    before: Position,
    mv: Move,
}

impl Ply {
    fn after(&self) -> Position {
        self.before.after(self.mv)
    }
}

/// The tactics that `side` brings off in a line, in their order.
pub fn find(line: &Replay, side: Color) -> Vec<Sighting> {
    let plies: Vec<Ply> =
        (0..line.plies()).map(|ply| Ply { before: line.at(ply), mv: line.moves[ply] }).collect();
    let begun_at = |ply: usize| {
        let onward = &plies[ply..];
        let sightings = if onward[0].before.turn() == side {
            // A shot begins with its first sacrifice, not with a later one.
            let begins = ply <= 1 || !plies[ply - 1].mv.is_capture();
            [
                in_and_out(onward),
                shot(onward).filter(|_| begins),
                attack(onward),
                runaway(onward),
                block(onward),
            ]
        } else {
            [trap(onward), None, None, None, None]
        };
        sightings.into_iter().flatten().map(move |sighting| Sighting { ply, ..sighting })
    };
    (0..plies.len()).flat_map(begun_at).collect()
}

fn shot(plies: &[Ply]) -> Option<Sighting> {
    // It lasts while each of the opponent's moves is a compulsory capture.
    let forced = plies.iter().skip(1).step_by(2).take_while(|ply| ply.mv.is_capture()).count();
    let run = &plies[..plies.len().min(2 * forced + 1)];
    let captures =
        |skip| run.iter().skip(skip).step_by(2).map(|ply| ply.mv.captures()).sum::<u32>();
    let (taken, given) = (captures(0), captures(1));
    let squares = run.iter().flat_map(|ply| ply.mv.captured()).collect();
    (!run[0].mv.is_capture() && given > 0 && taken > given).then_some(Sighting {
        taken,
        given,
        ..Sighting::on(Tactic::Shot, squares)
    })
}

fn in_and_out(plies: &[Ply]) -> Option<Sighting> {
    let [_, jump_in, _, jump_out, take, ..] = plies else { return None };
    let square = jump_in.mv.to();
    let goes_in = jump_in.mv.is_capture() && jump_in.before.crowns(jump_in.mv);
    let comes_out = jump_out.mv.is_capture() && jump_out.mv.from() == square;
    (goes_in && comes_out && take.mv.is_capture())
        .then(|| Sighting::on(Tactic::InAndOut, square.into()))
}

/// A step that threatens to jump, and does after a quiet reply. Its squares are the targets.
fn attack(plies: &[Ply]) -> Option<Sighting> {
    let [step, reply, take, ..] = plies else { return None };
    let (mv, attacker) = (step.mv, step.mv.to());
    let targets = threatened_by(&step.after(), attacker);
    let fled = targets.contains(reply.mv.from()) && take.mv.captured_set().contains(reply.mv.to());
    let stayed = (take.mv.captured_set() & targets).any();
    if mv.is_capture() || reply.mv.is_capture() || !(fled || stayed) {
        return None;
    }
    let holds = |way: Direction| attacker.step(way).is_some_and(|square| targets.contains(square));
    let tactic = if Direction::ALL.into_iter().any(|way| holds(way) && holds(way.opposite())) {
        Tactic::Breeches
    } else if targets.count() > 1 {
        Tactic::Fork
    } else {
        Tactic::Squeeze
    };
    Some(Sighting::on(tactic, targets))
}

/// The pieces next to `attacker` that it could jump if it were to move again.
fn threatened_by(position: &Position, attacker: Square) -> Bitboard {
    let neighbours: Bitboard =
        Direction::ALL.into_iter().filter_map(|way| attacker.step(way)).collect();
    let mut targets = Bitboard::EMPTY;
    position.passed().for_each_capture(|jump| {
        if jump.from() == attacker {
            targets |= jump.captured_set() & neighbours;
        }
    });
    targets
}

/// Whether the side to move can jump the piece on a square.
fn can_take(position: &Position, square: Square) -> bool {
    position.legal_moves().iter().any(|mv| mv.captured_set().contains(square))
}

/// Begins with the defender's move, which had no safe alternative.
fn trap(plies: &[Ply]) -> Option<Sighting> {
    let [Ply { before, mv }, take, ..] = plies else { return None };
    let walks_in = !mv.is_capture() && take.mv.captured_set().contains(mv.to());
    let has_no_way_out =
        || before.legal_moves().iter().all(|&way| can_take(&before.after(way), way.to()));
    (walks_in && !before.passed().must_capture() && has_no_way_out())
        .then(|| Sighting::on(Tactic::Trap, mv.from().into()))
}

fn block(plies: &[Ply]) -> Option<Sighting> {
    let end = plies[0].after();
    (end.ours().any() && !end.can_move()).then(|| Sighting::on(Tactic::Block, end.ours()))
}

/// A man that steps on three turns running, the last of them into the king row.
fn runaway(plies: &[Ply]) -> Option<Sighting> {
    let [first, _, second, _, last, ..] = plies else { return None };
    let runs = first.mv.to() == second.mv.from() && second.mv.to() == last.mv.from();
    let is_quiet = [first, second, last].iter().all(|ply| !ply.mv.is_capture());
    let squares = [first.mv.from(), last.mv.to()].into_iter().collect();
    (runs && is_quiet && last.before.crowns(last.mv))
        .then(|| Sighting::on(Tactic::Runaway, squares))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether White brings off a tactic in a line, which must be legal.
    fn has(tactic: Tactic, (fen, line): (&str, &str)) -> bool {
        let moves: Vec<Move> = line.split(' ').map(|mv| mv.parse().unwrap()).collect();
        let line = Replay::new(fen.parse().unwrap(), &moves).unwrap();
        find(&line, Color::White).iter().any(|sighting| sighting.tactic == tactic)
    }

    #[test]
    fn each_tactic_is_seen_where_it_applies_and_not_on_a_near_miss() {
        use Tactic::*;
        #[rustfmt::skip]
        let cases = [
            (Shot, ("W:W23,28:B15,16", "23-19 15x24 28x19x12"), ("W:W23,28:B1,15", "23-19 15x24 28x19")),
            (Shot, ("W:W23,28:B8,15,16", "23-19 15x24 28x19x12x3"), ("W:W19,27,31:B5,12,17", "19-16 12x19 27-23 19x26 31x22x13")),
            (InAndOut, ("W:W27,30-32:B14,21", "30-25 21x30 31-26 30x23 27x18x9"), ("W:W27,30-32:B14,K21", "30-25 21x30 31-26 30x23 27x18x9")),
            (Breeches, ("W:WK14:BK15,K22", "14-18 15-10 18x25"), ("W:WK14:B15,22,25", "14-18 25-29 18x11")),
            (Fork, ("W:WK10:B18,19", "10-15 18-22 15x24"), ("W:WK10:B18,19,24", "10-15 24-27 15x22")),
            (Squeeze, ("W:WK14,29,31:B22", "14-18 22-26 31x22"), ("W:WK14:B1,22", "14-18 22-26 18-22")),
            (Trap, ("W:W17:B5", "17-13 5-9 13x6"), ("W:W17:B6", "17-13 6-9 13x6")),
            (Block, ("W:WK27:B28", "27-32"), ("W:WK27:B28", "27-31 28-32")),
            (Runaway, ("W:W15:B12", "15-10 12-16 10-6 16-20 6-1"), ("W:WK15:B12", "15-10 12-16 10-6 16-20 6-1")),
        ];
        for (tactic, hit, miss) in cases {
            assert!(has(tactic, hit) && !has(tactic, miss), "{tactic:?}");
        }
    }
}
