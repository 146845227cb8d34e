use serde_json::{Value, json};

use crate::{Board, line, read};

fn study(board: &Board, pdn: &str) -> Value {
    board.ask("POST api/pdn/read", json!({ "text": pdn }))
}

fn written(board: &Board, study: Value) -> String {
    board.ask("POST api/pdn/export", study).as_str().unwrap().replace('\n', " ")
}

#[test]
fn variations_marks_and_comments_come_back_as_they_went() {
    let board = Board::new();
    let moves = "{Before} 1. 11-15! $14 {One} {Two} 1... 23-19 ({Or} 1... 22-18 2. 15x22 25x18 \
                 (2... 26x17?)) (1... 24-20) 2. 8-11 *";
    let pdn = format!("[Event \"Club night\"]\n[Black \"Müller\"]\n[Opening \"Mine\"]\n{moves}");
    let clean = pdn.parse::<kingmoot::pdn::Record>().unwrap().to_string().replace('\n', " ");
    assert!(clean.contains("(2... 26x17?)"));
    assert_eq!(written(&board, study(&board, &pdn)), clean);
}

#[test]
fn a_typed_comment_cannot_become_moves() {
    let board = Board::new();
    let mut game = study(&board, "1. 11-15 *");
    game["moves"][0]["comments"] = json!(["fine} 22-18 {\n[Event \"x\"]"]);
    let pdn = board.ask("POST api/pdn/export", game);
    assert_eq!(study(&board, pdn.as_str().unwrap())["moves"].as_array().unwrap().len(), 1);
}

#[test]
fn a_bad_game_costs_only_itself() {
    let file = b"[Black \"A\"]\n1. 11-15 11-15 *\n\n[Red \"M\xfcller\"]\n1. 9-13 1-0\n";
    let (_, games) = read(Board::new().send("POST api/pdn/list", &[], file));
    assert!(games[0]["pdn"]["refused"].as_str().unwrap().contains("\"11-15\" is not legal"));
    assert_eq!(games[0]["heading"]["red"], "A");
    assert_eq!([&games[1]["heading"]["red"], &games[1]["heading"]["result"]], ["Müller", "1-0"]);
}

#[test]
fn a_fen_with_named_squares_is_not_taken_in_silence() {
    let (board, fen) = (Board::new(), "W:Wc3,e3,Kh2:Bb6,d6,f6");
    let typed = board.ask("POST api/fen", json!({ "text": fen }));
    let listed = read(board.send("POST api/pdn/list", &[], fen.as_bytes())).1;
    for message in [&typed["refused"], &listed[0]["warnings"][0]] {
        assert!(message.as_str().unwrap().contains("Russian"));
    }
}

#[test]
fn the_words_of_a_letter_are_answered_in_plain_words() {
    let board = Board::new();
    let listed = |text: &[u8]| read(board.send("POST api/pdn/list", &[], text)).1[0].take();
    let warning = &listed(b"Hi Bob,\n\n11-15 23-19")["warnings"][0];
    assert_eq!(warning, "line 1: \"Hi Bob\" is not a move, and is kept as a comment");
    let prose = listed(b"Hi Bob, see you on Monday.");
    assert!(prose["pdn"]["refused"].as_str().unwrap().starts_with("there are no moves"));
    assert_eq!(prose["text"], Value::Null);
}

#[test]
fn a_tree_that_makes_no_game_is_refused() {
    let board = Board::new();
    let mut game = study(&board, "1. 11-15 23-19 *");
    game["moves"][1]["parent"] = json!(1);
    board.assert_refuses("POST api/pdn/export", game.clone(), 422, "comes before its parent");
    game["moves"][1]["parent"] = json!(null);
    board.assert_refuses("POST api/tree", game, 422, "23-19 is not legal");
}

const BLUNDER: &str = "B:W22,25,30:B3,4,14";

/// A game with its review, whose first move is a blunder.
fn reviewed(board: &Board, moves: &str) -> Value {
    let mut game = study(board, &format!("[FEN \"{BLUNDER}\"] {moves}"));
    game["review"] =
        board.stream("POST api/review", line(BLUNDER, "14-18 22x15"))[3]["review"].take();
    game
}

#[test]
fn a_review_annotates_the_file_and_its_story_ends_in_the_studys_result() {
    let board = Board::new();
    let mut game = reviewed(&board, "1. 14-18 {Mine} 22x15 0-1");
    let pdn = written(&board, game.clone());
    assert!(pdn.contains("{Mine (Kingmoot, blunder ??: "), "{pdn}");
    let story = board.ask("POST api/story", game.clone()).to_string();
    assert!(story.contains("1. 14-18") && story.contains("White won"), "{story}");
    game["review"].take();
    assert_eq!(board.ask("POST api/story", game), Value::Null);
}

#[test]
fn a_review_drops_no_variation_and_repeats_none() {
    let board = Board::new();
    let mut game = reviewed(&board, "1. 14-18 22x15 *");
    let once = written(&board, game.clone());
    let review = game["review"].take();

    let mut reopened = study(&board, &once);
    assert!(reopened["moves"].as_array().unwrap().len() > 2);
    reopened["review"] = review.clone();
    assert_eq!(written(&board, reopened), once);

    let mut extended = study(
        &board,
        "[FEN \"B:W22,25,30:B3,4,14\"] 1. 14-18 ({[%kingmoot better]} 1. 14-17 22x13 2. 4-8) 22x15 *",
    );
    extended["review"] = review;
    let pdn = written(&board, extended);
    assert!(pdn.contains("14-17 22x13 2. 4-8)"), "{pdn}");
}

#[test]
fn a_bad_game_is_read_as_far_as_its_fault_on_request() {
    let board = Board::new();
    for moves in [
        "1. 11-15 {A long note} 23-19\n2. 8-11 8-11 3. 9-13 {Never seen}\n4. 4-8 *",
        "11-15,23-19,8-11,11-8,9-13",
        "1. 11-15 23-19 2. 8-11 {Never closed 22-17 *",
    ] {
        let file = format!("[Event \"Good\"]\n9-13 *\n\n[Event \"Torn\"]\n{moves}\n");
        let (_, games) = read(board.send("POST api/pdn/list", &[], file.as_bytes()));
        assert!(games[0]["text"].is_null());
        let text = &games[1]["text"];
        board.assert_refuses("POST api/pdn/read", json!({ "text": text }), 422, "line");
        let pdn = written(
            &board,
            board.ask("POST api/pdn/read", json!({ "text": text, "partial": true })),
        );
        assert!(pdn.contains("2. 8-11 {The rest of the game cannot be read: "), "{pdn}");
    }
    let hopeless = json!({ "text": "[Event \"Torn\"]\n1. 11-17 *", "partial": true });
    board.assert_refuses("POST api/pdn/read", hopeless, 422, "is not legal");
}

#[test]
fn warnings_are_capped_and_a_game_of_countless_notes_is_refused() {
    let board = Board::new();
    let file =
        format!("[Event \"x\"]\n1. 11-15 {} {{{{}} *\n\n", "word {} ".repeat(25)).repeat(1_001);
    let (_, games) = read(board.send("POST api/pdn/list", &[], file.as_bytes()));
    for (game, listed) in [(0, 10), (1_000, 1)] {
        let warnings = games[game]["warnings"].as_array().unwrap();
        assert!(warnings[0].as_str().unwrap().contains("moves were read as text"), "{warnings:?}");
        assert_eq!(warnings[listed..], ["there are more warnings"]);
    }

    let text = format!("1. 11-15 {} *", "(9-13) ".repeat(20_000));
    board.assert_refuses("POST api/pdn/read", json!({ "text": text }), 422, "20000 moves");
    let mut game = study(&board, "1. 11-15 *");
    game["comments"] = json!(vec!["a"; 100_001]);
    board.assert_refuses("POST api/pdn/export", game, 422, "100000 tags and notes");
}

#[test]
fn a_review_streams_a_draft_and_goes_on_from_any_moves_that_are_checked() {
    let (board, mut request) = (Board::new(), line(BLUNDER, "14-18 22x15 3-7"));
    let plies = |news: &[Value]| -> Vec<u64> {
        news.iter().filter_map(|each| each["move"]["ply"].as_u64()).collect()
    };
    let news = board.stream("POST api/review", request.clone());
    assert_eq!(news[0]["draft"]["moves"][0]["verdict"], "blunder");
    assert_eq!(plies(&news), [3, 2, 1]);

    let whole = news[4]["review"]["moves"].as_array().unwrap();
    for (left, expected) in [(1, &[1][..]), (0, &[])] {
        request["checked"] = whole[left..].into();
        let news = board.stream("POST api/review", request.clone());
        let review = &news.last().unwrap()["review"];
        assert_eq!(plies(&news), expected);
        assert_eq!(review["moves"].as_array().unwrap()[left..], whole[left..]);
        assert_eq!(review["moves"][0]["verdict"], "blunder");
        assert_eq!(review["turning_point"], 1);
    }
    request["checked"] = whole[..2].into();
    board.assert_refuses("POST api/review", request, 422, "not the last of this game");
}

#[test]
fn a_game_finds_the_work_that_began_from_it() {
    let board = Board::new();
    let find = |game: &Value| board.ask("POST api/studies/find", game.clone());
    let save = |content: &Value| board.ask("POST api/studies", json!({ "content": content }));
    let game = study(&board, "[Black \"Ahn\"] 1. 11-15 23-19 *");
    let mut work = find(&game)["content"].take();

    // With a move deleted it is another game, and the whole one can still be opened.
    let mut cut = work.clone();
    cut["moves"].as_array_mut().unwrap().pop();
    save(&cut);
    assert_eq!(find(&game)["stamp"], Value::Null);

    work["tags"] = json!([["Black", "Okoro"]]);
    work["moves"] = study(&board, "1. 11-15 22-18 (1... 23-19 {Mine}) *")["moves"].take();
    assert_eq!(json!({ "stamp": save(&work), "content": work }), find(&game));
    let annotated = study(&board, "[Black \"Ahn\"] 1. 11-15 {Theirs} 23-19 *");
    assert_eq!(find(&annotated)["stamp"], Value::Null);

    // A study of format 1 has no origin, but names the game that was played.
    let mut played = study(&board, "1. 9-13 *");
    played["source"] = "0123456789ab".into();
    assert_eq!(save(&played), find(&played)["stamp"]);
}
