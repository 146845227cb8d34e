//! Spotting the tactics in a line.

use kingmoot_rules::{Bitboard, Color, Direction, Move, Position, Square, list};

use crate::{Tactic, words};

/// A sentence names at most this many.
const MOST_NAMED: usize = 2;

pub struct Sighting {
    pub tactic: Tactic,
    pub text: String,
    pub squares: Bitboard,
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

/// The first tactics that `side` brings off in a line.
pub fn find(position: &Position, side: Color, line: &[Move]) -> Vec<Sighting> {
    let mut plies: Vec<Ply> = Vec::new();
    for &mv in line {
        plies.push(Ply { before: plies.last().map_or(*position, Ply::after), mv });
    }
    let mut found: Vec<Sighting> = Vec::new();
    for start in 0..plies.len() {
        let onward = &plies[start..];
        let sightings = if onward[0].before.turn() == side {
            // A shot begins with its first sacrifice, not with a later one.
            let begins = start <= 1 || !plies[start - 1].mv.is_capture();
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
        for sighting in sightings.into_iter().flatten() {
            if found.iter().all(|earlier| earlier.tactic != sighting.tactic) {
                found.push(sighting);
            }
        }
    }
    found.truncate(MOST_NAMED);
    found
}

fn shot(plies: &[Ply]) -> Option<Sighting> {
    // It lasts while each of the opponent's moves is a compulsory capture.
    let forced = plies.iter().skip(1).step_by(2).take_while(|ply| ply.mv.is_capture()).count();
    let run = &plies[..plies.len().min(2 * forced + 1)];
    let captures =
        |skip| run.iter().skip(skip).step_by(2).map(|ply| ply.mv.captures()).sum::<u32>();
    let (taken, given) = (captures(0), captures(1));
    (!run[0].mv.is_capture() && given > 0 && taken > given).then(|| Sighting {
        tactic: Tactic::Shot,
        text: format!(
            "{} starts a {}-for-{} shot.",
            run[0].mv,
            words::number(taken),
            words::number(given)
        ),
        squares: run.iter().flat_map(|ply| ply.mv.captured()).collect(),
    })
}

fn in_and_out(plies: &[Ply]) -> Option<Sighting> {
    let [_, jump_in, _, jump_out, take, ..] = plies else { return None };
    let square = jump_in.mv.to();
    let goes_in = jump_in.mv.is_capture() && jump_in.before.crowns(jump_in.mv);
    let comes_out = jump_out.mv.is_capture() && jump_out.mv.from() == square;
    (goes_in && comes_out && take.mv.is_capture()).then(|| Sighting {
        tactic: Tactic::InAndOut,
        text: format!(
            "It is an in-and-out: the man must jump into the king row on {square}, and out again."
        ),
        squares: square.into(),
    })
}

/// A step that threatens to jump, and does after a quiet reply.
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
    let named = list(targets, "and");
    let (tactic, text) =
        if Direction::ALL.into_iter().any(|way| holds(way) && holds(way.opposite())) {
            (Tactic::Breeches, format!("{mv} puts the king in the breeches, attacking {named}."))
        } else if targets.count() > 1 {
            (Tactic::Fork, format!("{mv} forks {named}."))
        } else {
            (Tactic::Squeeze, format!("{mv} squeezes the piece on {named}."))
        };
    Some(Sighting { tactic, text, squares: targets | attacker.into() })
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
    (walks_in && !before.passed().must_capture() && has_no_way_out()).then(|| Sighting {
        tactic: Tactic::Trap,
        text: format!("The piece on {} is trapped: it can be jumped wherever it goes.", mv.from()),
        squares: mv.from().into(),
    })
}

fn block(plies: &[Ply]) -> Option<Sighting> {
    let end = plies[0].after();
    (end.ours().any() && !end.can_move()).then(|| Sighting {
        tactic: Tactic::Block,
        text: format!("{} is blocked on {}.", end.turn(), list(end.ours(), "and")),
        squares: end.ours(),
    })
}

/// A man that steps on three turns running, the last of them into the king row.
fn runaway(plies: &[Ply]) -> Option<Sighting> {
    let [first, _, second, _, last, ..] = plies else { return None };
    let runs = first.mv.to() == second.mv.from() && second.mv.to() == last.mv.from();
    let is_quiet = [first, second, last].iter().all(|ply| !ply.mv.is_capture());
    (runs && is_quiet && last.before.crowns(last.mv)).then(|| Sighting {
        tactic: Tactic::Runaway,
        text: format!("The man on {} runs away, to crown on {}.", first.mv.from(), last.mv.to()),
        squares: [first.mv.from(), last.mv.to()].into_iter().collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sentence that names a tactic in a line of White's, which must be legal.
    fn named(tactic: Tactic, fen: &str, line: &str) -> Option<String> {
        let game = kingmoot_pdn::read_moves(fen.parse().unwrap(), line).unwrap();
        let sightings = find(&game.start(), Color::White, game.moves());
        sightings
            .into_iter()
            .find(|sighting| sighting.tactic == tactic)
            .map(|sighting| sighting.text)
    }

    #[test]
    fn each_tactic_is_named_where_it_applies_and_not_on_a_near_miss() {
        use Tactic::*;
        #[rustfmt::skip]
        let cases = [
            (Shot, "23-19 starts a two-for-one shot.",
                ("W:W23,28:B15,16", "23-19 15x24 28x12"), ("W:W23,28:B1,15", "23-19 15x24 28x19")),
            (Shot, "23-19 starts a three-for-one shot.",
                ("W:W23,28:B8,15,16", "23-19 15x24 28x3"), ("W:W19,27,31:B5,12,17", "19-16 12x19 27-23 19x26 31x13")),
            (InAndOut, "It is an in-and-out: the man must jump into the king row on 30, and out again.",
                ("W:W27,30-32:B14,21", "30-25 21x30 31-26 30x23 27x9"), ("W:W27,30-32:B14,K21", "30-25 21x30 31-26 30x23 27x9")),
            (Breeches, "14-18 puts the king in the breeches, attacking 15 and 22.",
                ("W:WK14:BK15,K22", "14-18 15-10 18x25"), ("W:WK14:B15,22,25", "14-18 25-29 18x11")),
            (Fork, "10-15 forks 18 and 19.",
                ("W:WK10:B18,19", "10-15 18-22 15x24"), ("W:WK10:B18,19,24", "10-15 24-27 15x22")),
            (Squeeze, "14-18 squeezes the piece on 22.",
                ("W:WK14,29,31:B22", "14-18 22-26 31x22"), ("W:WK14:B1,22", "14-18 22-26 18-22")),
            (Trap, "The piece on 5 is trapped: it can be jumped wherever it goes.",
                ("W:W17:B5", "17-13 5-9 13x6"), ("W:W17:B6", "17-13 6-9 13x6")),
            (Block, "Red is blocked on 28.", ("W:WK27:B28", "27-32"), ("W:WK27:B28", "27-31 28-32")),
            (Runaway, "The man on 15 runs away, to crown on 1.",
                ("W:W15:B12", "15-10 12-16 10-6 16-20 6-1"), ("W:WK15:B12", "15-10 12-16 10-6 16-20 6-1")),
        ];
        for (tactic, text, hit, miss) in cases {
            assert_eq!(named(tactic, hit.0, hit.1).as_deref(), Some(text));
            assert_eq!(named(tactic, miss.0, miss.1), None, "{tactic:?}");
        }
    }
}
