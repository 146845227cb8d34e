//! The search's verdict on each move, and the outlook that follows from it and from the facts.

use kingmoot_rules::{Move, Position};
use kingmoot_search::network::material;
use kingmoot_search::{Score, resolve_captures};

use super::endings;
use crate::replay::end_of;
use crate::{Bound, Evaluation, Evidence, Kind, KnownEnding, Label, Outlook, Probe, Witness};

/// A gap this small is within the search's noise.
pub const NEGLIGIBLE_GAP: i32 = Score::MAN / 20;
/// A rival this close shares the leader's outlook, though a boundary lies between their scores.
const SAME_OUTLOOK: i32 = Score::MAN * 3 / 20;
/// A rival this far behind is outclassed, unless it wins too.
const CLEAR_GAP: i32 = Score::MAN * 3 / 10;
/// The gap that a label gives for the difference between a win and anything else.
const WIDEST_GAP: i32 = 1000;
/// The network never gives this much for one piece, so such a score has reached a won table.
const SEES_THE_WIN: i32 = Score::MAN * 9 / 2;
/// With no more pieces than this, an extra one often does not win, and the network cannot tell when.
pub const MOST_UNCERTAIN: u32 = 6;

/// What each move's evaluation is held against.
struct Lead {
    score: Score,
    depth: u32,
    outlook: Outlook,
    margin: Score,
}

/// Gives each move its verdict and its outlook, as far as its evidence settles them.
pub fn add(position: &Position, leader: Option<Move>, margin: Score, probes: &mut [Probe]) {
    let lead = probes.iter().find(|probe| Some(probe.mv) == leader).and_then(|probe| {
        let Evaluation { score, depth, .. } = *probe.evaluation.as_ref()?;
        Some(Lead { score, depth, outlook: outlook(probe, Outlook::of(score)), margin })
    });
    let is_unsettled = position.occupied().count() <= MOST_UNCERTAIN
        && is_beyond_the_tables(position, probes)
        && endings::name(position, probes) != Some(KnownEnding::ThreeAgainstTwo);
    for probe in probes {
        let judged = lead.as_ref().and_then(|lead| lead.judge(probe, Some(probe.mv) == leader));
        probe.outlook = judged.map(|(_, outlook)| outlook).or(proven_outlook(probe));
        if is_unsettled && is_only_a_piece_up(position, probe) {
            probe.outlook =
                probe.outlook.map(|outlook| outlook.clamp(Outlook::Worse, Outlook::Better));
        }
        if let Some((verdict, _)) = judged {
            let compensation =
                compensation(position, probe).filter(|_| verdict.kind != Kind::Outclassed);
            let labels = [verdict].into_iter().chain(compensation);
            probe.witnesses.extend(
                labels.map(|label| Witness::new(label, String::new(), Evidence::Judgement)),
            );
        }
    }
}

impl Lead {
    /// A bound settles only what holds for every score that it allows.
    fn judge(&self, probe: &Probe, is_leader: bool) -> Option<(Label, Outlook)> {
        let Evaluation { score, bound, depth, .. } = *probe.evaluation.as_ref()?;
        let gap = self.score.0 - score.0;
        let outlook =
            outlook(probe, Outlook::of(if gap < SAME_OUTLOOK { self.score } else { score }));
        let hundredths =
            (gap.max(0) as u32 * 100).div_ceil(Score::MAN as u32).min(WIDEST_GAP as u32);
        let is_clearly_worse = match outlook {
            _ if outlook < self.outlook => true,
            Outlook::Winning => false,
            Outlook::Losing => gap > NEGLIGIBLE_GAP,
            _ => gap >= CLEAR_GAP && probe.outcome().is_none(),
        };
        let label = match (gap <= self.margin.0, bound) {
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
pub fn is_beyond_the_tables(position: &Position, probes: &[Probe]) -> bool {
    let is_looked_up = |probe: &Probe| {
        let keeps_the_pieces = !probe.mv.is_capture() && !position.after(probe.mv).must_capture();
        keeps_the_pieces
            && probe.witnesses.iter().any(|witness| matches!(witness.evidence, Evidence::Table(_)))
    };
    let sees_the_win = |probe: &Probe| {
        probe.evaluation.as_ref().is_some_and(|value| value.score.0 >= SEES_THE_WIN)
    };
    let is_buildable = match position.occupied().count() {
        5..=6 => true,
        7..=8 => position.ours().count().max(position.theirs().count()) == 4,
        _ => false,
    };
    is_buildable
        && !probes
            .iter()
            .any(|probe| is_looked_up(probe) || probe.win().is_some() || sees_the_win(probe))
        && probes.iter().any(|probe| proven_outlook(probe).is_none())
}

fn is_only_a_piece_up(position: &Position, probe: &Probe) -> bool {
    let after = position.after(probe.mv);
    let end = end_of(after, &resolve_captures(&after).line);
    let is_estimate =
        probe.evaluation.as_ref().is_some_and(|value| value.score.0.abs() < SEES_THE_WIN);
    is_estimate && proven_outlook(probe).is_none() && end.lead(position.turn()).abs() <= 1
}

/// The search finds full value for the pieces that a move gives up.
fn compensation(position: &Position, probe: &Probe) -> Option<Label> {
    let given = probe.witness(Kind::LosesPieces).or(probe.witness(Kind::DropsPieces))?.label.size();
    let is_repaid = probe.evaluation.as_ref()?.score > material(position) - Score::MAN / 3;
    (is_repaid && probe.witness(Kind::WinsBack).is_none()).then(|| Kind::Compensation.of(given))
}
