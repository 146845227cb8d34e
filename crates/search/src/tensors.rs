//! Files of 16-bit weights: safetensors, with a version and a checksum.

use std::io::Read;
use std::path::Path;

use kingmoot_files::{Format, Refusal};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

const FORMAT_KEY: &str = "format";
const CHECKSUM: &str = "checksum";
const LARGEST_FILE: u64 = 16 << 20;

/// One kind of file, which holds `N` tensors.
pub(crate) struct Layout<const N: usize> {
    pub format: Format,
    /// Each tensor's name, shape and largest value.
    pub tensors: [(&'static str, &'static [usize], i16); N],
}

/// Why bytes are not a sound file of a format.
pub(crate) enum Fault {
    Refused(Refusal),
    Damaged(String),
}

impl<const N: usize> Layout<N> {
    pub fn check(&self, lists: [&Vec<i16>; N]) -> Result<(), Fault> {
        for ((name, shape, most), numbers) in self.tensors.into_iter().zip(lists) {
            if numbers.len() != shape.iter().product::<usize>() {
                return Err(damaged(format!("{name} is not of shape {shape:?}")));
            }
            if numbers.iter().map(|number| number.unsigned_abs()).max() > Some(most.unsigned_abs())
            {
                return Err(damaged(format!("{name} has a value beyond ±{most}")));
            }
        }
        Ok(())
    }

    pub fn write(&self, lists: [&Vec<i16>; N]) -> Result<Vec<u8>, Fault> {
        self.check(lists)?;
        let data = lists.map(|numbers| little_endian(numbers));
        let checksum = checksum(lists).to_le_bytes();
        let mut views =
            vec![(CHECKSUM, TensorView::new(Dtype::U32, vec![1], &checksum).map_err(damaged)?)];
        for ((name, shape, _), bytes) in self.tensors.into_iter().zip(&data) {
            views.push((name, TensorView::new(Dtype::I16, shape.into(), bytes).map_err(damaged)?));
        }
        let format = (FORMAT_KEY.to_string(), self.format.label());
        safetensors::serialize(views, Some([format].into())).map_err(damaged)
    }

    /// The numbers have their shapes, but are not yet checked for size.
    pub fn read(&self, bytes: &[u8]) -> Result<[Vec<i16>; N], Fault> {
        // The header is JSON, after its eight-byte length.
        if bytes.get(8) != Some(&b'{') {
            return Err(Fault::Refused(Refusal::Foreign));
        }
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        let format = header.metadata().as_ref().and_then(|metadata| metadata.get(FORMAT_KEY));
        self.format.admit_label(format.map_or("", String::as_str)).map_err(Fault::Refused)?;
        let file = SafeTensors::deserialize(bytes).map_err(damaged)?;
        let mut lists = [const { Vec::new() }; N];
        for ((name, shape, _), numbers) in self.tensors.into_iter().zip(&mut lists) {
            let tensor = file.tensor(name).map_err(damaged)?;
            if tensor.dtype() != Dtype::I16 || tensor.shape() != shape {
                return Err(damaged(format!("{name} is not 16-bit integers of shape {shape:?}")));
            }
            *numbers =
                tensor.data().as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        }
        if file.tensor(CHECKSUM).map_err(damaged)?.data()
            != checksum(lists.each_ref()).to_le_bytes()
        {
            return Err(damaged("the weights do not match their checksum"));
        }
        Ok(lists)
    }
}

pub(crate) fn checksum<const N: usize>(lists: [&Vec<i16>; N]) -> u32 {
    crc32fast::hash(&lists.map(|numbers| little_endian(numbers)).concat())
}

/// As much of a file as could be weights.
pub(crate) fn bytes_of(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn little_endian(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().map(|number| number.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}

fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged(cause.to_string())
}
