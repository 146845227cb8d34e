use kingmoot_rules::Game;
use kingmoot_search::Budget;
use kingmoot_tables::{Tables, Verdict};

/// With slices alone, five pieces have no distance to the end, just as six or more have none.
#[test]
#[ignore = "slow"]
fn a_search_that_sees_next_to_nothing_still_wins_against_the_longest_defence() {
    let folder = tempfile::tempdir().unwrap();
    kingmoot_tables::build_slices(folder.path(), 5, &mut |_, table: &str| {
        !table.starts_with("4v1")
    })
    .unwrap();
    let tables = Tables::open(&folder).unwrap();
    for (fen, nodes) in
        [("B:WK5,K28:BK3,K4,K12", 200), ("B:WK1,K32:BK4,K29,K30", 0), ("W:WK29,K30,21:BK1,K32", 20)]
    {
        let start = fen.parse().unwrap();
        assert_eq!(tables.verdict(&start), Some(Verdict::Win), "{fen}");
        let mut searcher = crate::searcher(1).with_tables(tables.clone());
        let mut game = Game::from_position(start);
        // The built-in tables take over at four pieces.
        while game.outcome().is_none() && game.position().occupied().count() == 5 {
            game.push(if game.position().turn() == start.turn() {
                let line = searcher.search(&game, 2, &mut Budget::nodes(nodes)).unwrap();
                // The debate heeds only a move that the search has valued.
                assert!(line.depth > 0, "{fen}");
                line.best
            } else {
                tables.probe_moves_fully(&game.position())[0].0
            });
        }
        let end = game.position();
        let by_tables = || tables.value(&end).unwrap().winner(end.turn());
        let winner = game.outcome().map_or_else(by_tables, |outcome| outcome.winner);
        assert_eq!(winner, Some(start.turn()), "{fen}");
    }
}
