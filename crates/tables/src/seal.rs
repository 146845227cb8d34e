//! Headers that end in their own checksum.

use crate::Fault;

pub fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn unsealed(bytes: &[u8]) -> Result<&[u8], Fault> {
    let (bytes, checksum) = bytes.split_last_chunk().ok_or(Fault::Damaged)?;
    if crc32fast::hash(bytes).to_le_bytes() == *checksum { Ok(bytes) } else { Err(Fault::Damaged) }
}

pub fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Fault> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(Fault::Damaged)?;
    *bytes = rest;
    Ok(*taken)
}
