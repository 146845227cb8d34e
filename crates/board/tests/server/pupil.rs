//! A pupil who plays every kind of lesson at random.

use std::ops::Range;

use kingmoot::{Game, Move, Position};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, from_value, json};

use crate::Board;

/// The endings in which a draw is the goal.
const HELD: [&str; 3] = ["double-corner", "one-holds-two", "paynes-draw"];
const PROGRESS: [&str; 2] = [
    include_str!("../../../cli/tests/fixtures/progress-1.json"),
    include_str!("../../../cli/tests/fixtures/progress-2.json"),
];

/// Every exercise that asks for a move, every ending, the stored cards, a problem and a few puzzles.
fn lessons(board: &Board, random: &mut ChaCha8Rng) -> Vec<Value> {
    let syllabus = board.ask("GET api/learn/syllabus", Value::Null);
    let list = |name: &str| syllabus[name].as_array().unwrap();
    let mut lessons = Vec::new();
    for step in list("steps") {
        let places = 0..step["boards"].as_array().unwrap().len();
        lessons.extend(
            places.map(|place| json!({ "kind": "step", "name": step["name"], "exercise": place })),
        );
    }
    lessons.extend(
        list("endings").iter().map(|ending| json!({ "kind": "ending", "name": ending["name"] })),
    );
    for file in PROGRESS.map(|text| text.parse::<Value>().unwrap()) {
        let card = file["events"].as_array().unwrap().iter().find(|event| event["kind"] == "card");
        lessons.extend(card.cloned());
    }
    for theme in list("themes").sample(random, 2) {
        let wish = json!({ "theme": theme["key"], "seed": random.random::<u32>() });
        lessons.push(json!({ "kind": "puzzle", "id": board.ask("POST api/learn/puzzle", wish) }));
    }
    let problem = board.ask("POST api/learn/problem", json!({ "text": "W:WK18:BK13" }));
    lessons.push(json!({ "kind": "problem", "puzzle": problem["accepted"] }));
    lessons
}

/// Plays a lesson to its end, and counts the tries that a draw rule made wrong.
fn play(board: &Board, lesson: &Value, random: &mut ChaCha8Rng) -> usize {
    let task = board.ask("POST api/learn/task", lesson.clone());
    let moves = |list: &Value| from_value::<Vec<Move>>(list.clone()).unwrap();
    let mut game = Game::from_position(from_value::<Position>(task["start"].clone()).unwrap());
    moves(&task["history"]).into_iter().for_each(|mv| game.play(mv).unwrap());
    let (first, mut drawn) = (game.moves().len(), 0);
    let shuffling = random.random_range(0.0..0.6);

    while task["find"].is_null() {
        let so_far = &game.moves()[first..];
        let turn = |mv: Option<Move>| json!({ "lesson": lesson, "moves": so_far, "move": mv });
        let judge = |mv| (mv, board.ask("POST api/learn/try", turn(Some(mv))));
        let hints = board.ask("POST api/learn/hints", turn(None));
        let path: Vec<_> =
            from_value(hints.as_array().unwrap().last().unwrap()["squares"].clone()).unwrap();
        let hinted = judge(Move::from_path(&path).unwrap());
        assert_ne!(hinted.1["mark"], "wrong", "{}", turn(Some(hinted.0)));

        // A lost pupil goes to and fro, and turns to the hint after two wrong tries.
        let mut tries = game.position().legal_moves();
        tries.shuffle(random);
        if random.random_bool(shuffling) {
            tries.sort_by_key(|&mv| !game.positions().contains(&game.position().after(mv)));
        }
        let mut rulings = tries.into_iter().take(2).map(judge).inspect(|(_, ruling)| {
            drawn += usize::from(ruling["mark"] == "wrong" && ruling["draw_rule"].is_string());
        });
        let (mv, ruling) = rulings.find(|(_, ruling)| ruling["mark"] != "wrong").unwrap_or(hinted);
        [vec![mv], moves(&ruling["line"])]
            .concat()
            .into_iter()
            .for_each(|mv| game.play(mv).unwrap());

        let winner = game.outcome().map(|outcome| outcome.winner);
        if ruling["mark"] == "solved" {
            let is_lost = winner == Some(Some(!game.positions()[first].turn()));
            let must_win =
                lesson["kind"] == "ending" && !HELD.iter().any(|&name| lesson["name"] == name);
            assert!(!is_lost && (!must_win || winner.flatten().is_some()), "{lesson}: {game:?}");
            break;
        }
        assert_eq!(winner, None, "{lesson}: {:?}", game.moves());
    }
    drawn
}

fn play_all(seeds: Range<u64>) {
    let (board, mut drawn) = (Board::new(), 0);
    for mut random in seeds.map(ChaCha8Rng::seed_from_u64) {
        for lesson in lessons(&board, &mut random) {
            drawn += play(&board, &lesson, &mut random);
        }
    }
    assert!(drawn > 5, "the pupil met the draw rules only {drawn} times");
}

#[test]
fn every_hint_is_accepted_and_no_accepted_move_leads_to_a_dead_end() {
    play_all(0..1);
}

#[test]
#[ignore = "slow"]
fn the_same_holds_for_many_pupils() {
    play_all(1..11);
}
