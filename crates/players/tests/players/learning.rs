use kingmoot::pdn;
use kingmoot_players::Player;
use kingmoot_players::mlp::{Inputs, Lesson, Mlp, Model, Trainer, Weights};
use kingmoot_rules::Game;
use kingmoot_search::Stop;

use crate::{position, random_positions};

/// Every weight in one list: the hidden rows, their biases, the output's weights and its bias.
fn flat(Weights { hidden, hidden_bias, output, output_bias }: &Weights) -> Vec<f64> {
    hidden.iter().chain(hidden_bias).chain(output).chain([output_bias]).map(|&w| w.into()).collect()
}

/// The textbook forward pass, in 64 bits and with nothing skipped.
fn textbook_value(weights: &[f64], inputs: &[f32]) -> f64 {
    let sigmoid = |x: f64| 1.0 / (1.0 + (-x).exp());
    let units = (weights.len() - 1) / (inputs.len() + 2);
    let weight = |row: usize, unit: usize| weights[row * units + unit];
    let activation = |unit| {
        let terms = inputs.iter().enumerate().map(|(row, &x)| f64::from(x) * weight(row, unit));
        sigmoid(terms.sum::<f64>() + weight(inputs.len(), unit))
    };
    let sum: f64 = (0..units).map(|unit| activation(unit) * weight(inputs.len() + 1, unit)).sum();
    2.0 * sigmoid(sum + weights[weights.len() - 1]) - 1.0
}

fn trained(model: Model, seed: u64, games: u64) -> Model {
    let mut trainer = Trainer::new(model, Lesson { seed, ..Lesson::default() });
    trainer.run(games, &Stop::new(), |_, _| {});
    trainer.model().clone()
}

#[test]
fn the_inputs_are_the_board() {
    let position = position("B:WK1,30:B4,K29");
    let active = |inputs: Inputs| -> Vec<(usize, f32)> {
        inputs.of(&position).into_iter().enumerate().filter(|&(_, input)| input != 0.0).collect()
    };
    let board = [(1, 1.0), (7, -1.0), (56, -1.0), (58, 1.0)];
    assert_eq!(active(Inputs::Board), board);
    let more = [(65, 1.0), (120, -1.0), (128, -1.0)];
    assert_eq!(active(Inputs::WithKings), [&board[..], &more].concat());
}

#[test]
fn only_the_added_inputs_see_kings_and_the_side_to_move() {
    for (inputs, sees) in [(Inputs::Board, false), (Inputs::WithKings, true)] {
        let value = |fen| Model::untrained(inputs, 16, 0).value(&position(fen));
        assert_eq!(value("B:W18:B10") != value("B:WK18:B10"), sees);
        assert_eq!(value("B:W18:B10") != value("W:W18:B10"), sees);
    }
}

#[test]
fn the_forward_pass_is_the_textbook_one() {
    for model in [Model::built_in(), trained(Model::untrained(Inputs::WithKings, 21, 1), 1, 20)] {
        for position in random_positions(3) {
            let expected = textbook_value(&flat(model.weights()), &model.inputs().of(&position));
            assert!((f64::from(model.value(&position)) - expected).abs() < 1e-5, "{position}");
        }
    }
}

#[test]
fn every_gradient_matches_finite_differences() {
    const NUDGE: f64 = 1e-5;
    let (position, target) = (position("W:WK3,18,22,27,31:B5,9,12,K26"), 0.6_f32);
    for inputs in [Inputs::Board, Inputs::WithKings] {
        let mut model = trained(Model::untrained(inputs, 19, 2), 2, 3);
        let (mut weights, inputs) = (flat(model.weights()), inputs.of(&position));
        let loss = |weights: &[f64]| (textbook_value(weights, &inputs) - f64::from(target)).powi(2);

        // At a rate of 1, a step takes exactly the gradient from each weight.
        let reported = model.learn(&position, target, 1.0);
        assert!((f64::from(reported) - loss(&weights)).abs() < 1e-5);
        let mut moved = 0;
        for (index, after) in flat(model.weights()).into_iter().enumerate() {
            let before = weights[index];
            let [up, down, _] = [NUDGE, -NUDGE, 0.0].map(|nudge| {
                weights[index] = before + nudge;
                loss(&weights)
            });
            let (gradient, slope) = (before - after, (up - down) / (2.0 * NUDGE));
            assert!((gradient - slope).abs() < 1e-6, "weight {index}: {gradient} and {slope}");
            moved += usize::from(slope.abs() > 1e-4);
        }
        assert!(moved > 150, "only {moved} weights have a slope to check");
    }
}

#[test]
fn a_seed_repeats_its_training_and_another_does_not() {
    let from_seed = |seed| trained(Model::untrained(Inputs::Board, 32, 0), seed, 10);
    assert_eq!(from_seed(4), from_seed(4));
    assert_ne!(from_seed(4), from_seed(5));
}

/// It also shows that this machine rounds as the one that made the file did.
#[test]
fn the_built_in_model_is_what_the_default_training_gives() {
    let mut trainer = Trainer::new(Model::untrained(Inputs::Board, 128, 0), Lesson::default());
    let mut losses = Vec::new();
    trainer.run(1000, &Stop::new(), |progress, _| losses.push(progress.loss));
    assert!(trainer.model() == &Model::built_in());
    assert!(losses[999] < losses[0] / 2.0, "from {} to {}", losses[0], losses[999]);
}

#[test]
fn a_stop_ends_training_after_the_game_in_hand() {
    let (mut trainer, stop) = (Trainer::new(Model::built_in(), Lesson::default()), Stop::new());
    let played = trainer.run(50, &stop, |progress, _| {
        if progress.games == 1003 {
            stop.raise();
        }
    });
    assert_eq!((played, trainer.model().games()), (3, 1003));
}

#[test]
fn any_model_takes_the_quickest_win() {
    let game = Game::from_position(position("B:W30:BK13,25"));
    let mut player = Mlp::new(Model::untrained(Inputs::Board, 8, 0), 5);
    assert_eq!(player.choose_move(&game).unwrap().to_string(), "13-9");
}

#[test]
fn the_side_that_is_ahead_does_not_repeat() {
    let (start, mut player) = (position("B:WK32:BK14,K15,K10"), Mlp::new(Model::built_in(), 1));
    let favourite = player.choose_move(&Game::from_position(start)).unwrap();
    let round_trip = format!("{favourite} 32-28 {}-{} 28-32", favourite.to(), favourite.from());
    let game = pdn::read_moves(start, &round_trip).unwrap();
    assert_ne!(player.choose_move(&game).unwrap(), favourite);
}
