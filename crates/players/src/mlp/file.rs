//! A model's file: safetensors, with a version. It has no checksum, so that a student may edit it.

use std::path::Path;

use kingmoot_files::{Format, Refusal};
use kingmoot_rules::quote;
use kingmoot_search::tensors::{self, FORMAT_KEY, ModelError, damaged, data, wrong_shape};
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use super::{Inputs, MOST_HIDDEN, Model, Weights};

const FORMAT: Format = Format { mark: "kingmoot-mlp/", version: 1 };
const HIDDEN: &str = "hidden.weight";
const HIDDEN_BIAS: &str = "hidden.bias";
const OUTPUT: &str = "output.weight";
const OUTPUT_BIAS: &str = "output.bias";
const GAMES: &str = "games";
/// Sums of weights up to this size cannot overflow.
const LARGEST_WEIGHT: f32 = 1e30;

impl Model {
    /// The trained model that comes with Kingmoot.
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("built_in.safetensors")).expect("a test reads it")
    }

    /// Reads a file that `kingmoot train mlp` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        tensors::load(path.as_ref(), Self::from_bytes)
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
            return Err(wrong_shape(HIDDEN, &shape, &expected));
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
        let all = [
            (HIDDEN, Dtype::F32, &[self.inputs.count(), units][..], bytes(hidden)),
            (HIDDEN_BIAS, Dtype::F32, &[units], bytes(hidden_bias)),
            (OUTPUT, Dtype::F32, &[units], bytes(output)),
            (OUTPUT_BIAS, Dtype::F32, &[1], bytes(&[*output_bias])),
            (GAMES, Dtype::U64, &[1], self.games.to_le_bytes().into()),
        ];
        tensors::write(FORMAT, &all)
    }
}

/// The tensors, if the file is whole and of our format.
fn open(bytes: &[u8]) -> Result<SafeTensors<'_>, ModelError> {
    // Eight bytes give the length of a JSON header, which is far below 64 kB.
    if !bytes.iter().skip(2).zip(b"\0\0\0\0\0\0{").all(|(byte, expected)| byte == expected) {
        return Err(ModelError::NotAModel("mlp"));
    }
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(|error| match error {
        SafeTensorError::HeaderTooSmall
        | SafeTensorError::InvalidHeaderLength
        | SafeTensorError::MetadataIncompleteBuffer => {
            damaged("it is cut short, or has bytes after its end")
        }
        error => damaged(error),
    })?;
    let format = header.metadata().iter().find_map(|metadata| metadata.get(FORMAT_KEY));
    let Some(format) = format else {
        return Err(ModelError::Unfit(format!(
            "it does not name its format. If it is a model that Python's safetensors saved again, \
             pass it metadata={{\"{FORMAT_KEY}\": \"{}\"}}",
            FORMAT.label()
        )));
    };
    match FORMAT.admit_label(format) {
        Ok(_) => SafeTensors::deserialize(bytes).map_err(damaged),
        Err(Refusal::Newer(newer)) => Err(ModelError::Newer(newer)),
        Err(Refusal::Foreign) => Err(ModelError::Unfit(format!(
            "its format is {}, and not that of a model made by `kingmoot train mlp`",
            quote(format)
        ))),
    }
}

fn numbers(file: &SafeTensors, name: &str, shape: &[usize]) -> Result<Vec<f32>, ModelError> {
    let usable = |weight: f32| {
        let unfit = || format!("{name} holds {weight:e}, which is not a usable weight");
        if weight.abs() <= LARGEST_WEIGHT { Ok(weight) } else { Err(ModelError::Unfit(unfit())) }
    };
    let words = data(file, name, Dtype::F32, shape)?.as_chunks().0;
    words.iter().map(|&word| usable(f32::from_le_bytes(word))).collect()
}
