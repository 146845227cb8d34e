//! Two games from one start between two tunings, spent only where the result is in doubt.

use std::ops::Range;
use std::time::Instant;

use kingmoot::{Limits, Tables};
use kingmoot_rules::{Color, Game, Position};
use kingmoot_search::{Budget, HashError, MAX_DEPTH, Network, Score, Searcher, Tuning};
use rand_chacha::ChaCha8Rng;

use crate::selfplay::opening::after_ballot;

const HASH_MEGABYTES: usize = 16;
/// A start has one side this far ahead. A level one is drawn whoever plays better.
const LEAD: Range<i32> = Score::MAN / 8..Score::MAN * 2 / 5;
const SCREENING_NODES: u64 = 4_000;
/// A game is drawn once both sides have called it level for some searches in a row, and won once
/// both have seen a clear lead.
const LEVEL: i32 = Score::MAN / 30;
const CLEAR: i32 = Score::MAN * 9 / 10;
const AGREEING_SEARCHES: usize = 4;
/// It is also drawn after this many plies without progress.
const IDLE_PLIES: u32 = 16;

/// The two searches of one job.
pub struct Board {
    searchers: [Searcher; 2],
    limits: Limits,
}

impl Board {
    /// Both have the built-in network and tables, and use all of each move's `limits`.
    pub fn new(limits: Limits) -> Result<Self, HashError> {
        let searcher = || {
            Searcher::new(Network::embedded(), HASH_MEGABYTES, 1)
                .map(|searcher| searcher.with_tables(Tables::embedded()))
        };
        Ok(Self { searchers: [searcher()?, searcher()?], limits })
    }

    /// The first tuning's wins less the second's, in a game with each colour.
    pub fn play_pair(&mut self, sides: [Tuning; 2], chance: &mut ChaCha8Rng) -> i32 {
        let start = self.start(chance);
        let lead = |color| {
            for (searcher, tuning) in self.searchers.iter_mut().zip(sides) {
                searcher.clear();
                searcher.set_tuning(tuning);
            }
            self.winner(start, color).map_or(0, |winner| if winner == color { 1 } else { -1 })
        };
        [Color::Red, Color::White].map(lead).iter().sum()
    }

    fn start(&mut self, chance: &mut ChaCha8Rng) -> Position {
        let searcher = &mut self.searchers[0];
        searcher.clear();
        searcher.set_tuning(Tuning::default());
        loop {
            let Some(start) = after_ballot(chance, searcher) else { continue };
            let (game, budget) = (Game::from_position(start), &mut Budget::nodes(SCREENING_NODES));
            let line = searcher.search(&game, MAX_DEPTH, budget);
            if line.is_some_and(|line| LEAD.contains(&line.score.0.abs())) {
                return start;
            }
        }
    }

    /// The first search has `color`.
    fn winner(&mut self, start: Position, color: Color) -> Option<Color> {
        let (mut game, mut for_red) = (Game::from_position(start), Vec::new());
        while game.outcome().is_none() && game.no_progress_plies() < IDLE_PLIES {
            let position = game.position();
            if let [only] = position.legal_moves()[..] {
                game.push(only);
                continue;
            }
            let Limits { time, nodes, depth, stop, .. } = self.limits.clone();
            let deadline = time.and_then(|time| Instant::now().checked_add(time));
            let budget = &mut Budget::new(nodes, deadline, stop.unwrap_or_default());
            let searcher = &mut self.searchers[usize::from(position.turn() != color)];
            let line = searcher.search(&game, depth.unwrap_or(MAX_DEPTH), budget)?;
            for_red.push(if position.turn() == Color::Red { line.score.0 } else { -line.score.0 });
            match for_red.last_chunk::<AGREEING_SEARCHES>() {
                Some(last) if last.iter().all(|score| score.abs() <= LEVEL) => return None,
                Some(last) if last.iter().all(|&score| score >= CLEAR) => return Some(Color::Red),
                Some(last) if last.iter().all(|&score| score <= -CLEAR) => {
                    return Some(Color::White);
                }
                _ => game.push(line.best),
            }
        }
        game.outcome()?.winner
    }
}
