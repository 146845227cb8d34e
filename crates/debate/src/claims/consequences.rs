//! What happens on the board after a move: the claims that its lines of play support.

use kingmoot_features::freedom::is_out_of_moves;
use kingmoot_features::progress;
use kingmoot_features::replay::{Measure, Replay};
use kingmoot_features::shift::{IN_SIGHT, Shift};
use kingmoot_rules::{Claim, Move, Position, TableValue};
use kingmoot_search::Score;
use kingmoot_search::network::material;

use super::answers;
use super::changes::{change, is_prevented, point};
use crate::evidence::{Finding, Findings, result};
use crate::witness::{Kind, Point, Witness};

/// A change within this many plies is in the search's full sight. A later one is claimed only if
/// the score points the same way, since long lines of level play have their accidents.
const NEAR: usize = 8;
const FAR: usize = 24;
const SUPPORT: i32 = Score::MAN * 3 / 10;
/// The plies that a line must go on for, to show that a change lasts.
const TAIL: usize = 4;
const MOST_FOR_SEE_SAW: u32 = 8;

pub fn of(findings: &Findings, finding: &Finding) -> Vec<Witness> {
    let position = findings.brief.game.position();
    let line = Replay::new(position, finding.line()).filter(|line| line.plies() > 0);
    let (Some(line), Some(best)) = (line, Replay::new(position, findings.leader.line())) else {
        return Vec::new();
    };
    let is_worse = findings.is_worse(finding);
    let mut found = answers::to_passing_changes(finding, &line);
    for measure in [Measure::Pieces, Measure::Kings] {
        let own = lasting(finding, &line, measure);
        // A move that only lets an advantage go is not expected to lose anything in the long run.
        let is_believed =
            |fall: &Shift| fall.ply <= IN_SIGHT || finding.score() < Some(Score(-SUPPORT / 2));
        let behind = Shift::fall_behind(&line, &best, measure, TAIL)
            .filter(|fall| is_worse && is_believed(fall));
        let shifts = own.filter(|own| own.change > 0 || behind.is_none()).into_iter().chain(behind);
        let unproven = shifts.filter(|&shift| !is_proven(finding, &position, shift, &found));
        found.extend(unproven.map(|shift| change(&line, shift)).collect::<Vec<_>>());

        let gain =
            lasting(&findings.leader, &best, measure).filter(|gain| gain.change > 0 && is_worse);
        if let Some(short) = gain
            .and_then(|gain| gain.short_of(&line))
            .filter(|short| behind.is_none() && short.change >= 0)
        {
            let kind =
                if measure == Measure::Pieces { Kind::MissesPieces } else { Kind::MissesKing };
            found.push(Witness::claiming(kind, point(&line, short)));
        }
    }
    // The first king says more than a far-off loss, even if the lead in kings does not last.
    let is_telling = |witness: &Witness| {
        witness.kind() == Kind::AllowsKing
            || (!witness.is_for() && witness.line().len() <= IN_SIGHT)
    };
    if is_worse
        && finding.proof.is_none()
        && !found.iter().any(is_telling)
        && finding.score() < Some(Score(-SUPPORT))
    {
        let king = Shift::first_king_conceded(&line, &best).filter(|king| king.ply <= FAR);
        found.extend(king.map(|king| change(&line, king)));
    }
    found.extend(no_safe_move(finding, &line, is_worse.then_some(&best)));
    found.extend(from_passes(findings, finding, &line));
    found.extend(trap(finding, &line));
    found.extend(see_saw(finding, &line).filter(|_| !is_worse));
    if finding.ending.is_some_and(|ending| result(ending) == TableValue::Win)
        && finding.score() >= Some(findings.lead())
    {
        let goal = progress::first(&line).map(|(ply, _)| Point::Goal { line: line.up_to(ply) });
        found.extend(goal.map(|goal| Witness::claiming(Kind::Goal, goal)));
    }
    found
}

/// The first lasting change in a move's own line, if it can be believed.
fn lasting(finding: &Finding, line: &Replay, measure: Measure) -> Option<Shift> {
    let score = finding.score()?.0;
    let surplus = score - material(&line.at(0)).0;
    let is_believed = |shift: &Shift| {
        let (sign, horizon) = if shift.change > 0 { (1, FAR) } else { (-1, IN_SIGHT) };
        // A side that is a man down has a surplus whenever it holds, which says nothing of kings.
        let is_supported =
            surplus * sign >= SUPPORT && (measure == Measure::Pieces || score * sign >= SUPPORT);
        // A piece that is won at its full price is no gain.
        let needs_support = shift.ply > NEAR || (measure == Measure::Pieces && sign > 0);
        shift.ply <= horizon && (is_supported || !needs_support)
    };
    let shifts = [Shift::rise(line, measure, TAIL), Shift::fall(line, measure, TAIL)];
    shifts.into_iter().flatten().filter(is_believed).min_by_key(|shift| shift.ply)
}

/// Whether a proof says as much already, and no answer undoes it.
fn is_proven(finding: &Finding, position: &Position, shift: Shift, found: &[Witness]) -> bool {
    let Some(proof) = &finding.proof else { return false };
    let sign = if proof.side == position.turn() { 1 } else { -1 };
    let is_undone =
        found.iter().any(|answer| matches!(answer.kind(), Kind::WinsBack | Kind::GivesBack));
    match proof.claim {
        Claim::Lead { pieces } if shift.measure == Measure::Pieces && !is_undone => {
            (1..=pieces - position.lead(proof.side)).contains(&(shift.change * sign))
        }
        // How the game is won is in the proof.
        claim => claim == Claim::Win,
    }
}

/// A side runs out of safe moves: the mover after a worse move, unless the `better` line has that
/// too, or the opponent after a move that the score favours.
fn no_safe_move(finding: &Finding, line: &Replay, better: Option<&Replay>) -> Option<Witness> {
    let starved = |line: &Replay, first: usize| {
        (first..=line.plies().min(FAR)).step_by(2).find(|&ply| is_out_of_moves(&line.at(ply)))
    };
    // Once a piece has gone, that is the point.
    let before = |shift: Option<Shift>| {
        move |&ply: &usize| shift.is_none_or(|shift| ply <= shift.ply + TAIL)
    };
    let surplus = finding.score()?.0 - material(&line.at(0)).0;
    let (kind, ply) = match better {
        Some(better) if starved(better, 2).is_none() => (
            Kind::RunsOutOfMoves,
            starved(line, 2).filter(before(Shift::fall(line, Measure::Pieces, TAIL)))?,
        ),
        None if surplus >= SUPPORT && finding.score() > Some(Score::DRAW) => (
            Kind::LeavesNoSafeMove,
            starved(line, 1).filter(before(Shift::rise(line, Measure::Pieces, TAIL)))?,
        ),
        _ => return None,
    };
    Some(Witness::claiming(kind, Point::NoSafeMove { line: line.up_to(ply) }))
}

/// The threat that a move makes, with the reply that punishes it if it is a bad move, the threat
/// that it stops, and the zugzwang that it leaves.
fn from_passes(findings: &Findings, finding: &Finding, line: &Replay) -> Vec<Witness> {
    let (position, mv, mut found) = (line.at(0), finding.mv, Vec::new());
    let gain = |start: Position, moves: &[Move]| {
        Replay::new(start, moves).map(|line| line.final_gain(Measure::Pieces))
    };
    if let Some(threat) = &finding.threat
        && let Some(change) = gain(position.after(mv).passed(), &threat[1..])
    {
        let point = Point::Threat { line: threat.clone(), change };
        found.push(Witness::claiming(Kind::Threatens.of(change.unsigned_abs()), point));
        found.extend(
            answers::to_threat(line, &threat[1..], change).filter(|_| findings.is_worse(finding)),
        );
    }
    if let Some(threat) = &findings.threat
        && let Some(change) = gain(position.passed(), threat)
        && is_prevented(position.after(mv), threat, change)
        && !findings.is_worse(finding)
        && Shift::fall(line, Measure::Pieces, 0).is_none_or(|fall| fall.ply > NEAR + TAIL)
    {
        let point = Point::Stops { line: threat.clone(), change };
        found.push(Witness::claiming(Kind::Stops.of(change.unsigned_abs()), point));
    }
    if finding.is_zugzwang {
        found.push(Witness::claiming(Kind::Zugzwang, Point::Zugzwang { line: vec![mv] }));
    }
    found
}

/// The weaker side holds an ending by repeating its moves.
fn see_saw(finding: &Finding, line: &Replay) -> Option<Witness> {
    let ply = (4..=line.plies().min(IN_SIGHT)).find(|&ply| line.repeats(ply))?;
    let (end, mover) = (line.at(ply), line.mover());
    let holds = finding.score()?.0.abs() < SUPPORT && finding.winner(mover).is_none();
    let is_weaker = end.lead(mover) < 0 && end.occupied().count() <= MOST_FOR_SEE_SAW;
    (holds && is_weaker)
        .then(|| Witness::claiming(Kind::SeeSaw, Point::SeeSaw { line: line.up_to(ply) }))
}

/// A trap must gain more than best play does.
fn trap(finding: &Finding, line: &Replay) -> Option<Witness> {
    let moves = finding.trap.as_ref().filter(|trap| trap.get(1) != line.moves.get(1))?;
    let trap = Replay::new(line.at(0), moves)?;
    let gain = Shift::at(&trap, Measure::Pieces, trap.plies());
    let point = Point::Trap { line: moves.clone(), change: gain.change };
    (!gain.is_shared_by(line))
        .then(|| Witness::claiming(Kind::SetsTrap.of(gain.change.unsigned_abs()), point))
}
