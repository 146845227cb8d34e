//! Tuning the search.

use kingmoot::Limits;
use kingmoot_lab::tune::{Board, Tune, Values};
use kingmoot_search::Tuning;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const NODES: u64 = 400;
/// With this the search trusts material alone, and so plays badly.
const BLIND: &str = "material_doubt=1";

#[test]
fn equal_tunings_tie_and_a_blind_one_loses() {
    let (mut board, chance) =
        (Board::new(Limits::nodes(NODES)).unwrap(), &mut ChaCha8Rng::seed_from_u64(1));
    let (own, blind) = (Tuning::default(), Values::with([BLIND]).unwrap().tuning());
    assert!((0..5).all(|_| board.play_pair([own; 2], chance) == 0));
    assert!((0..40).map(|_| board.play_pair([blind, own], chance)).sum::<i32>() < -5);
}

#[test]
fn a_run_goes_on_from_what_it_printed() {
    let run = |pairs, values| {
        Tune { limits: Limits::nodes(NODES), pairs, rate: 0.25, jobs: 1 }
            .run(values, |_, _| ())
            .unwrap()
    };
    let start = Values::with([]).unwrap();
    let (printed, whole) = (run(0..10, start).to_string(), run(0..20, start));
    assert_ne!(whole, start);
    assert_eq!(run(10..20, Values::with(printed.split(' ')).unwrap()), whole);
}

#[test]
fn a_bad_change_is_named() {
    for (change, cause) in [
        ("margin=3", "no knob called \"margin\""),
        ("singular_margin", "needs a number from 1 to"),
        ("singular_margin=0", "not \"0\""),
        ("singular_margin=NaN", "not \"NaN\""),
    ] {
        assert!(Values::with([change]).unwrap_err().contains(cause), "{change}");
    }
}
