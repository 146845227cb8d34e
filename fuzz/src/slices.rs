//! The files of sliced endgame tables.

use kingmoot::{Position, Tables};

const PREFACE_BYTES: usize = 20;

/// The slice of two kings against one, with its checksums mended.
pub fn slice(input: &[u8]) -> bool {
    let (mut file, folder) = (input.to_vec(), tempfile::tempdir().unwrap());
    let _ = seal(&mut file);
    std::fs::create_dir(folder.path().join("2v1")).unwrap();
    std::fs::write(folder.path().join("2v1/2k0m00-1k0m00.kms"), file).unwrap();
    let tables = Tables::open(&folder).unwrap();
    let fens = (1..=30).step_by(3).map(|square| format!("W:WK{square}:BK{},K32", square * 7 % 31));
    for position in fens.filter_map(|fen| fen.parse::<Position>().ok()) {
        drop(tables.conversions(&position));
    }
    tables.check().iter().map(ToString::to_string).count() == 0
}

/// It stops where the file no longer has the shape.
fn seal(file: &mut [u8]) -> Option<()> {
    let number = |file: &[u8], at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let put = |file: &mut [u8], at: usize, covered: std::ops::Range<usize>| {
        let checksum = crc32fast::hash(file.get(covered)?).to_le_bytes();
        file.get_mut(at..at + 4).map(|place| place.copy_from_slice(&checksum))
    };
    put(file, 16, 0..16)?;
    let header_end = PREFACE_BYTES + number(file, 12)? as usize;
    let (mut at, mut page) = (PREFACE_BYTES + 6, header_end);
    // Each of the four streams has eight codes and one page.
    for _ in 0..4 {
        for _ in 0..8 {
            at += 2 + 3 * usize::from(number(file, at)? as u16);
        }
        let end = page + number(file, at)? as usize;
        put(file, at + 4, page..end)?;
        (at, page) = (at + 8, end);
    }
    put(file, header_end - 4, PREFACE_BYTES..header_end - 4)
}

#[test]
fn no_changed_byte_behind_right_checksums_causes_a_panic() {
    let sound = include_bytes!("../../crates/cli/tests/fixtures/slices-1/2v1/2k0m00-1k0m00.kms");
    let is_accepted = |(place, bits): (usize, u8)| {
        let mut file = sound.to_vec();
        file[place] ^= bits;
        slice(&file)
    };
    let changes = (0..sound.len()).step_by(23).map(|place| (place, 1 << (place % 8)));
    let accepted: Vec<bool> = changes.map(is_accepted).collect();
    assert!(accepted.contains(&true) && accepted.contains(&false));
}
