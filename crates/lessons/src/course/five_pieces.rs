//! Two red kings and one more red piece, against two white kings.
//!
//! Three kings against two and Payne's Draw have one piece more than the built-in tables. The
//! tables of five pieces are too large to build in, so just these are solved, on first use.

use std::sync::OnceLock;

use kingmoot::{Color, Position};
use kingmoot_rules::Bitboard;

use super::Value;

/// What a value counts the plies to.
#[derive(Clone, Copy)]
pub enum Measure {
    /// The end of the game.
    End,
    /// The next capture or man's move. One that the loser makes is not counted.
    Conversion,
}

/// For each measure: one for each square of Red's man, and a last one for three kings.
static LAYERS: [[OnceLock<Layer>; 33]; 2] = [const { [const { OnceLock::new() }; 33] }; 2];

pub fn value(position: &Position, measure: Measure) -> Option<Value> {
    let (red, white) = (position.side(Color::Red), position.side(Color::White));
    let man = position.occupied() - position.kings();
    if (red.count(), white.count()) != (3, 2) || man.count() > 1 || (man & white).any() {
        return None;
    }
    let layer = &LAYERS[measure as usize][man.packed().trailing_zeros() as usize];
    Some(layer.get_or_init(|| Layer::solve(man, measure)).values[index(position)])
}

/// The positions that moves of kings lead between.
struct Layer {
    man: Bitboard,
    red_kings: Vec<Bitboard>,
    white_kings: Vec<Bitboard>,
    values: Vec<Value>,
}

impl Layer {
    /// Works back from the ends of the game, one ply at a time. What is left is drawn.
    fn solve(man: Bitboard, measure: Measure) -> Self {
        let (red_kings, white_kings) = (sets(3 - man.count()), sets(2));
        let size = 2 * red_kings.len() * white_kings.len();
        let mut layer = Self { man, red_kings, white_kings, values: vec![Value::Draw; size] };
        // The moves within the layer that are not yet known to lose.
        let mut open = vec![0_u8; size];
        let mut longest = 0;

        for (place, open) in open.iter_mut().enumerate() {
            let Some(position) = layer.position(place) else { continue };
            position.for_each_move(|mv| *open += u8::from(position.is_reversible(mv)));
            let exit = best_exit(&position, measure);
            if exit.is_win() || *open == 0 {
                layer.values[place] = exit;
                longest = longest.max(exit.plies().unwrap_or(0));
            }
        }

        let mut plies = 0;
        while plies <= longest {
            let (now, sooner) = (Value::decided(plies), Value::decided(plies + 1));
            for place in 0..size {
                if layer.values[place] != now {
                    continue;
                }
                let position = layer.position(place).expect("only positions have values");
                for_each_parent(&position, |parent| {
                    let place = index(&parent);
                    let value = &mut layer.values[place];
                    if now.is_loss() {
                        *value = sooner.max(*value);
                    } else if *value == Value::Draw {
                        open[place] -= 1;
                        if open[place] == 0 {
                            *value = sooner.max(best_exit(&parent, measure));
                        }
                    }
                    longest = longest.max(value.plies().unwrap_or(0));
                });
            }
            plies += 1;
        }
        layer
    }

    /// The inverse of [`index`], unless two pieces would share a square.
    fn position(&self, place: usize) -> Option<Position> {
        let (turn, place) = ([Color::Red, Color::White][place % 2], place / 2);
        let (red, white) = (self.red_kings[place / PAIRS], self.white_kings[place % PAIRS]);
        ((red | white | self.man).count() == 5)
            .then(|| Position::from_sets(turn, red | self.man, white, red | white))
    }
}

/// The best move that leaves the layer: a capture, or a move of the man.
fn best_exit(position: &Position, measure: Measure) -> Value {
    let mut best = Value::Loss(0);
    match measure {
        // This saves probing the tables again, which is most of the work.
        Measure::Conversion if position.must_capture() => {
            best = value(position, Measure::End).expect("both measures have the same positions");
        }
        _ => position.for_each_move(|mv| {
            if !position.is_reversible(mv) {
                best = best.max(Value::of_move(position, mv));
            }
        }),
    }
    match measure {
        Measure::Conversion if best != Value::Draw => Value::decided(best.is_win().into()),
        _ => best,
    }
}

/// Visits each position from which the step of a king leads here.
fn for_each_parent(position: &Position, mut visit: impl FnMut(Position)) {
    let backwards = position.passed();
    backwards.for_each_step(|mv| {
        let parent = backwards.after(mv).passed();
        if backwards.is_reversible(mv) && !parent.must_capture() {
            visit(parent);
        }
    });
}

/// The ways to place two kings.
const PAIRS: usize = 32 * 31 / 2;

fn index(position: &Position) -> usize {
    let kings = |side| rank(position.side(side) & position.kings());
    let turn = usize::from(position.turn() == Color::White);
    2 * (kings(Color::Red) * PAIRS + kings(Color::White)) + turn
}

/// Every set of so many squares, in the order of [`rank`].
fn sets(count: u32) -> Vec<Bitboard> {
    let with_one_more = |sets: Vec<u32>, _| {
        let with_top =
            |top: u32| sets.iter().filter(move |&&set| set < top).map(move |set| set | top);
        (0..32).flat_map(|bit| with_top(1 << bit)).collect()
    };
    (0..count).fold(vec![0], with_one_more).into_iter().map(Bitboard::from_packed).collect()
}

/// The place of a set of two or three squares among the sets of its size.
fn rank(set: Bitboard) -> usize {
    let mut bits = set.packed();
    let mut next = || {
        let bit = if bits == 0 { 0 } else { bits.trailing_zeros() as usize };
        bits &= bits.wrapping_sub(1);
        bit
    };
    let (low, middle, top) = (next(), next(), next());
    low + middle * (middle - 1) / 2 + top * top.saturating_sub(1) * top.saturating_sub(2) / 6
}
