//! Ballots.

use serde::Deserialize;

use crate::openings::{self, Deck, Opening};
use crate::problem::Result;
use crate::route::Call;
use crate::standing::Line;

#[derive(Deserialize)]
pub struct Deal {
    deck: Deck,
}

pub fn ballots(_: &Call) -> Result<Vec<Opening>> {
    Ok(openings::all())
}

pub fn deal(call: &Call, Deal { deck }: Deal) -> Result<Line> {
    openings::deal(deck, &mut rand::rng(), call)
}
