//! The play that shows why a move of the book loses.

use kingmoot_debate::book;
use kingmoot_features::replay::{Measure, Replay};
use kingmoot_features::shift::Shift;
use kingmoot_openings::Book;
use kingmoot_rules::{Game, Move, Position};
use kingmoot_search::{Budget, MAX_DEPTH, Network, Searcher, resolve_captures};
use kingmoot_tables::Tables;

/// The search for the first reply out of book, and for each move after that.
const FIRST_NODES: u64 = 100_000;
const STEP_NODES: u64 = 8_000;
/// Play is followed this far in search of a lost piece. If none falls, less of it is worth showing.
const MOST_PLIES: usize = 20;
const QUIET_PLIES: usize = 8;

/// The reply to a move and the best play after it, up to a point with no jump pending.
pub fn find(book: &Book, position: Position, mv: Move) -> Vec<Move> {
    let mut game = Game::from_position(position);
    game.push(mv);
    for entry in book::main_line(book, game.position()).take(MOST_PLIES - 1) {
        game.push(entry.best().mv);
    }
    if let Ok(searcher) = Searcher::new(Network::embedded(), 1, 1) {
        let (mut searcher, mut nodes) = (searcher.with_tables(Tables::embedded()), FIRST_NODES);
        while game.moves().len() < MOST_PLIES
            && let Some(line) = searcher.search(&game, MAX_DEPTH, &mut Budget::nodes(nodes))
        {
            game.push(line.best);
            nodes = STEP_NODES;
        }
    }
    while game.position().must_capture() {
        resolve_captures(&game.position()).line.into_iter().for_each(|jump| game.push(jump));
    }
    let line = Replay::new(position, game.moves()).expect("the moves were just played");
    let loss = Shift::fall(&line, Measure::Pieces, 0).map(|loss| loss.ply);
    let end = loss.or(line.calm_from(QUIET_PLIES).next()).unwrap_or(line.plies());
    game.moves()[1..end].to_vec()
}
