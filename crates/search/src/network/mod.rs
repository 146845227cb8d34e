//! The evaluation: material, corrected by a small quantised network.
//!
//! Each side sees the board from its own end as 128 inputs (own or enemy, man or king, square),
//! through one shared hidden layer. Both views, the mover's first, are clipped to 0..=1, squared
//! and summed by one of several output rows, chosen by the number of pieces.

mod accumulator;
mod file;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use kingmoot_rules::{Bitboard, Position, Square};

pub(crate) use accumulator::Accumulator;
pub use file::NetworkError;

use crate::Score;

/// The inputs of one view: own men, own kings, enemy men, enemy kings, each by square number.
pub const INPUTS: usize = 4 * 32;
/// The hidden units of one view.
pub const HIDDEN: usize = 128;
/// The output rows.
pub const PHASES: usize = 8;
/// The integer that stands for 1 in the hidden layer.
pub const HIDDEN_ONE: i16 = 255;
/// The integer that stands for one man in an output weight.
pub const OUTPUT_ONE: i16 = 128;
/// The largest input weight or bias. A full board of them still fits in 16 bits.
pub const MOST_INPUT_WEIGHT: i16 = 1275;
/// The largest output weight. Times a hidden unit, it still fits in 16 bits.
pub const MOST_OUTPUT_WEIGHT: i16 = 127;

const KING_BONUS: i32 = Score::MAN * 3 / 10;

/// The output row for a number of pieces.
#[inline(always)]
pub fn phase(pieces: u32) -> usize {
    const BY_PIECES: [u8; 25] =
        [0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 7];
    BY_PIECES[pieces.min(24) as usize].into()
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

/// A network's numbers, in the order of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// [`INPUTS`] rows of [`HIDDEN`].
    pub input: Vec<i16>,
    /// [`HIDDEN`] biases.
    pub input_bias: Vec<i16>,
    /// [`PHASES`] rows of twice [`HIDDEN`], the mover's view first.
    pub output: Vec<i16>,
    /// [`PHASES`] biases, in points of score.
    pub output_bias: Vec<i16>,
}

/// An evaluation network, ready to run. Clones share the weights.
#[derive(Clone)]
pub struct Network(Arc<Layers>);

struct Layers {
    /// By kind of piece and the square's bit.
    input: [[Row; Square::BITS]; 4],
    input_bias: Row,
    output: [[Row; 2]; PHASES],
    output_bias: [i16; PHASES],
    checksum: u32,
}

impl Network {
    /// The network that ships with the engine.
    pub fn embedded() -> Self {
        Self::from_bytes(include_bytes!("embedded.safetensors"))
            .expect("the embedded network is tested to load")
    }

    /// A network that leaves material uncorrected. Training from nothing starts with its games.
    #[doc(hidden)]
    pub fn material_only() -> Self {
        let zeros = Weights {
            input: vec![0; INPUTS * HIDDEN],
            input_bias: vec![0; HIDDEN],
            output: vec![0; PHASES * 2 * HIDDEN],
            output_bias: vec![0; PHASES],
        };
        Self::from_weights(&zeros).expect("the counts are right, and zero is in range")
    }

    /// Lays out weights for play, if they have the right counts and cannot overflow.
    #[doc(hidden)]
    pub fn from_weights(weights: &Weights) -> Result<Self, NetworkError> {
        weights.check()?;
        let row = |numbers: &[i16], index: usize| Row(numbers.as_chunks().0[index]);
        let mut input = [[Row([0; HIDDEN]); Square::BITS]; 4];
        for (kind, rows) in input.iter_mut().enumerate() {
            for (index, square) in Square::all().enumerate() {
                rows[square.bit()] = row(&weights.input, kind * 32 + index);
            }
        }
        Ok(Self(Arc::new(Layers {
            input,
            input_bias: row(&weights.input_bias, 0),
            output: std::array::from_fn(|i| [0, 1].map(|view| row(&weights.output, 2 * i + view))),
            output_bias: std::array::from_fn(|i| weights.output_bias[i]),
            checksum: weights.checksum(),
        })))
    }

    /// A number that tells networks apart.
    pub fn checksum(&self) -> u32 {
        self.0.checksum
    }

    /// The value of a position with no look-ahead, computed from nothing.
    #[doc(hidden)]
    pub fn evaluate(&self, position: &Position) -> Score {
        let (empty, mut full) = (Accumulator::empty(self), Accumulator::empty(self));
        dispatch!(Level::new(), simd => full.evaluate(simd, self, &empty, position))
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Network({:08x})", self.checksum())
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
        _ => "portable",
    }
}
