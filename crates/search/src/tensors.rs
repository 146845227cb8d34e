//! Files of weights: safetensors, with a format and a version.

use std::io::Read;
use std::path::{Path, PathBuf};

use kingmoot_files::{Format, Newer, Refusal};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

/// The key in a file's metadata whose value is its [`Format::label`].
pub const FORMAT_KEY: &str = "format";
const CHECKSUM: &str = "checksum";
/// Several times the largest model.
const LARGEST_FILE: u64 = 16 << 20;

/// Why a file of weights cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// The fault, with the file that has it.
    #[error("cannot use the model {}: {}", .0.display(), .1)]
    File(PathBuf, Box<ModelError>),
    /// The file cannot be read.
    #[error("{0}")]
    Unreadable(std::io::Error),
    /// It is some other kind of file than this command makes.
    #[error("it is not a model made by `kingmoot train {0}`")]
    NotAModel(&'static str),
    /// A later Kingmoot wrote it.
    #[error("it {0}")]
    Newer(Newer),
    /// It is cut short or altered.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// What it holds is not what the model needs.
    #[error("{0}")]
    Unfit(String),
}

/// Gives a file's bytes to `read`, and names the file in any error.
pub fn load<T>(path: &Path, read: fn(&[u8]) -> Result<T, ModelError>) -> Result<T, ModelError> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
        .map_err(ModelError::Unreadable)
        .and_then(|_| read(&bytes))
        .map_err(|fault| ModelError::File(path.into(), fault.into()))
}

/// The file of some tensors: each one's name, type, shape and bytes, which must fit that shape.
pub fn write(format: Format, tensors: &[(&str, Dtype, &[usize], Vec<u8>)]) -> Vec<u8> {
    let views = tensors.iter().map(|(name, kind, shape, data)| {
        (*name, TensorView::new(*kind, shape.to_vec(), data).expect("the shape fits the data"))
    });
    let metadata = [(FORMAT_KEY.into(), format.label())];
    safetensors::serialize(views, Some(metadata.into())).expect("the header is small")
}

/// A tensor's bytes, if it has this type and shape.
pub fn data<'a>(
    file: &SafeTensors<'a>,
    name: &str,
    kind: Dtype,
    shape: &[usize],
) -> Result<&'a [u8], ModelError> {
    let tensor = file.tensor(name).map_err(damaged)?;
    if tensor.shape() != shape {
        Err(wrong_shape(name, tensor.shape(), &format!("{shape:?}")))
    } else if tensor.dtype() != kind {
        Err(damaged(format!("{name} is of type {}, and should be {kind}", tensor.dtype())))
    } else {
        Ok(tensor.data())
    }
}

/// The error for a tensor that does not fit.
pub fn wrong_shape(name: &str, found: &[usize], due: &str) -> ModelError {
    ModelError::Unfit(format!("{name} has the wrong shape: it is {found:?}, and should be {due}"))
}

/// The error for a file that is cut short or altered.
pub fn damaged(cause: impl ToString) -> ModelError {
    ModelError::Damaged(cause.to_string())
}

/// A kind of file that holds `N` tensors of 16-bit integers, and their checksum.
pub(crate) struct Layout<const N: usize> {
    pub format: Format,
    /// The subcommand of `train` that makes it.
    pub command: &'static str,
    /// Each tensor's name, shape and largest value.
    pub tensors: [(&'static str, &'static [usize], i16); N],
}

impl<const N: usize> Layout<N> {
    pub fn check(&self, lists: [&Vec<i16>; N]) -> Result<(), ModelError> {
        for ((name, shape, most), numbers) in self.tensors.into_iter().zip(lists) {
            let largest = numbers.iter().map(|number| number.unsigned_abs()).max();
            if numbers.len() != shape.iter().product::<usize>() {
                return Err(damaged(format!("{name} is not of shape {shape:?}")));
            } else if largest > Some(most.unsigned_abs()) {
                return Err(damaged(format!("{name} has a value beyond ±{most}")));
            }
        }
        Ok(())
    }

    pub fn write(&self, lists: [&Vec<i16>; N]) -> Result<Vec<u8>, ModelError> {
        self.check(lists)?;
        let mut all = vec![(CHECKSUM, Dtype::U32, &[1][..], checksum(lists).to_le_bytes().into())];
        for ((name, shape, _), numbers) in self.tensors.into_iter().zip(lists) {
            all.push((name, Dtype::I16, shape, little_endian(numbers)));
        }
        Ok(write(self.format, &all))
    }

    pub fn read(&self, bytes: &[u8]) -> Result<[Vec<i16>; N], ModelError> {
        // The header is JSON, after its eight-byte length.
        if bytes.get(8) != Some(&b'{') {
            return Err(ModelError::NotAModel(self.command));
        }
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        let format = header.metadata().as_ref().and_then(|metadata| metadata.get(FORMAT_KEY));
        let file = match self.format.admit_label(format.map_or("", String::as_str)) {
            Ok(_) => SafeTensors::deserialize(bytes).map_err(damaged)?,
            Err(Refusal::Newer(newer)) => return Err(ModelError::Newer(newer)),
            Err(Refusal::Foreign) => return Err(ModelError::NotAModel(self.command)),
        };
        let mut lists = [const { Vec::new() }; N];
        for ((name, shape, _), numbers) in self.tensors.into_iter().zip(&mut lists) {
            let pairs = data(&file, name, Dtype::I16, shape)?.as_chunks().0;
            *numbers = pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        }
        if data(&file, CHECKSUM, Dtype::U32, &[1])? != checksum(lists.each_ref()).to_le_bytes() {
            return Err(damaged("the weights do not match their checksum"));
        }
        self.check(lists.each_ref()).map(|()| lists)
    }
}

pub(crate) fn checksum<const N: usize>(lists: [&Vec<i16>; N]) -> u32 {
    crc32fast::hash(&lists.map(|numbers| little_endian(numbers)).concat())
}

fn little_endian(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().map(|number| number.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}
