//! Reasons about which squares are held.

use kingmoot_rules::{Bitboard, Direction};

use super::principle::{Principle, Rule, Scene};
use crate::witness::Kind;

pub(super) const RULES: &[Rule] =
    &[centre, side, back_row, develops, supports, double_corner, refuge, kings, runaway];

const CENTRE: &[u8] = &[14, 15, 18, 19];
const SIDES: &[u8] = &[5, 12, 13, 20, 21, 28];
const BRIDGE: &[u8] = &[1, 3];
/// The man on 4 guards nothing, and belongs to the single corner.
const BACK_ROW: &[u8] = &[1, 2, 3];
const SINGLE_CORNER: &[u8] = &[4, 8];
/// The corner's two squares, and the two that cover them.
const DOUBLE_CORNER: &[u8] = &[1, 5, 6, 9];
const BOTH_DOUBLE_CORNERS: &[u8] = &[1, 5, 28, 32];
/// With fewer enemy men than this there is little left to keep out.
const MEN_TO_GUARD_AGAINST: u32 = 4;

fn needs_guarding(scene: &Scene) -> bool {
    let opponent = !scene.mover;
    scene.moves_a_man()
        && scene.after.men(opponent).count() >= MEN_TO_GUARD_AGAINST
        && (scene.after.side(opponent) & scene.after.kings()).is_empty()
}

fn centre(scene: &Scene) -> Option<Principle> {
    Principle::when(
        scene.reaches(CENTRE) && !scene.leaves(CENTRE),
        Kind::TakesCentre,
        Bitboard::EMPTY,
    )
}

fn side(scene: &Scene) -> Option<Principle> {
    Principle::when(scene.reaches(SIDES), Kind::Side, Bitboard::EMPTY)
}

fn back_row(scene: &Scene) -> Option<Principle> {
    let (applies, bridge) =
        (scene.leaves(BACK_ROW) && needs_guarding(scene), scene.squares(BRIDGE));
    if scene.leaves(BRIDGE) && (bridge - scene.before.men(scene.mover)).is_empty() {
        Principle::when(applies, Kind::BreaksBridge, bridge)
    } else {
        Principle::when(applies, Kind::LeavesBackRow, scene.mv.from().into())
    }
}

fn develops(scene: &Scene) -> Option<Principle> {
    let applies = scene.moves_a_man() && scene.leaves(SINGLE_CORNER) && !scene.reaches(SIDES);
    Principle::when(applies, Kind::Develops, scene.mv.from().into())
}

fn supports(scene: &Scene) -> Option<Principle> {
    let ahead =
        Direction::forward(scene.mover).into_iter().filter_map(|way| scene.mv.to().step(way));
    let backed =
        (ahead.collect::<Bitboard>() & scene.after.men(scene.mover)) - scene.squares(SIDES);
    Principle::when(scene.moves_a_man(), Kind::Supports, backed.first()?.into())
}

fn double_corner(scene: &Scene) -> Option<Principle> {
    let corner = scene.squares(DOUBLE_CORNER);
    let applies = scene.leaves(DOUBLE_CORNER)
        && !scene.reaches(DOUBLE_CORNER)
        && (corner & scene.after.men(scene.mover)).count() <= 1
        && needs_guarding(scene);
    Principle::when(applies, Kind::WeakensDoubleCorner, corner)
}

fn refuge(scene: &Scene) -> Option<Principle> {
    let arrives = scene.reaches(BOTH_DOUBLE_CORNERS) && !scene.leaves(BOTH_DOUBLE_CORNERS);
    let applies = arrives && !scene.moves_a_man() && scene.after.lead(scene.mover) < 0;
    Principle::when(applies, Kind::Refuge, Bitboard::EMPTY)
}

fn kings(scene: &Scene) -> Option<Principle> {
    Principle::when(scene.before.crowns(scene.mv), Kind::Kings, Bitboard::EMPTY)
}

/// A man that breaks clear: no piece stands on a square that it could still reach, as one did
/// before, and no enemy king can chase it.
fn runaway(scene: &Scene) -> Option<Principle> {
    let [left, right] = Direction::forward(scene.mover);
    let ahead_of = |square: Bitboard| {
        let rows = std::iter::successors(Some(square), |row| {
            Some(row.step(left) | row.step(right)).filter(|row| row.any())
        });
        rows.skip(1).fold(Bitboard::EMPTY, |cone, row| cone | row)
    };
    let (cone, enemy) = (ahead_of(scene.mv.to().into()), scene.after.side(!scene.mover));
    let was_clear = (ahead_of(scene.mv.from().into()) & scene.before.occupied()).is_empty();
    let is_clear = cone.any()
        && (cone & scene.after.occupied()).is_empty()
        && (enemy & scene.after.kings()).is_empty();
    let applies = scene.moves_a_man() && is_clear && !was_clear;
    Principle::when(applies, Kind::Runaway, cone & Bitboard::home_row(!scene.mover))
}
