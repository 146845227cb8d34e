use kingmoot::pdn;
use kingmoot::{Engine, Limits, Settings, Stop};
use kingmoot_lab::eval::{Eval, TurningPoint, turning_point};
use kingmoot_rules::{Color, Game, Position};

use crate::eval;

fn blame(start: Position, moves: &str, loser: Color) -> Option<TurningPoint> {
    let mut settings = Settings::default();
    settings.limits = Limits::nodes(100_000);
    turning_point(&mut Engine::new(settings), &pdn::read_moves(start, moves).unwrap(), loser)
}

#[test]
fn a_gift_is_blamed_and_the_fair_trade_before_it_is_not() {
    // Red trades a man with 15x22, and later gives one for nothing with 14-17.
    let moves = "11-15 22-18 15x22 25x18 10-14 29-25 14-17 21x14 8-11 25-21";
    let point = blame(Position::START, moves, Color::Red).unwrap();
    assert_eq!((point.ply, point.played.to_string().as_str()), (7, "14-17"));
    let mut game = Game::from_position(point.fen);
    for mv in [point.played].into_iter().chain(point.line) {
        game.play(mv).unwrap();
    }
    assert!(game.position().lead(Color::Red) < 0 && !game.position().must_capture());
}

#[test]
fn a_game_that_was_lost_from_the_start_blames_no_move() {
    let start = "W:W30:BK9,25".parse().unwrap();
    assert_eq!(blame(start, "30x21 9-14 21-17 14x21", Color::White), None);
}

#[test]
fn every_loss_of_an_evaluation_is_explained() {
    let plan = Eval { mine_losses: true, ..eval("minimax:1", 2, &[6]) };
    let (report, _) = plan.run(None, &Stop::new(), |_| {}).unwrap();
    let lost = report.lost_games.as_ref().unwrap();
    let losses: u64 = report.matchups.iter().map(|matchup| matchup.tally.losses).sum();
    assert!(losses > 0 && lost.len() as u64 == losses);
    for game in lost {
        let point = game.turning_point.as_ref().unwrap();
        assert_eq!(point.fen.turn(), game.color);
        assert!(point.fen.is_legal(point.better) && point.better != point.played);
        assert!(point.fen.after(point.played).is_legal(point.line[0]));
        assert!(report.to_string().contains(&format!("{} at ply {}", point.played, point.ply)));
    }
}
