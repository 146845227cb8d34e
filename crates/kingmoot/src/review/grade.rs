//! One move's grade and its reason, from a debate.

use kingmoot_rules::{Color, Game, Move};

use super::{ReviewedMove, Verdict};
use crate::{Analysis, Kind, Probe, Status, Tier, Witness};

/// The least share of a game that each verdict gives away.
const GRADES: [(f64, Verdict); 3] =
    [(0.35, Verdict::Blunder), (0.2, Verdict::Mistake), (0.1, Verdict::Inaccuracy)];
/// A move that keeps this share is at worst a slower win.
const STILL_WINNING: f64 = 0.9;

pub fn grade(game: &Game, mv: Move, analysis: &Analysis) -> Option<ReviewedMove> {
    let (played, best, side) =
        (analysis.probe(mv)?, analysis.moves.first()?, game.position().turn());
    let best_share = share(best).unwrap_or(0.5);
    // A move that there was no budget to value cannot be blamed.
    let played_share = share(played).unwrap_or(best_share);
    let loss = (best_share - played_share).max(0.0);
    let verdict = match GRADES.into_iter().find(|&(least, _)| loss >= least) {
        _ if analysis.moves.len() == 1 => Verdict::Forced,
        _ if played.status == Status::Chosen => Verdict::Best,
        Some((_, verdict)) if played_share < STILL_WINNING => verdict,
        _ => Verdict::Good,
    };

    let mut text = match verdict {
        Verdict::Forced => analysis.summary.clone(),
        Verdict::Best => praise(played, &analysis.summary),
        Verdict::Good => excuse(played, best, played_share),
        _ => blame(played, best),
    };
    let mut after = game.clone();
    after.push(mv);
    if let Some(draw) = after.outcome().filter(|outcome| outcome.winner.is_none()) {
        text = format!("{text} {draw}, so the draw can be claimed.");
    }
    let has_rival = verdict >= Verdict::Good;
    Some(ReviewedMove {
        ply: after.moves().len(),
        side,
        position: game.position(),
        mv,
        verdict,
        better: verdict.is_bad().then_some(best.mv),
        text,
        refutation: if has_rival { line(played).split_off(1) } else { Vec::new() },
        better_line: if has_rival { line(best) } else { Vec::new() },
        expected: if side == Color::Red { played_share } else { 1.0 - played_share },
        loss,
    })
}

/// The mover's expected share of the game after a move. A fact outranks the search.
fn share(probe: &Probe) -> Option<f64> {
    if probe.win().is_some() {
        Some(1.0)
    } else if probe.loss().is_some() {
        Some(0.0)
    } else if probe.witness(Kind::HoldsDraw).or(probe.witness(Kind::OnlyDraws)).is_some() {
        Some(0.5)
    } else {
        probe.evaluation.as_ref().map(|evaluation| evaluation.score.expected_result())
    }
}

/// The move and what follows: the proof's main line, or else the search's.
fn line(probe: &Probe) -> Vec<Move> {
    let proven = probe.witnesses.iter().find_map(Witness::proof).map(|proof| proof.main_line());
    proven
        .or_else(|| Some(probe.evaluation.as_ref()?.line.clone()))
        .unwrap_or_else(|| vec![probe.mv])
}

fn fact(probe: &Probe, for_the_move: bool) -> Option<&str> {
    let fact = probe
        .witnesses
        .iter()
        .find(|witness| witness.tier == Tier::Fact && witness.is_for() == for_the_move);
    fact.map(|witness| witness.text.as_str())
}

fn positional(probe: &Probe, for_the_move: bool) -> Option<&str> {
    let reason = probe
        .witnesses
        .iter()
        .find(|witness| witness.kind().is_positional() && witness.is_for() == for_the_move);
    reason.map(|witness| witness.text.as_str())
}

fn verdict_text(probe: &Probe, kind: Kind) -> Option<&str> {
    probe.witness(kind).map(|witness| witness.text.as_str())
}

fn praise(played: &Probe, summary: &str) -> String {
    let reason = fact(played, true).or(verdict_text(played, Kind::Compensation));
    match (reason, fact(played, false)) {
        (Some(reason), _) => reason.into(),
        (None, Some(cost)) => format!("{cost} The search finds nothing better."),
        (None, None) => positional(played, true)
            .or(verdict_text(played, Kind::SearchBest))
            .unwrap_or(summary)
            .into(),
    }
}

fn excuse(played: &Probe, best: &Probe, share: f64) -> String {
    let (mv, other) = (played.mv, best.mv);
    let plies_to_win = |probe: &Probe| probe.win().map(|win| win.label.plies_to_end());
    match (plies_to_win(played), plies_to_win(best)) {
        (Some(Some(slow)), Some(Some(fast))) if slow > fast => {
            format!("{mv} still wins, only slower than {other}.")
        }
        (Some(_), _) => fact(played, true).unwrap_or_default().into(),
        (None, Some(_)) => format!(
            "The search judges that {mv} still wins, only slower. {}",
            fact(best, true).unwrap_or_default()
        ),
        _ if let Some(loss) = played.loss().filter(|_| best.loss().is_some()) => {
            format!("{} {other} loses too.", loss.text)
        }
        _ if let Some(draw) = played.witness(Kind::HoldsDraw) => draw.text.clone(),
        _ if share >= STILL_WINNING => {
            format!("The search judges that {mv} keeps a winning game, though it prefers {other}.")
        }
        _ if share <= 1.0 - STILL_WINNING => {
            format!("The search judges the game lost whether {mv} or {other} is played.")
        }
        _ if played.evaluation.is_none() => {
            format!("The limit was too small to compare {mv} with {other}.")
        }
        _ => {
            let reason = fact(played, true)
                .or(positional(played, true))
                .map_or(String::new(), |text| format!("{text} "));
            format!("{reason}The search finds little between {mv} and its own choice, {other}.")
        }
    }
}

fn blame(played: &Probe, best: &Probe) -> String {
    let missed = fact(best, true).filter(|_| fact(played, true).is_none() || best.win().is_some());
    // A cost that the better move has too is not what is wrong with this one.
    let cost = played
        .witnesses
        .iter()
        .find(|witness| witness.tier == Tier::Fact && !witness.is_for() && !best.matches(witness));
    let fault =
        cost.map(|witness| witness.text.as_str()).or(verdict_text(played, Kind::Outclassed));
    let better = format!("{} was better.", best.mv);
    let sentences = match (cost, missed) {
        (None, Some(missed)) => [Some(better.as_str()), Some(missed), fault],
        (Some(_), _) => [fault, Some(better.as_str()), missed],
        (None, None) => [fault, Some(better.as_str()), positional(best, true)],
    };
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
