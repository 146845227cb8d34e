//! Joining the shards of a match.

use anyhow::{Result, bail};
use kingmoot_files::WriteError;

use super::books::Books;
use super::saved::unusable;
use super::{Files, MatchReport, SavedMatch};
use crate::Shard;

/// The report and the files that one run would have given. Each shard comes with its file's name.
pub fn merge(
    parts: &[(String, SavedMatch)],
    files: Files,
) -> Result<(MatchReport, Result<(), WriteError>)> {
    for [(one, first), (other, second)] in parts.array_windows() {
        if let Some(what) = first.terms.difference(&second.terms) {
            let (first, second) = (first.shard, second.shard);
            bail!(
                "cannot merge: the shards {first} in {one} and {second} in {other} differ in their {what}"
            );
        }
    }
    let shards: Vec<Shard> = parts.iter().map(|(_, part)| part.shard).collect();
    Shard::check_set(&shards)?;
    let terms = &parts[0].1.terms;
    let mut games: Vec<_> = parts.iter().flat_map(|(_, part)| part.games()).collect();
    games.sort_by_key(|game| game.number);
    let unbroken = (1..).zip(&games).take_while(|(number, game)| game.number == *number).count();
    let counted = if parts.len() == 1 { games.len() } else { unbroken };
    let add_all = |books: &mut Books| games[..counted].iter().for_each(|game| books.add(game));

    // One run would not have played past its test's verdict, so the shards need not have. A whole
    // match is reported as far as it got, since another release could not finish it.
    let lacking = unbroken as u64 + 1;
    if lacking <= terms.games && parts.len() > 1 {
        let mut trial = Books::open(terms.clone(), None, Files::default())?;
        add_all(&mut trial);
        if !trial.is_decided() {
            let shard = shards[0].owner_of(terms.piece_of(lacking));
            bail!(
                "cannot merge: the shard {shard} lacks game {lacking}: run it again to finish it"
            );
        }
    }
    let name = files.out.as_ref().map(|out| out.name().display().to_string());
    let mut books = Books::open(terms.clone(), None, files)?;
    if let Some((name, game)) = name.zip(games.iter().find(|game| books.contradict(game))) {
        let fault = format!("its game {} is not the shards': use a new file", game.number);
        return Err(unusable(&name, &fault));
    }
    add_all(&mut books);
    Ok(books.close())
}
