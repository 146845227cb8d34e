//! Reasons about which squares are held.

use kingmoot_rules::{Bitboard, Direction, list};

use super::{Rule, Scene};
use crate::{Kind, Witness};

pub const RULES: &[Rule] =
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

fn centre(scene: &Scene) -> Option<Witness> {
    (scene.reaches(CENTRE) && !scene.leaves(CENTRE)).then_some(())?;
    scene.say(
        Kind::TakesCentre,
        Bitboard::EMPTY,
        &format!("takes the centre square {}", scene.mv.to()),
    )
}

fn side(scene: &Scene) -> Option<Witness> {
    scene.reaches(SIDES).then_some(())?;
    scene.say(
        Kind::Side,
        Bitboard::EMPTY,
        &format!("goes to the side, where {} has half the moves", scene.mv.to()),
    )
}

fn back_row(scene: &Scene) -> Option<Witness> {
    (scene.leaves(BACK_ROW) && needs_guarding(scene)).then_some(())?;
    let (bridge, opponent) = (scene.squares(BRIDGE), !scene.mover);
    if scene.leaves(BRIDGE) && (bridge - scene.before.men(scene.mover)).is_empty() {
        let text = format!(
            "breaks the bridge on {}, which makes it hard for {opponent} to crown",
            list(bridge, "and")
        );
        scene.say(Kind::BreaksBridge, bridge, &text)
    } else {
        let text = format!(
            "gives up the back-row square {} while {opponent} has no king",
            scene.mv.from()
        );
        scene.say(Kind::LeavesBackRow, scene.mv.from().into(), &text)
    }
}

fn develops(scene: &Scene) -> Option<Witness> {
    (scene.moves_a_man() && scene.leaves(SINGLE_CORNER) && !scene.reaches(SIDES)).then_some(())?;
    let text = format!(
        "develops the man on {} from the single corner, where it does least",
        scene.mv.from()
    );
    scene.say(Kind::Develops, scene.mv.from().into(), &text)
}

fn supports(scene: &Scene) -> Option<Witness> {
    let ahead =
        Direction::forward(scene.mover).into_iter().filter_map(|way| scene.mv.to().step(way));
    let backed =
        (ahead.collect::<Bitboard>() & scene.after.men(scene.mover)) - scene.squares(SIDES);
    let backed = backed.first().filter(|_| scene.moves_a_man())?;
    scene.say(Kind::Supports, backed.into(), &format!("backs up the man on {backed}"))
}

fn double_corner(scene: &Scene) -> Option<Witness> {
    let corner = scene.squares(DOUBLE_CORNER);
    let left = (corner & scene.after.men(scene.mover)).count();
    (scene.leaves(DOUBLE_CORNER)
        && !scene.reaches(DOUBLE_CORNER)
        && left <= 1
        && needs_guarding(scene))
    .then_some(())?;
    let men = if left == 0 { "no man" } else { "only one man" };
    scene.say(
        Kind::WeakensDoubleCorner,
        corner,
        &format!("weakens the double corner, leaving {men} on {}", list(corner, "or")),
    )
}

fn refuge(scene: &Scene) -> Option<Witness> {
    let arrives = scene.reaches(BOTH_DOUBLE_CORNERS) && !scene.leaves(BOTH_DOUBLE_CORNERS);
    (arrives && !scene.moves_a_man() && scene.after.lead(scene.mover) < 0).then_some(())?;
    let text = format!(
        "takes the outnumbered side's king to the double corner, on {}, where it is hardest to trap",
        scene.mv.to()
    );
    scene.say(Kind::Refuge, Bitboard::EMPTY, &text)
}

fn kings(scene: &Scene) -> Option<Witness> {
    scene.before.crowns(scene.mv).then_some(())?;
    scene.say(Kind::Kings, Bitboard::EMPTY, &format!("makes a king on {}", scene.mv.to()))
}

/// A man that breaks clear: no piece stands on a square that it could still reach, as one did
/// before, and no enemy king can chase it.
fn runaway(scene: &Scene) -> Option<Witness> {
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
    (scene.moves_a_man() && is_clear && !was_clear).then_some(())?;
    let text =
        format!("makes a runaway: no piece stands between {} and the king row", scene.mv.to());
    scene.say(Kind::Runaway, cone & Bitboard::home_row(!scene.mover), &text)
}
