//! Each ending has the result that its lesson says, and plays out to it.

use std::cmp::Reverse;

use kingmoot::{Color, Game, Move, Position, Termination};
use kingmoot_lessons::course::{self, Value};
use kingmoot_lessons::lesson::{Lesson, Mark, Ruling};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Pupil, mv};

fn pupil(name: &str) -> Pupil {
    Pupil::new(Lesson::Ending { name: name.into() })
}

fn value(fen: &str) -> Value {
    Value::of(&fen.parse().unwrap()).unwrap()
}

#[test]
fn each_ending_has_its_result_and_the_hints_reach_it() {
    // The plies of a win are those of `kingmoot tables probe`, with five pieces built.
    let expected = [
        ("two-against-one", Ok(21)),
        ("the-move", Ok(11)),
        ("double-corner", Err(7)),
        ("one-holds-two", Err(6)),
        ("three-against-two", Ok(33)),
        ("three-against-two-together", Ok(37)),
        ("first-position-finish", Ok(43)),
        ("first-position", Ok(61)),
        ("paynes-draw", Err(15)),
    ];
    let names: Vec<_> = course::endings().iter().map(|ending| ending.name).collect();
    assert_eq!(names, expected.map(|(name, _)| name));
    for (name, result) in expected {
        let mut pupil = pupil(name);
        let start = Value::of(&pupil.game.position()).unwrap();
        let last =
            (0..40).map(|_| pupil.play(pupil.hinted())).find(|ruling| ruling.mark != Mark::Right);
        assert_eq!(last.unwrap().mark, Mark::Solved, "{name}");
        let (plies, winner) =
            (pupil.game.moves().len(), pupil.game.outcome().and_then(|end| end.winner));
        match result {
            Ok(wanted) => {
                assert_eq!(start, Value::Win(Reverse(wanted)), "{name}");
                assert_eq!((plies, winner), (wanted.into(), Some(Color::Red)), "{name}");
            }
            Err(moves) => {
                assert_eq!((start, winner), (Value::Draw, None), "{name}");
                assert!(plies == 2 * moves || pupil.game.outcome().is_some(), "{name}");
            }
        }
    }
}

#[test]
fn every_try_of_a_wandering_pupil_is_judged_by_its_result() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for ending in course::endings() {
        let (mut pupil, mut slips) = (pupil(ending.name), 0);
        let is_win = Value::of(&ending.boards[0]) != Some(Value::Draw);
        for _ in 0..40 {
            let position = pupil.game.position();
            let mut right = Vec::new();
            for mv in position.legal_moves() {
                let keeps = match Value::of(&position.after(mv)).unwrap() {
                    Value::Loss(_) => true,
                    Value::Draw => !is_win,
                    Value::Win(_) => false,
                };
                let Ruling { mark, line, draw_rule, .. } = pupil.judge(mv);
                if (mark == Mark::Wrong) == keeps {
                    assert!(draw_rule.is_some(), "{mv} in {position}");
                } else if !keeps {
                    assert!(!line.is_empty(), "{mv} in {position}");
                    slips += 1;
                }
                right.extend((mark == Mark::Right).then_some(mv));
            }
            match right.choose(&mut random) {
                Some(&mv) => drop(pupil.play(mv)),
                None => pupil.game = Game::from_position(ending.boards[0]),
            }
        }
        assert!(slips > 0, "nothing can go wrong in {}", ending.name);
    }
}

/// The wording of the endings.
#[test]
fn a_slip_is_told_at_once_with_its_reason() {
    for (name, tried, reason) in [
        ("first-position", "14-9", "14-9 loses: White wins by 5x14x7."),
        ("the-move", "3-8", "3-8 lets the win go: White gets away"),
        ("three-against-two", "14-9", "14-9 lets the win go: 5x14 leaves you 2 pieces against 2"),
        ("paynes-draw", "26-31", "26-31 loses, as Red can then"),
    ] {
        let ruling = pupil(name).judge(mv(tried));
        assert!(ruling.mark == Mark::Wrong && ruling.text.starts_with(reason), "{}", ruling.text);
    }
}

#[test]
fn a_move_that_leaves_no_win_but_through_a_repetition_is_caught_at_once() {
    let mut pupil = pupil("first-position");
    let tries = ["10-6", "6-10", "10-6", "6-9", "9-13", "13-9", "9-13", "14-9"].map(mv);
    let mut rulings = tries.into_iter().map(|mv| (mv, pupil.play(mv)));
    let (tried, ruling) = rulings.find(|(_, ruling)| ruling.mark != Mark::Right).unwrap();
    assert_eq!((tried, &ruling.line[..]), (mv("14-9"), &["1-5", "9-14"].map(mv)[..]));
    assert_eq!(
        (ruling.mark, ruling.draw_rule),
        (Mark::Wrong, Some(Termination::ThreefoldRepetition))
    );
    assert!(matches!(Value::of(&pupil.game.position().after(tried)), Some(Value::Loss(_))));
    while pupil.play(pupil.hinted()).mark == Mark::Right {}
    assert_eq!(pupil.game.outcome().and_then(|end| end.winner), Some(Color::Red));
}

#[test]
fn each_draw_rule_is_warned_of_before_it_is_the_reason() {
    let mut shuffler = pupil("two-against-one");
    let mut to_and_fro =
        ["14-10", "10-14"].map(mv).into_iter().cycle().take(20).map(|mv| shuffler.play(mv));
    assert!(to_and_fro.any(|ruling| ruling.text.contains("You have been here before")));
    let last = to_and_fro.find(|ruling| ruling.mark != Mark::Right).unwrap();
    assert_eq!((last.mark, last.draw_rule), (Mark::Wrong, Some(Termination::ThreefoldRepetition)));

    // Both sides wander, with no jump and no repetition, and Red keeps its win by the tables.
    let aimless = |game: &Game| {
        let position = game.position();
        let is_aimless = |&mv: &Move| {
            let after = position.after(mv);
            let is_won = Value::of(&after) != Some(Value::Draw) && !after.must_capture();
            is_won && !game.positions().contains(&after)
        };
        let room = |&mv: &Move| position.after(mv).passed().move_count();
        position.legal_moves().into_iter().filter(is_aimless).max_by_key(room).unwrap()
    };
    let mut pupil = pupil("three-against-two");
    for (plies, is_warned, rule) in [
        (36, false, None),
        (38, true, None),
        (74, false, Some(Termination::NoProgress)),
        (78, false, Some(Termination::NoProgress)),
    ] {
        while pupil.game.moves().len() < plies {
            pupil.game.play(aimless(&pupil.game)).unwrap();
        }
        let Ruling { mark, text, draw_rule, .. } = pupil.judge(aimless(&pupil.game));
        assert_eq!((mark == Mark::Wrong, draw_rule), (rule.is_some(), rule));
        assert_eq!(text.contains("within 20 moves"), is_warned, "{text}");
    }
}

/// Whether Red can win, by trying every line of the game up to a capture.
fn red_wins(game: &mut Game) -> bool {
    let position = game.position();
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(Color::Red);
    } else if game.no_progress_plies() == 0 {
        let value = Value::of(&position).unwrap();
        return value != Value::Draw && (value > Value::Draw) == (position.turn() == Color::Red);
    }
    let mut wins = position.legal_moves().into_iter().map(|mv| {
        game.play(mv).unwrap();
        let wins = red_wins(game);
        game.undo();
        wins
    });
    if position.turn() == Color::Red { wins.any(|wins| wins) } else { wins.all(|wins| wins) }
}

#[test]
fn near_the_fortieth_move_a_try_is_right_just_if_it_wins_against_every_line() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for name in ["two-against-one", "three-against-two"] {
        let (mut wrong, mut right) = (0, 0);
        for mut pupil in [(); 3].map(|()| pupil(name)) {
            let pieces = pupil.game.position().occupied().count();
            while pupil.game.position().occupied().count() == pieces
                && pupil.game.outcome().is_none()
            {
                let mut moves = pupil.game.position().legal_moves();
                moves.shuffle(&mut random);
                let is_near = pupil.game.plies_until_drawn() <= 8;
                for &mv in moves.iter().filter(|_| is_near) {
                    let mut after = pupil.game.clone();
                    after.play(mv).unwrap();
                    let wins = red_wins(&mut after);
                    assert_eq!(pupil.judge(mv).mark != Mark::Wrong, wins, "{:?}", after.moves());
                    *if wins { &mut right } else { &mut wrong } += 1;
                }
                assert!(moves.into_iter().any(|mv| pupil.play(mv).mark != Mark::Wrong));
            }
        }
        assert!(wrong > 10 && right > 5, "{name}: {wrong} {right}");
    }
}

#[test]
fn five_pieces_have_the_values_of_the_whole_tables() {
    assert_eq!(value("B:WK22,K23:B13,K14,K15"), Value::Draw);
    assert_eq!(value("B:WK25,K26:B13,K14,K15"), Value::Win(Reverse(77)));
    assert_eq!(value("B:WK22,K31:B13,K14,K15"), Value::Win(Reverse(31)));
    assert_eq!(Value::of(&"B:W22,K31:B13,K14,K15".parse().unwrap()), None);
}

/// Values that follow from their successors everywhere are the true ones.
#[test]
fn each_value_of_five_pieces_follows_from_its_moves() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut squares: Vec<u8> = (1..=32).collect();
    for _ in 0..20_000 {
        squares.shuffle(&mut random);
        let [third, a, b, c, d] = squares[..5] else { unreachable!() };
        let is_man = [13, 17, 21, 22, 25, 26].contains(&third) && random.random_bool(0.9);
        let (turn, role) = (["B", "W"][random.random_range(0..2)], if is_man { "" } else { "K" });
        let position: Position =
            format!("{turn}:WK{a},K{b}:BK{c},K{d},{role}{third}").parse().unwrap();
        let of_move = |mv| match Value::of(&position.after(mv)).unwrap() {
            Value::Loss(plies) => Value::Win(Reverse(plies + 1)),
            Value::Draw => Value::Draw,
            Value::Win(Reverse(plies)) => Value::Loss(plies + 1),
        };
        let best = position.legal_moves().into_iter().map(of_move).max();
        assert_eq!(Value::of(&position), best.or(Some(Value::Loss(0))), "{position}");
    }
}
