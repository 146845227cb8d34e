//! The model of people's moves, and its levels.

use kingmoot::Level;
use kingmoot_players::{Forfeit, Human, Minimax, Player, Random, Repeatability};
use kingmoot_rules::{Color, Game, Move, Position};
use kingmoot_search::human::{DEEPEST, GLANCE, Model, Predictor};
use kingmoot_search::{balance, resolve_captures};

use crate::{position, random_positions};

fn level(number: u8) -> Human {
    Human::new(Model::built_in(), Level::new(number))
}

/// The first player is Red in the games of even seed.
fn play(players: [&mut dyn Player; 2], seed: u64) -> Game {
    let mut game = Game::new();
    players[0].new_game(Some(2 * seed)).unwrap();
    players[1].new_game(Some(2 * seed + 1)).unwrap();
    while game.outcome().is_none() {
        let mover = (game.moves().len() + seed as usize) % 2;
        game.play(players[mover].choose_move(&game).unwrap()).unwrap();
    }
    game
}

/// The first player's wins and losses.
fn result(one: &mut dyn Player, other: &mut dyn Player, games: u64) -> [usize; 2] {
    let has_won = |seed| {
        let winner = play([one, other], seed).outcome()?.winner?;
        Some((winner == Color::Red) == (seed % 2 == 0))
    };
    let decided: Vec<bool> = (0..games).filter_map(has_won).collect();
    [true, false].map(|won| decided.iter().filter(|&&result| result == won).count())
}

#[test]
fn an_answer_depends_on_the_position_alone_and_not_on_the_colour() {
    let mut used = Predictor::new(Model::built_in());
    for position in random_positions(1).into_iter().filter(Position::can_move) {
        let game = Game::from_position(position);
        let fresh = Predictor::new(Model::built_in()).predict(&game, DEEPEST);
        assert_eq!(used.predict(&game, DEEPEST), fresh, "{position}");
        let [own, flipped] = [position, position.flipped()]
            .map(|position| used.predict(&Game::from_position(position), 0)[0].probability);
        assert!((own - flipped).abs() < 1e-4, "{position}");
    }
}

#[test]
fn every_level_shares_its_chances_among_the_legal_moves() {
    for mut human in (0..=Level::MOST).map(level) {
        for position in random_positions(2) {
            let chances = human.chances(&Game::from_position(position));
            let total: f64 = chances.iter().map(|(_, chance)| chance).sum();
            assert!((total - f64::from(position.can_move())).abs() < 1e-5, "{position}");
            assert!(chances.is_sorted_by(|one, next| one.1 >= next.1));
            let mut moves: Vec<Move> = chances.iter().map(|&(mv, _)| mv).collect();
            moves.sort();
            assert_eq!(moves, position.legal_moves());
        }
    }
}

#[test]
fn a_seed_repeats_a_game() {
    let [first, again, other] = [4, 4, 6].map(|seed| play([&mut level(2), &mut level(5)], seed));
    assert_eq!(first.moves(), again.moves());
    assert_ne!(first.moves(), other.moves());
}

#[test]
fn a_gift_is_not_natural_and_a_shot_takes_some_skill() {
    let gift = Game::from_position(position("B:W22,25,30:B3,4,14"));
    let moves = Predictor::new(Model::built_in()).predict(&gift, GLANCE);
    assert!(moves.iter().any(|one| one.mv.to_string() == "14-18" && !one.is_natural()));

    let shot = Game::from_position(position("W:W19,27,31:B5,12,17"));
    let finds = |number| {
        let chances = level(number).chances(&shot);
        chances.iter().find(|(mv, _)| mv.to_string() == "19-16").unwrap().1
    };
    assert!(finds(3) < 0.1 && finds(10) > 0.9, "{:?}", [3, 10].map(finds));
}

#[test]
fn each_level_beats_the_one_below() {
    for number in 2..=Level::MOST {
        let [wins, losses] = result(&mut level(number), &mut level(number - 1), 30);
        assert!(wins > losses, "level {number}: {wins} to {losses}");
    }
}

/// Whether the jumps that follow a move leave it a man worse off than another move would be.
fn gives_a_man(position: &Position, mv: Move) -> bool {
    let worth = |mv| {
        let after = position.after(mv);
        balance(&after, position.turn()) - resolve_captures(&after).swing
    };
    position.legal_moves().into_iter().any(|other| worth(other) >= worth(mv) + 100)
}

/// Of the moves in a level's own games, how many in 100 give a man away: by stepping where it is
/// jumped, and otherwise. `player` gives the chances.
fn gifts(number: u8, mut chances: impl FnMut(&Game) -> Vec<(Move, f64)>) -> [f64; 2] {
    let (mut gifts, mut turns) = ([0.0; 2], 0.0);
    for game in (0..20).map(|seed| play([&mut level(number), &mut level(number)], seed)) {
        for position in game.positions().iter().take(60).filter(|one| one.move_count() > 1) {
            turns += 1.0;
            for (mv, chance) in chances(&Game::from_position(*position)) {
                let replies = position.after(mv).legal_moves();
                let is_taken = replies.iter().any(|reply| reply.captured().next() == Some(mv.to()));
                gifts[usize::from(!is_taken || mv.is_capture())] +=
                    chance * f64::from(gives_a_man(position, mv));
            }
        }
    }
    gifts.map(|count| 100.0 * count / turns)
}

#[test]
fn the_low_levels_overlook_things_but_throw_no_man_away() {
    let by_lot = gifts(1, |game| {
        let moves = game.position().legal_moves();
        moves.iter().map(|&mv| (mv, 1.0 / moves.len() as f64)).collect()
    });
    let [first, second, third] = [1, 2, 3].map(|number| {
        let mut human = level(number);
        gifts(number, |game| human.chances(game))
    });
    println!("thrown and overlooked: {first:.2?} {second:.2?} {third:.2?}, by lot {by_lot:.2?}");
    assert!(by_lot[0] > 10.0 && [first, second, third].iter().all(|gifts| gifts[0] < 0.1));
    assert!(first[1] > second[1] && second[1] > third[1] && first[1] < by_lot[1]);
}

/// A stand-in for a child. It has no plan, and checks for a jump in reply on three turns in four.
struct Novice(Random, u32);

impl Player for Novice {
    fn new_game(&mut self, seed: Option<u64>) -> Result<(), Forfeit> {
        self.0.new_game(seed)
    }

    fn choose_move(&mut self, game: &Game) -> Result<Move, Forfeit> {
        self.1 += 1;
        let mv = self.0.choose_move(game)?;
        let looks_again = !self.1.is_multiple_of(4) && game.position().after(mv).must_capture();
        if looks_again { Minimax::new(2).choose_move(game) } else { Ok(mv) }
    }

    fn repeatability(&self) -> Repeatability {
        Repeatability::BySeed
    }
}

#[test]
fn a_novice_often_beats_the_first_level_and_seldom_the_third() {
    let [first, third] =
        [1, 3].map(|number| result(&mut Novice(Random::new(0), 0), &mut level(number), 400));
    println!("wins and losses in 400: {first:?} against level 1, {third:?} against level 3");
    assert!(first[0] >= 40 && third[0] < first[0] / 4);
}
