//! Evidence, turned into typed claims. They get their words only after the debate.

mod answers;
mod book;
mod changes;
mod consequences;
mod draws;
mod endings;
mod facts;
mod pressure;
mod truth;
mod verdicts;

use kingmoot_rules::{Game, Move};

pub use facts::facts;
pub use truth::check;
pub use verdicts::{Scale, WIDEST_GAP, is_beyond_the_tables};

use crate::evidence::{Brief, Finding, Findings};
use crate::principles;
use crate::probe::Probe;
use crate::thresholds::Thresholds;
use crate::weights::Weights;
use crate::witness::{Kind, Point, Witness};

/// Every legal move with its witnesses.
pub fn probes(findings: Findings) -> Vec<Probe> {
    let Brief { game, trust, .. } = findings.brief;
    let judgements = |finding: &Finding| {
        let mut judgements = consequences::of(&findings, finding);
        let mut principles = principles(&findings.brief, finding);
        principles.retain(|principle| !is_contradicted(principle, finding, &judgements));
        let weight = |witness: &Witness| Weights::CURRENT.heard(witness.label, trust);
        principles.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
        judgements.extend(answers::to_principles(&game.position(), finding, &principles));
        judgements.extend(principles);
        judgements.extend(book::of(&findings, finding));
        judgements.extend(pressure::of(finding));
        judgements.extend(draws::of(&findings, finding));
        judgements.retain(|witness| truth::is_in_time(game, witness));
        judgements
    };
    let judgements: Vec<Vec<Witness>> = findings.all().map(judgements).collect();
    let scale = Scale { margin: findings.margin(), thresholds: Thresholds::default() };
    let leader = findings.leader.score().and(Some(findings.leader.mv));
    let all = std::iter::once(findings.leader).chain(findings.rivals);
    assemble(game, leader, &scale, all.zip(judgements).collect())
}

/// The rules of thumb that apply to a move, and are trusted.
pub fn principles(brief: &Brief, finding: &Finding) -> Vec<Witness> {
    let applying = principles::applying(&brief.game.position(), finding.mv);
    let trusted = applying.iter().filter(|principle| brief.trust.of(principle.kind) > 0.0);
    let narrow_path = (finding.narrow_path.as_ref())
        .and_then(|path| principles::narrow_path(path.natural.clone(), path.wrong.clone()));
    trusted.map(|principle| principle.witness()).chain(narrow_path).collect()
}

/// Whether a principle says what a consequence says better, or blames the reply that is expected.
fn is_contradicted(principle: &Witness, finding: &Finding, consequences: &[Witness]) -> bool {
    match &principle.claim {
        Some(Point::Principle { wrong, .. }) if !wrong.is_empty() => {
            finding.line().get(1).is_some_and(|expected| wrong.contains(expected))
        }
        _ => {
            let crowns =
                |witness: &Witness| witness.kind() == Kind::GainsKing && witness.line().len() == 1;
            principle.kind() == Kind::Kings && consequences.iter().any(crowns)
        }
    }
}

/// Adds to each move's judgements all that follows from its evidence alone: its facts, the
/// search's verdict, its outlook and the guidance. Verification does the same.
pub fn assemble(
    game: &Game,
    leader: Option<Move>,
    scale: &Scale,
    moves: Vec<(Finding, Vec<Witness>)>,
) -> Vec<Probe> {
    let (position, mover) = (game.position(), game.position().turn());
    let some_move_wins = moves.iter().any(|(finding, _)| finding.winner(mover) == Some(mover));
    let probe = |(finding, judgements): (Finding, Vec<Witness>)| {
        let mut witnesses =
            facts(game, finding.mv, (finding.proof, finding.ending), some_move_wins);
        witnesses.extend(judgements);
        Probe {
            natural: finding.is_natural,
            ..Probe::new(finding.mv, finding.evaluation, witnesses)
        }
    };
    let mut probes: Vec<Probe> = moves.into_iter().map(probe).collect();
    verdicts::add(&position, leader, scale, &mut probes);

    let ending = endings::name(&position, &probes);
    let outlooks: Vec<_> = probes.iter().map(|probe| (probe.mv, probe.outlook)).collect();
    for probe in &mut probes {
        let mut others = outlooks.iter().filter(|&&(mv, _)| mv != probe.mv).peekable();
        if others.peek().is_some()
            && others.all(|&(_, other)| other.is_some() && other < probe.outlook)
        {
            probe.witnesses.push(Witness::claiming(Kind::OnlyMove, Point::OnlyMove));
        }
        if let Some(name) = ending.filter(|_| Some(probe.mv) == leader) {
            probe.witnesses.push(Witness::claiming(Kind::KnownEnding, Point::Ending { name }));
        }
        probe.witnesses.sort_by_key(|witness| witness.kind().group());
    }
    probes
}
