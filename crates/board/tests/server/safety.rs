use std::net::TcpListener;

use kingmoot_board::{DEFAULT_PORT, Server};
use serde_json::{Value, json};

use crate::{Board, START, line};

#[test]
fn only_the_boards_own_page_is_answered() {
    let board = Board::new();
    let origin = board.url.trim_end_matches('/');
    let port = origin.rsplit(':').next().unwrap();
    let status = |name, value: &str| board.send("GET api/games", &[(name, value)], b"").status();
    assert_eq!(status("origin", origin), 200);
    assert_eq!(status("host", &format!("localhost:{port}")), 200);

    assert_eq!(status("host", &format!("other.example:{port}")), 403);
    assert_eq!(status("host", &format!("localhost.example:{port}")), 403);
    assert_eq!(status("host", "127.0.0.1"), 403);
    assert_eq!(status("origin", "http://other.example"), 403);
    assert_eq!(status("origin", "http://127.0.0.1:1"), 403);
    assert_eq!(status("origin", "null"), 403);
    assert_eq!(status("sec-fetch-site", "cross-site"), 403);
}

#[test]
fn the_page_has_a_policy_and_no_request_names_a_file() {
    let board = Board::new();
    let page = board.send("GET ", &[], b"");
    assert_eq!(page.headers()["content-type"], "text/html; charset=utf-8");
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));

    board.assert_refuses("GET ../web/main.js", Value::Null, 404, "no such page");
    board.assert_refuses("GET api/games/..%2Fboard", Value::Null, 422, "is not an id");
    let seat = json!({ "kind": "mlp", "depth": 1, "model": "../model" });
    let turn = json!({ "line": line(START, ""), "seat": seat });
    board.assert_refuses("POST api/reply", turn, 422, "is not an id");
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    let board = Board::new();
    for (seat, cause) in [
        (json!({ "kind": "engine", "seconds": 31 }), "at most 30 seconds"),
        (json!({ "kind": "engine", "seconds": -1 }), "above 0"),
        (json!({ "kind": "level", "level": 11 }), "from 1 to 10"),
        (json!({ "kind": "minimax", "depth": 7 }), "from 1 to 6"),
        (json!({ "kind": "hub" }), "unknown variant"),
    ] {
        let turn = json!({ "line": line(START, ""), "seat": seat });
        board.assert_refuses("POST api/reply", turn, 422, cause);
    }
    let long = line("B:WK32:BK1", &"1-5 32-28 5-1 28-32 ".repeat(501));
    board.assert_refuses("POST api/position", long, 422, "at most 2000 plies");
    board.assert_refuses("POST api/position", line(START, "11-15 9-13"), 422, "ply 2: ");
    let course = |games, name: &str| json!({ "games": games, "student": { "new": name } });
    board.assert_refuses("POST api/training", course(100_001, "a"), 422, "1 to 100000 games");
    board.assert_refuses("POST api/training", course(1, " "), 422, "1 to 60 characters");

    // The quotes take each body just past its limit.
    board.assert_refuses("POST api/fen", json!(" ".repeat(8 << 20)), 413, "at most 8 MiB");
    board.assert_refuses("POST api/pdn/list", json!(" ".repeat(32 << 20)), 413, "at most 32 MiB");
}

#[test]
fn a_ninth_job_is_refused_and_a_dropped_request_frees_its_place() {
    let board = Board::new();
    let question = json!({ "line": line(START, "") });
    let running: Vec<_> = (0..8).map(|_| board.open("POST api/analysis", &question)).collect();
    board.assert_refuses("POST api/analysis", question, 429, "already has 8 jobs");
    board.assert_refuses("POST api/pdn/read", json!({ "text": "9-13" }), 429, "8 jobs");
    board.ask("POST api/position", line(START, ""));
    drop(running);
    board.wait_for("GET api/status", |status| status["jobs"] == 0);
}

#[test]
fn a_busy_default_port_falls_back_and_a_busy_chosen_one_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let bind = |port| Server::bind(port, Some(folder.path().into()));
    // If this fails, the port is busy already.
    let _default = TcpListener::bind(("127.0.0.1", DEFAULT_PORT));
    let url = bind(None).unwrap().url();
    assert!(url.starts_with("http://127.0.0.1:") && !url.ends_with(&format!(":{DEFAULT_PORT}/")));

    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let error = bind(Some(busy.local_addr().unwrap().port())).err().unwrap();
    assert!(error.to_string().contains("--port 0 picks a free one"));
}

#[test]
fn a_wrong_method_gets_an_error_like_any_other() {
    let board = Board::new();
    for route in ["PUT api/games", "POST api/nothing"] {
        board.assert_refuses(route, serde_json::Value::Null, 405, "route here");
    }
}
