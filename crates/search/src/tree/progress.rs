//! Winning a won ending when the tables have no distance to the end.
//!
//! A search that knows only "won" can shuffle for ever. So each root move's score is held within
//! limits that follow from its distance to the next conversion, and the search chooses among the
//! moves that are sure to get there.

use kingmoot_rules::{Game, Move, Position, draws};
use kingmoot_tables::{EMBEDDED_PIECES, Prospect, Tables, Verdict};

use super::tuning::SPOILED_WIN;
use crate::Score;

/// For this many plies after a conversion any move that wins will do, so that the engine need not
/// push a man or give a piece whenever it can. That is too few to draw by repetition.
const PLIES_AT_LEISURE: u32 = 4;

/// The last root and its counter, with its moves' prospects, which take a search of their own.
#[derive(Default)]
pub struct Prospects {
    root: Option<(Position, u32)>,
    moves: Vec<Prospect>,
}

/// The least and the most that some root moves may score.
#[derive(Default)]
pub struct Limits(Vec<(Move, Score, Score)>);

impl Limits {
    pub fn new(tables: &Tables, game: &Game, known: &mut Prospects) -> Self {
        let (root, counter) = (game.position(), game.no_progress_plies());
        let pieces = root.occupied().count();
        if pieces <= EMBEDDED_PIECES || pieces > tables.most_pieces() {
            return Self::default();
        }
        let plies_to_end = tables.probe(&root).and_then(|ending| ending.plies);
        if plies_to_end.is_some() && !draws::is_near(counter, plies_to_end) {
            return Self::default();
        }
        if known.root.replace((root, counter)) != Some((root, counter)) {
            let is_decided = tables.verdict(&root).is_some_and(|verdict| verdict != Verdict::Draw);
            known.moves =
                is_decided.then(|| tables.prospects(&root, counter)).flatten().unwrap_or_default();
        }
        let moves = known.moves.iter().filter(|prospect| !game.is_drawn_after(prospect.mv));
        let won = Score::WON_ENDING - Score::MAN / 2;
        let limits = moves.filter_map(|&Prospect { mv, verdict, is_quickest }| {
            let is_sure = counter < PLIES_AT_LEISURE || is_quickest;
            let (least, most) = match verdict {
                Verdict::Win if is_sure => (won, Score::INFINITE),
                Verdict::Win => (won - 1, won - 1),
                Verdict::SpoiledWin => (Score(1), Score(2 * SPOILED_WIN)),
                Verdict::Draw => return None,
                Verdict::SpoiledLoss => (Score(-2 * SPOILED_WIN), Score(-1)),
                Verdict::Loss => (-Score::INFINITE, -won),
            };
            Some((mv, least, most))
        });
        Self(limits.collect())
    }

    /// Puts the surest moves first, so that even a search with no time makes progress.
    pub fn sort(&self, moves: &mut [Move]) {
        moves.sort_by_key(|&mv| -self.hold(mv, Score::DRAW));
    }

    pub fn hold(&self, mv: Move, score: Score) -> Score {
        let limits = self.0.iter().find(|limits| limits.0 == mv);
        limits.map_or(score, |&(_, least, most)| score.clamp(least, most))
    }
}
