use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use kingmoot_rules::{Bitboard, Color, Position};
use kingmoot_tables::{
    AuditError, Audited, BuildError, Prospect, Scope, Tables, Verdict, audit_slices,
};

use crate::build_slices;

const KINGS_ONLY: &str = "2v1/2k0m00-1k0m00.kms";
const PREFACE_BYTES: usize = 20;

fn audit(folder: &Path, pieces: u32, sample: Option<u32>) -> Result<Vec<Audited>, AuditError> {
    audit_slices(&Tables::open(folder).unwrap(), pieces, sample, &mut |_, _: &str| true)
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = |folder: &Path| folder.read_dir().into_iter().flatten().map(|e| e.unwrap().path());
    let read = |file: PathBuf| (file.strip_prefix(folder).unwrap().into(), fs::read(file).unwrap());
    paths(folder).flat_map(|material| paths(&material)).map(read).collect()
}

/// Every position with two Red pieces and one White.
fn two_against_one() -> Vec<Position> {
    let pairs = (0..32).flat_map(|one| (0..one).map(move |other| [1u32 << one, 1 << other]));
    let triples = pairs.flat_map(|[a, b]| (0..32).map(move |white| [a, b, 1 << white]));
    let mut positions = Vec::new();
    for pieces @ [a, b, white] in triples.filter(|[a, b, white]| (a | b) & white == 0) {
        for crowned in 0..8 {
            let kings: u32 = (0..3).map(|piece| pieces[piece] * (crowned >> piece & 1)).sum();
            if ((a | b) & 0xf << 28 | white & 0xf) & !kings == 0 {
                let [red, white, kings] = [a | b, white, kings].map(Bitboard::from_packed);
                let turns = [Color::Red, Color::White];
                positions.extend(turns.map(|turn| Position::from_sets(turn, red, white, kings)));
            }
        }
    }
    positions
}

#[test]
fn four_pieces_pass_the_audit_and_the_rule_spoils_none() {
    let folder = tempfile::tempdir().unwrap();
    build_slices(folder.path(), 4);
    let audited = audit(folder.path(), 4, None).unwrap();
    let counts: Vec<_> = audited.iter().map(|a| (a.positions, a.spoiled, a.missing)).collect();
    assert_eq!(counts, [(3_488, 0, 0), (196_032, 0, 0), (6_209_316, 0, 0)]);
}

#[test]
fn conversions_are_those_of_a_plain_solver() {
    let (positions, built_in) = (two_against_one(), Tables::embedded());
    let verdict = |position: &Position| built_in.verdict(position).unwrap();
    let mut plies = HashMap::new();
    let mut open: Vec<_> = positions.iter().filter(|p| verdict(p) != Verdict::Draw).collect();
    for most in 0..80 {
        open.retain(|&position| {
            let moves = position.legal_moves().into_iter();
            let mut best = moves.filter(|&mv| -verdict(&position.after(mv)) == verdict(position));
            let is_soon = |mv| match position.is_reversible(mv) {
                true => plies.get(&position.after(mv)).is_some_and(|&plies| plies < most),
                false => most > 0,
            };
            let is_won = verdict(position) == Verdict::Win;
            let is_found = if is_won { best.any(is_soon) } else { best.all(is_soon) };
            plies.extend(is_found.then_some((*position, most)));
            !is_found
        });
    }
    assert_eq!((open.len(), plies.values().max()), (0, Some(&34)));

    let folder = tempfile::tempdir().unwrap();
    build_slices(folder.path(), 3);
    let tables = Tables::open(&folder).unwrap();
    for position in positions.iter().step_by(7) {
        let conversion = tables.conversion(position).unwrap();
        assert_eq!(conversion.plies, plies.get(position).copied(), "{position}");
        for Prospect { mv, verdict: found, is_quickest } in tables.prospects(position, 60).unwrap()
        {
            let (next, is_step) = (position.after(mv), position.is_reversible(mv));
            let after = if is_step { plies.get(&next).map_or(0, |plies| plies + 1) } else { 1 };
            let expected = if after > 20 { -verdict(&next).spoiled() } else { -verdict(&next) };
            assert_eq!(found, expected, "{position} {mv}");
            assert_eq!(is_quickest, found == Verdict::Win && Some(after) == conversion.plies);
        }
    }
}

#[test]
fn shards_and_interrupted_builds_make_the_same_files() {
    let [whole, sharded, resumed] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let count = build_slices(whole.path(), 3).written;

    std::thread::scope(|threads| {
        for number in [1, 2] {
            let (folder, scope) = (sharded.path(), Scope { shard: [number, 2], ..3.into() });
            let build =
                move || kingmoot_tables::build_slices(folder, scope, &mut |_, _: &str| true);
            threads.spawn(move || assert_eq!(build().unwrap().written, count / 2));
        }
    });
    assert!(files(sharded.path()) == files(whole.path()));

    let cut = kingmoot_tables::build_slices(resumed.path(), 3, &mut |done, _: &str| done < 0.5);
    let cut = cut.unwrap();
    assert!(cut.written > 0 && cut.missing == count - cut.written);
    assert_eq!(audit(resumed.path(), 3, None).unwrap()[1].missing, cut.missing);
    assert_eq!(build_slices(resumed.path(), 3).kept, cut.written);
    assert!(files(resumed.path()) == files(whole.path()));
}

#[test]
fn a_lone_shard_says_what_it_waits_for() {
    let (folder, mut said) = (tempfile::tempdir().unwrap(), String::new());
    let scope = Scope { shard: [2, 2], ..3.into() };
    let mut watcher = |_, name: &str| {
        said = name.into();
        assert!(matches!(crate::build(folder.path(), 2), Err(BuildError::Busy(_))));
        false
    };
    kingmoot_tables::build_slices(folder.path(), scope, &mut watcher).unwrap();
    assert!(said.ends_with("once another shard has made 1v1/1k0m00-1k0m00"), "{said}");
}

#[test]
fn a_damaged_slice_is_named_never_believed_and_made_again_alone() {
    let folder = tempfile::tempdir().unwrap();
    build_slices(folder.path(), 3);
    let (file, lost) = (folder.path().join(KINGS_ONLY), "W:WK32:BK1,K2".parse().unwrap());
    let sound = fs::read(&file).unwrap();
    let flipped = |place: usize| [&sound[..place], &[!sound[place]], &sound[place + 1..]].concat();
    let other = fs::read(folder.path().join("1v1/1k0m00-1k0m00.kms")).unwrap();
    for (fault, bytes) in [
        ("is cut short", Vec::new()),
        ("is cut short", sound[..100].into()),
        ("is cut short", sound[..sound.len() - 1].into()),
        ("is damaged", flipped(9)),
        ("is damaged", flipped(40)),
        ("is damaged", flipped(sound.len() - 1)),
        ("is not a Kingmoot table", flipped(0)),
        ("holds another table", other),
    ] {
        fs::write(&file, bytes).unwrap();
        let tables = Tables::open(&folder).unwrap();
        assert_eq!(tables.conversion(&lost), None, "{fault}");
        let [problem] = &tables.problems()[..] else { panic!("{fault}") };
        assert!(problem.path() == file && problem.to_string().contains(fault), "{problem}");
        assert_eq!(build_slices(folder.path(), 3).written, 1);
        assert!(fs::read(&file).unwrap() == sound);
    }
}

#[test]
fn a_newer_slice_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    build_slices(folder.path(), 2);
    let preface = b"KMOOTSLC\x02\0\0\0\0\0\0\0";
    let newer = [&preface[..], &crc32fast::hash(preface).to_le_bytes()].concat();
    fs::write(folder.path().join("1v1/1k0m00-1k0m00.kms"), newer).unwrap();
    let built = kingmoot_tables::build_slices(folder.path(), 2, &mut |_, _: &str| true);
    assert!(matches!(built, Err(BuildError::Newer(_))));
}

/// Gives a stream's first tokens other symbols, and mends the header's checksum.
fn falsify(bytes: &mut [u8], stream: usize, tokens: usize) {
    let end = PREFACE_BYTES + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize - 4;
    let (mut at, mut symbols) = (PREFACE_BYTES + 6, Vec::new());
    for _ in 0..=stream {
        symbols.clear();
        for _ in 0..8 {
            let words = usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
            symbols.extend((0..words).map(|word| at + 3 + 3 * word));
            at += 2 + 3 * words;
        }
        at += 8;
    }
    symbols.into_iter().take(tokens).for_each(|at| bytes[at] = u8::from(bytes[at] == 0));
    let checksum = crc32fast::hash(&bytes[PREFACE_BYTES..end]);
    bytes[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
}

#[test]
fn the_audit_finds_a_wrong_verdict_or_distance_behind_right_checksums() {
    let folder = tempfile::tempdir().unwrap();
    build_slices(folder.path(), 3);
    let file = folder.path().join(KINGS_ONLY);
    let sound = fs::read(&file).unwrap();
    for stream in [0, 2, 3] {
        for (tokens, sample) in [(1, None), (usize::MAX, Some(50))] {
            let mut bytes = sound.clone();
            falsify(&mut bytes, stream, tokens);
            fs::write(&file, bytes).unwrap();
            let error = audit(folder.path(), 3, sample).unwrap_err().to_string();
            assert!(error.contains(KINGS_ONLY), "{stream}, {sample:?}: {error}");
        }
    }
}
