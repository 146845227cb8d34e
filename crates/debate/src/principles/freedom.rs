//! Reasons about how freely the pieces move.

use kingmoot_features::freedom::safe_moves;
use kingmoot_rules::{Bitboard, Color, Position};

use super::principle::{Cramp, Detail, Principle, Rule, Scene};
use crate::witness::Kind;

pub(super) const RULES: &[Rule] = &[cramps, cramped, dog_hole, restricts, frees];

/// A Red man on the side, the White men that it holds, and the corner that they clog.
const CRAMPS: [(u8, &[u8], &str); 3] =
    [(13, &[17, 22], "single"), (13, &[21, 22, 25], "single"), (20, &[24, 27], "double")];
const DOG_HOLE: &[u8] = &[28];
const DOG_HOLE_LID: &[u8] = &[32];
/// The change in safe moves that is worth a word.
const NOTABLE_CHANGE: u32 = 2;

/// A cramp by `side` that the move brings about.
fn new_cramp(scene: &Scene, side: Color) -> Option<Cramp> {
    let stands = |cramp: &Cramp, position: &Position| {
        position.men(side).contains(cramp.post) && (cramp.held - position.men(!side)).is_empty()
    };
    let squares = |numbers: &[u8]| Bitboard::of(numbers).relative_to(side);
    let mut cramps = CRAMPS.into_iter().filter_map(|(post, held, corner)| {
        Some(Cramp { post: squares(&[post]).first()?, held: squares(held), corner })
    });
    cramps.find(|cramp| stands(cramp, &scene.after) && !stands(cramp, &scene.before))
}

fn cramps(scene: &Scene) -> Option<Principle> {
    let cramp = new_cramp(scene, scene.mover)?;
    Some(Principle { kind: Kind::Cramps, squares: cramp.held, detail: Detail::Cramp(cramp) })
}

fn cramped(scene: &Scene) -> Option<Principle> {
    let cramp = new_cramp(scene, !scene.mover)?;
    let squares = cramp.held | cramp.post.into();
    Some(Principle { kind: Kind::Cramped, squares, detail: Detail::Cramp(cramp) })
}

fn dog_hole(scene: &Scene) -> Option<Principle> {
    let lid = scene.squares(DOG_HOLE_LID) & scene.after.side(!scene.mover);
    Principle::when(lid.any() && scene.moves_a_man() && scene.reaches(DOG_HOLE), Kind::DogHole, lid)
}

fn restricts(scene: &Scene) -> Option<Principle> {
    let (had, has) = (safe_moves(&scene.before.passed()), safe_moves(&scene.after));
    (has + NOTABLE_CHANGE <= had && !scene.mv.is_capture())
        .then(|| counting(Kind::Restricts, had, has))
}

fn frees(scene: &Scene) -> Option<Principle> {
    let next_turn = scene.after.passed();
    let (had, has) = (safe_moves(&scene.before), safe_moves(&next_turn));
    (had + NOTABLE_CHANGE <= has && !scene.mv.is_capture() && !next_turn.must_capture())
        .then(|| counting(Kind::Frees, had, has))
}

fn counting(kind: Kind, had: u32, has: u32) -> Principle {
    Principle { kind, squares: Bitboard::EMPTY, detail: Detail::SafeMoves { had, has } }
}
