use std::fs;
use std::path::Path;

use kingmoot_rules::Position;
use kingmoot_tables::{AuditError, BuildError, Tables, audit};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{build, copy_of_embedded};

const HEADER_BYTES: usize = 540;

fn edit(file: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(file).unwrap();
    change(&mut bytes);
    fs::write(file, bytes).unwrap();
}

/// Makes the checksums of a one-page table right again, as a faulty builder would have.
fn seal(bytes: &mut [u8]) {
    let header = crc32fast::hash(&bytes[..HEADER_BYTES - 4]).to_le_bytes();
    bytes[HEADER_BYTES - 4..HEADER_BYTES].copy_from_slice(&header);
    let page = crc32fast::hash(&[&header[..], &[0; 8], &bytes[HEADER_BYTES + 16..]].concat());
    bytes[HEADER_BYTES + 12..][..4].copy_from_slice(&page.to_le_bytes());
}

fn one_king_each() -> impl Iterator<Item = Position> {
    let fens = (1..=32).flat_map(|red| (1..=32).map(move |white| format!("B:WK{white}:BK{red}")));
    fens.filter_map(|fen| fen.parse().ok())
}

#[test]
fn each_kind_of_bad_file_is_named_and_made_again() {
    type Change = fn(&mut Vec<u8>);
    let cases: [(&str, Change); 7] = [
        ("is cut short", |bytes| bytes.clear()),
        ("is cut short", |bytes| bytes.truncate(bytes.len() / 2)),
        ("is damaged", |bytes| bytes.push(0)),
        ("is damaged", |bytes| bytes[9] = 1),
        ("is damaged", |bytes| *bytes.last_mut().unwrap() ^= 1),
        ("is not a Kingmoot table", |bytes| *bytes = b"[Event \"?\"]".into()),
        ("holds another table", |bytes| {
            *bytes = include_bytes!("../../embedded/2v1-values.kmt").into()
        }),
    ];
    for (fault, change) in cases {
        let folder = copy_of_embedded();
        let file = folder.path().join("1v2-values.kmt");
        edit(&file, change);
        let [problem] = &Tables::open(&folder).unwrap().check()[..] else { panic!("{fault}") };
        assert!(problem.path() == file && problem.to_string().contains(fault), "{problem}");
        assert_eq!(build(folder.path(), 4).unwrap().written, 1);
        assert_eq!(Tables::open(&folder).unwrap().check(), []);
    }
}

#[test]
fn a_file_that_changes_while_in_use_is_never_believed() {
    let changes: [fn(&mut Vec<u8>); 2] = [Vec::clear, |bytes| bytes[HEADER_BYTES..].reverse()];
    let [read, unread] = ["B:WK32:BK1,K2", "B:W32:B1,2"].map(|fen| fen.parse().unwrap());
    for change in changes {
        let (folder, sound) = (copy_of_embedded(), Tables::embedded());
        let tables = Tables::open(&folder).unwrap();
        assert_eq!(tables.probe(&read), sound.probe(&read));
        edit(&folder.path().join("1v2-distances.kmt"), change);
        for position in [read, unread] {
            assert_eq!(tables.probe_moves(&position), sound.probe_moves(&position));
        }
        assert_eq!(tables.check().len(), 1);
    }
}

#[test]
fn a_newer_table_is_refused_and_never_replaced() {
    let folder = copy_of_embedded();
    edit(&folder.path().join("1v1-values.kmt"), |bytes| {
        bytes[8] = 2;
        seal(bytes);
    });
    assert!(Tables::open(&folder).unwrap().problems()[0].to_string().contains("upgrade Kingmoot"));
    assert!(matches!(build(folder.path(), 4), Err(BuildError::Newer(_))));
}

#[test]
fn a_version_or_a_value_that_never_was_is_damage() {
    for (place, byte) in [(8, 0), (15, 4)] {
        let folder = copy_of_embedded();
        edit(&folder.path().join("1v1-values.kmt"), |bytes| {
            bytes[place] = byte;
            seal(bytes);
        });
        assert!(Tables::open(&folder).unwrap().problems()[0].to_string().contains("is damaged"));
    }
}

#[test]
fn the_audit_finds_a_wrong_result_behind_right_checksums() {
    for name in ["1v1-values.kmt", "1v1-distances.kmt"] {
        let folder = copy_of_embedded();
        edit(&folder.path().join(name), |bytes| {
            bytes[HEADER_BYTES + 16 + 64] = 3;
            seal(bytes);
        });
        let error = audit(&Tables::open(&folder).unwrap(), 2, &mut |_, _: &str| true).unwrap_err();
        assert!(matches!(error, AuditError::Inconsistent(_)), "{name}: {error}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_changed_byte_is_believed(place: prop::sample::Index, flip in 1..=u8::MAX) {
        let (folder, sound) = (tempfile::tempdir().unwrap(), Tables::embedded());
        let mut bytes = include_bytes!("../../embedded/1v1-values.kmt").to_vec();
        *place.get_mut(&mut bytes) ^= flip;
        fs::write(folder.path().join("1v1-values.kmt"), bytes).unwrap();
        let tables = Tables::open(&folder).unwrap();
        prop_assert!(one_king_each().all(|position| tables.probe(&position) == sound.probe(&position)));
        prop_assert_eq!(tables.problems().len(), 1);
    }

    #[test]
    fn no_bytes_behind_right_checksums_cause_a_panic(changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let folder = tempfile::tempdir().unwrap();
        let mut bytes = include_bytes!("../../embedded/1v1-values.kmt").to_vec();
        changes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        seal(&mut bytes);
        fs::write(folder.path().join("1v1-values.kmt"), bytes).unwrap();
        let tables = Tables::open(&folder).unwrap();
        // A table that cannot answer leaves it to the built-in one.
        prop_assert!(one_king_each().all(|position| tables.probe(&position).is_some()));
    }
}
