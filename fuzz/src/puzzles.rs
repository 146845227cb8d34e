//! The readers of puzzles and problems.

use kingmoot_lessons::lesson::Lesson;
use kingmoot_lessons::problem;
use kingmoot_lessons::puzzle::file;
use kingmoot_lessons::puzzle::sheet::Entry;

pub fn puzzles(input: &[u8]) -> bool {
    let Ok(puzzles) = file::read(&String::from_utf8_lossy(input)) else { return false };
    assert_eq!(file::read(&file::write("", &puzzles)).as_ref(), Ok(&puzzles));
    for puzzle in puzzles {
        assert!(Lesson::Problem { puzzle: puzzle.to_string() }.hints(&[]).is_ok());
        assert!(Entry { puzzle, source: None }.record().to_string().contains("to play"));
    }
    true
}

pub fn problems(input: &[u8]) -> bool {
    let problems: Vec<_> = problem::read(input).flatten().collect();
    for problem in &problems {
        assert!(!problem.title.is_empty() && !problem.title.contains(char::is_control));
        assert!(problem.game.positions().contains(&problem.position()));
    }
    !problems.is_empty()
}
