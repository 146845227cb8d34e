//! Checks a saved analysis with no search.

mod difference;
mod error;
mod file;
mod witnesses;

use kingmoot_rules::{Game, list};
use kingmoot_tables::Tables;

pub use error::VerifyError;

use crate::{Analysis, Probe, Tier};
use error::unsound;
use witnesses::Court;

/// What a successful check covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The facts replayed from the rules or looked up in the tables.
    pub facts: usize,
    /// The judgements taken as given.
    pub judgements: usize,
    /// Whether the sentences that state facts were compared too. They are not if another edition
    /// of the wording wrote them.
    pub sentences: bool,
}

impl Analysis {
    /// Checks the history, each fact from the rules alone, the grounded labelling, the opinions
    /// and the choice. Judgements are taken as given, and nothing is searched.
    ///
    /// Facts from the endgame tables are looked up in the built-in ones.
    pub fn verify(&self) -> Result<Verified, VerifyError> {
        self.verify_with(&Tables::embedded())
    }

    /// The same, with other endgame tables.
    pub fn verify_with(&self, tables: &Tables) -> Result<Verified, VerifyError> {
        let game = self.replay()?;
        self.check_every_move_is_there(&game)?;
        let sentences = self.wording == Self::WORDING;
        let mut court = Court::new(&game, tables);
        let probes = court.recall(self)?;

        let mut again = Self::new(&game, self.method.clone(), probes, self.search);
        again.wording = self.wording;
        difference::compare(self, &again, sentences)?;
        court.finish()?;

        let witnesses = || self.moves.iter().flat_map(|probe| &probe.witnesses);
        let facts = witnesses().filter(|witness| witness.tier == Tier::Fact).count();
        Ok(Verified { facts, judgements: witnesses().count() - facts, sentences })
    }

    fn replay(&self) -> Result<Game, VerifyError> {
        let mut game = Game::from_position(self.start);
        for (ply, &mv) in self.history.iter().enumerate() {
            game.play(mv).map_err(|error| unsound(format!("history[{ply}]"), error))?;
        }
        if game.position() != self.position {
            return Err(unsound(
                "fen",
                format!("the history leads to {}, not {}", game.position(), self.position),
            ));
        }
        Ok(game)
    }

    fn check_every_move_is_there(&self, game: &Game) -> Result<(), VerifyError> {
        let mut probed: Vec<_> = self.moves.iter().map(|probe: &Probe| probe.mv).collect();
        probed.sort_unstable();
        let legal = game.position().legal_moves();
        if probed == legal {
            return Ok(());
        }
        Err(unsound(
            "moves",
            format!("they must be the legal moves, each once: {}", list(legal, "and")),
        ))
    }
}
