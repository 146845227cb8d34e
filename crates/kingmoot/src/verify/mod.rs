//! Checks a saved analysis with no search.

mod difference;
mod witnesses;

use std::io::Read;

use kingmoot_rules::{Game, list};
use kingmoot_tables::Tables;
use serde::Deserialize;

use crate::{Analysis, Probe, Tier, json};
use witnesses::Court;

/// Well above the largest analysis that the prover's limits allow.
const LARGEST_FILE: u64 = 32 << 20;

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

/// Why an analysis cannot be read, or does not hold.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The input cannot be read.
    #[error("{0}")]
    Unreadable(std::io::Error),
    /// It is larger than any analysis.
    #[error("it is over {} MB, and so too large to be an analysis", LARGEST_FILE >> 20)]
    TooLarge,
    /// It is not the JSON of an analysis.
    #[error("{0}")]
    Malformed(String),
    /// A later Kingmoot wrote it.
    #[error("it has format version {0}, and this Kingmoot reads up to {known}: upgrade Kingmoot", known = Analysis::VERSION)]
    NewerVersion(u64),
    /// A fact rests on an endgame table that is not at hand. No other fault was found.
    #[error(
        "at {place}: the fact cannot be checked without the {pieces}-piece endgame tables, which `kingmoot tables build --pieces {pieces}` makes. No other fault was found"
    )]
    MissingTable {
        /// The first such fact.
        place: String,
        /// The most pieces that any of them needs.
        pieces: u32,
    },
    /// Something in it is false or inconsistent.
    #[error("at {place}: {fault}")]
    Unsound {
        /// The field, as a path such as `moves[9-13].witnesses[0]`.
        place: String,
        /// What is wrong with it.
        fault: String,
    },
}

fn unsound(place: impl Into<String>, fault: impl ToString) -> VerifyError {
    VerifyError::Unsound { place: place.into(), fault: fault.to_string() }
}

impl Analysis {
    /// Reads the JSON of an analysis. It does not check what the analysis says.
    pub fn read(input: impl Read) -> Result<Self, VerifyError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let mut bytes = Vec::new();
        input.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(VerifyError::Unreadable)?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(VerifyError::TooLarge);
        }
        let text =
            json::decode(&bytes).ok_or_else(|| VerifyError::Malformed("it is not text".into()))?;
        match serde_json::from_str::<Versioned>(&text)
            .map_err(|error| malformed(&error, &text, ""))?
            .version
        {
            version if version > Self::VERSION.into() => Err(VerifyError::NewerVersion(version)),
            _ => serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text))
                .map_err(|error| malformed(error.inner(), &text, &error.path().to_string())),
        }
    }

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

fn malformed(error: &serde_json::Error, text: &str, path: &str) -> VerifyError {
    let cause = error.to_string();
    // A cut in the middle of a number shows as a bad number.
    let ends_in_a_number =
        cause.starts_with("invalid number") && text.ends_with(['-', '+', '.', 'e']);
    VerifyError::Malformed(if error.is_eof() || ends_in_a_number {
        format!("it is empty or cut short ({cause})")
    } else if cause.starts_with("recursion limit") {
        "it is nested too deeply to be an analysis".into()
    } else if path.len() > 1 {
        format!("at {path}: {cause}")
    } else {
        format!("it is not the JSON of `kingmoot analyze --json` ({cause})")
    })
}
