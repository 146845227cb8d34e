//! One of the pupil's own mistakes, to meet again.

use kingmoot::review::ReviewedMove;
use kingmoot::{Engine, Game, Move, Position};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::lesson::{Hint, Mark, Ruling, Task, Teach, draw_warnings};

/// A move that a review blamed. A position has one card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(try_from = "Unchecked")]
pub struct Card {
    /// The game that it comes from, in words.
    source: String,
    /// The review's entry, which has a better move.
    #[ts(type = "ReviewedMove")]
    mistake: ReviewedMove,
    /// The play that led to it, as far back as the draw rules look. Format 1 has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "Line")]
    history: Option<History>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct History {
    start: Position,
    moves: Vec<Move>,
}

#[derive(Deserialize)]
struct Unchecked {
    source: String,
    mistake: ReviewedMove,
    history: Option<History>,
}

impl TryFrom<Unchecked> for Card {
    type Error = String;

    fn try_from(Unchecked { source, mut mistake, history }: Unchecked) -> Result<Self, String> {
        let (position, played) = (mistake.position, mistake.mv);
        let is_better = |better| better != played && position.is_legal(better);
        if !position.is_legal(played) || !mistake.better.is_some_and(is_better) {
            return Err(format!("the card of {position} needs a legal move and a better one"));
        }
        let astray = || format!("the history of the card of {position} does not lead there");
        let history = history.map(|all| all.recent(position).ok_or_else(astray)).transpose()?;
        // A later release may make claims that this one cannot read, and no card needs them.
        mistake.claim = None;
        Ok(Self { source, mistake, history })
    }
}

impl History {
    fn game(&self) -> Option<Game> {
        let mut game = Game::from_position(self.start);
        self.moves.iter().all(|&mv| game.play(mv).is_ok()).then_some(game)
    }

    /// The part since the last capture or man's move, if it leads to the `end`.
    fn recent(&self, end: Position) -> Option<Self> {
        let game = self.game().filter(|game| game.position() == end)?;
        let first = self.moves.len() - game.no_progress_plies() as usize;
        Some(Self { start: game.positions()[first], moves: self.moves[first..].to_vec() })
    }
}

impl Card {
    /// The position that it asks about.
    pub fn position(&self) -> Position {
        self.mistake.position
    }

    fn game(&self) -> Game {
        let game = self.history.as_ref().and_then(History::game);
        game.unwrap_or_else(|| Game::from_position(self.position()))
    }

    fn better(&self, game: &Game) -> Option<Move> {
        self.mistake.better.filter(|_| *game == self.game())
    }

    /// Whether the review may have rested on moves of kings that the card did not keep.
    fn may_lack_history(&self) -> bool {
        let position = self.position();
        let sides = [position.ours(), position.theirs()];
        self.history.is_none() && sides.iter().all(|&side| (side & position.kings()).any())
    }
}

impl Teach for Card {
    fn task(&self) -> Task {
        let (game, played) = (self.game(), self.mistake.mv);
        let text =
            format!("{played} was played here. Find a better move for {}.", game.position().turn());
        Task {
            history: game.moves().to_vec(),
            notes: draw_warnings(&game),
            is_judged: true,
            ..Task::new(game.start(), text)
        }
    }

    fn judge(&self, game: &Game, mv: Move, engine: &mut Engine) -> Option<Ruling> {
        let better = self.better(game)?;
        let (rival, setting) = match mv {
            _ if mv == better => (None, ". The"),
            _ if self.may_lack_history() => {
                (engine.review_move(game, mv)?.better, " on this board. Within its game, the")
            }
            _ if mv == self.mistake.mv => (Some(better), ""),
            _ => (engine.retry_move(game, mv, &self.mistake)?.better, ". The"),
        };
        let Some(rival) = rival else {
            let text = format!("{mv} holds{setting} review said: {}", self.mistake.text);
            return Some(Ruling::new(Mark::Solved, text, []));
        };
        let explanation = engine.explain_move(game, mv, rival);
        Some(Ruling::new(Mark::Wrong, explanation.fault.to_string(), explanation.refutation))
    }

    fn hints(&self, game: &Game) -> Option<Vec<Hint>> {
        Some(Hint::piece_and_move(&game.position(), self.better(game)?)?.into())
    }
}
