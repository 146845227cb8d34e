//! Scores, draws, limits and threads.

use kingmoot_rules::Color;
use kingmoot_search::{Budget, Score, Window, bench};

use crate::{game, idle_game, searcher};

/// Any change to the search or the network changes this. Such a commit gives its match result.
const BENCH_NODES: u64 = 6_597_398;

#[test]
fn the_bench_node_count_is_unchanged() {
    assert_eq!(bench(1, kingmoot_tables::Tables::embedded()).unwrap().nodes, BENCH_NODES);
}

#[test]
fn a_win_is_scored_by_its_distance_on_any_number_of_threads() {
    for threads in [1, 3] {
        let budget = &mut Budget::nodes(300_000);
        let line =
            searcher(threads).search(&game("W:W19,27,31:B5,12,17", ""), u32::MAX, budget).unwrap();
        assert_eq!((line.best.to_string().as_str(), line.score), ("19-16", Score::win_in(7)));
        assert!(budget.spent() <= 300_000);
    }
}

#[test]
fn a_settled_value_is_taken_as_it_is() {
    let (start, mut searcher) = (kingmoot_rules::Game::new(), searcher(1));
    let [mv, reply] = ["12-16", "21-17"].map(|mv| mv.parse().unwrap());
    searcher.settle(&start.position().after(mv), Score(-150), reply);
    let line = searcher.search(&start, 8, &mut Budget::nodes(u64::MAX)).unwrap();
    assert_eq!((line.best, line.score), (mv, Score(150)));
    assert_eq!(searcher.expected_line(&start, mv, 2), [mv, reply]);
}

#[test]
fn an_extra_king_is_driven_home_with_no_tables() {
    for fen in ["W:WK27:BK9,K18", "B:WK1,K24:BK2,K11,K23", "B:WK19,K27:BK9,K14,K18"] {
        let (mut game, mut searchers) = (game(fen, ""), [searcher(1), searcher(1)]);
        while game.outcome().is_none() {
            let searcher = &mut searchers[game.position().turn() as usize];
            game.push(searcher.search(&game, u32::MAX, &mut Budget::nodes(50_000)).unwrap().best);
        }
        assert_eq!(game.outcome().unwrap().winner, Some(Color::Red), "{fen}");
    }
}

#[test]
fn pruning_does_not_hide_a_sacrifice_that_leaves_no_safe_move() {
    for (fen, plies) in [("B:WK3,16:BK6,8", 5), ("W:W28,K19,K13:BK31,27,20", 9)] {
        let line = searcher(1).search(&game(fen, ""), u32::MAX, &mut Budget::nodes(200_000));
        assert_eq!(line.unwrap().score, Score::win_in(plies), "{fen}");
    }
}

#[test]
fn captures_are_played_out_past_the_horizon() {
    let game = game("B:W22,25,30:B3,4,14", "");
    let value =
        searcher(1).value(&game, "14-18".parse().unwrap(), Window::FULL, 1, &mut Budget::nodes(99));
    assert!(value.unwrap() < Score(-Score::MAN / 2));
}

#[test]
fn only_a_third_visit_draws_by_history() {
    let value = |history| {
        let game = game("B:WK32:BK1,K3", history);
        searcher(1)
            .value(&game, "28-32".parse().unwrap(), Window::FULL, 4, &mut Budget::nodes(99_999))
            .unwrap()
    };
    assert!(value("1-5 32-28 5-1") < Score::DRAW);
    assert_eq!(value("1-5 32-28 5-1 28-32 1-5 32-28 5-1"), Score::DRAW);
}

#[test]
fn an_extra_king_is_worth_nothing_when_the_counter_runs_out() {
    let score =
        |plies| searcher(1).search(&idle_game(plies), 6, &mut Budget::nodes(99_999)).unwrap().score;
    assert!(score(20) > Score(Score::MAN / 5));
    assert_eq!(score(78), Score::DRAW);
}

#[test]
fn scores_survive_as_men() {
    for score in
        (-900..900).map(Score).chain([Score::win_in(1), Score::loss_in(182), Score::MOST_ESTIMATED])
    {
        assert_eq!(Score::from_men(score.men()), Some(score));
    }
    assert!(Score::from_men(80.0).is_none() && Score::from_men(f64::NAN).is_none());
}
