use kingmoot_lab::arena::{Fixture, play_game};
use kingmoot_lab::statistics::Points;
use kingmoot_players::{Forfeit, Player, Random, Repeatability};
use kingmoot_rules::{Color, Game, Move, Position};

/// Plays these moves, and then fails.
struct Scripted(std::vec::IntoIter<Move>);

impl Scripted {
    fn new(moves: &str) -> Self {
        let moves: Vec<Move> = moves.split_whitespace().map(|mv| mv.parse().unwrap()).collect();
        Self(moves.into_iter())
    }
}

impl Player for Scripted {
    fn new_game(&mut self, _seed: Option<u64>) -> Result<(), Forfeit> {
        if self.0.len() == 0 { Err(Forfeit("did not start".into())) } else { Ok(()) }
    }

    fn choose_move(&mut self, _game: &Game) -> Result<Move, Forfeit> {
        self.0.next().ok_or(Forfeit("crashed".into()))
    }

    fn repeatability(&self) -> Repeatability {
        Repeatability::Always
    }
}

const FIXTURE: Fixture = Fixture {
    number: 1,
    start: Position::START,
    color: Color::White,
    seeds: [None; 2],
    ply_cap: 99,
};

#[test]
fn a_player_that_fails_forfeits() {
    for (moves, plies, cause) in [
        ("", 0, "Red did not start"),
        ("9-13", 2, "Red crashed"),
        ("1-5", 0, "Red played 1-5, which is not legal"),
    ] {
        let players: [&mut dyn Player; 2] = [&mut Random::new(0), &mut Scripted::new(moves)];
        let summary = play_game(players, &FIXTURE, || false).unwrap().summary();
        assert_eq!((summary.outcome, summary.reason), (Some(Points::Win), "forfeit"));
        assert_eq!((summary.plies, summary.forfeit.as_deref()), (plies, Some(cause)));
    }
}

#[test]
fn the_rules_come_before_the_ply_cap() {
    let (mut red, mut white) =
        (Scripted::new("1-5 5-1 1-5 5-1"), Scripted::new("32-28 28-32 32-28 28-32"));
    let fixture = Fixture { start: "B:WK32:BK1".parse().unwrap(), ply_cap: 8, ..FIXTURE };
    let played = play_game([&mut white, &mut red], &fixture, || false).unwrap();
    assert_eq!((played.summary().reason, played.time[0].moves), ("threefold-repetition", 4));
}

#[test]
fn a_game_that_is_given_up_has_no_record() {
    assert!(play_game([&mut Random::new(0), &mut Random::new(1)], &FIXTURE, || true).is_none());
}
