//! The search, the prover, the resolver and the network's file.

mod converting;
mod network_file;
mod proving;
mod searching;

use kingmoot_pdn as pdn;
use kingmoot_rules::Game;
use kingmoot_search::{Network, Searcher};

fn game(fen: &str, moves: &str) -> Game {
    pdn::read_moves(fen.parse().unwrap(), moves).unwrap()
}

fn searcher(threads: usize) -> Searcher {
    Searcher::new(Network::embedded(), 4, threads).unwrap()
}

/// Three kings against two, after this many king moves that repeat no position.
fn idle_game(plies: usize) -> Game {
    let mut game = game("B:WK29,K32:BK1,K3,K4", "");
    while game.moves().len() < plies {
        let now = game.position();
        let stays_home = |mv: &kingmoot_rules::Move| mv.to().relative_to(now.turn()).row() < 3;
        let fresh = now
            .legal_moves()
            .into_iter()
            .filter(stays_home)
            .find(|&mv| !game.positions().contains(&now.after(mv)));
        game.play(fresh.unwrap()).unwrap();
    }
    game
}
