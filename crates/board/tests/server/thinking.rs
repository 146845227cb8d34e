//! What an engine may remember from one request to the next, and which tables it has.

use kingmoot::{Book, Engine, Game, Level, Limits, Settings};
use serde_json::{Value, json};

use crate::{Board, line};

const MIDDLE: &str = "B:W18,19,21,22,23,24,25,27,29,32:B2,3,5,6,8,9,10,12,13,20";

fn new_engine(change: impl FnOnce(&mut Settings)) -> Engine {
    let mut settings = Settings::default();
    settings.book = Some(Book::built_in());
    change(&mut settings);
    Engine::new(settings)
}

#[test]
fn a_node_limit_and_a_level_answer_as_a_new_engine_whatever_was_asked_before() {
    let (board, game) = (Board::new(), Game::from_position(MIDDLE.parse().unwrap()));
    let untimed = |mut analysis: Value| {
        analysis["search"]["seconds"].take();
        analysis
    };
    let analysis = new_engine(|own| own.limits = Limits::nodes(30_000)).analyze(&game);
    let analysis = untimed(serde_json::to_string(&analysis).unwrap().parse().unwrap());
    let weak = new_engine(|own| (own.level, own.limits) = (Level::new(7), Limits::default()))
        .choose_move(&game)
        .unwrap();
    let reply =
        |seat| board.ask("POST api/reply", json!({ "line": line(MIDDLE, ""), "seat": seat }));
    for _ in 0..3 {
        reply(json!({ "kind": "engine", "seconds": 0.05 }));
        assert_eq!(reply(json!({ "kind": "level", "level": 7 }))["why"], weak.analysis.summary);
        let question = json!({ "line": line(MIDDLE, ""), "nodes": 30_000 });
        assert_eq!(untimed(board.stream("POST api/analysis", question).pop().unwrap()), analysis);
    }
}

#[test]
fn tables_are_built_in_the_data_folder_that_was_named() {
    let data = tempfile::tempdir().unwrap();
    let board = Board::in_folder(data.path());
    board.ask("POST api/tables/5", json!({}));
    board.wait_for("GET api/tables/5", |_| data.path().join("tables").exists());
}

#[test]
fn a_position_names_the_tables_that_it_lacks() {
    let board = Board::new();
    for (fen, pieces) in
        [("B:WK22,K23:B13,K14,K15", json!(5)), ("B:WK32:BK1", Value::Null), (MIDDLE, Value::Null)]
    {
        assert_eq!(board.ask("POST api/position", line(fen, ""))["missing_tables"], pieces);
    }
}
