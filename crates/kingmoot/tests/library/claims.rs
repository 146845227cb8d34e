//! Claims are true on the board, contrasts are real, and most answers give a consequence.
//!
//! The replay here is apart from the library's own, and reads only the JSON. Run with `--nocapture`
//! to see the counts.

use kingmoot::pdn::Reader;
use kingmoot::{
    Analysis, Color, Game, Kind, Move, Outlook, Position, Probe, Role, Span, Square, Status,
    Witness,
};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::spans::{self, passed};
use crate::{engine, game, games_in_progress};

fn must_jump(position: Position) -> bool {
    position.legal_moves().first().is_some_and(|mv| mv.is_capture())
}

fn played(start: Position, moves: &[Move]) -> Option<Position> {
    let mut game = Game::from_position(start);
    moves.iter().try_for_each(|&mv| game.play(mv)).ok().map(|()| game.position())
}

fn lead(position: Position, side: Color, only_kings: bool) -> i64 {
    let pieces = Square::all().filter_map(|square| position.piece_at(square));
    let counted = pieces.filter(|piece| !only_kings || piece.role == Role::King);
    counted.map(|piece| if piece.color == side { 1 } else { -1 }).sum()
}

fn check_claim(start: Position, mv: Move, witness: &Witness) {
    let Some(point) = witness.claim.as_ref().filter(|point| !point.line().is_empty()) else {
        return;
    };
    let (kind, line, change) = (point.kind(), point.line(), json!(point)["change"].as_i64());
    let (end, side) = match kind {
        "threat" => (played(passed(start.after(mv)), &line[1..]), start.turn()),
        "stops" => (played(passed(start), line), !start.turn()),
        _ => (played(start, line), start.turn()),
    };
    let (end, about) = (end.unwrap(), format!("{start}: {}", witness.text));
    assert!(!must_jump(end) && (kind == "stops" || line[0] == mv), "{about}");
    let gain = lead(end, side, kind == "kings") - lead(start, side, kind == "kings");
    assert!(change.is_none_or(|change| change == gain), "{about}");
    if kind == "no_safe_move" {
        assert!(end.legal_moves().into_iter().all(|mv| must_jump(end.after(mv))), "{about}");
    }
}

/// Each run of moves in a sentence, if it follows on from the move, ends with no jump pending.
fn check_quotes(start: Position, mv: Move, witness: &Witness) {
    for Span { text, .. } in witness.spans.iter().filter(|span| !span.line.is_empty()) {
        let run: Vec<Move> = text.split(' ').map(|word| word.parse().unwrap()).collect();
        let end = played(start.after(mv), &run).filter(|_| run.len() > 1);
        assert!(!end.is_some_and(must_jump), "{start}: {text}");
    }
}

fn check(analysis: &Analysis) {
    let (start, chosen) = (analysis.position, analysis.moves.first());
    let is_quotable = |&reason| analysis.witness(reason).is_some_and(|witness| witness.stands);
    assert!(analysis.reasons.iter().all(is_quotable), "{start}");
    for probe in &analysis.moves {
        for (place, witness) in probe.witnesses.iter().enumerate() {
            check_claim(start, probe.mv, witness);
            if !matches!(witness.kind(), Kind::Threatens | Kind::Stops | Kind::SetsTrap) {
                check_quotes(start, probe.mv, witness);
            }
            let mut nodes = analysis.graph.nodes.iter();
            let node =
                nodes.find(|node| (node.mv, node.witness) == (probe.mv, Some(place))).unwrap();
            assert!(witness.stands || node.opinion.is_none(), "{start}");
        }
        assert!(probe.reasons.iter().all(is_quotable), "{start}");
        for fault in faults(analysis, probe).filter(|_| probe.status != Status::Contender) {
            let is_twin = |twin: &Witness| twin.stands && twin.label == fault.label;
            assert!(!chosen.unwrap().witnesses.iter().any(is_twin), "{start}: {}", fault.text);
        }
    }
    spans::check(analysis);
    analysis.verify().unwrap_or_else(|error| panic!("{start}: {error}"));
}

/// The facts and consequences of a move's own that its "why not" gives against it.
fn faults<'a>(analysis: &'a Analysis, probe: &'a Probe) -> impl Iterator<Item = &'a Witness> {
    let own = probe.reasons.iter().filter(|reason| reason.mv == probe.mv);
    let witnesses = own.map(|&reason| analysis.witness(reason).unwrap());
    witnesses.filter(|witness| !witness.is_for() && is_consequence(witness))
}

fn is_consequence(witness: &Witness) -> bool {
    witness.claim.as_ref().is_some_and(|point| point.is_consequence())
}

/// The quiet moves that are 0.3 of a man worse than the best.
fn bad_moves(analysis: &Analysis) -> impl Iterator<Item = &Probe> {
    let best = analysis.search.score.unwrap().men();
    let is_bad = move |probe: &&Probe| {
        probe.evaluation.as_ref().is_some_and(|value| value.score.men() <= best - 0.3)
    };
    analysis.moves.iter().filter(is_bad).filter(|probe| !probe.mv.is_capture())
}

/// Unforced positions drawn at random from masters' games.
fn master_positions(count: usize) -> Vec<Game> {
    let folder = std::env::var("KINGMOOT_PUBLIC_DATA").unwrap();
    let records = Reader::new(std::fs::File::open(format!("{folder}/acf_games.pdn")).unwrap());
    let mut positions: Vec<Position> =
        records.flat_map(|record| record.unwrap().game().positions().to_vec()).collect();
    positions.retain(|position| position.legal_moves().len() > 1);
    let drawn = positions.sample(&mut ChaCha8Rng::seed_from_u64(15), count);
    drawn.map(|&position| Game::from_position(position)).collect()
}

#[test]
fn every_claim_replays_and_only_standing_ones_are_weighed_or_quoted() {
    let (mut player, mut kinds, mut fallen) =
        (engine(30_000), std::collections::BTreeSet::new(), 0);
    for game in games_in_progress(500).iter().step_by(2) {
        let analysis = player.analyze(game);
        check(&analysis);
        for witness in analysis.moves.iter().flat_map(|probe| &probe.witnesses) {
            kinds.extend(witness.claim.as_ref().map(|point| point.kind()));
            fallen += usize::from(!witness.stands);
        }
    }
    for kind in [
        "pieces",
        "kings",
        "no_safe_move",
        "threat",
        "stops",
        "only_move",
        "trap",
        "outcome",
        "principle",
    ] {
        assert!(kinds.contains(kind), "{kind}");
    }
    assert!(fallen > 0);
}

#[test]
#[ignore = "needs the public data"]
fn masters_positions_get_consequences() {
    let (positions, mut concrete, mut explained, mut bad) = (master_positions(500), 0, 0, 0);
    for game in &positions {
        let analysis = engine(300_000).analyze(game);
        check(&analysis);
        concrete += usize::from(
            analysis
                .reasons
                .iter()
                .any(|&reason| is_consequence(analysis.witness(reason).unwrap())),
        );
        for probe in bad_moves(&analysis) {
            bad += 1;
            explained += usize::from(faults(&analysis, probe).next().is_some());
        }
    }
    println!(
        "{concrete} of 500 summaries give a consequence, and {explained} of {bad} bad moves get one"
    );
    assert!(100 * concrete >= 75 * positions.len() && 100 * explained >= 85 * bad);
}

/// A consequence holds if ten times the thought gives the move a standing objection of the same
/// kind, or a proven result. `KINGMOOT_POSITIONS` sets a larger sample.
#[test]
#[ignore = "needs the public data"]
fn consequences_hold_at_ten_times_the_limit() {
    let count = std::env::var("KINGMOOT_POSITIONS").map_or(40, |count| count.parse().unwrap());
    let (mut held, mut all) = ([0; 2], [0; 2]);
    for game in &master_positions(500)[..count] {
        let [quick, deep] = [300_000, 3_000_000].map(|nodes| engine(nodes).analyze(game));
        for probe in bad_moves(&quick) {
            let Some(fault) = faults(&quick, probe).next() else { continue };
            let kind = |witness: &Witness| witness.claim.as_ref().map(|point| point.kind());
            let is_like = |later: &Witness| {
                later.stands
                    && !later.is_for()
                    && [kind(fault), Some("outcome")].contains(&kind(later))
            };
            let holds = deep.probe(probe.mv).unwrap().witnesses.iter().any(is_like);
            for tier in 0..=usize::from(fault.proof().is_none()) {
                (held[tier], all[tier]) = (held[tier] + usize::from(holds), all[tier] + 1);
            }
        }
    }
    println!(
        "{} of {} hold, and {} of the {} that are not proven",
        held[0], all[0], held[1], all[1]
    );
    assert!(100 * held[0] >= 85 * all[0]);
}

#[test]
#[ignore = "slow"]
fn sound_moves_are_not_blamed() {
    let rows =
        include_str!("../data/reviews.tsv").lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let is_blamed = |row: &Vec<&str>| {
        let analysis = engine(300_000).analyze(&game(row[0], ""));
        let probe = crate::probe(&analysis, row[1]);
        matches!(probe.status, Status::Outclassed | Status::Refuted)
            || probe.outlook < Some(Outlook::Level)
    };
    let blamed = rows.filter(|row| row[2] == "sound").filter(is_blamed).count();
    println!("{blamed} of 150 sound moves are blamed");
    assert!(blamed <= 4);
}
