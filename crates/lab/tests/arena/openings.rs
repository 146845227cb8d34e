use kingmoot_lab::eval::pick_openings;
use kingmoot_lab::openings::Openings;
use kingmoot_rules::Color;

use crate::openings;

#[test]
fn the_built_in_sets_have_their_sizes() {
    assert_eq!(openings("two-move").positions().len(), 49);
    assert_eq!(openings("three-move").positions().len(), 216);
    let ballots = openings("eleven-man");
    // Each side can reach 54 different formations.
    assert_eq!(ballots.positions().len(), 54 * 54);
    for position in ballots.positions() {
        assert_eq!((position.turn(), position.piece_count(Color::White)), (Color::Red, 11));
    }
}

#[test]
fn an_evaluation_picks_openings_as_the_original_did() {
    let all = openings("two-move");
    let places = |seed, count| -> Vec<usize> {
        let place = |picked| all.positions().iter().position(|&other| other == picked).unwrap();
        pick_openings(seed, count).into_iter().map(place).collect()
    };
    // From Python's random.Random(seed).sample(range(49), count).
    assert_eq!(places(0, 4), [24, 48, 26, 2]);
    assert_eq!(places(0, 6), [24, 26, 2, 16, 32, 31]);
    assert_eq!(places(2, 4), [3, 5, 23, 10]);
    assert_eq!(places(4294967301, 6), [10, 31, 18, 38, 0, 22]);
    assert_eq!(places(2, 4), [3, 5, 23, 10]);
}

#[test]
fn a_file_gives_each_last_position_once_and_names_what_it_skips() {
    let file = "11-15 23-19 *\n\n11-15 11-16 *\n\n[FEN \"W:W18:B14\"] 18x9 *\n\n\
                [FEN \"B:WK30:BK1\"] *\n\n1. 11-15 23-19 *\n";
    let mut skipped = Vec::new();
    let set = Openings::read("x", file.as_bytes(), |why| skipped.push(why.to_string())).unwrap();
    let fens: Vec<String> = set.positions().iter().map(ToString::to_string).collect();
    assert_eq!(
        fens,
        ["B:W19,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15", "B:WK30:BK1"]
    );
    assert!(skipped[0].starts_with("line 3, game 2"), "{skipped:?}");
    assert_eq!(skipped[1..], ["game 3 is already over"]);
}

#[test]
fn a_set_that_gives_nothing_is_refused() {
    let unknown = Openings::load("four-move".as_ref(), |_| {}).unwrap_err().to_string();
    assert!(unknown.ends_with("Give a PDN file, or two-move, three-move or eleven-man"));
    for text in ["", "[FEN \"B:W18:B\"] *", "\0\0\0\u{1}"] {
        assert!(Openings::read("x.pdn", text.as_bytes(), |_| {}).is_err(), "{text}");
    }
}
