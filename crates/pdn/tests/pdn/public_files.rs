//! Other people's collections, which are not part of the project.

use std::path::Path;

use crate::{format, read};

fn public(name: &str) -> Vec<u8> {
    let folder = std::env::var_os("KINGMOOT_PUBLIC_DATA").expect("KINGMOOT_PUBLIC_DATA is set");
    std::fs::read(Path::new(&folder).join(name)).unwrap()
}

#[test]
#[ignore = "needs the public data"]
fn english_collections_read_whole_and_format_once() {
    for (name, records, good, plies) in [
        ("tinsley.pdn", 724, 723, Some(35_986)),
        ("11_man_english.pdn", 2400, 2400, Some(0)),
        ("OCA_2.0.pdn", 43, 43, Some(2280)),
        ("tricks_traps_and_shots.pdn", 91, 91, Some(3017)),
        ("beginner.pdn", 58, 58, None),
        ("gem.pdn", 162, 162, None),
        ("bridges.pdn", 267, 267, None),
        ("borderclassics.pdn", 183, 183, None),
    ] {
        let (bytes, formatted) = (public(name), format(public(name)));
        let file = read(&bytes);
        assert_eq!((file.len(), file.iter().flatten().count()), (records, good), "{name}");
        let total = file.iter().flatten().map(|record| record.main_line.plies()).sum();
        assert!(plies.is_none_or(|plies: usize| plies == total), "{name}: {total}");
        for (before, after) in file.iter().flatten().zip(read(&formatted).iter().flatten()) {
            assert_eq!((&before.main_line, before.result()), (&after.main_line, after.result()));
        }
        assert!(format(&formatted) == formatted, "{name}");
    }
    let error = read(public("tinsley.pdn")).into_iter().find_map(Result::err).unwrap();
    assert_eq!((error.game(), error.ply()), (Some(541), Some(123)));
}

#[test]
#[ignore = "needs the public data"]
fn other_variants_are_refused_by_name() {
    for (name, games, variant) in
        [("international_10x10.pdn", 4, "international"), ("italian.pdn", 53, "Italian")]
    {
        let file = read(public(name));
        assert_eq!(file.len(), games);
        for game in file {
            assert!(game.unwrap_err().to_string().contains(&format!("this is {variant} draughts")));
        }
    }
}
