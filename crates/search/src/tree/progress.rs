//! Winning a won ending when the tables have no distance to the end.
//!
//! A search that knows only "won" can shuffle for ever. So each root move's score is held within
//! limits that follow from its distance to the next conversion, and the search chooses among the
//! moves that are sure to get there.

use kingmoot_rules::{Game, Move, Position};
use kingmoot_tables::{Conversion, EMBEDDED_PIECES, Tables, Verdict};

use super::is_draw_near;
use super::tuning::SPOILED_WIN;
use crate::Score;

/// For this many plies after a conversion any move that wins will do, so that the engine need not
/// push a man or give a piece whenever it can. That is too few to draw by repetition.
const PLIES_AT_LEISURE: u32 = 4;

/// The last root's moves with their conversions, which take a search of their own to find.
#[derive(Default)]
pub struct Conversions {
    root: Option<Position>,
    moves: Vec<(Move, Conversion)>,
}

/// The least and the most that some root moves may score.
#[derive(Default)]
pub struct Limits(Vec<(Move, Score, Score)>);

impl Limits {
    pub fn new(tables: &Tables, game: &Game, known: &mut Conversions) -> Self {
        let (root, counter) = (game.position(), game.no_progress_plies());
        let pieces = root.occupied().count();
        if pieces <= EMBEDDED_PIECES || pieces > tables.most_pieces() {
            return Self::default();
        }
        let plies_to_end = tables.probe(&root).and_then(|ending| ending.plies);
        if plies_to_end.is_some() && !is_draw_near(counter, plies_to_end) {
            return Self::default();
        }
        if known.root.replace(root) != Some(root) {
            let is_decided = tables.verdict(&root).is_some_and(|verdict| verdict != Verdict::Draw);
            known.moves =
                is_decided.then(|| tables.conversions(&root)).flatten().unwrap_or_default();
        }
        let moves = known.moves.iter().filter(|&&(mv, _)| !game.is_drawn_after(mv));
        let quickest = moves.clone().next().and_then(|(_, conversion)| conversion.plies);
        let won = Score::WON_ENDING - Score::MAN / 2;
        let limits = moves.filter_map(|&(mv, conversion)| {
            let is_sure = counter < PLIES_AT_LEISURE || conversion.plies == quickest;
            let (least, most) = match conversion.verdict_at(counter) {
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
