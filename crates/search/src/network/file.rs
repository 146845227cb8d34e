//! A network's file: safetensors, with a version and a checksum.

use std::io::Read;
use std::path::{Path, PathBuf};

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::{
    HEADS, HIDDEN, INPUTS, MOST_INPUT_WEIGHT, MOST_OUTPUT_WEIGHT, Network, STAGES, Weights,
};

const FORMAT_KEY: &str = "format";
const FORMAT_PREFIX: &str = "kingmoot-network/";
const VERSION: u32 = 1;
const CHECKSUM: &str = "checksum";
const LARGEST_FILE: u64 = 16 << 20;

/// Each tensor's name, shape and largest value, in the order of [`Weights::tensors`].
const TENSORS: [(&str, &[usize], i16); 4] = [
    ("input.weight", &[STAGES, INPUTS, HIDDEN], MOST_INPUT_WEIGHT),
    ("input.bias", &[STAGES, HIDDEN], MOST_INPUT_WEIGHT),
    ("output.weight", &[STAGES, HEADS, 2 * HIDDEN], MOST_OUTPUT_WEIGHT),
    ("output.bias", &[STAGES, HEADS], i16::MAX),
];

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
    #[error("it has format version {0}, and this Kingmoot reads up to {VERSION}: upgrade Kingmoot")]
    NewerVersion(u32),
    /// It is cut short, altered or out of range.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl Network {
    /// Reads a file that `kingmoot train net` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        Self::from_weights(&Weights::load(path.as_ref())?)
    }

    /// Reads the bytes of such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Self::from_weights(&Weights::from_bytes(bytes)?)
    }
}

impl Weights {
    /// Reads and checks a network file.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
            .map_err(NetworkError::Unreadable)
            .and_then(|_| Self::from_bytes(&bytes))
            .and_then(|weights| weights.check().map(|()| weights))
            .map_err(|fault| NetworkError::File { path: path.into(), fault: fault.into() })
    }

    /// Those of the network that ships with the engine.
    pub fn embedded() -> Self {
        Self::from_bytes(include_bytes!("embedded.safetensors"))
            .expect("the embedded network is tested to load")
    }

    pub(super) fn zero() -> Self {
        let [input, input_bias, output, output_bias] =
            TENSORS.map(|(_, shape, _)| vec![0; shape.iter().product()]);
        Self { input, input_bias, output, output_bias }
    }

    /// Its four lists, in the order of its fields.
    pub fn tensors(&self) -> [&Vec<i16>; 4] {
        [&self.input, &self.input_bias, &self.output, &self.output_bias]
    }

    pub(super) fn checksum(&self) -> u32 {
        crc32fast::hash(&self.tensors().map(|numbers| little_endian(numbers)).concat())
    }

    pub(super) fn check(&self) -> Result<(), NetworkError> {
        for ((name, shape, most), numbers) in TENSORS.into_iter().zip(self.tensors()) {
            if numbers.len() != shape.iter().product::<usize>() {
                return Err(NetworkError::Damaged(format!("{name} is not of shape {shape:?}")));
            }
            if numbers.iter().map(|number| number.unsigned_abs()).max() > Some(most.unsigned_abs())
            {
                return Err(NetworkError::Damaged(format!("{name} has a value beyond ±{most}")));
            }
        }
        Ok(())
    }

    /// The bytes of a network file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, NetworkError> {
        self.check()?;
        let data = self.tensors().map(|numbers| little_endian(numbers));
        let checksum = self.checksum().to_le_bytes();
        let mut views =
            vec![(CHECKSUM, TensorView::new(Dtype::U32, vec![1], &checksum).map_err(damaged)?)];
        for ((name, shape, _), bytes) in TENSORS.into_iter().zip(&data) {
            views.push((name, TensorView::new(Dtype::I16, shape.into(), bytes).map_err(damaged)?));
        }
        let format = (FORMAT_KEY.to_string(), format!("{FORMAT_PREFIX}{VERSION}"));
        safetensors::serialize(views, Some([format].into())).map_err(damaged)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        // The header is JSON, after its eight-byte length.
        if bytes.get(8) != Some(&b'{') {
            return Err(NetworkError::NotANetwork);
        }
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        let format = header.metadata().as_ref().and_then(|metadata| metadata.get(FORMAT_KEY));
        match format.and_then(|format| format.strip_prefix(FORMAT_PREFIX)?.parse().ok()) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(NetworkError::NewerVersion(version)),
            _ => return Err(NetworkError::NotANetwork),
        }
        let file = SafeTensors::deserialize(bytes).map_err(damaged)?;
        let [input, input_bias, output, output_bias] = TENSORS.map(|(name, shape, _)| {
            let tensor = file.tensor(name).map_err(damaged)?;
            if tensor.dtype() != Dtype::I16 || tensor.shape() != shape {
                return Err(damaged(format!("{name} is not 16-bit integers of shape {shape:?}")));
            }
            Ok(tensor.data().as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
        });
        let weights = Self {
            input: input?,
            input_bias: input_bias?,
            output: output?,
            output_bias: output_bias?,
        };
        if file.tensor(CHECKSUM).map_err(damaged)?.data() != weights.checksum().to_le_bytes() {
            return Err(damaged("the weights do not match their checksum"));
        }
        Ok(weights)
    }
}

fn little_endian(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().map(|number| number.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}

fn damaged(cause: impl ToString) -> NetworkError {
    NetworkError::Damaged(cause.to_string())
}
