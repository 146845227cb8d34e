//! Checks a saved analysis with no search.

mod difference;
mod file;

use std::borrow::Cow;

use kingmoot_debate::check::{FORMAT, Stored, VerifyError, unsound};
use kingmoot_debate::{Group, Method, Probe, Thresholds, Tier};
use kingmoot_rules::Game;
use kingmoot_tables::Tables;
use kingmoot_words::EDITION;

use crate::analysis::Analysis;

/// What a successful check covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The facts replayed from the rules or looked up in the tables.
    pub facts: usize,
    /// The judgements. The search's values, that its lines are the best play, and the book's word
    /// are taken as given.
    pub judgements: usize,
    /// Those of the judgements that make a claim, which was found true on the board.
    pub claims: usize,
    /// Whether the sentences were compared too. Those of an earlier wording are not.
    pub sentences: bool,
}

impl Analysis {
    /// Checks the history, each fact from the rules alone, each claim on the board, the grounded
    /// labelling, the opinions and the choice, and every sentence if the wording is today's.
    /// Nothing is searched.
    ///
    /// Facts from the endgame tables are looked up in the built-in ones.
    pub fn verify(&self) -> Result<Verified, VerifyError> {
        self.verify_with(&Tables::embedded())
    }

    /// The same, with other endgame tables.
    pub fn verify_with(&self, tables: &Tables) -> Result<Verified, VerifyError> {
        if let (_, Some(missing_table)) = self.hold_again(tables)? {
            return Err(missing_table);
        }
        let witnesses = || self.moves.iter().flat_map(|probe| &probe.witnesses);
        let facts = witnesses().filter(|witness| witness.tier == Tier::Fact).count();
        let claims = witnesses()
            .filter(|witness| witness.tier != Tier::Fact && witness.claim.is_some())
            .filter(|witness| witness.kind().group() != Group::Book)
            .count();
        let sentences = self.wording == EDITION;
        Ok(Verified { facts, judgements: witnesses().count() - facts, claims, sentences })
    }

    /// The analysis in today's wording, which is itself unless an earlier release saved it. Such a
    /// one must pass [`Analysis::verify`], but for facts from tables that are not built in.
    pub fn reworded(&self) -> Result<Cow<'_, Self>, VerifyError> {
        match self.wording {
            EDITION => Ok(Cow::Borrowed(self)),
            _ => Ok(Cow::Owned(self.hold_again(&Tables::embedded())?.0)),
        }
    }

    /// The analysis that its evidence makes, if that agrees with it, and any want of a table.
    fn hold_again(&self, tables: &Tables) -> Result<(Self, Option<VerifyError>), VerifyError> {
        self.check_edition()?;
        self.check_what_the_edition_had()?;
        let game = self.replay()?;
        let stored =
            Stored { game: &game, method: &self.method, search: self.search, moves: &self.moves };
        let (debate, missing_table) = stored.hold_again(tables)?;
        let derived = Self::new(&game, debate);
        difference::compare(self, &derived)?;
        Ok((derived, missing_table))
    }

    /// Refuses a version and a wording that no release gave to its method.
    fn check_edition(&self) -> Result<(), VerifyError> {
        let editions = match (self.version, &self.method) {
            (1, Method::Engine { .. }) | (1 | 2, Method::Classic { .. }) => 1..=1,
            (2, Method::Claims { .. }) => 2..=2,
            (3.., Method::Claims { .. } | Method::Classic { .. })
                if self.version <= FORMAT.version =>
            {
                3..=EDITION
            }
            (version, _) => {
                return Err(unsound(
                    "version",
                    format!("no debate of this method has version {version}"),
                ));
            }
        };
        match self.wording {
            wording if editions.contains(&wording) => Ok(()),
            ..=EDITION => Err(unsound("wording", "no such debate was worded in that edition")),
            _ => Err(unsound(
                "wording",
                "this Kingmoot does not know that edition: upgrade Kingmoot",
            )),
        }
    }

    /// An edition cannot be used to slip in spans or thresholds that nothing would check.
    fn check_what_the_edition_had(&self) -> Result<(), VerifyError> {
        let has_spans = |probe: &Probe| {
            !probe.spans.is_empty()
                || probe.witnesses.iter().any(|witness| !witness.spans.is_empty())
        };
        if self.version < 3
            && (!self.spans.is_empty() || self.advice.is_some() || self.moves.iter().any(has_spans))
        {
            return Err(unsound("version", "that version has no spans and no advice"));
        }
        let known = match self.version {
            2 => Some(Thresholds::of_version_2()),
            _ => (self.wording == EDITION).then(Thresholds::default),
        };
        match (&self.method, known) {
            (Method::Claims { thresholds, .. }, Some(known)) if *thresholds != known => {
                Err(unsound("method.thresholds", "they are not those of that edition"))
            }
            _ => Ok(()),
        }
    }

    fn replay(&self) -> Result<Game, VerifyError> {
        let mut game = Game::from_position(self.start);
        for (ply, &mv) in self.history.iter().enumerate() {
            game.play(mv).map_err(|error| unsound(format!("history[{ply}]"), error))?;
        }
        let fault = || format!("the history leads to {}, not {}", game.position(), self.position);
        if game.position() == self.position { Ok(game) } else { Err(unsound("fen", fault())) }
    }
}
