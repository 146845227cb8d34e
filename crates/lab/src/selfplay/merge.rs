//! Joining the shards of a self-play run.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::file::GameWriter;
use super::{GameReader, Recipe, Tally};
use crate::Shard;

/// Makes `out` just the file that one run would have made. Like that run, it only ever adds to it.
pub fn merge(files: &[PathBuf], out: &Path) -> Result<Tally> {
    let mut parts = Vec::new();
    for path in files {
        let (mut reader, recipe) = GameReader::with_recipe(path)?;
        parts.push((path, recipe, reader.tally()?.games));
    }
    let shards: Vec<Shard> = parts.iter().map(|(_, recipe, _)| recipe.shard).collect();
    let whole = |recipe: Recipe| Recipe { shard: Shard::WHOLE, ..recipe };
    if let Some([(one, first, _), (other, second, _)]) =
        parts.array_windows().find(|[one, other]| whole(one.1) != whole(other.1))
    {
        let (one, other) = (one.display(), other.display());
        bail!("cannot merge: {one} has {first}, but {other} has {second}");
    }
    Shard::check_set(&shards)?;
    parts.sort_by_key(|(_, recipe, _)| recipe.shard.parts());

    let games: u64 = parts.iter().map(|(.., held)| held).sum();
    let lack = |(_, recipe, held): &&(_, Recipe, u64)| recipe.shard.piece(*held);
    if let Some((path, recipe, _)) = parts.iter().min_by_key(lack).filter(|part| lack(part) < games)
    {
        let (shard, path) = (recipe.shard, path.display());
        bail!(
            "cannot merge: the shard {shard} in {path} is behind the others: run it again to finish it"
        );
    }

    let readers = parts.iter().map(|(path, ..)| GameReader::open(path));
    let mut readers: Vec<GameReader> = readers.collect::<Result<_, _>>()?;
    let (mut writer, mut tally) = GameWriter::open(out, whole(parts[0].1))?;
    let already_there = tally.games;
    for (number, place) in (0..games).zip((0..readers.len()).cycle()) {
        let Some(game) = readers[place].next().transpose()? else { break };
        if number >= already_there {
            writer.append(&game)?;
            tally.add(game.plies.len());
        }
    }
    Ok(tally)
}
