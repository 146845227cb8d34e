//! One self-play game, steered towards positions with something to learn.

use kingmoot_rules::{Color, Game, Move};
use kingmoot_search::{Budget, Line, MAX_DEPTH, Score, Searcher, Window};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{GameRecord, Ply, opening};

/// A game is level within this.
const LEVEL: i32 = Score::MAN / 6;
/// A side that stays this far behind for these plies resigns. This share of the games is played
/// out all the same, so that a wrong belief can be corrected.
const HOPELESS: i32 = Score::MAN * 9 / 10;
const HOPELESS_PLIES: u32 = 6;
const PLAYED_OUT: f64 = 0.12;
/// A game is given up as drawn after this many plies without progress: if it is level, and anyway.
const IDLE_PLIES: [u32; 2] = [12, 30];
/// A game ends this many plies after it enters the tables, which know the rest.
const PLIES_IN_TABLES: u32 = 12;
/// There a search gets this many times fewer nodes.
const HASTE: u64 = 5;

/// Good play keeps a level game level, and shows nothing of what loses. So this share of its
/// moves are detours: random, unless plainly ruinous.
const DETOURS: f64 = 0.12;
const RUINOUS: i32 = Score::MAN * 3 / 10;
const DETOUR_DEPTH: u32 = 4;

pub struct Player<'a> {
    pub searcher: &'a mut Searcher,
    pub chance: ChaCha8Rng,
    pub nodes: u64,
}

impl Player<'_> {
    pub fn play(mut self, number: u64) -> GameRecord {
        self.searcher.clear();
        let start = opening::choose(&mut self.chance, self.searcher);
        let (mut game, mut plies) = (Game::from_position(start), Vec::new());
        let may_resign = !self.chance.random_bool(PLAYED_OUT);
        let (mut last_score, mut plies_in_tables, mut hopeless_plies) = (Score::DRAW, 0, 0);
        while game.outcome().is_none() && plies_in_tables < PLIES_IN_TABLES {
            let position = game.position();
            let is_in_tables = self.searcher.tables().value(&position).is_some();
            plies_in_tables += u32::from(is_in_tables);
            let moves = position.legal_moves();
            let line = self.search(&game, &moves, is_in_tables);
            let score = line.filter(|line| line.depth > 0).map(|line| line.score);
            last_score = score.unwrap_or(-last_score);
            let is_level = last_score.0.abs() < LEVEL;
            if game.no_progress_plies() >= IDLE_PLIES[usize::from(!is_level)] {
                break;
            }
            let is_hopeless = last_score.0.abs() >= HOPELESS && !is_in_tables;
            hopeless_plies = if is_hopeless { hopeless_plies + 1 } else { 0 };
            if may_resign && hopeless_plies > HOPELESS_PLIES {
                let winner =
                    if last_score > Score::DRAW { position.turn() } else { !position.turn() };
                return GameRecord { number, start, plies, winner: Some(winner) };
            }

            let best = line.map_or(moves[0], |line| line.best);
            let detour = (score.is_some() && is_level && self.chance.random_bool(DETOURS))
                .then(|| self.detour(&game, &moves, is_in_tables))
                .flatten();
            let mv = detour.unwrap_or(best);
            plies.push(Ply { position, mv, score, is_detour: mv != best });
            game.push(mv);
        }
        GameRecord { number, start, plies, winner: self.winner(&game) }
    }

    /// An unfinished iteration is mostly wasted, so the nodes are an average and not a limit.
    fn search(&mut self, game: &Game, moves: &[Move], is_in_tables: bool) -> Option<Line> {
        let nodes = if is_in_tables { self.nodes.div_ceil(HASTE) } else { self.nodes };
        let mut budget = Budget::nodes(nodes.saturating_mul(3));
        budget.begin_iterations_within(25);
        (moves.len() > 1)
            .then(|| self.searcher.search_among(game, moves, MAX_DEPTH, &mut budget))?
    }

    fn detour(&mut self, game: &Game, moves: &[Move], is_in_tables: bool) -> Option<Move> {
        let mv = *moves.choose(&mut self.chance)?;
        let (bearable, budget) = (Score(-RUINOUS), &mut Budget::nodes(self.nodes));
        let is_bearable = is_in_tables
            || self.searcher.value(game, mv, Window::at_least(bearable), DETOUR_DEPTH, budget)?
                >= bearable;
        is_bearable.then_some(mv)
    }

    fn winner(&self, game: &Game) -> Option<Color> {
        let position = game.position();
        match game.outcome() {
            Some(outcome) => outcome.winner,
            None => self.searcher.tables().value(&position)?.winner(position.turn()),
        }
    }
}
