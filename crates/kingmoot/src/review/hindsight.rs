//! The value of each position of a game, found from the last to the first.
//!
//! The move played is worth what the next position is worth, which is known already. So only its
//! rivals are searched, and a position is worth the better of the two. A value therefore changes
//! only on a move that had a better rival.

use kingmoot_debate::Outlook;
use kingmoot_rules::{Game, Move, NO_PROGRESS_PLIES, TableValue};
use kingmoot_search::{Budget, Score};
use web_time::Instant;

use super::ReviewedMove;
use crate::engine::Engine;

/// The most that each kind of search may use, as a percentage of the engine's limits.
#[derive(Clone, Copy)]
enum Effort {
    /// Enough to see that the rivals do not matter.
    Quick = 15,
    Ordinary = 70,
    /// Before a move is blamed.
    Check = 200,
    /// Where the turning point hangs on the answer.
    Long = 800,
}

/// An iteration that is cut short is wasted, and the slowest are those that find trouble.
const LAST_ITERATION_PERCENT: u32 = 40;
/// A rival that is this share of a game ahead is checked.
const DOUBTFUL_LOSS: f64 = 0.07;
/// Within this share of a win or a loss, a better estimate would change no grade.
const DECIDED: f64 = 0.03;
/// A side that is less far behind than this may prove level on longer thought.
const SURE_LEAD: i32 = Score::MAN * 6 / 10;
/// The most rivals that get a long search in a review, which bounds its cost.
const LONG_SEARCHES: usize = 4;
const LINE_PLIES: usize = 12;
/// A position cannot have stood before unless this many plies have passed without progress.
const SHORTEST_CIRCLE: u32 = 4;

/// The best play from a position, and its value for the side to move.
#[derive(Clone)]
pub struct Valued {
    pub score: Score,
    pub line: Vec<Move>,
}

/// A move beside its best rival. Both lines start with their move.
pub struct Comparison {
    pub played: Valued,
    /// It is `None` if the move was forced, or if the limit allowed no search.
    pub rival: Option<Valued>,
}

impl Comparison {
    pub fn better_rival(&self) -> Option<&Valued> {
        self.rival.as_ref().filter(|rival| rival.score > self.played.score)
    }

    pub fn best(&self) -> &Valued {
        self.better_rival().unwrap_or(&self.played)
    }

    /// The share of a game that the move gave away.
    pub fn loss(&self) -> f64 {
        self.best().score.expected_result() - self.played.score.expected_result()
    }

    /// Whether the move turns a game that was level, or better, into a worse one.
    pub fn falls_behind(&self) -> bool {
        Outlook::of(self.played.score) < Outlook::Level
            && Outlook::of(self.best().score) >= Outlook::Level
    }

    /// Whether the move leaves its side behind, where a rival may well be level.
    fn may_be_last_chance(&self) -> bool {
        let is_near =
            Outlook::of(self.played.score) < Outlook::Level && self.best().score.0 > -SURE_LEAD;
        self.falls_behind() || (is_near && self.loss() >= DOUBTFUL_LOSS / 2.0)
    }

    fn is_clear(&self) -> bool {
        self.played.score.expected_result() > 1.0 - DECIDED
            || self.rival.as_ref().is_none_or(|rival| rival.score.expected_result() < DECIDED)
    }
}

/// What is known so far, on the way back through a game.
pub struct Hindsight {
    /// The position after the next move to compare.
    ahead: Valued,
    /// Whether one side is behind from there to the end.
    is_one_sided: bool,
    long_searches: usize,
}

impl Hindsight {
    /// Values the last position of a game, of which so many `plies` are to be graded.
    pub fn from_end(engine: &mut Engine, game: &Game, plies: usize) -> Self {
        engine.new_game();
        let ended = |score| Valued { score, line: Vec::new() };
        let ahead = match game.outcome() {
            Some(outcome) if outcome.winner.is_some() => ended(Score::loss_in(0)),
            Some(_) => ended(Score::DRAW),
            None => last_position(engine, game, plies == 1).unwrap_or(ended(Score::DRAW)),
        };
        Self::ending_in(engine, game, ahead, plies)
    }

    /// The same with no search, from the grade that the last move has had already.
    pub fn from_grade(engine: &mut Engine, game: &Game, last: &ReviewedMove) -> Self {
        engine.new_game();
        let ahead = Valued { score: -last.score.unwrap_or_default(), line: Vec::new() };
        Self::ending_in(engine, game, ahead, last.ply)
    }

    fn ending_in(engine: &mut Engine, game: &Game, ahead: Valued, plies: usize) -> Self {
        settle(engine, game, &ahead);
        let is_one_sided = Outlook::of(ahead.score) != Outlook::Level;
        // A long search is for passing the blame to an earlier move, and a lone move has none.
        Self { ahead, is_one_sided, long_searches: LONG_SEARCHES.min(plies - 1) }
    }

    /// The value of the earliest position so far, for its side to move.
    pub fn score(&self) -> Score {
        self.ahead.score
    }

    /// Steps back over `mv`, which was played at the end of `game`. It also says whether the mover
    /// was never level again, though it had been until then.
    pub fn step_back(&mut self, engine: &mut Engine, game: &Game, mv: Move) -> (Comparison, bool) {
        let mut comparison = Comparison { played: self.played(game, mv), rival: None };
        let rivals: Vec<Move> =
            game.position().legal_moves().into_iter().filter(|&other| other != mv).collect();
        let mut think = |comparison: &mut Comparison, effort| {
            comparison.rival = search(engine, game, &rivals, effort).or(comparison.rival.take());
        };
        think(&mut comparison, Effort::Quick);
        if !comparison.is_clear() || comparison.rival.is_none() {
            think(&mut comparison, Effort::Ordinary);
        }
        if comparison.loss() >= DOUBTFUL_LOSS || comparison.falls_behind() {
            think(&mut comparison, Effort::Check);
        }
        if self.is_one_sided && comparison.may_be_last_chance() && self.long_searches > 0 {
            self.long_searches -= 1;
            think(&mut comparison, Effort::Long);
        }
        let is_turning_point = self.pass(engine, game, &comparison);
        (comparison, is_turning_point)
    }

    /// Steps back over a move that has been graded already, and says whether it turned the game.
    pub fn recall(&mut self, engine: &mut Engine, game: &Game, graded: &ReviewedMove) -> bool {
        let score = graded.score.unwrap_or_default();
        let played = Valued { score, ..self.played(game, graded.mv) };
        let rival =
            graded.best_score.map(|score| Valued { score, line: graded.better_line.clone() });
        self.pass(engine, game, &Comparison { played, rival })
    }

    fn pass(&mut self, engine: &mut Engine, game: &Game, comparison: &Comparison) -> bool {
        let is_turning_point = self.is_one_sided && comparison.falls_behind();
        self.is_one_sided &=
            !is_turning_point && Outlook::of(comparison.played.score) != Outlook::Level;
        self.ahead = comparison.best().clone();
        settle(engine, game, &self.ahead);
        is_turning_point
    }

    /// The move that leads to the earliest position so far.
    pub fn played(&self, game: &Game, mv: Move) -> Valued {
        if game.is_drawn_after(mv) {
            return Valued { score: Score::DRAW, line: vec![mv] };
        }
        let score = -self.ahead.score;
        let one_ply_further = if score.is_decided() { score.0.signum() } else { 0 };
        let line = [mv].into_iter().chain(self.ahead.line.iter().copied());
        Valued { score: score - one_ply_further, line: shortened(line) }
    }
}

/// A game up to a ply, with only as much history as the draw rules need. Carrying it all would
/// make each search's cost grow with the length of the game.
pub fn recent(game: &Game, ply: usize) -> Game {
    let first = ply.saturating_sub(NO_PROGRESS_PLIES as usize);
    let mut recent = Game::from_position(game.positions()[first]);
    game.moves()[first..ply].iter().for_each(|&mv| recent.push(mv));
    recent
}

/// Masters resign long before a loss shows, even where a short search finds the game dead level.
/// A lone move must be graded quickly, and gets a longer search only if there is some lead.
fn last_position(engine: &mut Engine, game: &Game, is_lone: bool) -> Option<Valued> {
    let moves = game.position().legal_moves();
    let mut valued = search(engine, game, &moves, Effort::Ordinary)?;
    for (effort, some_lead) in [(Effort::Check, Score::MAN / 50), (Effort::Long, Score::MAN / 8)] {
        let lead = valued.score.0.abs();
        if lead < SURE_LEAD && (!is_lone || lead >= some_lead) {
            valued = search(engine, game, &moves, effort).unwrap_or(valued);
        }
    }
    Some(valued)
}

fn search(engine: &mut Engine, game: &Game, moves: &[Move], effort: Effort) -> Option<Valued> {
    let (mut budget, depth) = limits(engine, effort);
    budget.begin_iterations_within(LAST_ITERATION_PERCENT);
    let searcher = engine.searcher();
    let found = searcher.search_among(game, moves, depth, &mut budget)?;
    // The search keeps some preference among drawn endings, so as to press.
    let ending = searcher.tables().probe_move(&game.position(), found.best);
    let is_drawn = ending.is_some_and(|ending| ending.value == TableValue::Draw);
    let score = if is_drawn { Score::DRAW } else { found.score };
    let line = shortened(searcher.expected_line(game, found.best, 2 * LINE_PLIES));
    (found.depth > 0).then_some(Valued { score, line })
}

fn limits(engine: &Engine, effort: Effort) -> (Budget, u32) {
    let (limits, percent) = (&engine.settings().limits, effort as u32);
    let (nodes, depth) = (engine.most_nodes(), engine.depth());
    let nodes = (nodes.saturating_mul(percent.into()) / 100).max(1);
    let time = limits.time.map(|time| (time / 100).saturating_mul(percent));
    let deadline = time.and_then(|time| Instant::now().checked_add(time));
    (Budget::new(Some(nodes), deadline, limits.stop.clone().unwrap_or_default()), depth.max(1))
}

/// Lets a rival that transposes into the game get the game's value. One that may rest on a
/// repetition is true only of this visit, and is not kept.
fn settle(engine: &mut Engine, game: &Game, valued: &Valued) {
    if let Some(&best) = valued.line.first().filter(|_| game.no_progress_plies() < SHORTEST_CIRCLE)
    {
        engine.searcher().settle(&game.position(), valued.score, best);
    }
}

/// The start of a line, and the jumps that are then pending.
fn shortened(line: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let kept = line.into_iter().enumerate();
    kept.take_while(|(ply, mv)| *ply < LINE_PLIES || mv.is_capture()).map(|(_, mv)| mv).collect()
}
