//! The tactics in a proof's main line.

use kingmoot_rules::{Bitboard, Color, list};

use crate::claims::tactics::{self, Sighting};
use crate::replay::Replay;
use crate::{Tactic, words};

const MOST_NAMED: usize = 2;

/// The first tactics of different kinds that `side` brings off.
pub fn named_tactics(line: &Replay, side: Color) -> Vec<Sighting> {
    let mut named: Vec<Sighting> = Vec::new();
    for sighting in tactics::find(line, side) {
        if named.iter().all(|earlier| earlier.tactic != sighting.tactic) {
            named.push(sighting);
        }
    }
    named.truncate(MOST_NAMED);
    named
}

pub fn squares(line: &Replay, sighting: &Sighting) -> Bitboard {
    match sighting.tactic {
        Tactic::Breeches | Tactic::Fork | Tactic::Squeeze => {
            sighting.squares | line.moves[sighting.ply].to().into()
        }
        _ => sighting.squares,
    }
}

pub fn sentence(line: &Replay, sighting: &Sighting) -> String {
    let (mv, squares) = (line.moves[sighting.ply], list(sighting.squares, "and"));
    match sighting.tactic {
        Tactic::Shot => format!(
            "{mv} starts a {}-for-{} shot.",
            words::number(sighting.taken),
            words::number(sighting.given)
        ),
        Tactic::InAndOut => format!(
            "It is an in-and-out: the man must jump into the king row on {squares}, and out again."
        ),
        Tactic::Breeches => format!("{mv} puts the king in the breeches, attacking {squares}."),
        Tactic::Fork => format!("{mv} forks {squares}."),
        Tactic::Squeeze => format!("{mv} squeezes the piece on {squares}."),
        Tactic::Trap => {
            format!("The piece on {squares} is trapped: it can be jumped wherever it goes.")
        }
        Tactic::Block => format!("{} is blocked on {squares}.", line.at(sighting.ply + 1).turn()),
        Tactic::Runaway => format!(
            "The man on {} runs away, to crown on {}.",
            mv.from(),
            line.moves[sighting.ply + 4].to()
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sentence that names a tactic in a line of White's, which must be legal.
    fn said(tactic: Tactic, fen: &str, line: &str) -> Option<String> {
        let game = kingmoot_pdn::read_moves(fen.parse().unwrap(), line).unwrap();
        let line = Replay::new(game.start(), game.moves()).unwrap();
        let named = named_tactics(&line, Color::White);
        named
            .iter()
            .find(|sighting| sighting.tactic == tactic)
            .map(|sighting| sentence(&line, sighting))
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
            assert_eq!(said(tactic, hit.0, hit.1).as_deref(), Some(text));
            assert_eq!(said(tactic, miss.0, miss.1), None, "{tactic:?}");
        }
    }
}
