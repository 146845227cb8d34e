//! The start of a table's file.

use kingmoot_files::Format;

use super::dictionary::{Dictionary, TOKENS};
use super::{Content, Name, VALUES};
use crate::Fault;
use crate::seal::{sealed, take, unsealed};

const FORMAT: Format = Format { mark: "KMOOTTBL", version: 1 };
const MAGIC: &[u8] = FORMAT.mark.as_bytes();
/// The magic, the version, the name's three bytes, the symbols, the length, the pairs, the checksum.
pub const HEADER_BYTES: usize = 8 + 4 + 3 + 1 + 8 + 2 * TOKENS + 4;

fn name_bytes(name: Name) -> [u8; 3] {
    [name.material.ours as u8, name.material.theirs as u8, name.content as u8]
}

pub fn write(name: Name, dictionary: &Dictionary, file_length: usize) -> Vec<u8> {
    let mut bytes = [&FORMAT.head()[..], &name_bytes(name)].concat();
    bytes.push(dictionary.symbols);
    bytes.extend((file_length as u64).to_le_bytes());
    bytes.extend(dictionary.pairs.as_flattened());
    sealed(bytes)
}

/// Checks, from its start and size, that a file is the table named and is all there, and returns
/// its dictionary.
pub fn read(name: Name, file: &[u8], size: u64) -> Result<Dictionary, Fault> {
    if !file.starts_with(MAGIC) && !MAGIC.starts_with(file) {
        return Err(Fault::NotATable);
    }
    let (head, after_version) = file.split_at_checked(MAGIC.len() + 4).ok_or(Fault::CutShort)?;
    let after_version = after_version.get(..HEADER_BYTES - head.len());
    if let Err(refusal) = FORMAT.admit_head(head) {
        // If it is sound under our version, only that is damaged.
        let is_ours = |rest| unsealed(&[&FORMAT.head()[..], rest].concat()).is_ok();
        let is_damaged = after_version.is_some_and(is_ours);
        return Err(if is_damaged { Fault::Damaged } else { refusal.into() });
    }
    let mut rest = &unsealed(file.get(..HEADER_BYTES).ok_or(Fault::CutShort)?)?[head.len()..];
    let (stored_name, [symbols]) = (take(&mut rest)?, take(&mut rest)?);
    let length = u64::from_le_bytes(take(&mut rest)?);
    let pairs = take::<{ 2 * TOKENS }>(&mut rest)?;
    if stored_name != name_bytes(name) {
        Err(Fault::Misnamed)
    } else if length > size {
        Err(Fault::CutShort)
    } else if length < size
        || (name.content == Content::Values && usize::from(symbols) > VALUES.len())
    {
        Err(Fault::Damaged)
    } else {
        let pairs = std::array::from_fn(|token| [pairs[2 * token], pairs[2 * token + 1]]);
        Dictionary::new(symbols, pairs).ok_or(Fault::Damaged)
    }
}
