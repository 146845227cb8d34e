//! The player that draws lots, and its generator.

use kingmoot_rules::{Game, Move};
use rand_mt::Mt;

use crate::{Forfeit, Player, Repeatability};

/// MT19937, seeded and drawn from as dialectical-checkers does, so that its games repeat here.
#[derive(Clone, Debug)]
pub struct Twister(Mt);

impl Twister {
    /// The key is the seed's 32-bit words, lowest first, with no leading zero.
    pub fn new(seed: u64) -> Self {
        let high = Some((seed >> 32) as u32).filter(|&word| word != 0);
        Self(Mt::new_with_key([seed as u32].into_iter().chain(high)))
    }

    /// An index into `count` things. It uses the generator even if there is only one.
    ///
    /// # Panics
    ///
    /// If `count` is 0 or does not fit 32 bits.
    pub fn below(&mut self, count: usize) -> usize {
        let count = u32::try_from(count).ok().filter(|&count| count > 0).expect("a count");
        loop {
            let index = self.0.next_u32() >> count.leading_zeros();
            if index < count {
                return index as usize;
            }
        }
    }
}

/// Plays any legal move, each with the same chance.
#[derive(Clone, Debug)]
pub struct Random(Twister);

impl Random {
    /// A player whose stream starts from a seed.
    pub fn new(seed: u64) -> Self {
        Self(Twister::new(seed))
    }
}

impl Player for Random {
    fn new_game(&mut self, seed: Option<u64>) -> Result<(), Forfeit> {
        if let Some(seed) = seed {
            *self = Self::new(seed);
        }
        Ok(())
    }

    fn choose_move(&mut self, game: &Game) -> Result<Move, Forfeit> {
        let moves = game.position().legal_moves();
        moves.first().ok_or_else(Forfeit::no_move)?;
        Ok(moves[self.0.below(moves.len())])
    }

    fn repeatability(&self) -> Repeatability {
        Repeatability::BySeed
    }
}
