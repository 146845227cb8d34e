//! Joining the shards of a match.

use std::path::Path;

use super::books::Books;
use super::{MatchReport, SavedMatch};
use crate::arena::ArenaError;
use crate::{Shard, WriteError};

/// The report and the files that one run would have given. Each shard comes with its file's name.
pub fn merge(
    parts: &[(String, SavedMatch)],
    pdn: Option<&Path>,
    out: Option<&Path>,
) -> Result<(MatchReport, Result<(), WriteError>), ArenaError> {
    for [(one, first), (other, second)] in parts.array_windows() {
        if let Some(what) = first.terms.difference(&second.terms) {
            let (first, second) = (first.shard, second.shard);
            return Err(ArenaError::Shards(format!(
                "the shards {first} in {one} and {second} in {other} differ in their {what}"
            )));
        }
    }
    let shards: Vec<Shard> = parts.iter().map(|(_, part)| part.shard).collect();
    Shard::check_set(&shards).map_err(ArenaError::Shards)?;
    let terms = &parts[0].1.terms;
    let mut games: Vec<_> = parts.iter().flat_map(|(_, part)| part.games()).collect();
    games.sort_by_key(|game| game.number);
    let unbroken = (1..).zip(&games).take_while(|(number, game)| game.number == *number).count();
    let add_all = |mut books: Books| {
        games[..unbroken].iter().for_each(|game| books.add(game));
        books
    };

    // One run would not have played past its test's verdict, so the shards need not have.
    let lacking = unbroken as u64 + 1;
    if lacking <= terms.games
        && !add_all(Books::open(terms.clone(), None, None, None)?).is_decided()
    {
        let shard = shards[0].owner_of(terms.piece_of(lacking));
        return Err(ArenaError::Shards(format!(
            "the shard {shard} lacks game {lacking}: run it again to finish it"
        )));
    }
    Ok(add_all(Books::open(terms.clone(), None, pdn, out)?).close())
}
