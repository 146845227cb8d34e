//! The readers of our own formats. Checksums are made right first, or no mutation would pass them.

use std::path::PathBuf;

use kingmoot::opening::Opening;
use kingmoot::{
    Analysis, Book, Game, Network, Piece, Position, Setup, Square, Tables, Trust, view,
};
use kingmoot_lab::matches::{self, Files, SavedMatch};
use kingmoot_lab::selfplay::GameReader;
use kingmoot_lessons::progress::Progress;
use kingmoot_players::mlp::Model;
use kingmoot_search::human;
use safetensors::SafeTensors;
use tempfile::TempDir;

use crate::text::shown;
use crate::{HUMAN, NETWORK};

const EXTREMES: [&str; 3] = ["B:W21-32:B1-12", "W:WK1-12:BK13-24", "B:WK1:B5,K32"];

pub fn analysis(input: &[u8]) -> bool {
    let Ok(analysis) = shown(Analysis::read(input)) else { return false };
    drop([view::text, view::dot, view::apx].map(|view| view(&analysis)));
    drop((analysis.graph.framework(), analysis.graph.opinion_graph()));
    shown(analysis.verify()).is_ok()
}

pub fn network(input: &[u8]) -> bool {
    let names = ["input.weight", "input.bias", "output.weight", "output.bias"];
    let Ok(network) = shown(Network::from_bytes(&filled(input, NETWORK, &names))) else {
        return false;
    };
    let mut evaluate = network.evaluator();
    for fen in EXTREMES {
        assert!(evaluate(&fen.parse().unwrap()).plies_to_end().is_none());
    }
    true
}

pub fn human(input: &[u8]) -> bool {
    let Ok(model) = shown(human::Model::from_bytes(&filled(input, HUMAN, &["weights"]))) else {
        return false;
    };
    let mut predictor = human::Predictor::new(model);
    for fen in EXTREMES {
        let moves = predictor.predict(&Game::from_position(fen.parse().unwrap()), human::GLANCE);
        let total: f64 = moves.iter().map(|one| one.probability).sum();
        assert!(moves.is_empty() || (total - 1.0).abs() < 1e-4);
    }
    true
}

/// A whole file of weights is too large to mutate, so the input is its start, and what follows the
/// header is repeated to the length of a `usual` one.
fn filled(input: &[u8], usual: &[u8], names: &[&str]) -> Vec<u8> {
    let mut file = input.to_vec();
    let Some((length, _)) = input.split_first_chunk() else { return file };
    let body = usize::try_from(u64::from_le_bytes(*length)).unwrap_or(0).saturating_add(8);
    // The checksum comes first, and is no weight.
    if let Some(pattern @ [_, ..]) = input.get(body..).and_then(|data| data.get(4..)) {
        let length = usual.len() - SafeTensors::read_metadata(usual).unwrap().0 - 8;
        file.extend(pattern.repeat(length / pattern.len()));
        file.truncate(body + length);
    }
    if let Some((place, checksum)) = checksum(&file, names) {
        file[body + place..][..4].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}

/// Where the checksum of some tensors lies in a file's data, and what it should be.
fn checksum(file: &[u8], names: &[&str]) -> Option<(usize, u32)> {
    let tensors = SafeTensors::deserialize(file).ok()?;
    let mut hasher = crc32fast::Hasher::new();
    for name in names {
        hasher.update(tensors.tensor(name).ok()?.data());
    }
    let (start, end) = SafeTensors::read_metadata(file).ok()?.1.info("checksum")?.data_offsets;
    (end - start == 4).then(|| (start, hasher.finalize()))
}

pub fn progress(input: &[u8]) -> bool {
    let Ok(progress) = shown(Progress::read(input)) else { return false };
    let today = serde_json::from_str(r#"{"now": 1800000000000, "offset": -600}"#).unwrap();
    assert!((100..=3500).contains(&progress.overview(today).rating.value));
    assert_eq!(
        Progress::read(progress.to_json().as_bytes()).unwrap().event_count(),
        progress.event_count()
    );
    true
}

pub fn book(input: &[u8]) -> bool {
    const HEAD: usize = 20;
    let mut file = input.to_vec();
    if let Some(checksum) = file.get(HEAD..).map(crc32fast::hash) {
        file[HEAD - 4..HEAD].copy_from_slice(&checksum.to_le_bytes());
    }
    let Ok(book) = shown(Book::from_bytes(file)) else { return false };
    for position in book.entries().into_keys().take(3) {
        view::opening_text(&Opening::of(&Game::from_position(position), Some(&book)));
    }
    let merged = kingmoot_lab::book::merge(std::slice::from_ref(&book));
    assert_eq!(Book::from_bytes(merged).unwrap().positions(), book.positions());
    true
}

pub fn mlp(input: &[u8]) -> bool {
    let Ok(mut model) = shown(Model::from_bytes(input)) else { return false };
    assert!((-1.0..=1.0).contains(&model.value(&Position::START)));
    model.learn(&Position::START, 1.0, 0.05);
    true
}

pub fn games(input: &[u8]) -> bool {
    const HEADER_BYTES: usize = 20;
    let mut file = input.to_vec();
    let mut rest = file.get_mut(HEADER_BYTES..).unwrap_or_default();
    while let Some((frame, after)) = rest.split_first_chunk_mut::<12>() {
        let length = u32::from_le_bytes(frame.as_chunks().0[0]);
        let Some((block, after)) = after.split_at_mut_checked(length as usize) else { break };
        let checks = [!length, crc32fast::hash(block)].map(u32::to_le_bytes);
        frame[4..].copy_from_slice(checks.as_flattened());
        rest = after;
    }
    let (_folder, path) = saved("games.bin", &file);
    let Ok(reader) = shown(GameReader::open(&path)) else { return false };
    let Ok(games) = shown(reader.collect::<Result<Vec<_>, _>>()) else { return false };
    assert!(games.iter().flat_map(|game| &game.plies).all(|ply| ply.position.is_legal(ply.mv)));
    !games.is_empty()
}

/// A table for two pieces against one, which has a page or two.
pub fn table(input: &[u8]) -> bool {
    const HEADER_BYTES: usize = 540;
    let mut file = input.to_vec();
    if file.len() >= HEADER_BYTES {
        file[16..24].copy_from_slice(&(input.len() as u64).to_le_bytes());
        let header = crc32fast::hash(&file[..HEADER_BYTES - 4]).to_le_bytes();
        file[HEADER_BYTES - 4..HEADER_BYTES].copy_from_slice(&header);
        for (number, entry) in (0_u64..2).zip((HEADER_BYTES..).step_by(16)) {
            let Some(page) = table_page(&file, entry) else { break };
            let checksum = crc32fast::hash(&[&header[..], &number.to_le_bytes(), page].concat());
            file[entry + 12..][..4].copy_from_slice(&checksum.to_le_bytes());
        }
    }
    let name = if file.get(14) == Some(&1) { "2v1-distances.kmt" } else { "2v1-values.kmt" };
    let (folder, _) = saved(name, &file);
    let tables = Tables::open(&folder).unwrap();
    for position in two_against_one() {
        drop((tables.probe(&position), tables.probe_moves(&position)));
    }
    tables.check().iter().map(ToString::to_string).count() == 0
}

/// The page that an entry of a table's directory points to.
fn table_page(file: &[u8], entry: usize) -> Option<&[u8]> {
    let entry = u128::from_le_bytes(*file.get(entry..)?.first_chunk()?);
    file.get(usize::try_from(entry as u64).ok()?..)?.get(..(entry >> 64) as u32 as usize)
}

/// A few dozen positions from all over the table.
fn two_against_one() -> impl Iterator<Item = Position> {
    use kingmoot::Color::{Red, White};
    use kingmoot::Role::{King, Man};
    (0..64_u8).filter_map(|number| {
        let mut setup = Setup::new([Red, White][usize::from(number % 2)]);
        for (color, stride) in [(Red, 1), (Red, 7), (White, 13)] {
            let square = Square::new(number.wrapping_mul(stride).wrapping_add(stride) % 32 + 1)?;
            let role = if number & (stride * 2) == 0 { Man } else { King };
            setup.place(square, Piece { color, role }).ok()?;
        }
        setup.position().ok()
    })
}

pub fn trust(input: &[u8]) -> bool {
    let (_folder, path) = saved("trust.json", input);
    let Ok(trust) = shown(Trust::load(&path)) else { return false };
    std::fs::write(&path, trust.to_json()).unwrap();
    assert_eq!(Trust::load(&path).unwrap(), trust);
    true
}

pub fn saved_match(input: &[u8]) -> bool {
    let Ok(parts) = shown(SavedMatch::read("input", input)) else { return false };
    let parts: Vec<_> = parts.into_iter().map(|part| (String::new(), part)).collect();
    shown(matches::merge(&parts, Files::default())).map(|(report, _)| report.to_string()).is_ok()
}

/// A file, in a folder of its own that lasts until it is dropped.
fn saved(name: &str, bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    (folder, path)
}
