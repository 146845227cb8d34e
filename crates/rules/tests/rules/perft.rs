//! Leaf counts of the move tree.

use kingmoot_rules::{Position, perft};

#[test]
fn leaf_counts_match_the_reference_for_both_colours() {
    let mut checked = 0;
    for row in include_str!("../data/perft.tsv").lines().skip(1) {
        let (fen, counts) = row.split_once('\t').unwrap();
        let position: Position = fen.parse().unwrap();
        for (depth, count) in (1..).zip(counts.split(' ')) {
            let count: u64 = count.parse().unwrap();
            assert_eq!(perft(&position, depth), count, "{fen} at depth {depth}");
            assert_eq!(perft(&position.flipped(), depth), count, "flipped {fen} at depth {depth}");
            checked += 1;
        }
    }
    assert_eq!(checked, 54);
}
