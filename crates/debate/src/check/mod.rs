//! Holds a stored debate again with no search: its facts from the rules and the tables, its claims
//! on the board, and the rest from those.

mod error;
mod facts;

use kingmoot_features::replay::{Replay, played_on};
use kingmoot_rules::{Game, Move, list};
use kingmoot_search::Score;
use kingmoot_tables::Tables;

pub use error::{FORMAT, LARGEST_FILE, VerifyError, unsound};
use facts::FactChecker;

use crate::claims::{self, Scale};
use crate::hold::Debate;
use crate::method::Method;
use crate::probe::{Probe, SearchReport};
use crate::witness::{Group, Kind, Witness};
use crate::{classic, first_version};

/// Well above the longest line that the engine follows. It bounds the work on a forged one.
const MOST_PLIES: usize = 200;
const TOO_LONG: &str = "the line is longer than any that the engine follows";

/// What was stored of a debate, apart from what follows from it.
pub struct Stored<'a> {
    pub game: &'a Game,
    pub method: &'a Method,
    pub search: SearchReport,
    pub moves: &'a [Probe],
}

impl Stored<'_> {
    /// The debate as its evidence makes it, and the error of any table that is not at hand. That
    /// is for reporting last, so that it hides no fault.
    pub fn hold_again(
        &self,
        tables: &Tables,
    ) -> Result<(Debate, Option<VerifyError>), VerifyError> {
        self.check_every_move_is_there()?;
        let (game, mut facts) = (self.game, FactChecker::new(self.game, tables));
        let mut recall = |margin: Score| {
            if margin < Score::DRAW {
                return Err(unsound("method.margin", "it is negative"));
            }
            let one = |probe| {
                self.check_line(probe)?;
                Ok((facts.recall(probe)?, self.judgements(probe)?))
            };
            self.moves.iter().map(one).collect()
        };
        let probes = match *self.method {
            Method::Claims { margin, thresholds, .. } => {
                let leader = self.leader()?.map(|(mv, _)| mv);
                claims::assemble(game, leader, &Scale { margin, thresholds }, recall(margin)?)
            }
            Method::Engine { margin, .. } => {
                first_version::assemble(game, self.leader()?, margin, recall(margin)?)
            }
            Method::Classic { .. } => classic::probes(&game.position()),
        };
        Ok((
            Debate::hold(game.position(), self.method.clone(), self.search, probes),
            facts.missing(),
        ))
    }

    fn check_every_move_is_there(&self) -> Result<(), VerifyError> {
        let mut probed: Vec<Move> = self.moves.iter().map(|probe| probe.mv).collect();
        probed.sort_unstable();
        let legal = self.game.position().legal_moves();
        let fault = || format!("they must be the legal moves, each once: {}", list(&legal, "and"));
        if probed == legal { Ok(()) } else { Err(unsound("moves", fault())) }
    }

    fn leader(&self) -> Result<Option<(Move, Score)>, VerifyError> {
        let Some(leader) = self.search.best else { return Ok(None) };
        let score = self.moves.iter().find(|probe| probe.mv == leader).and_then(Probe::score);
        match score.filter(|_| score == self.search.score) {
            Some(score) => Ok(Some((leader, score))),
            None => Err(unsound(
                "search",
                format!("its score is not the evaluation of its best move, {leader}"),
            )),
        }
    }

    fn check_line(&self, probe: &Probe) -> Result<(), VerifyError> {
        let moves = probe.line();
        let goes_on =
            || self.method.has_claims() && played_on(self.game, moves).outcome().is_none();
        let fault = match Replay::new(self.game.position(), moves) {
            _ if probe.evaluation.is_none() => return Ok(()),
            _ if moves.len() > MOST_PLIES => TOO_LONG,
            _ if moves.first() != Some(&probe.mv) => "it does not begin with the move",
            None => "it is not legal",
            Some(line) if line.end().must_capture() && goes_on() => "it stops with a jump pending",
            Some(_) => return Ok(()),
        };
        Err(unsound(format!("moves[{}].evaluation.line", probe.mv), fault))
    }

    /// The witnesses that do not follow from the evidence alone, each checked on the board.
    fn judgements(&self, probe: &Probe) -> Result<Vec<Witness>, VerifyError> {
        let mut found: Vec<Witness> = Vec::new();
        for (number, stored) in probe.witnesses.iter().enumerate() {
            let (kind, place) =
                (stored.kind(), || format!("moves[{}].witnesses[{number}]", probe.mv));
            if matches!(kind.group(), Group::Fact | Group::Verdict)
                || matches!(kind, Kind::OnlyMove | Kind::KnownEnding)
            {
                continue;
            }
            let witness = match (self.method.has_claims(), &stored.claim) {
                _ if stored.line().len() > MOST_PLIES => Err(TOO_LONG),
                (true, Some(point)) => claims::check(self.game, probe, stored)
                    .map(|()| Witness::claiming(stored.label, point.clone())),
                (true, None) => Err("it has no claim"),
                (false, _) => {
                    first_version::principle(&self.game.position(), probe.mv, stored.label)
                        .ok_or("that rule of thumb does not apply")
                }
            };
            let witness = witness.map_err(|fault| unsound(place(), fault))?;
            // A change that is undone may come again, later in the line.
            let alike = || found.iter().filter(|earlier| earlier.kind() == kind);
            if alike().count() > 1 || alike().any(|earlier| earlier.line() == witness.line()) {
                return Err(unsound(place(), format!("{kind} is heard twice")));
            }
            found.push(witness);
        }
        Ok(found)
    }
}
