//! How often the narrow path comes true.

use kingmoot::Kind;

use super::Fit;
use super::observe::Observation;

/// The trust is the extra chance that the opponent goes wrong, for each share of natural replies
/// said to lose: the slope of a least-squares line through the usual rate.
pub fn fit(training: &[Observation], held_out: &[Observation]) -> Fit {
    let usual = usual_rate(training);
    let rise: f64 =
        traps(training).map(|(share, went_wrong)| share * (f64::from(went_wrong) - usual)).sum();
    let run: f64 = traps(training).map(|(share, _)| share * share).sum();
    let chance = usual_rate(held_out);
    Fit::new(
        Kind::NarrowPath,
        rise / run.max(1.0),
        traps(held_out).map(|(_, went_wrong)| (went_wrong, chance)),
    )
}

fn traps(observations: &[Observation]) -> impl Iterator<Item = (f64, bool)> {
    observations.iter().filter_map(|seen| {
        Some((seen.trap_share.filter(|&share| share > 0.0)?, seen.opponent_went_wrong))
    })
}

/// How often the opponent goes wrong where no trap was seen.
fn usual_rate(observations: &[Observation]) -> f64 {
    let plain = || observations.iter().filter(|seen| seen.trap_share == Some(0.0));
    plain().filter(|seen| seen.opponent_went_wrong).count() as f64 / plain().count().max(1) as f64
}
