//! Which reasons predict the move played: a conditional logit over the sound moves.

use kingmoot::{Kind, Stance};

use super::Fit;
use super::observe::Observation;

const ROUNDS: usize = 40;
/// Pulls a rare reason towards no effect, as this many contrary cases would.
const SHRINKAGE: f64 = 10.0;

pub fn fit(training: &[Observation], held_out: &[Observation]) -> Vec<Fit> {
    let kinds: Vec<Kind> = Kind::positional().filter(|&kind| kind != Kind::NarrowPath).collect();
    let effects = log_odds(&kinds, training);
    let fit = |(&kind, effect): (&Kind, f64)| {
        let trials = held_out.iter().filter_map(|observation| trial(kind, observation));
        Fit::new(kind, super::trust_for(kind, effect), trials)
    };
    kinds.iter().zip(effects).map(fit).collect()
}

fn sign(kind: Kind) -> f64 {
    if kind.stance() == Stance::Reason { 1.0 } else { -1.0 }
}

/// Where a kind tells the moves apart: whether the move played is among those that it favours,
/// and the share of moves that are.
fn trial(kind: Kind, observation: &Observation) -> Option<(bool, f64)> {
    let favours = |kinds: &Vec<Kind>| kinds.contains(&kind) == (sign(kind) > 0.0);
    let (favoured, all) =
        (observation.moves.iter().filter(|kinds| favours(kinds)).count(), observation.moves.len());
    (0 < favoured && favoured < all)
        .then(|| (favours(&observation.moves[0]), favoured as f64 / all as f64))
}

/// Each kind's effect on the log-odds of being played, by damped Newton steps. An effect may not
/// go against its kind's stance, since a reason must never lower a move.
fn log_odds(kinds: &[Kind], observations: &[Observation]) -> Vec<f64> {
    let places = |reasons: &Vec<Kind>| -> Vec<usize> {
        (0..kinds.len()).filter(|&place| reasons.contains(&kinds[place])).collect()
    };
    let choices: Vec<Vec<Vec<usize>>> = observations
        .iter()
        .map(|observation| observation.moves.iter().map(places).collect())
        .collect();
    let mut effects = vec![0.0; kinds.len()];
    for _ in 0..ROUNDS {
        let mut slopes: Vec<f64> = effects.iter().map(|effect| -SHRINKAGE * effect).collect();
        let mut curvatures = vec![SHRINKAGE; kinds.len()];
        for moves in &choices {
            let odds = |reasons: &Vec<usize>| {
                reasons.iter().map(|&place| sign(kinds[place]) * effects[place]).sum::<f64>().exp()
            };
            let total: f64 = moves.iter().map(odds).sum();
            let mut expected = vec![0.0; kinds.len()];
            for reasons in moves {
                let chance = odds(reasons) / total;
                reasons.iter().for_each(|&place| expected[place] += chance);
            }
            for (place, share) in expected.into_iter().enumerate() {
                slopes[place] +=
                    sign(kinds[place]) * (f64::from(moves[0].contains(&place)) - share);
                curvatures[place] += share * (1.0 - share);
            }
        }
        for (place, effect) in effects.iter_mut().enumerate() {
            *effect = f64::max(0.0, *effect + 0.5 * slopes[place] / curvatures[place]);
        }
    }
    effects
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_effect_is_recovered_and_an_idle_or_contrary_one_dropped() {
        let choice = |played: &[Kind], other: &[Kind], times| {
            let moves = vec![played.to_vec(), other.to_vec()];
            (0..times).map(move |_| Observation {
                moves: moves.clone(),
                trap_share: None,
                opponent_went_wrong: false,
            })
        };
        let games: Vec<Observation> =
            [(Kind::TakesCentre, 3000), (Kind::Supports, 1000), (Kind::Side, 3000)]
                .into_iter()
                .flat_map(|(kind, times)| {
                    choice(&[kind], &[], times)
                        .chain(choice(&[], &[kind], 1000))
                        .collect::<Vec<_>>()
                })
                .collect();
        assert!((log_odds(&[Kind::TakesCentre], &games)[0] - 3_f64.ln()).abs() < 0.03);
        let kept: Vec<Fit> =
            fit(&games, &games).into_iter().filter(|fit| fit.trust > 0.0).collect();
        assert!(matches!(
            kept[..],
            [Fit { kind: Kind::TakesCentre, cases: 4000, right: 0.75, chance: 0.5, .. }]
        ));
    }
}
