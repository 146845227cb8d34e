//! Games turned into positions with targets.

use kingmoot_rules::{Bitboard, Color, Position};
use kingmoot_search::{Score, network};

use crate::selfplay::GameRecord;

/// A won game counts as this score, less a little for each ply still to play, so that the network
/// learns the way to the end.
const WON: f32 = 2400.0;
const WON_LESS_PER_PLY: f32 = 25.0;
const WON_AT_LEAST: f32 = 900.0;

/// The curve is so flat beyond this that the way to finish a won ending would be lost among the
/// other errors. So in the last stage an error there counts this many times.
const PLAINLY_WON: f32 = 0.85;
const FINISHING_WEIGHT: f32 = 100.0;

/// The score at which the curve's steep part is 85% of the way up.
const WIDTH: f32 = 130.0;
/// The share and width of its slow part.
const TAIL_SHARE: f32 = 0.2;
const TAIL_WIDTH: f32 = 1500.0;

/// A score on the scale where errors are measured, from -1 to 1, and the slope there.
///
/// It is steepest where games are decided. A slow tail keeps won positions in order.
#[inline(always)]
pub fn squash(score: f32) -> (f32, f32) {
    let part = |share: f32, width: f32| {
        let inverse = 1.0 / (score * score + width * width).sqrt();
        (share * score * inverse, share * width * width * inverse * inverse * inverse)
    };
    let (near, far) = (part(1.0 - TAIL_SHARE, WIDTH), part(TAIL_SHARE, TAIL_WIDTH));
    (near.0 + far.0, near.1 + far.1)
}

/// A position turned so that Red is to move. At 16 bytes, a hundred million fit in memory.
#[derive(Clone, Copy)]
pub struct Sample {
    pub ours: u32,
    pub theirs: u32,
    pub kings: u32,
    pub target: f32,
}

impl Sample {
    pub fn new(position: &Position, target: f32) -> Self {
        let pack = |set: Bitboard| set.relative_to(position.turn()).packed();
        Self {
            ours: pack(position.ours()),
            theirs: pack(position.theirs()),
            kings: pack(position.kings()),
            target,
        }
    }

    #[inline(always)]
    pub fn stage(&self) -> usize {
        network::stage((self.ours | self.theirs).count_ones())
    }

    /// How much its error counts, given the network's value for it.
    #[inline(always)]
    pub fn weight(&self, value: f32) -> f32 {
        let is_seen_as_won =
            self.target.abs() > PLAINLY_WON && value * self.target.signum() > PLAINLY_WON;
        if is_seen_as_won && self.stage() == 0 { FINISHING_WEIGHT } else { 1.0 }
    }

    #[inline(always)]
    pub fn position(&self) -> Position {
        let unpack = Bitboard::from_packed;
        Position::from_sets(Color::Red, unpack(self.ours), unpack(self.theirs), unpack(self.kings))
    }
}

/// Adds a game's quiet positions. Each target is a mean of the scores from there on, in which each
/// later search counts `hindsight` times as much as the one before. What follows a detour says
/// nothing of the positions before it, and a known distance needs no hindsight.
pub fn add_game(samples: &mut Vec<Sample>, game: &GameRecord, hindsight: f32) {
    // A win's last score says how far off the end is, which its result does not.
    let mut for_red = game.winner.is_none().then_some(0.0);
    for ply in game.plies.iter().rev() {
        let sign = if ply.position.turn() == Color::Red { 1.0 } else { -1.0 };
        if let Some(score) = ply.score {
            let own = sign * squash(points(score)).0;
            let later = for_red.filter(|_| !ply.is_detour && !score.is_decided());
            for_red = Some(later.map_or(own, |later| hindsight * later + (1.0 - hindsight) * own));
        }
        // The search never evaluates a position with a capture to make.
        if let Some(for_red) = for_red.filter(|_| !ply.position.must_capture()) {
            samples.push(Sample::new(&ply.position, sign * for_red));
        }
    }
}

fn points(score: Score) -> f32 {
    score.plies_to_end().map_or((score.0 as f32).clamp(-WON, WON), |plies| {
        (WON - WON_LESS_PER_PLY * plies as f32).max(WON_AT_LEAST).copysign(score.0 as f32)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::selfplay::Ply;

    #[test]
    fn hindsight_stops_at_a_detour() {
        let first_target = |is_detour| {
            let (start, mv) = (Position::START, Position::START.legal_moves()[0]);
            let next = start.after(mv);
            let plies = vec![
                Ply { position: start, mv, score: Some(Score::DRAW), is_detour },
                Ply {
                    position: next,
                    mv: next.legal_moves()[0],
                    score: Some(Score(130)),
                    is_detour: false,
                },
            ];
            let mut samples = Vec::new();
            add_game(
                &mut samples,
                &GameRecord { number: 0, start, plies, winner: Some(Color::White) },
                0.5,
            );
            samples[1].target
        };
        assert_eq!(first_target(false), -0.5 * squash(130.0).0);
        assert_eq!(first_target(true), 0.0);
    }
}
