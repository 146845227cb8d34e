//! Captures, crowning, written moves and the ends of a game.

use kingmoot_rules::{Color, Game, Move, MoveError, Position, Termination};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn legal(fen: &str) -> Vec<String> {
    position(fen).legal_moves().iter().map(Move::to_string).collect()
}

fn refusal(fen: &str, text: &str) -> String {
    position(fen).parse_move(text).unwrap_err().to_string()
}

fn play(game: &mut Game, text: &str) {
    game.play(game.position().parse_move(text).unwrap()).unwrap();
}

#[test]
fn crowning_ends_the_move() {
    assert_eq!(legal("B:W25,26:B21"), ["21x30"]);
    let before = position("B:W17,25:B13");
    let after = before.after(before.parse_move("13x29").unwrap());
    assert_eq!(after.to_string(), "W:W:BK29");
    assert_eq!(position("W:W:BK29"), after);
}

#[test]
fn any_complete_chain_may_be_chosen() {
    assert_eq!(legal("B:W10,18,19,32:BK6,14"), ["6x15x22", "6x15x24", "14x23"]);
    assert_eq!(legal("B:W14,16,24:B9,12"), ["9x18", "12x19x28"]);
}

#[test]
fn a_king_circles_back_by_two_routes() {
    let fen = "B:W14,15,22,23,32:BK10";
    assert_eq!(legal(fen), ["10x17x26x19x10", "10x19x26x17x10"]);
    let mv = position(fen).parse_move("10x10").unwrap();
    assert_eq!(position(fen).after(mv).to_string(), "W:W32:BK10");
}

#[test]
fn a_short_capture_is_the_chain_that_fits() {
    assert_eq!(position("B:W10,19,32:B6").parse_move("6x24").unwrap().to_string(), "6x15x24");
    assert_eq!(
        refusal("B:W10,19,32:B6", "6x15"),
        "\"6x15\" is unfinished: the jump must go on; the only legal move is 6x15x24"
    );
    assert_eq!(
        refusal("B:W15,16,23,24:B11", "11x27"),
        "\"11x27\" is ambiguous: it may mean 11x18x27 or 11x20x27"
    );
}

#[test]
fn a_refused_move_is_quoted_with_the_legal_ones() {
    assert_eq!(
        refusal("B:W18,27,32:B3,14", "3-7"),
        "\"3-7\" is not legal: the capture 14x23 is compulsory"
    );
    assert_eq!(refusal("B:W32:B1", "1-9"), "\"1-9\" is not legal; the legal moves are 1-5 and 1-6");
    assert!(refusal("B:W32:B1", "1-33").starts_with("\"1-33\" is not a move"));
    assert!(matches!(position("B:W32:B28").parse_move("28-32"), Err(MoveError::GameOver { .. })));
    assert!(Game::new().play("1-5".parse().unwrap()).is_err());
}

#[test]
fn the_separator_does_not_matter() {
    for text in ["9-13", "9x13", "09:13", "9 – 13", "b6-a5"] {
        assert_eq!(Position::START.parse_move(text).unwrap().to_string(), "9-13", "{text}");
    }
}

#[test]
fn long_routes_are_distinct_and_survive_as_text() {
    let crowded =
        position("B:W6,7,8,14,15,16,22,23,24:BK1,K2,K3,K4,K9,K12,K17,K20,K25,K26,K27,K28");
    let lattice = position("B:W6,7,8,14,15,16,22,23,24:BK1,K2,K4,K25,K28");
    let mut longest = 0;
    for position in [crowded, lattice] {
        let moves = position.legal_moves();
        assert!(moves.windows(2).all(|pair| pair[0] < pair[1]));
        for mv in moves {
            assert_eq!(mv.to_string().parse(), Ok(mv));
            longest = longest.max(mv.captures());
        }
    }
    assert!(longest >= 7);
    let nine = position("B:W6,7,8,14,15,16,22,23,24:BK4").legal_moves();
    assert!(nine.iter().any(|mv| mv.captures() == 9));
    assert!(nine.iter().all(|&mv| mv.to_string().parse() == Ok(mv)));
}

#[test]
fn only_the_side_to_move_loses_by_being_blocked() {
    assert_eq!(Game::from_position(position("W:W32:B28")).outcome(), None);
    let outcome = Game::from_position(position("B:W32:B28")).outcome().unwrap();
    assert_eq!(outcome.winner, Some(Color::White));
    assert_eq!(outcome.to_string(), "White wins: Red is blocked and cannot move");
}

#[test]
fn a_mans_move_resets_the_no_progress_counter() {
    let mut game = Game::from_position(position("B:WK32:BK1,3"));
    let counters = ["1-5", "32-28", "3-7"].map(|text| {
        play(&mut game, text);
        game.no_progress_plies()
    });
    assert_eq!(counters, [1, 2, 0]);
    game.undo();
    assert_eq!(game.no_progress_plies(), 2);
}

#[test]
fn the_third_occurrence_draws_and_play_may_go_on() {
    let mut game = Game::from_position(position("B:WK32:BK1,K3"));
    for text in ["1-5", "32-28", "5-1", "28-32"].repeat(2) {
        assert_eq!(game.outcome(), None);
        play(&mut game, text);
    }
    assert_eq!(game.outcome().unwrap().termination, Termination::ThreefoldRepetition);
    play(&mut game, "3-7");
    assert_eq!(game.outcome(), None);
}

#[test]
fn eighty_king_moves_draw() {
    let mut game = Game::from_position(position("B:WK29,K32:BK1,K4"));
    for _ in 0..80 {
        assert_eq!(game.outcome(), None);
        let now = game.position();
        let fresh = now.legal_moves().into_iter().find(|&mv| {
            let next = now.after(mv);
            let at_home = mv.to().relative_to(now.turn()).row() < 3;
            at_home && !game.positions().contains(&next)
        });
        game.play(fresh.unwrap()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().termination, Termination::NoProgress);
}
