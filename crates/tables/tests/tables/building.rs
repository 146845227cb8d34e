use std::fs;

use kingmoot_tables::{AuditError, BuildError, Tables, audit, pieces_to_build};

use crate::{build, embedded_files};

#[test]
fn the_embedded_tables_are_what_the_builder_makes() {
    let folder = tempfile::tempdir().unwrap();
    let built = build(folder.path(), 4).unwrap();
    assert_eq!(built.written, embedded_files().count());
    assert!(built.bytes < 3_000_000);
    for file in embedded_files() {
        let made = fs::read(folder.path().join(file.file_name().unwrap())).unwrap();
        assert!(made == fs::read(&file).unwrap(), "{}", file.display());
    }
}

#[test]
fn every_embedded_position_follows_from_its_successors() {
    let counts = audit(&Tables::embedded(), 4, &mut |_, _: &str| true);
    assert_eq!(counts, Ok(vec![3_488, 196_032, 6_209_316]));
}

#[test]
#[ignore = "slow"]
fn five_pieces_build_and_pass_the_audit() {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path(), 5).unwrap();
    let counts = audit(&Tables::open(&folder).unwrap(), 5, &mut |_, _: &str| true).unwrap();
    assert_eq!(counts[3], 139_450_808);
}

#[test]
fn an_interrupted_build_keeps_its_finished_tables_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let cut = kingmoot_tables::build(folder.path(), 3, &mut |_, table: &str| table == "1v1");
    assert_eq!(cut.map(|built| (built.written, built.missing)).unwrap(), (2, 4));
    // What a kill in the middle of a write leaves.
    fs::write(folder.path().join("unfinished.tmp"), "half").unwrap();
    let resumed = build(folder.path(), 3).unwrap();
    assert_eq!((resumed.kept, resumed.written, resumed.missing), (2, 4, 0));
    assert!(!folder.path().join("unfinished.tmp").exists());
}

#[test]
fn a_second_builder_is_turned_away() {
    let (folder, mut second) = (tempfile::tempdir().unwrap(), None);
    let mut meanwhile = |_, _: &str| {
        second.get_or_insert_with(|| build(folder.path(), 2));
        true
    };
    kingmoot_tables::build(folder.path(), 2, &mut meanwhile).unwrap();
    assert!(matches!(second, Some(Err(BuildError::Busy(_)))));
    assert_eq!(build(folder.path(), 2).unwrap().kept, 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_harms_no_finished_table() {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path(), 2).unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("unfinished.tmp")).unwrap();
    let error = build(folder.path(), 3).unwrap_err().to_string();
    assert!(error.contains("2v1-values.kmt") && error.contains("No space left"), "{error}");
    assert_eq!(Tables::open(&folder).unwrap().check(), []);
    assert_eq!(build(folder.path(), 3).unwrap().kept, 2);
}

#[test]
fn too_many_pieces_are_refused() {
    assert!(matches!(build("unused".as_ref(), 9), Err(BuildError::Pieces(9))));
    let error = audit(&Tables::embedded(), 5, &mut |_, _: &str| true).unwrap_err();
    assert!(matches!(error, AuditError::Missing { name, .. } if name == "1v4-values.kmt"));
}

#[test]
fn a_position_names_the_build_that_would_hold_it() {
    for (red, white, pieces) in [
        ("1-2", "31-32", None),
        ("1-2", "30-32", Some(5)),
        ("1-5", "32", Some(6)),
        ("1-5", "31-32", None),
        ("1-3", "29-32", Some(7)),
        ("1-4", "29-32", Some(8)),
        ("1-5", "29-32", None),
        ("1-5", "", None),
    ] {
        let position = format!("W:W{white}:B{red}").parse().unwrap();
        assert_eq!(pieces_to_build(&position), pieces, "{position}");
    }
}
