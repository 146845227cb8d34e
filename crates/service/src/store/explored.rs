//! The games that the explorer searches: kept files, and those played on the board.

use super::file::File;
use super::{Id, Library, PlayedGame, Stamp};
use crate::collections::CollectionCard;
use crate::explorer::OwnGame;
use crate::problem::Result;

impl Library {
    /// Keeps a file byte for byte, in the place of its earlier copy if it has one.
    pub fn add_collection(&self, mut card: CollectionCard, file: &[u8]) -> Result<Id> {
        let mut names = Vec::new();
        for (id, File { past, content: kept, attached }) in self.readable::<CollectionCard>()? {
            if attached == file {
                return Ok(id);
            }
            // The copy has been damaged, or the file has grown.
            if kept.file == card.file || (kept.name == card.name && file.starts_with(&attached)) {
                let stamp = Stamp { id, revision: past.revision };
                return Ok(self.save_with(Some(&stamp), &card, file)?.id);
            }
            names.push(kept.name);
        }
        let (name, mut number) = (card.name.clone(), 1);
        while names.contains(&card.name) {
            number += 1;
            card.name = format!("{name} ({number})");
        }
        Ok(self.save_with(None, &card, file)?.id)
    }

    /// The played games that can be read, the latest first.
    pub fn own_games(&self) -> Result<Vec<OwnGame>> {
        let own = |(id, file): (Id, File<PlayedGame>)| {
            Some(OwnGame { id, record: file.content.record().ok()? })
        };
        Ok(self.readable()?.into_iter().filter_map(own).collect())
    }
}
