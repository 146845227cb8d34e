use kingmoot_players::mlp::{Mlp, Model};
use kingmoot_players::{Appraisal, Minimax, Player};
use kingmoot_rules::{Color, Game};

use crate::{position, random_positions};

#[test]
fn the_best_move_shown_is_the_move_played() {
    let (mut mlp, mut minimax) = (Mlp::new(Model::built_in(), 3), Minimax::new(3));
    for game in (0..3).flat_map(random_positions).map(Game::from_position) {
        assert_eq!(Appraisal::of_mlp(&mlp, &game).best, mlp.choose_move(&game).ok());
        assert_eq!(Appraisal::of_minimax(&minimax, &game).best, minimax.choose_move(&game).ok());
    }
}

#[test]
fn at_depth_one_a_value_is_the_output_after_the_move() {
    let (model, game) = (Model::built_in(), Game::new());
    let appraisal = Appraisal::of_mlp(&Mlp::new(model.clone(), 1), &game);
    assert_eq!(appraisal.moves.len(), 7);
    for entry in &appraisal.moves {
        let output = Some(model.value(&game.position().after(entry.mv)));
        assert_eq!((entry.value, entry.output), (output, output));
    }
    assert!(appraisal.moves.is_sorted_by_key(|entry| entry.value), "Red likes low values");
}

#[test]
fn values_count_up_for_white_and_a_forced_win_is_named() {
    let of = |fen, depth| {
        Appraisal::of_minimax(&Minimax::new(depth), &Game::from_position(position(fen)))
    };
    assert_eq!(of("B:W21,22,23:B1", 1).moves[0].value, Some(200.0));
    assert_eq!(of("W:W21,22,23:B1", 1).moves[0].value, Some(200.0));
    let winning = of("B:W30:BK13,25", 5);
    assert_eq!(winning.moves[0].winner, Some(Color::Red));
    assert!(winning.to_string().contains("13-9     Red wins"), "{winning}");
    assert!(of("B:W18:B", 2).to_string().ends_with("White wins: Red has no pieces left."));
}
