//! A book's file. Most positions are stored as a move from an earlier one, which takes three bytes.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;

use kingmoot_files::{Format, Refusal};
use kingmoot_rules::Position;
use serde::{Deserialize, Serialize};

use super::{Branch, Entry};
use crate::Results;

const FORMAT: Format = Format { mark: "kingmoot-book\r\n", version: 1 };
const MAGIC: &[u8] = FORMAT.mark.as_bytes();
/// The magic, the version in one byte, and the checksum of all that follows.
const HEAD: usize = MAGIC.len() + 1 + 4;

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The fault, with the file that has it.
    #[error("cannot use the book {}: {fault}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: Box<BookError>,
    },
    /// The file cannot be read.
    #[error("{0}")]
    Unreadable(std::io::Error),
    /// It is some other kind of file.
    #[error("it is not a book made by `kingmoot book build`")]
    NotABook,
    /// A later Kingmoot wrote it.
    #[error("it {}", FORMAT.newer(*.0))]
    NewerVersion(u32),
    /// It is cut short or altered.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

#[doc(hidden)]
impl BookError {
    /// What a user is told where the engine can do without the book.
    pub fn warning(&self) -> String {
        format!("{self}. Play goes on without it")
    }
}

/// How a position is named.
#[derive(Serialize, Deserialize)]
enum Origin {
    Fen(Position),
    /// A legal move, by its place among them. It is played in the position that the last such
    /// origin started from, or in the one that is `skip` records later.
    Move {
        skip: u32,
        place: u8,
    },
}

/// An entry, less what follows from its position.
#[derive(Serialize, Deserialize)]
struct Stored {
    /// The limit is `nodes.0` times ten to the power of `nodes.1`.
    nodes: (u64, u8),
    values: Vec<i16>,
    /// A move's place, with its games, Red's wins, the draws and White's wins.
    played: Vec<(u8, [u32; 4])>,
}

/// The file of some entries. The same entries always give the same bytes.
pub fn write(entries: &HashMap<Position, Entry>) -> Vec<u8> {
    let mut roots: Vec<Position> = entries.keys().copied().collect();
    roots.sort_unstable_by_key(earliness);

    let (mut body, mut order, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    let mut record = |origin: Origin, entry: &Entry| {
        body.extend(encode(&(origin, encode(&Stored::from(entry)))));
    };
    let (mut next, mut last_parent) = (0, 0);
    for root in roots {
        if seen.insert(root) {
            record(Origin::Fen(root), &entries[&root]);
            order.push(root);
        }
        while let Some(&parent) = order.get(next) {
            for (place, branch) in (0..).zip(&entries[&parent].branches) {
                let child = parent.after(branch.mv);
                if let Some(entry) = entries.get(&child).filter(|_| seen.insert(child)) {
                    record(Origin::Move { skip: (next - last_parent) as u32, place }, entry);
                    last_parent = next;
                    order.push(child);
                }
            }
            next += 1;
        }
    }
    [MAGIC, &[FORMAT.version as u8], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

/// An order in which a position comes before those that follow from it, so that few need a FEN.
fn earliness(position: &Position) -> impl Ord + use<> {
    use kingmoot_rules::Color::{Red, White};
    let sum =
        |color| position.men(color).into_iter().map(|man| i32::from(man.number())).sum::<i32>();
    let pieces = -(position.occupied().count() as i32);
    (pieces, position.kings().count(), sum(Red) - sum(White), position.key())
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("numbers and lists can be encoded")
}

/// Where each position's entry lies in a file.
pub(super) fn index(bytes: &[u8]) -> Result<HashMap<Position, Range<u32>>, BookError> {
    let version = bytes.strip_prefix(MAGIC).and_then(<[u8]>::first).ok_or(BookError::NotABook)?;
    if let Err(Refusal::Newer(newer)) = FORMAT.admit((*version).into()) {
        return Err(BookError::NewerVersion(newer.found));
    }
    let is_whole = |body: &&[u8]| *version > 0 && crc32fast::hash(body) == stated_checksum(bytes);
    let mut rest = (bytes.get(HEAD..).filter(is_whole))
        .ok_or(BookError::Damaged("its checksum is wrong, so it is cut short or altered"))?;

    let (mut places, mut parent, mut moves) = (Vec::<(Position, _)>::new(), 0usize, Vec::new());
    while !rest.is_empty() {
        let ((origin, entry), after) = postcard::take_from_bytes::<(Origin, &[u8])>(rest)
            .map_err(|_| BookError::Damaged("a record cannot be read"))?;
        let position = match origin {
            Origin::Fen(position) => Some(position),
            Origin::Move { skip, place } => {
                parent = parent.saturating_add(skip as usize);
                places.get(parent).and_then(|(from, _)| {
                    if skip > 0 || moves.is_empty() {
                        moves = from.legal_moves();
                    }
                    Some(from.after(*moves.get(usize::from(place))?))
                })
            }
        };
        let position = position.ok_or(BookError::Damaged("a position follows from no other"))?;
        let end = bytes.len() - after.len();
        places.push((position, (end - entry.len()) as u32..end as u32));
        rest = after;
    }
    Ok(places.into_iter().collect())
}

/// The checksum in a whole head.
pub(super) fn stated_checksum(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| bytes[HEAD - 4 + byte]))
}

/// A position's entry, unless the bytes do not fit it.
pub(super) fn entry(position: &Position, bytes: &[u8]) -> Option<Entry> {
    let Stored { nodes: (digits, zeros), values, played } = postcard::from_bytes(bytes).ok()?;
    let moves = position.legal_moves();
    let in_range = |value: &i16| (-Entry::MOST_VALUE..=Entry::MOST_VALUE).contains(value);
    if moves.is_empty() || moves.len() != values.len() || !values.iter().all(in_range) {
        return None;
    }
    let branch = |(mv, value)| Branch { mv, value, results: Results::default() };
    let mut branches: Vec<Branch> = moves.into_iter().zip(values).map(branch).collect();
    for (place, [games, red_wins, draws, white_wins]) in played {
        games.checked_sub(red_wins)?.checked_sub(draws)?.checked_sub(white_wins)?;
        branches.get_mut(usize::from(place))?.results =
            Results { games, red_wins, draws, white_wins };
    }
    Some(Entry { nodes: digits.checked_mul(10u64.checked_pow(zeros.into())?)?, branches })
}

impl From<&Entry> for Stored {
    fn from(entry: &Entry) -> Self {
        let mut nodes = (entry.nodes, 0);
        while nodes.0 > 0 && nodes.0.is_multiple_of(10) {
            nodes = (nodes.0 / 10, nodes.1 + 1);
        }
        let counts = entry.branches.iter().map(|branch| {
            let Results { games, red_wins, draws, white_wins } = branch.results;
            [games, red_wins, draws, white_wins]
        });
        Self {
            nodes,
            values: entry.branches.iter().map(|branch| branch.value).collect(),
            played: (0..).zip(counts).filter(|&(_, [games, ..])| games > 0).collect(),
        }
    }
}
