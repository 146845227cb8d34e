//! One of the pupil's own mistakes, to meet again.

use kingmoot::review::ReviewedMove;
use kingmoot::{Engine, Game, Move, Position};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::lesson::{Mark, Ruling, Task, Teach};
use crate::puzzle::Hint;

/// A move that a review blamed. A position has one card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(try_from = "Unchecked")]
pub struct Card {
    /// The game that it comes from, in words.
    source: String,
    /// The review's entry, which has a better move.
    #[ts(type = "ReviewedMove")]
    mistake: ReviewedMove,
}

#[derive(Deserialize)]
struct Unchecked {
    source: String,
    mistake: ReviewedMove,
}

impl TryFrom<Unchecked> for Card {
    type Error = String;

    fn try_from(Unchecked { source, mut mistake }: Unchecked) -> Result<Self, String> {
        let (position, played) = (mistake.position, mistake.mv);
        let is_better = |better| better != played && position.is_legal(better);
        if !position.is_legal(played) || !mistake.better.is_some_and(is_better) {
            return Err(format!("the card of {position} needs a legal move and a better one"));
        }
        // A later release may make claims that this one cannot read, and no card needs them.
        mistake.claim = None;
        Ok(Self { source, mistake })
    }
}

impl Card {
    /// The position that it asks about.
    pub fn position(&self) -> Position {
        self.mistake.position
    }

    fn better(&self, game: &Game) -> Option<Move> {
        self.mistake.better.filter(|_| game.moves().is_empty())
    }
}

impl Teach for Card {
    fn task(&self) -> Task {
        let (position, played) = (self.position(), self.mistake.mv);
        let text = format!("{played} was played here. Find a better move for {}.", position.turn());
        Task { is_judged: true, ..Task::new(position, text) }
    }

    fn judge(&self, game: &Game, mv: Move, engine: &mut Engine) -> Option<Ruling> {
        let better = self.better(game)?;
        let graded = engine.retry_move(game, mv, &self.mistake)?;
        if mv != self.mistake.mv && !graded.verdict.is_bad() {
            let text = format!("{mv} holds. The review said: {}", self.mistake.text);
            return Some(Ruling::new(Mark::Solved, text, []));
        }
        let explanation = engine.explain_move(game, mv, better);
        Some(Ruling::new(Mark::Wrong, explanation.fault.to_string(), explanation.refutation))
    }

    fn hints(&self, game: &Game) -> Option<Vec<Hint>> {
        Some(Hint::piece_and_move(&game.position(), self.better(game)?)?.into())
    }
}
