//! Learning people's moves.

use kingmoot_lab::TrainError;
use kingmoot_lab::train_human::TrainHuman;
use kingmoot_players::{Player, Random};
use kingmoot_rules::Game;
use kingmoot_search::Stop;
use kingmoot_search::human::{GLANCE, Model, Predictor};

use crate::claim;

/// After six plies by lot, White always plays its first legal move, and Red its last.
fn game(seed: u64) -> Game {
    let (mut game, mut random) = (Game::new(), Random::new(seed));
    while game.moves().len() < 30 && game.outcome().is_none() {
        let moves = game.position().legal_moves();
        game.push(match game.moves().len() {
            ..6 => random.choose_move(&game).unwrap(),
            ply if ply % 2 == 1 => moves[0],
            _ => moves[moves.len() - 1],
        });
    }
    game
}

#[test]
fn a_habit_is_learned_whatever_the_order_of_the_games_and_their_repeats() {
    let folder = tempfile::tempdir().unwrap();
    let train = |games, name| {
        let (training, out) =
            (TrainHuman { games, epochs: 30, seed: 1, searched: 20 }, folder.path().join(name));
        (
            training.run(&mut claim(&out), &Stop::new(), |_, _| ()).unwrap(),
            Model::load(out).unwrap(),
        )
    };
    let games: Vec<Game> = (0..60).map(game).collect();
    let (report, model) = train(games.clone(), "once");
    let [all, _, new] = &report.agreement[..] else { panic!("{report:?}") };
    assert!(new.model > 0.7 && all.lead > 0.2 && all.searched == 20, "{report:?}");
    assert_eq!(Predictor::new(model.clone()).predict(&Game::new(), GLANCE).len(), 7);

    let mut cut_short = games.clone();
    cut_short.iter_mut().for_each(|game| _ = game.undo());
    let repeated = [&games[..], &cut_short, &games].concat().into_iter().rev().collect();
    let (again, same) = train(repeated, "thrice");
    assert_eq!((again.repeats, same.checksum()), (report.repeats + 120, model.checksum()));
}

#[test]
fn nothing_is_written_without_moves_or_after_a_stop() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let out = folder.path().join("model");
    let train = |games| {
        TrainHuman { games, epochs: 1, seed: 0, searched: 0 }.run(
            &mut claim(&out),
            &stop,
            |_, _| (),
        )
    };
    assert!(matches!(train(vec![Game::new()]).unwrap_err().downcast(), Ok(TrainError::NoMoves)));
    stop.raise();
    assert!(matches!(train(vec![game(0)]).unwrap_err().downcast(), Ok(TrainError::Interrupted)));
    assert!(!out.exists());
}
