//! What a replacement keeps, and what it refuses.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use kingmoot_files::{Target, create_beside, is_same_file, remove_leftovers};
use tempfile::TempDir;

fn old_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pdn");
    fs::write(&path, "old games").unwrap();
    (folder, path)
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn names(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn refusal(path: &Path) -> String {
    Target::claim(path).unwrap_err().to_string()
}

#[test]
fn a_result_that_fails_halfway_replaces_nothing() {
    let (folder, path) = old_file();
    let mut target = Target::claim(&path).unwrap();
    let failed =
        target.replace(|out| out.write_all(&[0; 99_999]).and(Err(io::Error::other("cut"))));
    assert!(failed.is_err() && text(&path) == "old games");
    target.write(b"first").unwrap();
    target.write(b"second").unwrap();
    drop(target);
    assert_eq!((text(&path), names(&folder)), ("second".into(), vec!["club.pdn".into()]));
}

#[test]
fn only_the_version_that_was_read_is_replaced() {
    let (folder, path) = old_file();
    for path in [path, folder.path().join("new.pdn")] {
        let mut target = Target::claim(&path).unwrap();
        fs::write(&path, "old games, and one more").unwrap();
        assert!(target.write(b"ours").unwrap_err().to_string().contains("has changed it"));
        assert_eq!(io::read_to_string(target.read().unwrap()).unwrap(), "old games, and one more");
        target.write(b"both").unwrap();
        assert_eq!(text(&path), "both");
    }
}

#[test]
fn a_second_writer_is_refused_until_the_first_has_finished() {
    let (_folder, path) = old_file();
    let mut first = Target::claim(&path).unwrap();
    assert!(refusal(&path).contains("another run of Kingmoot"));
    first.write(b"new").unwrap();
    assert!(refusal(&path).contains("another run of Kingmoot"));
    drop(first);
    Target::claim(&path).unwrap();
}

#[test]
fn what_a_kill_left_is_cleared_and_a_draft_in_use_is_not() {
    let (folder, path) = old_file();
    for name in [".club.pdn.kingmoot-draft", ".gone.pdn.kingmoot-draft", ".mine"] {
        fs::write(folder.path().join(name), "half a ga").unwrap();
    }
    let mut target = Target::claim(&path).unwrap();
    remove_leftovers(folder.path());
    target.write(b"new").unwrap();
    drop(target);
    assert_eq!(text(&path), "new");
    assert_eq!(names(&folder), [".mine", "club.pdn"]);
}

#[test]
fn what_is_not_meant_to_be_written_is_refused() {
    let (folder, path) = old_file();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(refusal(&path).ends_with("club.pdn: it is read-only"));
    assert!(refusal(folder.path()).contains("not a regular file"));
    assert!(refusal(Path::new("-")).contains("standard output"));
    assert!(refusal(&folder.path().join("no/folder.pdn")).contains("folder.pdn"));
    assert_eq!(names(&folder), ["club.pdn"]);
}

#[test]
fn a_file_beside_another_replaces_none() {
    let (folder, path) = old_file();
    for _ in 0..2 {
        create_beside(&path, "original").unwrap();
    }
    assert_eq!(names(&folder), ["club.pdn", "club.pdn.original", "club.pdn.original-2"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn the_owner_and_the_mode_are_kept() {
        let (_folder, path) = old_file();
        // Only root may give a file away.
        let _ = chown(&path, Some(1234), Some(5678));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o660)).unwrap();
        let access = || path.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        let before = access();
        Target::claim(&path).unwrap().write(b"new").unwrap();
        assert_eq!((text(&path), access()), ("new".into(), before));
    }

    #[test]
    fn every_name_of_a_file_shows_the_new_one() {
        let (folder, path) = old_file();
        let [soft, hard] = ["soft", "hard"].map(|name| folder.path().join(name));
        symlink("club.pdn", &soft).unwrap();
        fs::hard_link(&path, &hard).unwrap();
        assert!(is_same_file(&soft, &hard));
        let mut target = Target::claim(&soft).unwrap();
        for new in ["a longer file than before", "short"] {
            target.write(new.as_bytes()).unwrap();
            assert_eq!([text(&path), text(&hard)], [new, new]);
        }
        drop(target);
        assert!(soft.is_symlink());
        assert_eq!(names(&folder), ["club.pdn", "hard", "soft"]);
    }

    #[test]
    fn a_dangling_link_stays_a_link_to_an_ordinary_file() {
        let (folder, ordinary) = old_file();
        let [link, real] = ["link", "real"].map(|name| folder.path().join(name));
        symlink("real", &link).unwrap();
        assert!(is_same_file(&link, &real));
        Target::claim(&link).unwrap().write(b"new").unwrap();
        assert!(link.is_symlink() && text(&real) == "new");
        assert_eq!(real.metadata().unwrap().mode(), ordinary.metadata().unwrap().mode());
    }
}

#[test]
fn a_part_goes_beside_another_runs_result_unless_it_holds_all_of_it() {
    let (folder, path) = old_file();
    let part = path.with_added_extension("part");
    let mut target = Target::claim(&path).unwrap();
    target.save(b"old", false).unwrap();
    target.save(b"old game", false).unwrap();
    assert_eq!([text(&path), text(&part)], ["old games", "old game"]);
    assert_eq!(target.saved_in(), part);
    target.save(b"all", true).unwrap();
    drop(target);
    assert_eq!((text(&path), names(&folder)), ("all".into(), vec!["club.pdn".into()]));

    Target::claim(&path).unwrap().save(b"all and more", false).unwrap();
    assert_eq!((text(&path), names(&folder).len()), ("all and more".into(), 1));
}
