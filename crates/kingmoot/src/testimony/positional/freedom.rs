//! Reasons about how freely the pieces move.

use kingmoot_rules::{Bitboard, Color, Position, list};

use super::{Rule, Scene};
use crate::{Kind, Witness, words};

pub const RULES: &[Rule] = &[cramps, cramped, dog_hole, restricts, frees];

/// A Red man on the side, the White men that it holds, and the corner that they clog.
const CRAMPS: [(u8, &[u8], &str); 3] =
    [(13, &[17, 22], "single"), (13, &[21, 22, 25], "single"), (20, &[24, 27], "double")];
const DOG_HOLE: &[u8] = &[28];
const DOG_HOLE_LID: &[u8] = &[32];
/// The change in safe moves that is worth a word.
const NOTABLE_CHANGE: u32 = 2;

struct Cramp {
    post: Bitboard,
    held: Bitboard,
    corner: &'static str,
}

/// A cramp by `side` that the move brings about.
fn new_cramp(scene: &Scene, side: Color) -> Option<Cramp> {
    let stands = |cramp: &Cramp, position: &Position| {
        (cramp.post - position.men(side)).is_empty()
            && (cramp.held - position.men(!side)).is_empty()
    };
    let squares = |numbers: &[u8]| Bitboard::of(numbers).relative_to(side);
    let mut cramps = CRAMPS.into_iter().map(|(post, held, corner)| Cramp {
        post: squares(&[post]),
        held: squares(held),
        corner,
    });
    cramps.find(|cramp| stands(cramp, &scene.after) && !stands(cramp, &scene.before))
}

fn cramps(scene: &Scene) -> Option<Witness> {
    let Cramp { post, held, corner } = new_cramp(scene, scene.mover)?;
    let text = format!(
        "cramps {}'s {corner} corner: one man on {} ties down {}",
        !scene.mover,
        post.first()?,
        list(held, "and")
    );
    scene.say(Kind::Cramps, held, &text)
}

fn cramped(scene: &Scene) -> Option<Witness> {
    let Cramp { post, held, corner } = new_cramp(scene, !scene.mover)?;
    let text = format!(
        "walks into a {corner}-corner cramp: one man on {} ties down {}",
        post.first()?,
        list(held, "and")
    );
    scene.say(Kind::Cramped, held | post, &text)
}

fn dog_hole(scene: &Scene) -> Option<Witness> {
    let lid = (scene.squares(DOG_HOLE_LID) & scene.after.side(!scene.mover)).first()?;
    (scene.moves_a_man() && scene.reaches(DOG_HOLE)).then_some(())?;
    let text = format!(
        "puts a man in the dog hole on {}, where it cannot move while {} holds {lid}",
        scene.mv.to(),
        !scene.mover
    );
    scene.say(Kind::DogHole, lid.into(), &text)
}

/// The steps of the side to move that offer no jump.
fn safe_moves(position: &Position) -> u32 {
    let mut count = 0;
    position.for_each_step(|mv| count += u32::from(!position.after(mv).must_capture()));
    count
}

fn restricts(scene: &Scene) -> Option<Witness> {
    let (had, has) = (safe_moves(&scene.before.passed()), safe_moves(&scene.after));
    (has + NOTABLE_CHANGE <= had && !scene.mv.is_capture()).then_some(())?;
    let left = if has == 0 { "none".into() } else { words::number(has) };
    let text = format!(
        "cuts {}'s moves that offer no jump from {} to {left}",
        !scene.mover,
        words::number(had)
    );
    scene.say(Kind::Restricts, Bitboard::EMPTY, &text)
}

fn frees(scene: &Scene) -> Option<Witness> {
    let next_turn = scene.after.passed();
    let (had, has) = (safe_moves(&scene.before), safe_moves(&next_turn));
    (had + NOTABLE_CHANGE <= has && !scene.mv.is_capture() && !next_turn.must_capture())
        .then_some(())?;
    let text = format!(
        "frees {}'s game: its moves that offer no jump go from {} to {}",
        scene.mover,
        words::number(had),
        words::number(has)
    );
    scene.say(Kind::Frees, Bitboard::EMPTY, &text)
}
