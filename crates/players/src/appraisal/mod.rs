//! What a player that holds no debate makes of a position.

mod text;

use std::cell::Cell;
use std::time::Instant;

use kingmoot::{Engine, HashError, Settings, Status};
use kingmoot_rules::{Color, Game, Move, Position};
use serde::Serialize;

use crate::mlp::{Mlp, sign};
use crate::negamax::{self, Judge};
use crate::{Human, Minimax, Player};

const VERSION: u32 = 1;

/// A player's move and its value for each other one. It prints as a page for people, and
/// serialises with the fields of a debate's analysis, those about arguments being empty.
#[derive(Clone, Debug, Serialize)]
pub struct Appraisal {
    version: u32,
    player: String,
    start: Position,
    history: Vec<Move>,
    fen: Position,
    /// The player's move, or `None` if there is no legal one.
    pub best: Option<Move>,
    /// Every legal move, the best first.
    pub moves: Vec<MoveValue>,
    /// The small network at work on the position, if that is the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub network: Option<NetworkView>,
    search: Effort,
    graph: NoGraph,
    /// What the values are measured in.
    #[serde(skip)]
    unit: &'static str,
}

/// One legal move. Its numbers are higher the better it is for White.
#[derive(Clone, Debug, Serialize)]
pub struct MoveValue {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Where the player's look ahead puts it, if it has valued it.
    pub value: Option<f32>,
    /// The side that the player sees winning by force, if it sees the end.
    pub winner: Option<Color>,
    /// The network's output just after the move, with no look ahead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<f32>,
    /// How often the player chooses it, if that is `human`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
    status: Status,
    opinion: (),
    witnesses: [(); 0],
}

/// One forward pass.
#[derive(Clone, Debug, Serialize)]
pub struct NetworkView {
    /// The model's shape and training, in words.
    pub model: String,
    /// The position as the network reads it.
    pub inputs: Vec<f32>,
    /// Each hidden unit's activation.
    pub hidden: Vec<f32>,
    /// The output as 2σ − 1.
    pub output: f32,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Effort {
    best: Option<Move>,
    depth: u32,
    nodes: Option<u64>,
    seconds: f64,
}

#[derive(Clone, Debug, Default, Serialize)]
struct NoGraph {
    nodes: [(); 0],
    edges: [(); 0],
}

impl Appraisal {
    /// Only the move, which is all that some players can tell.
    pub fn of_choice(
        name: &str,
        player: &mut dyn Player,
        game: &Game,
    ) -> Result<Self, crate::Forfeit> {
        player.new_game(None)?;
        let best = game.position().can_move().then(|| player.choose_move(game)).transpose()?;
        Ok(Self::new(name, game, best))
    }

    /// The bare search's move and its value.
    pub fn of_search(settings: Settings, game: &Game) -> Result<Self, HashError> {
        let (mut engine, start) = (Engine::try_new(settings)?, Instant::now());
        let line = engine.search_move(game);
        let mut appraisal = Self::new("search", game, line.map(|line| line.best));
        if let Some(line) = line.filter(|line| line.depth > 0) {
            let (turn, chosen) = (game.position().turn(), &mut appraisal.moves[0]);
            chosen.value = Some(sign(turn) * line.score.men() as f32 + 0.0);
            chosen.winner = line.score.is_decided().then(|| ahead(turn, line.score.0 as f32));
            appraisal.search.depth = line.depth;
        }
        appraisal.search.seconds = start.elapsed().as_secs_f64();
        Ok(Self { unit: "men", ..appraisal })
    }

    /// How often a person plays each move.
    pub fn of_human(human: &mut Human, game: &Game) -> Self {
        let (start, chances) = (Instant::now(), human.chances(game));
        let mut appraisal = Self::new("human", game, chances.first().map(|&(mv, _)| mv));
        for (entry, (mv, probability)) in appraisal.moves.iter_mut().zip(chances) {
            (entry.mv, entry.probability) = (mv, Some(probability));
        }
        appraisal.search.depth = human.depth();
        appraisal.search.seconds = start.elapsed().as_secs_f64();
        appraisal
    }

    /// Every move's minimax value in material.
    pub fn of_minimax(minimax: &Minimax, game: &Game) -> Self {
        let appraisal = Self::of_judge("minimax", minimax, minimax.depth, game);
        Self { unit: "material, a man being 100", ..appraisal }
    }

    /// The network's inputs and output, and every move's minimax value.
    pub fn of_mlp(mlp: &Mlp, game: &Game) -> Self {
        let mut appraisal = Self::of_judge("mlp", &mlp.judge(game), mlp.depth, game);
        let position = game.position();
        for entry in &mut appraisal.moves {
            entry.output = Some(mlp.model.value(&position.after(entry.mv)));
            entry.value = entry.value.map(|value| value.clamp(-1.0, 1.0));
        }
        let network = Some(NetworkView {
            model: mlp.model.to_string(),
            inputs: mlp.model.inputs().of(&position),
            hidden: mlp.model.activations(&position),
            output: mlp.model.value(&position),
        });
        Self { network, unit: "the network's output", ..appraisal }
    }

    fn of_judge<J: Judge>(name: &str, judge: &J, depth: u32, game: &Game) -> Self {
        let (position, start) = (game.position(), Instant::now());
        let counting = Counting { judge, nodes: Cell::new(0) };
        let mut values = negamax::move_values(&counting, &position, depth);
        // A stable sort, so that the first of equals leads, as it does in play.
        values.sort_by(|one, other| (other.1 + 0.0).total_cmp(&(one.1 + 0.0)));
        let mut appraisal = Self::new(name, game, values.first().map(|&(mv, _)| mv));
        for (entry, (mv, value)) in appraisal.moves.iter_mut().zip(values) {
            // Adding 0 turns −0 into 0.
            (entry.mv, entry.value) = (mv, Some(sign(position.turn()) * value + 0.0));
            entry.winner = (value.abs() >= J::WON).then(|| ahead(position.turn(), value));
        }
        let (nodes, seconds) = (Some(counting.nodes.get()), start.elapsed().as_secs_f64());
        Self { search: Effort { best: appraisal.best, depth, nodes, seconds }, ..appraisal }
    }

    fn new(player: &str, game: &Game, best: Option<Move>) -> Self {
        let mut moves = game.position().legal_moves();
        moves.sort_by_key(|&mv| Some(mv) != best);
        let entry = |mv| MoveValue {
            mv,
            value: None,
            winner: None,
            output: None,
            probability: None,
            status: if Some(mv) == best { Status::Chosen } else { Status::Contender },
            opinion: (),
            witnesses: [],
        };
        Self {
            version: VERSION,
            player: player.into(),
            start: game.start(),
            history: game.moves().into(),
            fen: game.position(),
            best,
            moves: moves.into_iter().map(entry).collect(),
            network: None,
            search: Effort { best, ..Effort::default() },
            graph: NoGraph::default(),
            unit: "",
        }
    }
}

/// The side that a value for the side to move favours.
fn ahead(turn: Color, value: f32) -> Color {
    if value > 0.0 { turn } else { !turn }
}

/// The search asks for an ending once after each move that it makes.
struct Counting<'a, J> {
    judge: &'a J,
    nodes: Cell<u64>,
}

impl<J: Judge> Judge for Counting<'_, J> {
    const WON: f32 = J::WON;

    fn estimate(&self, position: &Position) -> f32 {
        self.judge.estimate(position)
    }

    fn ending(&self, position: &Position, depth: u32) -> Option<f32> {
        self.nodes.update(|nodes| nodes + 1);
        self.judge.ending(position, depth)
    }
}
