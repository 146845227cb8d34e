use kingmoot_players::{Forfeit, Minimax, Player, Random, Twister};
use kingmoot_rules::{Game, Position};
use kingmoot_search::balance;

use crate::{position, random_positions};

#[test]
fn the_generator_gives_the_published_outputs() {
    let mut chance = Twister::new(0);
    let outputs = [(); 2].map(|()| chance.below(u32::MAX as usize));
    assert_eq!(outputs, [3_626_764_237, 1_654_615_998]);
    let mut chance = Twister::new(0);
    assert_eq!([49, 48, 47].map(|count| chance.below(count)), [24, 26, 2]);
}

#[test]
fn a_seed_past_32_bits_is_a_seed_of_its_own() {
    let first = |seed| Twister::new(seed).below(u32::MAX as usize);
    assert_ne!(first(1 << 32), first(0));
}

#[test]
fn random_restarts_only_when_given_a_seed() {
    let mut player = Random::new(5);
    let mut moves = |seed| {
        player.new_game(seed).unwrap();
        [(); 12].map(|()| player.choose_move(&Game::new()).unwrap())
    };
    let first = moves(None);
    assert_ne!(moves(None), first);
    assert_eq!(moves(Some(5)), first);
}

/// Minimax with no pruning.
fn plain_value(position: &Position, depth: u32) -> i32 {
    let moves = position.legal_moves();
    if depth == 0 && !moves.is_empty() {
        return balance(position, position.turn());
    }
    moves.iter().map(|&mv| -plain_value(&position.after(mv), depth - 1)).max().unwrap_or(-100_000)
}

#[test]
fn pruning_never_changes_the_move() {
    for position in (0..4).flat_map(random_positions).filter(Position::can_move) {
        for depth in 1..=4 {
            let moves = position.legal_moves().into_iter();
            let first_best = moves.min_by_key(|&mv| plain_value(&position.after(mv), depth - 1));
            let chosen = Minimax::new(depth).choose_move(&Game::from_position(position));
            assert_eq!(chosen.ok(), first_best, "{position} at depth {depth}");
        }
    }
}

#[test]
fn a_player_with_no_move_says_so() {
    let game = Game::from_position(position("B:W18:B"));
    assert_eq!(Random::new(0).choose_move(&game), Err(Forfeit::no_move()));
    assert_eq!(Minimax::new(2).choose_move(&game), Err(Forfeit::no_move()));
}
