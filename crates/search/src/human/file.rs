//! The model's file.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use kingmoot_files::{Format, Refusal};

use super::{HIDDEN, Model, ROWS};
use crate::tensors::{self, Fault, Layout};

const FORMAT: Format = Format { mark: "kingmoot-human/", version: 1 };
const LAYOUT: Layout<1> =
    Layout { format: FORMAT, tensors: [("weights", &[ROWS, HIDDEN], i16::MAX)] };
/// The integer that stands for 1. More digits would predict no better, and compress worse.
const ONE: f32 = 256.0;

/// Why a model of people's moves cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// The fault, with the file that has it.
    #[error("cannot use the model {}: {fault}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: Box<ModelError>,
    },
    /// The file cannot be read.
    #[error("{0}")]
    Unreadable(std::io::Error),
    /// It is some other kind of file.
    #[error("it is not a model made by `kingmoot train human`")]
    NotAModel,
    /// A later Kingmoot wrote it.
    #[error("it {}", FORMAT.newer(*.0))]
    NewerVersion(u32),
    /// It is cut short or altered.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl From<Fault> for ModelError {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Refused(Refusal::Foreign) => Self::NotAModel,
            Fault::Refused(Refusal::Newer(newer)) => Self::NewerVersion(newer.found),
            Fault::Damaged(cause) => Self::Damaged(cause),
        }
    }
}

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
        let read =
            || Self::from_bytes(&tensors::bytes_of(path.as_ref()).map_err(ModelError::Unreadable)?);
        read().map_err(|fault| ModelError::File { path: path.as_ref().into(), fault: fault.into() })
    }

    /// Reads the bytes of such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let [numbers] = LAYOUT.read(bytes)?;
        Ok(Self::from_fn(|row, unit| f32::from(numbers[row * HIDDEN + unit]) / ONE))
    }

    /// The bytes of its file, which holds the weights rounded.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ModelError> {
        Ok(LAYOUT.write([&self.integers()])?)
    }

    /// A number that tells models apart.
    pub fn checksum(&self) -> u32 {
        tensors::checksum([&self.integers()])
    }

    fn integers(&self) -> Vec<i16> {
        self.rows.as_flattened().iter().map(|weight| (weight * ONE).round() as i16).collect()
    }
}
