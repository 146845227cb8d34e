//! The classic player's rules of thumb.

use kingmoot_rules::{Bitboard, Direction, Move, Position, Square};
use kingmoot_search::Resolution;

use crate::witness::{Evidence, Kind, Label, Witness};

const CENTRE: Bitboard = Bitboard::of(&[14, 15, 18, 19]);
/// Not the players' bridge, which is on 1 and 3.
const BRIDGE: Bitboard = Bitboard::of(&[2, 4]);
const DRIFT: Bitboard = Bitboard::of(&[3, 8]);

pub fn witnesses(before: &Position, mv: Move, captures: &Resolution) -> Vec<Witness> {
    let (mover, after) = (before.turn(), before.after(mv));
    let (pieces, landing) = (after.side(mover), Bitboard::from(mv.to()));
    let mut found = Vec::new();
    let mut add = |label: Label, squares: Bitboard| {
        found.push_mut(Witness::new(label, Evidence::Judgement)).set_squares(squares);
    };
    if let Some(gap) = duel_gap(&after) {
        let kind = if gap % 2 == 0 { Kind::Opposition } else { Kind::LosesOpposition };
        add(kind.into(), after.occupied());
    }
    let guards = |position: &Position| position.men(mover) & Bitboard::home_row(mover);
    if guards(&after).count() >= 2 {
        add(Kind::BackRankHold.into(), guards(&after));
    } else if guards(before).count() >= 2 {
        add(Kind::BackRankBreak.into(), guards(before));
    }
    let centre = pieces & CENTRE;
    if centre.count() > (before.side(mover) & CENTRE).count() {
        add(Kind::Center.of(centre.count()), centre);
    }
    if let Some(margin @ 1..) = before.move_count().checked_sub(after.move_count()) {
        add(Kind::Mobility.of(margin), landing);
    }
    let beside = |other: &Square| {
        other.row() == mv.to().row() && other.column().abs_diff(mv.to().column()) == 2
    };
    let neighbours: Bitboard = pieces.into_iter().filter(beside).collect();
    if neighbours.any() {
        add(Kind::Phalanx.into(), neighbours | landing);
    }
    if let Some(diagonal) = echelon(pieces, mv.to()) {
        add(Kind::Echelon.into(), diagonal);
    }
    let (bridge, drift) = (BRIDGE.relative_to(mover), DRIFT.relative_to(mover));
    if (bridge - pieces).is_empty() {
        add(Kind::Bridge.into(), bridge);
    }
    if before.men(mover).contains(mv.from()) && (landing | mv.from().into()) == drift {
        add(Kind::SingleCornerDrift.into(), drift);
    }
    let concedes = captures.swing > 0 || captures.winner == Some(!mover);
    let mut exposed = Bitboard::EMPTY;
    after.for_each_capture(|reply| exposed |= reply.captured_set() & after.men(mover));
    if exposed.any() && (!concedes || captures.truncated) {
        add(Kind::ExposesMan.into(), exposed);
    }
    found
}

/// The distance between the last two pieces, if each side has one and they are of a kind.
fn duel_gap(position: &Position) -> Option<u8> {
    let (one, other) = (position.ours().first()?, position.theirs().first()?);
    let is_duel = position.occupied().count() == 2 && position.kings().count() != 1;
    is_duel.then(|| one.row().abs_diff(other.row()).max(one.column().abs_diff(other.column())))
}

/// An unbroken diagonal of three or more pieces through a square.
fn echelon(pieces: Bitboard, through: Square) -> Option<Bitboard> {
    let run = |direction: Direction| -> Bitboard {
        let onward = std::iter::successors(Some(through), |square| square.step(direction));
        onward.take_while(|&square| pieces.contains(square)).collect()
    };
    [Direction::UpLeft, Direction::UpRight]
        .into_iter()
        .map(|direction| run(direction) | run(direction.opposite()))
        .find(|diagonal| diagonal.count() >= 3)
}
