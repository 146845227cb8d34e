use kingmoot::pdn::{GameResult, Reader};
use kingmoot_lab::matches::{Event, Match, MatchReport, Start};
use kingmoot_lab::statistics::{Samples, Verdict};
use kingmoot_players::mlp::{Inputs, Model};
use kingmoot_players::{Player, Random};
use kingmoot_rules::{Color, Game};
use kingmoot_search::Stop;

use crate::{claim, eval, pdn, plan, play, play_into, two_move_plan};

fn untimed(plan: &Match) -> MatchReport {
    MatchReport { time: Default::default(), ..play(plan) }
}

#[test]
fn the_report_is_the_same_whatever_the_jobs() {
    let plans = [
        Match { games: Some(12), ..plan("random", "random") },
        Match { games: Some(21), ..two_move_plan("random", "random") },
        Match {
            games: Some(6),
            ..two_move_plan("engine,nodes=300,hash=1", "search,depth=3,hash=1")
        },
        Match { sprt: "0,100".parse().ok(), ..two_move_plan("minimax:3", "random") },
    ];
    for plan in plans {
        let with = |jobs, seed| untimed(&Match { jobs: Some(jobs), seed, ..plan.clone() });
        let alone = with(1, 7);
        assert_eq!(alone, with(5, 7));
        assert_ne!(alone.games, with(5, 8).games);
    }
}

#[test]
fn without_openings_the_random_streams_run_on() {
    let mut players = [Random::new(9), Random::new(10)];
    let lengths = [(); 4].map(|()| {
        let mut game = Game::new();
        while game.outcome().is_none() {
            game.play(players[game.moves().len() % 2].choose_move(&game).unwrap()).unwrap();
        }
        game.moves().len() as u64
    });
    let report = play(&Match { games: Some(4), seed: 9, ..plan("random", "random") });
    assert_eq!(report.games.iter().map(|game| game.plies).collect::<Vec<_>>(), lengths);
    assert!(report.games.iter().all(|game| game.color == Color::Red));
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let report = play(&two_move_plan("minimax:2", "minimax:2"));
    for [first, second] in report.games.as_chunks().0 {
        assert_eq!((first.start, first.plies), (second.start, second.plies));
        assert_eq!((first.color, second.color), (Color::Red, Color::White));
    }
    assert_eq!((report.pentanomial, report.strength.samples), (Samples([0, 0, 49, 0, 0]), 49));
}

#[test]
fn a_repeated_game_is_announced_and_counts_once() {
    let advice = |plan: &Match| {
        let mut advice = None;
        let listen = |event: Event| {
            if let Event::Advice(text) = event {
                advice = Some(text);
            }
        };
        plan.run(<_>::default(), &Stop::new(), listen).unwrap().1.unwrap();
        advice
    };
    let once = plan("minimax:4", "minimax:1");
    let often = Match { games: Some(30), ..once.clone() };
    assert!(advice(&often).unwrap().contains("--openings"));
    assert_eq!(advice(&once), None);
    assert_eq!(advice(&Match { games: Some(30), ..plan("minimax:2", "random") }), None);
    let report = play(&often);
    assert_eq!((report.tally.finished(), report.repeats), (30, 29));
    assert_eq!(report.strength, play(&once).strength);

    let once = two_move_plan("minimax:2", "minimax:1");
    let twice = Match { games: Some(196), ..once.clone() };
    assert!(advice(&twice).unwrap().contains("after 98 games"));
    assert_eq!(play(&twice).strength, play(&once).strength);
}

#[test]
fn a_capped_game_has_no_result_and_the_match_goes_on() {
    let report = play(&Match { ply_cap: 45, ..two_move_plan("minimax:3", "random") });
    let capped: Vec<_> = report.games.iter().filter(|game| game.reason == "ply-cap").collect();
    assert!(capped.iter().all(|game| game.plies == 45 && game.outcome.is_none()));
    assert_eq!(report.tally.unfinished, capped.len() as u64);
    assert!((1..98).contains(&report.tally.finished()) && report.games.len() == 98);
    assert_eq!(report.strength.samples + report.pentanomial.count(), report.tally.finished());
    assert!(report.to_string().contains("games reached the ply cap"));

    let report = play(&Match { ply_cap: 1, ..plan("random", "random") });
    assert_eq!((report.strength.score, report.tally.unfinished), (None, 1));
}

#[test]
fn the_test_ends_a_match_on_a_whole_pair() {
    for (red, white, verdict) in
        [("minimax:4", "minimax:1", Verdict::Passed), ("minimax:1", "minimax:4", Verdict::Failed)]
    {
        let report = play(&Match { sprt: "0,50".parse().ok(), ..two_move_plan(red, white) });
        assert_eq!((report.sprt.unwrap().verdict, report.interrupted), (verdict, false));
        assert!(report.games.len() < 98 && report.games.len().is_multiple_of(2));
    }
}

#[test]
fn an_interrupted_match_reports_and_saves_its_finished_games() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let path = folder.path().join("games.pdn");
    let plan = two_move_plan("minimax:3", "random");
    std::fs::write(&path, "another match").unwrap();
    let plan = Match { games: Some(1_000_000), ..plan };
    let interrupt = |event: Event| {
        if matches!(event, Event::Game(report) if report.games.len() == 5) {
            stop.raise();
        }
    };
    let (report, saved) = plan.run(pdn(&mut claim(&path)), &stop, interrupt).unwrap();
    assert!(report.interrupted && saved.is_ok() && report.games.len() >= 5);
    let part = std::fs::File::open(path.with_added_extension("part")).unwrap();
    assert_eq!(Reader::new(part).count(), report.games.len());
    assert_eq!(std::fs::read(path).unwrap(), b"another match");
}

#[test]
fn an_interrupted_evaluation_keeps_its_finished_matchups() {
    let stop = Stop::new();
    let (report, _) = eval("minimax:1", 48, &[1, 2]).run(None, &stop, |_| stop.raise()).unwrap();
    assert!(report.interrupted && report.matchups.len() == 1);
    assert!(report.matchups[0].tally.finished() > 0);
}

#[test]
fn the_saved_games_replay_to_the_report() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    let plan = two_move_plan("minimax:3", "random");
    let report = play_into(&Match { ply_cap: 60, ..plan }, pdn(&mut claim(&path)));
    let records: Vec<_> = Reader::new(std::fs::File::open(path).unwrap()).collect();
    assert_eq!(records.len(), 98);
    for (record, summary) in records.into_iter().map(Result::unwrap).zip(&report.games) {
        let game = record.game();
        assert_eq!((game.start(), game.moves().len() as u64), (summary.start, summary.plies));
        assert_eq!(record.tags.get(&summary.color.to_string()), Some("minimax:3"));
        assert_eq!(record.result(), game.outcome().map_or(GameResult::Unknown, Into::into));
    }
}

#[test]
fn a_start_that_is_already_over_is_a_game_of_no_plies() {
    let start = Start::Position("B:W18:B".parse().unwrap());
    let report = play(&Match { start, ..plan("random", "random") });
    assert_eq!((report.tally.losses, report.tally.plies), (1, 0));
}

#[test]
fn the_trained_network_beats_random_and_its_untrained_self() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("untrained");
    std::fs::write(&path, Model::untrained(Inputs::Board, 128, 0).to_bytes()).unwrap();
    let score = |opponent: &str| play(&two_move_plan("mlp", opponent)).strength.score.unwrap();
    assert!(score("random") >= 0.9);
    assert!(score(&format!("mlp,model={}", path.display())) >= 0.75);
}
