//! A model's file: safetensors, with a version. It has no checksum, so that a student may edit it.

use std::io::Read;
use std::path::{Path, PathBuf};

use kingmoot_files::{Format, Newer, Refusal};
use kingmoot_rules::quote;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use super::{Inputs, MOST_HIDDEN, Model, Weights};

const FORMAT_KEY: &str = "format";
const FORMAT: Format = Format { mark: "kingmoot-mlp/", version: 1 };
const HIDDEN: &str = "hidden.weight";
const HIDDEN_BIAS: &str = "hidden.bias";
const OUTPUT: &str = "output.weight";
const OUTPUT_BIAS: &str = "output.bias";
const GAMES: &str = "games";
/// Twice the largest model.
const LARGEST_FILE: u64 = 4 << 20;
/// Sums of weights up to this size cannot overflow.
const LARGEST_WEIGHT: f32 = 1e30;

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// The fault, with the file that has it.
    #[error("cannot use the model {}: {}", .0.display(), .1)]
    File(PathBuf, Box<ModelError>),
    /// The file cannot be read.
    #[error("{0}")]
    Unreadable(std::io::Error),
    /// It is some other kind of file.
    #[error("it is not a model made by `kingmoot train mlp`")]
    NotAModel,
    /// It is safetensors, and does not say what it holds.
    #[error(
        "it does not name its format. If it is a model that Python's safetensors saved again, \
         pass it metadata={{\"{FORMAT_KEY}\": \"{label}\"}}",
        label = FORMAT.label()
    )]
    NoFormat,
    /// It is safetensors, and says that it is something else.
    #[error("its format is {}, and not that of a model made by `kingmoot train mlp`", quote(.0))]
    OtherFormat(String),
    /// A later Kingmoot wrote it.
    #[error("it {0}")]
    Newer(Newer),
    /// It ends too soon.
    #[error("it is cut short")]
    CutShort,
    /// A tensor does not fit.
    #[error("{name} has the wrong shape: it is {found:?}, and should be {expected}")]
    WrongShape {
        /// The tensor.
        name: &'static str,
        /// Its shape.
        found: Vec<usize>,
        /// What would fit.
        expected: String,
    },
    /// This tensor holds a value that cannot be computed with.
    #[error("{0} holds {1:e}, which is not a usable weight")]
    BadWeight(&'static str, f32),
    /// Something else is wrong with it.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl Model {
    /// The trained model that comes with Kingmoot.
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("built_in.safetensors")).expect("a test reads it")
    }

    /// Reads a file that `kingmoot train mlp` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
        let model = match read {
            Ok(length) if length as u64 == LARGEST_FILE => Err(ModelError::NotAModel),
            Ok(_) => Self::from_bytes(&bytes),
            Err(cause) => Err(ModelError::Unreadable(cause)),
        };
        model.map_err(|fault| ModelError::File(path.into(), fault.into()))
    }

    /// Reads the bytes of such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let file = open(bytes)?;
        let shape = file.tensor(HIDDEN).map_err(damaged)?.shape().to_vec();
        let inputs = [Inputs::Board, Inputs::WithKings]
            .into_iter()
            .find(|inputs| shape.first() == Some(&inputs.count()));
        let (Some(inputs), &[_, hidden @ 1..=MOST_HIDDEN]) = (inputs, &shape[..]) else {
            let expected = format!("64 or 129 inputs by 1 to {MOST_HIDDEN} hidden units");
            return Err(ModelError::WrongShape { name: HIDDEN, found: shape, expected });
        };
        let weights = Weights {
            hidden: numbers(&file, HIDDEN, &shape)?,
            hidden_bias: numbers(&file, HIDDEN_BIAS, &[hidden])?,
            output: numbers(&file, OUTPUT, &[hidden])?,
            output_bias: numbers(&file, OUTPUT_BIAS, &[1])?[0],
        };
        let games = data(&file, GAMES, Dtype::U64, &[1])?.as_chunks().0[0];
        Ok(Self { inputs, weights, games: u64::from_le_bytes(games) })
    }

    /// The bytes of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (Weights { hidden, hidden_bias, output, output_bias }, units) =
            (&self.weights, self.hidden());
        let bytes = |numbers: &[f32]| numbers.iter().flat_map(|n| n.to_le_bytes()).collect();
        let tensors: [(_, _, _, Vec<u8>); 5] = [
            (HIDDEN, Dtype::F32, vec![self.inputs.count(), units], bytes(hidden)),
            (HIDDEN_BIAS, Dtype::F32, vec![units], bytes(hidden_bias)),
            (OUTPUT, Dtype::F32, vec![units], bytes(output)),
            (OUTPUT_BIAS, Dtype::F32, vec![1], bytes(&[*output_bias])),
            (GAMES, Dtype::U64, vec![1], self.games.to_le_bytes().into()),
        ];
        let views = tensors.iter().map(|(name, kind, shape, data)| {
            (*name, TensorView::new(*kind, shape.clone(), data).expect("the shape fits the data"))
        });
        let metadata = [(FORMAT_KEY.into(), FORMAT.label())];
        safetensors::serialize(views, Some(metadata.into())).expect("the header is small")
    }
}

/// The tensors, if the file is whole and of our format.
fn open(bytes: &[u8]) -> Result<SafeTensors<'_>, ModelError> {
    // Eight bytes give the length of a JSON header, which is far below 64 kB.
    if !bytes.iter().skip(2).zip(b"\0\0\0\0\0\0{").all(|(byte, expected)| byte == expected) {
        return Err(ModelError::NotAModel);
    }
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(|error| match error {
        SafeTensorError::HeaderTooSmall | SafeTensorError::InvalidHeaderLength => {
            ModelError::CutShort
        }
        SafeTensorError::MetadataIncompleteBuffer => {
            damaged("it is cut short, or has bytes after its end")
        }
        error => damaged(error),
    })?;
    let format = header.metadata().iter().find_map(|metadata| metadata.get(FORMAT_KEY));
    let format = format.ok_or(ModelError::NoFormat)?;
    match FORMAT.admit_label(format) {
        Ok(_) => SafeTensors::deserialize(bytes).map_err(damaged),
        Err(Refusal::Newer(newer)) => Err(ModelError::Newer(newer)),
        Err(Refusal::Foreign) => Err(ModelError::OtherFormat(format.clone())),
    }
}

fn data<'a>(
    file: &SafeTensors<'a>,
    name: &'static str,
    kind: Dtype,
    shape: &[usize],
) -> Result<&'a [u8], ModelError> {
    let tensor = file.tensor(name).map_err(damaged)?;
    if tensor.shape() != shape {
        let (found, expected) = (tensor.shape().into(), format!("{shape:?}"));
        Err(ModelError::WrongShape { name, found, expected })
    } else if tensor.dtype() != kind {
        Err(damaged(format!("{name} is of type {}, and should be {kind}", tensor.dtype())))
    } else {
        Ok(tensor.data())
    }
}

fn numbers(
    file: &SafeTensors,
    name: &'static str,
    shape: &[usize],
) -> Result<Vec<f32>, ModelError> {
    let words = data(file, name, Dtype::F32, shape)?.as_chunks().0;
    let usable = |weight: f32| {
        (weight.abs() <= LARGEST_WEIGHT)
            .then_some(weight)
            .ok_or(ModelError::BadWeight(name, weight))
    };
    words.iter().map(|&word| usable(f32::from_le_bytes(word))).collect()
}

fn damaged(cause: impl ToString) -> ModelError {
    ModelError::Damaged(cause.to_string())
}
