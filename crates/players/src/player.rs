//! What a match or a board asks of a player.

use kingmoot_rules::{Game, Move};

/// Something that chooses moves.
pub trait Player: Send {
    /// Forgets the last game. A player that draws lots restarts from `seed`, or with `None` lets
    /// its stream run on.
    fn new_game(&mut self, seed: Option<u64>) -> Result<(), Forfeit> {
        let _ = seed;
        Ok(())
    }

    /// A move for the side to move. The caller checks that it is legal.
    fn choose_move(&mut self, game: &Game) -> Result<Move, Forfeit>;

    /// What its moves depend on, besides the game.
    fn repeatability(&self) -> Repeatability;
}

/// Whether a player would play a game the same way again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeatability {
    /// It would.
    Always,
    /// It draws lots, so it would from the same seed.
    BySeed,
    /// It reads a clock, or its threads race.
    Never,
}

/// Why a player cannot go on, which loses it the game. It reads on from the player's name, as in
/// "did not answer in time".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Forfeit(pub String);

impl Forfeit {
    /// A move was asked for where there is none.
    pub fn no_move() -> Self {
        Self("has no legal move".into())
    }
}
