//! Self-play, and training on its games.

mod book;
mod human;
mod tune;

use std::fs;
use std::path::Path;

use kingmoot::{Kind, Tables, Trust};
use kingmoot_files::Target;
use kingmoot_lab::Shard;
use kingmoot_lab::TrainError;
use kingmoot_lab::selfplay::{GameReader, Selfplay, Tally};
use kingmoot_lab::train_mlp::TrainMlp;
use kingmoot_lab::train_net::{Progress, TrainNet};
use kingmoot_lab::train_trust::TrainTrust;
use kingmoot_players::mlp::{Inputs, Lesson, Model};
use kingmoot_search::network::Weights;
use kingmoot_search::{Network, Stop};

fn claim(path: &Path) -> Target {
    Target::claim(path).unwrap()
}

fn selfplay(games: u64, jobs: usize) -> Selfplay {
    let (network, tables) = (Network::embedded(), Tables::embedded());
    Selfplay { games, seed: 5, nodes: 100, network, tables, jobs, shard: Shard::WHOLE }
}

fn play(selfplay: Selfplay, path: &Path) -> Result<Tally, String> {
    selfplay.run(path, &Stop::new(), |_| {}).map_err(|error| error.to_string())
}

#[test]
fn a_stopped_or_torn_file_resumes_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, parts] = ["whole", "parts"].map(|name| folder.path().join(name));
    let tally = play(selfplay(200, 1), &whole).unwrap();
    let plies: usize =
        GameReader::open(&whole).unwrap().map(|game| game.unwrap().plies.len()).sum();
    assert_eq!(tally, Tally { games: 200, positions: plies as u64 });

    let stop = Stop::new();
    let stopped = selfplay(u64::MAX, 2).run(&parts, &stop, |tally| {
        if tally.games == 3 {
            stop.raise()
        }
    });
    assert!(stopped.unwrap().games >= 3);
    let bytes = fs::read(&parts).unwrap();
    fs::write(&parts, &bytes[..bytes.len().min(900) - 7]).unwrap();
    assert_eq!(play(selfplay(200, 3), &parts), Ok(tally));
    assert_eq!(fs::read(&parts).unwrap(), fs::read(&whole).unwrap());

    let mut zeroed = fs::read(&whole).unwrap();
    zeroed[4096..].fill(0);
    fs::write(&parts, zeroed).unwrap();
    assert_eq!(play(selfplay(200, 2), &parts), Ok(tally));
    assert_eq!(fs::read(&parts).unwrap(), fs::read(&whole).unwrap());
}

#[test]
fn going_on_from_a_model_keeps_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let [out, log] = ["model", "log"].map(|name| folder.path().join(name));
    let train = |model| {
        let (out, log, lesson) = (&mut claim(&out), &mut claim(&log), Lesson::default());
        TrainMlp { model, lesson, games: 2, out, log: Some(log) }.run(&Stop::new(), |_| {}).unwrap()
    };
    let first = train(Model::untrained(Inputs::Board, 1, 0));
    train(first.clone());
    train(first);
    let rows = fs::read_to_string(&log).unwrap();
    let games: Vec<_> = rows.lines().filter_map(|row| row.split(',').next()).collect();
    assert_eq!(games, ["games", "1", "2", "3", "4"]);
}

#[test]
fn games_take_detours_and_end_as_the_tables_say() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    play(selfplay(200, 2), &path).unwrap();
    let (mut detours, mut solved) = (0, 0);
    for game in GameReader::open(&path).unwrap().map(Result::unwrap) {
        detours += game.plies.iter().filter(|ply| ply.is_detour).count();
        for ply in game.plies.iter().filter(|ply| !ply.is_detour) {
            let before = Tables::embedded().value(&ply.position);
            let after = Tables::embedded().value(&ply.position.after(ply.mv));
            assert!(before.is_none_or(|value| after == Some(-value)), "{ply:?}");
        }
        let Some(end) = game.plies.last().map(|ply| ply.position.after(ply.mv)) else { continue };
        if let Some(value) = Tables::embedded().value(&end).filter(|_| game.winner.is_some()) {
            assert_eq!(game.winner, value.winner(end.turn()), "{end}");
            solved += 1;
        }
    }
    assert!(detours > 50 && solved > 10, "{detours} detours, {solved} solved");
}

#[test]
fn a_foreign_damaged_or_newer_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    play(selfplay(5, 1), &path).unwrap();
    assert!(play(Selfplay { seed: 6, ..selfplay(9, 1) }, &path).unwrap_err().contains("--seed 5"));

    let good = fs::read(&path).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (b"1. 11-15 23-19 2. 8-11 22-17".to_vec(), "not a file made by"),
        (changed(16), "format version 3"),
        (changed(good.len() / 2), "damaged at byte"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let message = play(selfplay(9, 1), &path).unwrap_err();
        assert!(message.contains(cause), "{cause}: {message}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn trusts_are_saved_only_for_reasons_that_beat_chance() {
    let folder = tempfile::tempdir().unwrap();
    let [games, out] = ["games", "trusts"].map(|name| folder.path().join(name));
    play(selfplay(45, 2), &games).unwrap();
    let fit = |count, stop: &Stop| {
        TrainTrust { data: vec![games.clone()], games: count, jobs: 2 }.run(
            &mut claim(&out),
            stop,
            |_, _| {},
        )
    };
    let raised = Stop::new();
    raised.raise();
    assert!(matches!(fit(45, &raised).unwrap_err().downcast(), Ok(TrainError::Interrupted)));
    assert!(matches!(fit(1, &Stop::new()).unwrap_err().downcast(), Ok(TrainError::TooFewGames)));
    assert!(!out.exists());

    let fits = fit(45, &Stop::new()).unwrap();
    let trust = Trust::load(&out).unwrap();
    assert_eq!(fits.len(), Kind::positional().count());
    assert!(fits.iter().any(|fit| fit.trust == 0.0 && fit.cases > 0));
    for fit in fits {
        assert_eq!(trust.of(fit.kind), fit.trust);
        assert!(fit.trust == 0.0 || fit.right > fit.chance, "{fit:?}");
    }
}

#[test]
fn training_learns_and_repeats() {
    let folder = tempfile::tempdir().unwrap();
    let [games, one, other] = ["games", "one", "other"].map(|name| folder.path().join(name));
    play(selfplay(400, 2), &games).unwrap();
    let training = TrainNet {
        data: vec![games.clone()],
        start: None,
        keep: [0.0; 6],
        epochs: 4,
        rate: 0.008,
        hindsight: 0.5,
        seed: 1,
    };
    let mut losses = Vec::new();
    let note = |progress| {
        if let Progress::Epoch { held_out_loss, .. } = progress {
            losses.push(held_out_loss);
        }
    };
    assert_eq!(training.run(&mut claim(&one), &Stop::new(), note).unwrap(), 4);
    assert!(losses[3] < losses[0], "{losses:?}");

    let going_on = TrainNet { start: Some(Weights::embedded()), rate: 1e-9, ..training.clone() };
    going_on.run(&mut claim(&other), &Stop::new(), |_| {}).unwrap();
    assert_eq!(Network::load(&other).unwrap().checksum(), Network::embedded().checksum());

    let input_with = |keep| {
        let mixing = TrainNet { keep, epochs: 1, rate: 0.5, ..going_on.clone() };
        mixing.run(&mut claim(&other), &Stop::new(), |_| {}).unwrap();
        Weights::load(&other).unwrap().input
    };
    let (old, new) = (Weights::embedded().input, input_with([0.0; 6]));
    let (mixed, stage) = (input_with([1.0, 0.5, 0.0, 0.0, 0.0, 0.0]), old.len() / 6);
    assert!(mixed[..stage] == old[..stage] && old[..stage] != new[..stage]);
    assert!((stage..2 * stage).all(|at| (2 * mixed[at] - old[at] - new[at]).abs() <= 1));
    assert!(mixed[2 * stage..] == new[2 * stage..]);

    training.run(&mut claim(&other), &Stop::new(), |_| {}).unwrap();
    assert_eq!(Network::load(&one).unwrap().checksum(), Network::load(&other).unwrap().checksum());
}
