//! The built-in set.

use std::collections::HashSet;

use kingmoot_lessons::lesson::{Lesson, Mark};
use kingmoot_lessons::puzzle::{self, Puzzle, Theme, built_in};

use crate::{Pupil, maker};

#[test]
fn every_puzzle_is_proven_and_its_moves_are_the_only_ones() {
    let mut maker = maker();
    for puzzle in built_in() {
        assert_eq!(maker.check(puzzle), Ok(()), "{puzzle}");
    }
}

#[test]
fn they_span_every_theme_and_level_in_a_megabyte() {
    assert!(
        built_in().len() >= 3000 && include_bytes!("../../data/puzzles.tsv").len() <= 1_000_000
    );
    assert!(built_in().is_sorted_by_key(|puzzle| puzzle.rating));
    let themes: Vec<Theme> = built_in().iter().flat_map(Puzzle::themes).collect();
    for theme in Theme::ALL {
        assert!(themes.iter().filter(|&own| own == theme).count() >= 10, "{theme}");
        assert_eq!([theme.key(), theme.name()].map(|text| text.parse().ok()), [Some(*theme); 2]);
    }
    // The last band has every rating from a master's up.
    for low in (400..=2000).step_by(200) {
        let band = built_in().iter().filter(|puzzle| puzzle.rating.min(2000) / 200 * 200 == low);
        assert!(band.count() >= 50, "{low}");
    }
}

#[test]
fn none_is_a_twin_and_each_key_is_a_free_choice() {
    let (mut ids, mut ideas) = (HashSet::new(), HashSet::new());
    for puzzle in built_in() {
        assert!(ids.insert(puzzle.id()) && ideas.insert(puzzle.idea()), "{puzzle}");
        assert!(puzzle.position.legal_moves().len() > 2 && !puzzle.position.must_capture());
        let text = puzzle.text();
        assert!(
            puzzle.is_proven() && puzzle.solution.iter().all(|mv| text.contains(&mv.to_string())),
            "{text}"
        );
        assert_eq!(puzzle.to_string().parse().as_ref(), Ok(puzzle));
    }
    assert_eq!(puzzle::find(&built_in()[7].id()), Some(&built_in()[7]));
}

#[test]
fn a_wrong_try_is_explained_without_the_key() {
    for puzzle in built_in().iter().step_by(150) {
        let key = puzzle.solution[0];
        let wrong = puzzle.position.legal_moves().into_iter().find(|&mv| mv != key).unwrap();
        let ruling = Pupil::new(Lesson::Puzzle { id: puzzle.id() }).judge(wrong);
        assert!(ruling.mark == Mark::Wrong && !ruling.line.is_empty(), "{wrong} in {puzzle}");
        // The key may be played later, in the line that is quoted.
        let is_given_away = ruling.text.contains(&format!(" {key}")) && !ruling.line.contains(&key);
        assert!(!is_given_away, "{}", ruling.text);
    }
}
