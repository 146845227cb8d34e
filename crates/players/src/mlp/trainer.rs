//! Training: play the baseline, record the positions, and learn from them.

use std::collections::VecDeque;

use kingmoot_rules::{Color, Game, Position};
use kingmoot_search::{Stop, balance};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::arithmetic::sigmoid;
use super::inputs::sign;
use super::{Mlp, Model};
use crate::{DEFAULT_DEPTH, Minimax, Player};

/// The running loss and score cover this many games.
pub const RECENT_GAMES: usize = 100;
/// Both players always make the same moves, so each game opens with some random ones.
const RANDOM_PLIES: usize = 4;
/// The baseline's count is divided by this and squashed as the output is: a man up gives 0.17.
const MATERIAL_SCALE: f32 = 300.0;
/// The positions kept to learn from, which are those of about 600 games.
const REMEMBERED: usize = 50_000;
/// The gradient steps after a game, for each of its positions.
const STEPS_PER_POSITION: usize = 8;

/// How to train.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lesson {
    /// The same seed and model give the same games and the same weights.
    pub seed: u64,
    /// The size of each step down the gradient.
    pub rate: f64,
    /// The target: from 0, the baseline's count of material, to 1, the game's result.
    pub blend: f64,
    /// The plies that both the network and the baseline look ahead.
    pub depth: u32,
}

impl Default for Lesson {
    fn default() -> Self {
        Self { seed: 0, rate: 0.05, blend: 0.25, depth: DEFAULT_DEPTH }
    }
}

/// Where training stands after a game.
#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
#[display("game {games}: loss {loss:.4}, score {:.0}%", 100.0 * score)]
pub struct Progress {
    /// The games that the model has learned from, earlier training included.
    pub games: u64,
    /// The network's points in this game: 0, ½ or 1.
    pub result: f64,
    /// The mean of (value − target)² over the recent games, each measured before learning from it.
    pub loss: f64,
    /// The network's share of the points in the recent games.
    pub score: f64,
}

/// Trains a model one game at a time.
#[derive(Clone, Debug)]
pub struct Trainer {
    student: Mlp,
    lesson: Lesson,
    /// The latest positions, each with its target.
    examples: VecDeque<(Position, f32)>,
    /// The loss and the result of each recent game.
    recent: VecDeque<(f64, f64)>,
}

impl Trainer {
    /// A trainer that goes on from a model, trained or not.
    pub fn new(model: Model, lesson: Lesson) -> Self {
        let student = Mlp::new(model, lesson.depth);
        Self { student, lesson, examples: VecDeque::new(), recent: VecDeque::new() }
    }

    /// The model as it is now.
    pub fn model(&self) -> &Model {
        &self.student.model
    }

    /// Takes up to `games` steps, reporting each with the model, until `stop` is raised. It returns how many.
    pub fn run(
        &mut self,
        games: u64,
        stop: &Stop,
        mut report: impl FnMut(Progress, &Model),
    ) -> u64 {
        (0..games)
            .take_while(|_| !stop.is_raised())
            .map(|_| report(self.step(), self.model()))
            .count() as u64
    }

    /// Plays one game and learns from it.
    pub fn step(&mut self) -> Progress {
        // A game follows from its number, so training that goes on from a file meets new ones.
        let games = self.model().games.saturating_add(1);
        let mut chance = ChaCha8Rng::seed_from_u64(self.lesson.seed);
        chance.set_stream(games);
        let color = if games % 2 == 1 { Color::Red } else { Color::White };
        let game = self.play(color, &mut chance);
        let result = game.outcome().and_then(|outcome| outcome.winner).map_or(0.0, sign);

        let loss = self.record(&game, result);
        self.study(STEPS_PER_POSITION * game.positions().len(), &mut chance);
        self.student.model.games = games;
        self.progress(loss, f64::from(0.5 + 0.5 * sign(color) * result))
    }

    fn play(&mut self, color: Color, chance: &mut ChaCha8Rng) -> Game {
        let (mut game, mut baseline) = (Game::new(), Minimax::new(self.lesson.depth));
        while game.outcome().is_none() {
            let position = game.position();
            let mv = if game.moves().len() < RANDOM_PLIES {
                position.legal_moves().choose(chance).copied()
            } else if position.turn() == color {
                self.student.choose_move(&game).ok()
            } else {
                baseline.choose_move(&game).ok()
            };
            game.push(mv.expect("a game that is not over has a move"));
        }
        game
    }

    /// Keeps a game's positions, and returns the model's mean loss on them.
    fn record(&mut self, game: &Game, result: f32) -> f64 {
        let mut total = 0.0;
        for position in game.positions() {
            let lead = balance(position, Color::White) as f32 / MATERIAL_SCALE;
            let material = 2.0 * sigmoid(lead) - 1.0;
            let target = material + self.lesson.blend as f32 * (result - material);
            let error = f64::from(self.model().value(position) - target);
            total += error * error;
            self.examples.push_back((*position, target));
        }
        self.examples.drain(..self.examples.len().saturating_sub(REMEMBERED));
        total / game.positions().len() as f64
    }

    /// Examples are drawn at random, because one game's positions are too alike to learn in a row.
    fn study(&mut self, steps: usize, chance: &mut ChaCha8Rng) {
        for _ in 0..steps {
            let (position, target) = self.examples[chance.random_range(0..self.examples.len())];
            // With the board turned and the colours swapped, the opposite value is as true.
            let (position, target) =
                if chance.random() { (position.flipped(), -target) } else { (position, target) };
            self.student.model.learn(&position, target, self.lesson.rate as f32);
        }
    }

    fn progress(&mut self, loss: f64, result: f64) -> Progress {
        if self.recent.len() == RECENT_GAMES {
            self.recent.pop_front();
        }
        self.recent.push_back((loss, result));
        let mean = |part: fn(&(f64, f64)) -> f64| {
            self.recent.iter().map(part).sum::<f64>() / self.recent.len() as f64
        };
        let games = self.model().games;
        Progress { games, result, loss: mean(|game| game.0), score: mean(|game| game.1) }
    }
}
