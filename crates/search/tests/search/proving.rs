//! The prover and the capture resolver.

use kingmoot_rules::{Claim, Color, Game, Proof};
use kingmoot_search::{Budget, Prover, resolve_captures};

use crate::{game, searcher};

fn prove(game: &Game, mv: &str, claim: (Color, Claim), plies: u32, nodes: u64) -> Option<Proof> {
    Prover::default().prove(
        (game, mv.parse().unwrap()),
        claim,
        plies,
        &mut searcher(1),
        &mut Budget::nodes(nodes),
    )
}

#[test]
fn the_shortest_win_is_found_with_no_help_from_the_search() {
    let (game, win) = (game("W:W19,27,31:B5,12,17", ""), (Color::White, Claim::Win));
    assert_eq!(prove(&game, "19-16", win, 15, 99_999).unwrap().plies, 7);
    assert_eq!(prove(&game, "19-16", win, 6, 99_999), None);
    assert_eq!(prove(&game, "19-15", win, 9, 99_999), None);
    assert_eq!(prove(&game, "19-16", win, 15, 5), None, "a capped prover yields no fact");
}

#[test]
fn material_is_proven_through_a_quiet_move() {
    let (game, lead) = (game("W:WK10,32:B4,18,19", ""), (Color::White, Claim::Lead { pieces: 0 }));
    let proof = prove(&game, "10-15", lead, 9, 99_999).unwrap();
    assert!(proof.plies >= 3 && proof.tree.branches().len() == 5);
}

#[test]
fn a_repetition_that_the_defender_can_reach_breaks_a_win() {
    let (fen, win) = ("W:WK25:BK18,K14", (Color::Red, Claim::Win));
    assert!(prove(&game(fen, "25-29 14-10 29-25"), "10-14", win, 11, 999_999).is_some());
    let twice = game(fen, "25-29 14-10 29-25 10-14 25-29 14-10 29-25");
    assert_eq!(prove(&twice, "10-14", win, 11, 999_999), None);
}

#[test]
fn the_resolver_plays_the_best_captures_for_both_sides() {
    let resolution = resolve_captures(&"B:W14,16,24,32:B9,12".parse().unwrap());
    assert_eq!((resolution.swing, resolution.winner, resolution.truncated), (100, None, false));
    assert_eq!(
        resolution.line,
        ["9x18".parse().unwrap()],
        "12x19x28 14x5 only ties, and comes later"
    );

    let last_man = resolve_captures(&"B:W17,25:B13".parse().unwrap());
    assert_eq!((last_man.swing, last_man.winner), (250, Some(Color::Red)));
}
