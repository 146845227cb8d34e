//! Running the network as seldom and as cheaply as possible.

use fearless_simd::Simd;
use kingmoot_rules::Position;

use super::accumulator::{Accumulator, Board};
use super::{Network, STAGES, stage};
use crate::Score;

/// The accumulators kept for each stage. More would leave the fastest cache.
const RECENT: usize = 4;
/// More values than this would leave the second cache, and then cost more to fetch than to compute.
const REMEMBERED_BITS: u32 = 15;

/// One thread's use of a network. What it has seen changes its speed, but never its values.
pub(crate) struct Evaluator {
    network: Network,
    /// A key's low 48 bits and a value, in the place that its high bits give. The search comes back
    /// to most positions, by another order of moves or in a later iteration.
    remembered: Vec<u64>,
    stages: Vec<Recent>,
}

/// The last few positions computed. The next is most often a move or two from one of them.
struct Recent {
    /// Apart from the accumulators, so that choosing among them reads little.
    boards: [Board; RECENT],
    oldest: usize,
    accumulators: [Accumulator; RECENT],
}

impl Evaluator {
    pub fn new(network: Network) -> Self {
        let recent = |stage| Recent {
            boards: Default::default(),
            oldest: 0,
            accumulators: std::array::from_fn(|_| Accumulator::empty(&network, stage)),
        };
        let stages = (0..STAGES).map(recent).collect();
        Self { network, remembered: vec![0; 1 << REMEMBERED_BITS], stages }
    }

    /// The value of a position, with no look-ahead.
    #[inline(always)]
    pub fn evaluate<S: Simd>(&mut self, simd: S, position: &Position) -> Score {
        let key = position.key();
        let place = (key >> (u64::BITS - REMEMBERED_BITS)) as usize;
        let entry = self.remembered[place];
        if (entry ^ key << 16) >> 16 == 0 {
            return Score((entry as i16).into());
        }
        let value = self.compute(simd, position);
        self.remembered[place] = key << 16 | u64::from(value.0 as u16);
        value
    }

    #[inline(never)]
    fn compute<S: Simd>(&mut self, simd: S, position: &Position) -> Score {
        simd.vectorize(
            #[inline(always)]
            || {
                let recent = &mut self.stages[stage(position.occupied().count())];
                let (board, oldest) = (Board::of(position), recent.oldest);
                let mut nearest = usize::MAX;
                for later in 1..RECENT {
                    let place = (oldest + later) % RECENT;
                    let distance = board.distance(&recent.boards[place]) as usize;
                    nearest = nearest.min(distance * RECENT + place);
                }
                (recent.boards[oldest], recent.oldest) = (board, (oldest + 1) % RECENT);
                let [own, start] = recent
                    .accumulators
                    .get_disjoint_mut([oldest, nearest % RECENT])
                    .expect("the oldest is never the start");
                own.evaluate(simd, &self.network, start, position)
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use kingmoot_rules::Square;

    use super::*;
    use crate::network::{HIDDEN, HIDDEN_ONE, INPUT_BIAS, OUTPUT, OUTPUT_ONE, head, material};

    /// The definition, one number at a time.
    fn by_definition(network: &Network, position: &Position) -> f64 {
        let (stage, head) = (stage(position.occupied().count()), head(position));
        let (rows, mut sum) = (&network.stages[stage], 0);
        for (view, output) in
            [position.turn(), !position.turn()].iter().zip(&rows[OUTPUT + 2 * head..])
        {
            for unit in 0..HIDDEN {
                let mut value = i64::from(rows[INPUT_BIAS].0[unit]);
                for square in position.occupied() {
                    let piece = position.piece_at(square).unwrap();
                    let kind = 2 * usize::from(piece.color != *view) + piece.role as usize;
                    value += i64::from(
                        rows[kind * Square::BITS + square.relative_to(*view).bit()].0[unit],
                    );
                }
                sum += value.clamp(0, HIDDEN_ONE.into()).pow(2) * i64::from(output.0[unit]);
            }
        }
        let correction = sum as f64 / f64::from(HIDDEN_ONE).powi(2) / f64::from(OUTPUT_ONE)
            * f64::from(Score::MAN);
        f64::from(material(position).0 + i32::from(network.output_bias[stage][head])) + correction
    }

    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lesser = [
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let lesser: [Option<Level>; 0] = [];
        lesser.into_iter().flatten().chain([best]).collect()
    }

    #[test]
    fn updates_match_the_definition_on_every_instruction_set() {
        let network = Network::embedded();
        for level in levels() {
            let (mut evaluator, mut afresh) =
                (Evaluator::new(network.clone()), network.evaluator());
            let mut position = Position::START;
            for ply in 0..1000 {
                let moves = position.legal_moves();
                position = match moves.len() {
                    0 => Position::START,
                    count => position.after(moves[(position.key() as usize ^ ply) % count]),
                };
                let value = dispatch!(level, simd => evaluator.evaluate(simd, &position));
                let error = f64::from(value.0) - by_definition(&network, &position);
                assert!(error.abs() < 1.01, "{position} on {level:?}");
                assert_eq!(value, afresh(&position.flipped()), "{position} on {level:?}");
            }
        }
    }
}
