//! The search's verdict on each move, and the outlook that follows from it and from the facts.

use kingmoot_features::endings::KnownEnding;
use kingmoot_features::replay::end_of;
use kingmoot_rules::{Move, Position};
use kingmoot_search::network::material;
use kingmoot_search::{Score, resolve_captures};

use super::endings;
use crate::outlook::Outlook;
use crate::probe::{Bound, Evaluation, Probe};
use crate::thresholds::Thresholds;
use crate::witness::{Evidence, Kind, Label, Witness};

/// The gap that a label gives for the difference between a win and anything else.
pub const WIDEST_GAP: i32 = 1000;

/// What turns scores into verdicts.
pub struct Scale {
    pub margin: Score,
    pub thresholds: Thresholds,
}

/// What each move's evaluation is held against.
struct Lead<'a> {
    score: Score,
    depth: u32,
    outlook: Outlook,
    scale: &'a Scale,
}

/// Gives each move its verdict and its outlook, as far as its evidence settles them.
pub fn add(position: &Position, leader: Option<Move>, scale: &Scale, probes: &mut [Probe]) {
    let thresholds = &scale.thresholds;
    let lead = probes.iter().find(|probe| Some(probe.mv) == leader).and_then(|probe| {
        let Evaluation { score, depth, .. } = *probe.evaluation.as_ref()?;
        Some(Lead { score, depth, outlook: outlook(probe, Outlook::by(thresholds, score)), scale })
    });
    let is_unsettled = position.occupied().count() <= thresholds.uncertain_pieces
        && is_beyond_the_tables(position, probes, thresholds)
        && endings::name(position, probes) != Some(KnownEnding::ThreeAgainstTwo);
    for probe in probes {
        let judged = lead.as_ref().and_then(|lead| lead.judge(probe, Some(probe.mv) == leader));
        probe.outlook = judged.map(|(_, outlook)| outlook).or(proven_outlook(probe));
        if is_unsettled && is_only_a_piece_up(position, probe, thresholds) {
            probe.outlook =
                probe.outlook.map(|outlook| outlook.clamp(Outlook::Worse, Outlook::Better));
        }
        if let Some((verdict, _)) = judged {
            let compensation = compensation(position, probe, thresholds)
                .filter(|_| verdict.kind != Kind::Outclassed);
            let labels = [verdict].into_iter().chain(compensation);
            probe.witnesses.extend(labels.map(|label| Witness::new(label, Evidence::Judgement)));
        }
    }
}

impl Lead<'_> {
    /// A bound settles only what holds for every score that it allows.
    fn judge(&self, probe: &Probe, is_leader: bool) -> Option<(Label, Outlook)> {
        let Evaluation { score, bound, depth, .. } = *probe.evaluation.as_ref()?;
        let (gap, Scale { margin, thresholds }) = (self.score.0 - score.0, self.scale);
        let like = if gap < thresholds.same_outlook.0 { self.score } else { score };
        let outlook = outlook(probe, Outlook::by(thresholds, like));
        let hundredths =
            (gap.max(0) as u32 * 100).div_ceil(Score::MAN as u32).min(WIDEST_GAP as u32);
        let is_clearly_worse = match outlook {
            _ if outlook < self.outlook => true,
            Outlook::Winning => false,
            Outlook::Losing => gap > thresholds.noise.0,
            _ => gap >= thresholds.clear_gap.0 && probe.outcome().is_none(),
        };
        let label = match (gap <= margin.0, bound) {
            _ if is_leader => Kind::SearchBest.into(),
            (true, Bound::AtMost) => return None,
            (false, Bound::AtLeast) if is_clearly_worse => return None,
            // A shallow look can call a move sound, but not let it contend.
            (true, _) if depth >= self.depth - self.depth / 3 => Kind::SearchClose.of(hundredths),
            (false, _) if is_clearly_worse => Kind::Outclassed.of(hundredths),
            // A quick test that a move fails does not show it to be sound.
            (false, Bound::AtMost) if depth < self.depth => return None,
            _ => Kind::Playable.of(hundredths),
        };
        Some((label, outlook))
    }
}

fn proven_outlook(probe: &Probe) -> Option<Outlook> {
    let draw =
        probe.witness(Kind::HoldsDraw).or(probe.witness(Kind::OnlyDraws)).or(probe.draw_at_once());
    let (win, loss) =
        (probe.win().and(Some(Outlook::Winning)), probe.loss().and(Some(Outlook::Losing)));
    win.or(loss).or(draw.and(Some(Outlook::Level)))
}

/// A fact outranks the search's estimate.
fn outlook(probe: &Probe, estimate: Outlook) -> Outlook {
    let most =
        if probe.witness(Kind::AllowsDraw).is_some() { Outlook::Level } else { Outlook::Winning };
    proven_outlook(probe).unwrap_or(estimate.min(most))
}

/// Whether tables that are not at hand would settle the position.
pub fn is_beyond_the_tables(
    position: &Position,
    probes: &[Probe],
    thresholds: &Thresholds,
) -> bool {
    let is_looked_up = |probe: &Probe| {
        let keeps_the_pieces = !probe.mv.is_capture() && !position.after(probe.mv).must_capture();
        keeps_the_pieces
            && probe.witnesses.iter().any(|witness| matches!(witness.evidence, Evidence::Table(_)))
    };
    let sees_the_win = |probe: &Probe| probe.score() >= Some(thresholds.sees_the_win);
    kingmoot_tables::pieces_to_build(position).is_some()
        && !probes
            .iter()
            .any(|probe| is_looked_up(probe) || probe.win().is_some() || sees_the_win(probe))
        && probes.iter().any(|probe| proven_outlook(probe).is_none())
}

fn is_only_a_piece_up(position: &Position, probe: &Probe, thresholds: &Thresholds) -> bool {
    let after = position.after(probe.mv);
    let end = end_of(after, &resolve_captures(&after).line);
    let is_estimate = probe.score().is_some_and(|score| score.0.abs() < thresholds.sees_the_win.0);
    is_estimate && proven_outlook(probe).is_none() && end.lead(position.turn()).abs() <= 1
}

/// The search finds full value for the pieces that a move gives up.
fn compensation(position: &Position, probe: &Probe, thresholds: &Thresholds) -> Option<Label> {
    let given = probe.witness(Kind::LosesPieces).or(probe.witness(Kind::DropsPieces))?.label.size();
    let is_repaid = probe.score()? > material(position) - thresholds.repaid.0;
    (is_repaid && probe.witness(Kind::WinsBack).is_none()).then(|| Kind::Compensation.of(given))
}
