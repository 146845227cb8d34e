//! What the witnesses said in a self-play game, and what happened next.

use std::collections::BTreeMap;

use kingmoot::{Engine, Game, Kind, Limits, Probe, Score, Settings, Trust};

use crate::selfplay::GameRecord;

/// Enough to tell sound moves from unsound ones, and to see further than the games' players.
const NODES: u64 = 40_000;
/// Neighbouring positions say much the same.
const PLIES_APART: usize = 3;
/// The game is level within this, and a move is sound within this of the best.
const LEVEL: i32 = Score::MAN / 2;
const SOUND: i32 = Score::MAN / 4;
/// The opponent went wrong if the mover is this much better off within a few turns.
const WENT_WRONG: i32 = Score::MAN / 5;
const TURNS_TO_SHOW: usize = 3;

/// A level position with a choice of moves.
pub struct Observation {
    /// The reasons of each sound move. The first is the move played.
    pub moves: Vec<Vec<Kind>>,
    /// The share of natural replies to the move played that were said to lose, if that was judged.
    pub trap_share: Option<f64>,
    pub opponent_went_wrong: bool,
}

/// An engine that calls every witness.
pub fn engine() -> Engine {
    let mut settings = Settings::default();
    let everything: BTreeMap<Kind, f64> = Kind::positional().map(|kind| (kind, 1.0)).collect();
    settings.trust = Trust::try_from(everything).unwrap_or_default();
    (settings.limits, settings.hash_megabytes) = (Limits::nodes(NODES), 1);
    Engine::new(settings)
}

pub fn game(engine: &mut Engine, record: &GameRecord) -> Vec<Observation> {
    engine.new_game();
    let mut game = Game::from_position(record.start);
    let mut observations = Vec::new();
    for (number, ply) in record.plies.iter().enumerate() {
        let is_level = ply.score.is_some_and(|score| score.0.abs() < LEVEL);
        let sequel = record.plies[number..].iter().take(2 * TURNS_TO_SHOW + 1);
        let is_earnest = !sequel.clone().any(|ply| ply.is_detour);
        if is_level && is_earnest && number % PLIES_APART == 0 && !ply.position.must_capture() {
            let analysis = engine.analyze(&game);
            let lead = analysis.search.score.unwrap_or_default();
            let is_sound = |probe: &&Probe| {
                probe.evaluation.as_ref().is_some_and(|value| value.score >= lead - SOUND)
            };
            let mut sound: Vec<&Probe> = analysis.moves.iter().filter(is_sound).collect();
            sound.sort_by_key(|probe| probe.mv != ply.mv);
            if let Some(played) =
                sound.first().filter(|probe| probe.mv == ply.mv && lead.0.abs() < LEVEL)
            {
                let later = sequel.step_by(2).skip(1);
                observations.push(Observation {
                    moves: sound
                        .iter()
                        .map(|probe| probe.witnesses.iter().map(|witness| witness.kind()).collect())
                        .collect(),
                    trap_share: trap_share(played),
                    opponent_went_wrong: later
                        .filter_map(|ply| ply.score)
                        .any(|score| score >= lead + WENT_WRONG),
                });
            }
        }
        game.push(ply.mv);
    }
    observations
}

fn trap_share(probe: &Probe) -> Option<f64> {
    probe.witness(Kind::SearchBest).or(probe.witness(Kind::SearchClose))?;
    let percent = probe.witness(Kind::NarrowPath).and_then(|witness| witness.label.magnitude);
    Some(f64::from(percent.unwrap_or(0)) / 100.0)
}
