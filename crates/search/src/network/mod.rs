//! The evaluation: material, corrected by a quantised network for each stage of the game.
//!
//! Each side sees the board from its own end as 128 inputs (own or enemy, man or king, square),
//! through one shared hidden layer. Both views, the mover's first, are clipped to 0..=1, squared
//! and summed by one of three heads, for a mover with fewer pieces, as many, or more.

mod accumulator;
mod evaluator;
mod file;
mod kernel;

use std::sync::{Arc, LazyLock};

use fearless_simd::{Level, dispatch};
use kingmoot_rules::{Bitboard, Position, Square};

pub(crate) use evaluator::Evaluator;
pub use file::NetworkError;

use crate::Score;

/// The inputs of one view: own men, own kings, enemy men, enemy kings, each by square number.
pub const INPUTS: usize = 4 * 32;
/// The hidden units of one view.
pub const HIDDEN: usize = 512;
/// The stages of a game, by the number of pieces.
pub const STAGES: usize = 6;
/// The outputs of one stage.
pub const HEADS: usize = 3;
/// The integer that stands for 1 in the hidden layer.
pub const HIDDEN_ONE: i16 = 255;
/// The integer that stands for one man in an output weight.
pub const OUTPUT_ONE: i16 = 256;
/// The largest input weight or bias. A full board of them still fits in 16 bits.
pub const MOST_INPUT_WEIGHT: i16 = 1275;
/// The largest output weight. Times a hidden unit, it still fits in 16 bits.
pub const MOST_OUTPUT_WEIGHT: i16 = 127;

const KING_BONUS: i32 = Score::MAN * 3 / 10;

/// The stage for a number of pieces.
#[inline(always)]
pub fn stage(pieces: u32) -> usize {
    const BY_PIECES: [u8; 25] =
        [0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5];
    BY_PIECES[pieces.min(24) as usize].into()
}

/// The head for a position.
#[inline(always)]
pub fn head(position: &Position) -> usize {
    (position.ours().count().cmp(&position.theirs().count()) as isize + 1) as usize
}

/// The material of the side to move, less the other's. The network learns only the correction,
/// so lopsided positions that training never showed are still ranked sensibly.
#[inline(always)]
pub fn material(position: &Position) -> Score {
    let worth = |side: Bitboard| {
        Score::MAN * side.count() as i32 + KING_BONUS * (side & position.kings()).count() as i32
    };
    Score(worth(position.ours()) - worth(position.theirs()))
}

/// One number for each hidden unit, aligned for the widest vectors.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
struct Row([i16; HIDDEN]);

/// A network's numbers, in the order of its file. Each list holds one stage after another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// [`INPUTS`] rows of [`HIDDEN`].
    pub input: Vec<i16>,
    /// [`HIDDEN`] biases.
    pub input_bias: Vec<i16>,
    /// [`HEADS`] rows of twice [`HIDDEN`], the mover's view first.
    pub output: Vec<i16>,
    /// [`HEADS`] biases, in points of score.
    pub output_bias: Vec<i16>,
}

/// An evaluation network, ready to run. Clones share the weights.
#[derive(Clone, derive_more::Debug)]
#[debug("Network({checksum:08x})")]
pub struct Network {
    /// The rows of each stage in turn.
    stages: Arc<[[Row; ROWS]]>,
    output_bias: [[i16; HEADS]; STAGES],
    checksum: u32,
}

/// A stage's rows: the inputs by kind of piece and the square's bit, their bias, and the heads.
const INPUT_BIAS: usize = 4 * Square::BITS;
const OUTPUT: usize = INPUT_BIAS + 1;
const ROWS: usize = OUTPUT + 2 * HEADS;

impl Network {
    /// The network that ships with the engine.
    pub fn embedded() -> Self {
        static PARSED: LazyLock<Network> = LazyLock::new(|| {
            Network::from_weights(&Weights::embedded())
                .expect("the embedded network is tested to load")
        });
        PARSED.clone()
    }

    /// A network that leaves material uncorrected. Training from nothing starts with its games.
    #[doc(hidden)]
    pub fn material_only() -> Self {
        Self::from_weights(&Weights::zero()).expect("the counts are right, and zero is in range")
    }

    /// Lays out weights for play, if they have the right counts and cannot overflow.
    #[doc(hidden)]
    pub fn from_weights(weights: &Weights) -> Result<Self, NetworkError> {
        weights.check()?;
        let row = |numbers: &[i16], index: usize| Row(numbers.as_chunks().0[index]);
        // A stage is too large for a small stack, so it is filled where it lies.
        let mut rows = vec![Row([0; HIDDEN]); STAGES * ROWS];
        for (stage, rows) in rows.chunks_mut(ROWS).enumerate() {
            for kind in 0..4 {
                for (index, square) in Square::all().enumerate() {
                    rows[kind * Square::BITS + square.bit()] =
                        row(&weights.input, stage * INPUTS + kind * 32 + index);
                }
            }
            rows[INPUT_BIAS] = row(&weights.input_bias, stage);
            for (index, output) in rows[OUTPUT..].iter_mut().enumerate() {
                *output = row(&weights.output, stage * 2 * HEADS + index);
            }
        }
        Ok(Self {
            stages: rows.as_chunks().0.into(),
            output_bias: std::array::from_fn(|stage| weights.output_bias.as_chunks().0[stage]),
            checksum: weights.checksum(),
        })
    }

    /// A number that tells networks apart.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// Something that values positions with no look-ahead.
    #[doc(hidden)]
    pub fn evaluator(&self) -> impl FnMut(&Position) -> Score + use<> {
        let (level, mut evaluator) = (Level::new(), Evaluator::new(self.clone()));
        move |position| dispatch!(level, simd => evaluator.evaluate(simd, position))
    }
}

/// The name of the instruction set that this processor runs the network with.
pub fn instruction_set() -> &'static str {
    match Level::new() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => "avx512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => "avx2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(_) => "sse4.2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse2(_) => "sse2",
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "neon",
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Level::WasmSimd128(_) => "simd128",
        _ => "portable",
    }
}
