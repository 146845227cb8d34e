//! The player that moves as people do, at ten levels.

use kingmoot::Level;
use kingmoot_rules::{Game, Move, Position};
use kingmoot_search::Score;
use kingmoot_search::human::{DEEPEST, Model, Prediction, Predictor};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Forfeit, Player, Repeatability};

/// How a level differs from a master.
#[derive(Clone, Copy, Debug)]
struct Skill {
    /// The plies that it looks ahead.
    depth: u32,
    /// Above 1 it tries unusual moves more often than a master, and below 1 less often.
    temperature: f64,
    /// It plays no move that it sees to be this many hundredths of a man worse than another.
    tolerance: i32,
    /// The share of turns on which it looks only at the square that it steps to, and takes any jump.
    lapses: f64,
}

const fn skill(depth: u32, temperature: f64, tolerance: i32, lapses: f64) -> Skill {
    Skill { depth, temperature, tolerance, lapses }
}

/// From level 1, a beginner, upwards.
const SKILLS: [Skill; Level::MOST as usize] = [
    skill(0, 12.0, 60, 0.7),
    skill(0, 2.5, 60, 0.25),
    skill(0, 0.8, 60, 0.0),
    skill(1, 0.9, 60, 0.0),
    skill(2, 1.6, 60, 0.0),
    skill(2, 0.7, 40, 0.0),
    skill(4, 1.3, 40, 0.0),
    skill(4, 0.6, 25, 0.0),
    skill(DEEPEST, 0.8, 20, 0.0),
    skill(DEEPEST, 0.3, 8, 0.0),
];

/// The `human` player. It draws each move by lot, with the chances of its level or else a master's.
pub struct Human {
    predictor: Predictor,
    skill: Option<Skill>,
    chance: ChaCha8Rng,
}

impl Human {
    /// A player whose stream starts from the seed 0.
    pub fn new(model: Model, level: Option<Level>) -> Self {
        let skill = level.map(|level| SKILLS[usize::from(level.number() - 1)]);
        Self { predictor: Predictor::new(model), skill, chance: ChaCha8Rng::seed_from_u64(0) }
    }

    /// The plies that it looks ahead.
    pub fn depth(&self) -> u32 {
        self.skill.map_or(DEEPEST, |skill| skill.depth)
    }

    /// Every legal move with the probability that it plays it, the likeliest first.
    pub fn chances(&mut self, game: &Game) -> Vec<(Move, f64)> {
        let moves = self.predictor.predict(game, self.depth());
        let Some(skill) = self.skill else {
            return moves.iter().map(|one| (one.mv, one.probability)).collect();
        };
        let best = moves.iter().map(|one| one.value).max().unwrap_or_default();
        let looks_sound = |one: &Prediction| one.value > best - skill.tolerance * Score::MAN / 100;
        let careful = skill.shares(&moves, looks_sound);
        let position = game.position();
        let hasty =
            skill.shares(&moves, |one| looks_sound(one) || !steps_into_a_jump(&position, one.mv));
        let mut chances: Vec<(Move, f64)> = (moves.iter().zip(careful).zip(hasty))
            .map(|((one, careful), hasty)| (one.mv, careful + skill.lapses * (hasty - careful)))
            .collect();
        chances.sort_by(|one, other| other.1.total_cmp(&one.1));
        chances
    }
}

impl Skill {
    /// The chance of each move, when it chooses among those that pass a test.
    fn shares(self, moves: &[Prediction], passes: impl Fn(&Prediction) -> bool) -> Vec<f64> {
        // The floor leaves a chance to a move that alone passes, however strange it looks.
        let weight =
            |one: &Prediction| libm::pow(one.probability.max(1e-9), 1.0 / self.temperature);
        let weights = moves.iter().map(|one| if passes(one) { weight(one) } else { 0.0 });
        let weights: Vec<f64> = weights.collect();
        let total: f64 = weights.iter().sum();
        weights.iter().map(|weight| weight / total).collect()
    }
}

/// Even a beginner checks this.
fn steps_into_a_jump(position: &Position, mv: Move) -> bool {
    let replies = position.after(mv).legal_moves();
    !mv.is_capture() && replies.iter().any(|reply| reply.captured().next() == Some(mv.to()))
}

impl Player for Human {
    fn new_game(&mut self, seed: Option<u64>) -> Result<(), Forfeit> {
        if let Some(seed) = seed {
            self.chance = ChaCha8Rng::seed_from_u64(seed);
        }
        Ok(())
    }

    fn choose_move(&mut self, game: &Game) -> Result<Move, Forfeit> {
        if let [only] = game.position().legal_moves()[..] {
            return Ok(only);
        }
        let (chances, mut lot) = (self.chances(game), self.chance.random::<f64>());
        let drawn = chances.iter().find(|(_, chance)| {
            lot -= chance;
            lot < 0.0
        });
        drawn.or(chances.first()).map(|&(mv, _)| mv).ok_or_else(Forfeit::no_move)
    }

    fn repeatability(&self) -> Repeatability {
        Repeatability::BySeed
    }
}
