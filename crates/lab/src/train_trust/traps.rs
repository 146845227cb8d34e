//! How often the narrow path comes true.

use kingmoot::Kind;

use super::Fit;
use super::observe::Observation;

/// The effect is the change in the log-odds that the opponent goes wrong, where a trap was seen.
pub fn fit(training: &[Observation], held_out: &[Observation]) -> Fit {
    let log_odds = |with_trap: bool| {
        let is_case =
            |seen: &&Observation| seen.trap_share.map(|share| share > 0.0) == Some(with_trap);
        let cases = || training.iter().filter(is_case);
        // One case each way is imagined, so that a small sample gives no infinite odds.
        let count = |went_wrong| {
            1.0 + cases().filter(|seen| seen.opponent_went_wrong == went_wrong).count() as f64
        };
        (count(true) / count(false)).ln()
    };
    let trust = super::trust_for(Kind::NarrowPath, log_odds(true) - log_odds(false));
    let chance = usual_rate(held_out);
    let traps = held_out.iter().filter(|seen| seen.trap_share > Some(0.0));
    Fit::new(Kind::NarrowPath, trust, traps.map(|seen| (seen.opponent_went_wrong, chance)))
}

/// How often the opponent goes wrong where no trap was seen.
fn usual_rate(observations: &[Observation]) -> f64 {
    let plain = || observations.iter().filter(|seen| seen.trap_share == Some(0.0));
    plain().filter(|seen| seen.opponent_went_wrong).count() as f64 / plain().count().max(1) as f64
}
