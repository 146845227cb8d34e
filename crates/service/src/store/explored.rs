//! The games that the explorer searches: kept files, and those played on the board.

use kingmoot::pdn::Record;

use super::{Document, Id, Library, PlayedGame, path};
use crate::collections::CollectionCard;
use crate::explorer::OwnGame;
use crate::problem::Result;

impl Document for CollectionCard {
    const FOLDER: &str = "collections";
    const MISSING: &str = "that collection is no longer saved here";
    const ATTACHED: Option<&str> = Some("pdn");
    type Summary = Self;

    fn summary(self) -> Self {
        self
    }
}

impl Library {
    /// Keeps a file byte for byte. If it is there already, that copy's id is the answer.
    pub fn save_collection(&self, card: &CollectionCard, file: &[u8]) -> Result<Id> {
        for entry in self.list::<CollectionCard>()? {
            if entry.summary.as_ref() == Some(card)
                && self.collection(&entry.id).is_ok_and(|kept| kept == file)
            {
                return Ok(entry.id);
            }
        }
        Ok(self.save_with(None, card, Some(file))?.id)
    }

    pub fn collection(&self, id: &Id) -> Result<Vec<u8>> {
        self.read::<CollectionCard>(&path::<CollectionCard>(id, "pdn"))
    }

    /// The played games that can be read, the latest first.
    pub fn own_games(&self) -> Result<Vec<OwnGame>> {
        let own = |id: Id| {
            let record: Record = self.load::<PlayedGame>(&id).ok()?.content.record().ok()?;
            Some(OwnGame { id, record })
        };
        Ok(self.list::<PlayedGame>()?.into_iter().map(|entry| entry.id).filter_map(own).collect())
    }
}
