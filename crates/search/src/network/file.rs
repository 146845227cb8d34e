//! A network's file.

use std::path::{Path, PathBuf};

use kingmoot_files::Format;

use super::{
    HEADS, HIDDEN, INPUTS, MOST_INPUT_WEIGHT, MOST_OUTPUT_WEIGHT, Network, STAGES, Weights,
};
use crate::tensors::{self, Layout, ModelError};

const FORMAT: Format = Format { mark: "kingmoot-network/", version: 1 };
/// Its tensors are in the order of [`Weights::tensors`].
const LAYOUT: Layout<4> = Layout {
    format: FORMAT,
    command: "net",
    tensors: [
        ("input.weight", &[STAGES, INPUTS, HIDDEN], MOST_INPUT_WEIGHT),
        ("input.bias", &[STAGES, HIDDEN], MOST_INPUT_WEIGHT),
        ("output.weight", &[STAGES, HEADS, 2 * HIDDEN], MOST_OUTPUT_WEIGHT),
        ("output.bias", &[STAGES, HEADS], i16::MAX),
    ],
};

/// Why a network cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The fault, with the file that has it.
    #[error("cannot use the network {}: {fault}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: Box<NetworkError>,
    },
    /// The file cannot be read.
    #[error("{0}")]
    Unreadable(std::io::Error),
    /// It is some other kind of file.
    #[error("it is not an engine network made by `kingmoot train net`")]
    NotANetwork,
    /// A later Kingmoot wrote it.
    #[error("it {}", FORMAT.newer(*.0))]
    NewerVersion(u32),
    /// It is cut short, altered or out of range.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl NetworkError {
    fn of(error: ModelError) -> Self {
        match error {
            ModelError::File(path, fault) => Self::File { path, fault: Self::of(*fault).into() },
            ModelError::Unreadable(cause) => Self::Unreadable(cause),
            ModelError::NotAModel(_) => Self::NotANetwork,
            ModelError::Newer(newer) => Self::NewerVersion(newer.found),
            ModelError::Damaged(cause) | ModelError::Unfit(cause) => Self::Damaged(cause),
        }
    }
}

impl Network {
    /// Reads a file that `kingmoot train net` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        Self::from_weights(&Weights::load(path.as_ref())?)
    }

    /// Reads the bytes of such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Self::from_weights(&Weights::from_bytes(bytes).map_err(NetworkError::of)?)
    }
}

impl Weights {
    /// Reads and checks a network file.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        tensors::load(path, Self::from_bytes).map_err(NetworkError::of)
    }

    /// Those of the network that ships with the engine.
    pub fn embedded() -> Self {
        Self::from_bytes(kingmoot_data::built_in!("embedded.safetensors"))
            .expect("the embedded network is tested to load")
    }

    pub(super) fn zero() -> Self {
        let [input, input_bias, output, output_bias] =
            LAYOUT.tensors.map(|(_, shape, _)| vec![0; shape.iter().product()]);
        Self { input, input_bias, output, output_bias }
    }

    /// Its four lists, in the order of its fields.
    pub fn tensors(&self) -> [&Vec<i16>; 4] {
        [&self.input, &self.input_bias, &self.output, &self.output_bias]
    }

    pub(super) fn checksum(&self) -> u32 {
        tensors::checksum(self.tensors())
    }

    pub(super) fn check(&self) -> Result<(), NetworkError> {
        LAYOUT.check(self.tensors()).map_err(NetworkError::of)
    }

    /// The bytes of a network file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, NetworkError> {
        LAYOUT.write(self.tensors()).map_err(NetworkError::of)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let [input, input_bias, output, output_bias] = LAYOUT.read(bytes)?;
        Ok(Self { input, input_bias, output, output_bias })
    }
}
