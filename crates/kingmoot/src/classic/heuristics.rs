//! The classic player's rules of thumb.

use kingmoot_rules::{Bitboard, Direction, Move, Position, Square, list};
use kingmoot_search::Resolution;

use crate::{Kind, Label, Witness, words};

const CENTRE: Bitboard = Bitboard::of(&[14, 15, 18, 19]);
/// Not the players' bridge, which is on 1 and 3.
const BRIDGE: Bitboard = Bitboard::of(&[2, 4]);
const DRIFT: Bitboard = Bitboard::of(&[3, 8]);

pub fn witnesses(before: &Position, mv: Move, captures: &Resolution) -> Vec<Witness> {
    let (mover, after) = (before.turn(), before.after(mv));
    let (pieces, landing) = (after.side(mover), Bitboard::from(mv.to()));
    let mut found = Vec::new();
    let mut say = |label: Label, squares: Bitboard, predicate: &str| {
        found.push(Witness::judgement(label, mv, predicate).on(squares));
    };
    let named = |squares: Bitboard| list(squares, "and");

    if let Some(gap) = duel_gap(&after) {
        let (kind, verb, parity) = if gap % 2 == 0 {
            (Kind::Opposition, "takes", "even")
        } else {
            (Kind::LosesOpposition, "cedes", "odd")
        };
        say(
            kind.into(),
            after.occupied(),
            &format!("{verb} the opposition: the last two pieces are an {parity} distance apart"),
        );
    }
    let guards = |position: &Position| position.men(mover) & Bitboard::home_row(mover);
    if guards(&after).count() >= 2 {
        say(
            Kind::BackRankHold.into(),
            guards(&after),
            &format!("keeps men on the back row, on {}", named(guards(&after))),
        );
    } else if guards(before).count() >= 2 {
        say(Kind::BackRankBreak.into(), guards(before), "leaves only one man on the back row");
    }
    let centre = pieces & CENTRE;
    if centre.count() > (before.side(mover) & CENTRE).count() {
        say(
            Kind::Center.of(centre.count()),
            centre,
            &format!("adds to the centre, and holds {}", named(centre)),
        );
    }
    if let Some(margin @ 1..) = before.move_count().checked_sub(after.move_count()) {
        let replies = words::counted(after.move_count(), "move", "moves");
        let text = format!(
            "leaves {} {replies}, where {mover} had {}",
            !mover,
            words::number(before.move_count())
        );
        say(Kind::Mobility.of(margin), landing, &text);
    }
    let beside = |other: &Square| {
        other.row() == mv.to().row() && other.column().abs_diff(mv.to().column()) == 2
    };
    let neighbours: Bitboard = pieces.into_iter().filter(beside).collect();
    if neighbours.any() {
        say(
            Kind::Phalanx.into(),
            neighbours | landing,
            &format!("forms a phalanx with {}", named(neighbours)),
        );
    }
    if let Some(diagonal) = echelon(pieces, mv.to()) {
        say(Kind::Echelon.into(), diagonal, &format!("forms a diagonal of {}", named(diagonal)));
    }
    let bridge = BRIDGE.relative_to(mover);
    if (bridge - pieces).is_empty() {
        say(
            Kind::Bridge.into(),
            bridge,
            &format!("leaves pieces on {}, which this player counts as a bridge", named(bridge)),
        );
    }
    if before.men(mover).contains(mv.from())
        && (landing | mv.from().into()) == DRIFT.relative_to(mover)
    {
        say(
            Kind::SingleCornerDrift.into(),
            DRIFT.relative_to(mover),
            "drifts towards the single corner",
        );
    }
    let concedes = captures.swing > 0 || captures.winner == Some(!mover);
    let mut exposed = Bitboard::EMPTY;
    after.for_each_capture(|reply| exposed |= reply.captured_set() & after.men(mover));
    if exposed.any() && (!concedes || captures.truncated) {
        say(
            Kind::ExposesMan.into(),
            exposed,
            &format!("lets {} jump a man, on {}", !mover, list(exposed, "or")),
        );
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
