//! The model's file.

use std::path::Path;
use std::sync::LazyLock;

use kingmoot_files::Format;

use super::{HIDDEN, Model, ROWS};
use crate::tensors::{self, Layout, ModelError};

const FORMAT: Format = Format { mark: "kingmoot-human/", version: 1 };
const LAYOUT: Layout<1> =
    Layout { format: FORMAT, command: "human", tensors: [("weights", &[ROWS, HIDDEN], i16::MAX)] };
/// The integer that stands for 1. More digits would predict no better, and compress worse.
const ONE: f32 = 256.0;

impl Model {
    /// The model that ships with the engine.
    pub fn built_in() -> Self {
        static PARSED: LazyLock<Model> = LazyLock::new(|| {
            Model::from_bytes(kingmoot_data::built_in!("built_in.safetensors"))
                .expect("the built-in model is tested to load")
        });
        PARSED.clone()
    }

    /// Reads a file that `kingmoot train human` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        tensors::load(path.as_ref(), Self::from_bytes)
    }

    /// Reads the bytes of such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let [numbers] = LAYOUT.read(bytes)?;
        Ok(Self::from_fn(|row, unit| f32::from(numbers[row * HIDDEN + unit]) / ONE))
    }

    /// The bytes of its file, which holds the weights rounded.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ModelError> {
        LAYOUT.write([&self.integers()])
    }

    /// A number that tells models apart.
    pub fn checksum(&self) -> u32 {
        tensors::checksum([&self.integers()])
    }

    fn integers(&self) -> Vec<i16> {
        self.rows.as_flattened().iter().map(|weight| (weight * ONE).round() as i16).collect()
    }
}
