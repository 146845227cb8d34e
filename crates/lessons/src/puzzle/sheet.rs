//! Puzzles to hand out: a worksheet that prints, and PDN.

use kingmoot::Game;
use kingmoot::pdn::{GameResult, Mark, Note, Record};
use kingmoot::view::{diagram_svg, escaped, html_head};

use super::{Goal, Puzzle};

/// A puzzle, and where it is from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its game or problem. A built-in puzzle has none.
    pub source: Option<String>,
}

impl Entry {
    /// Its themes, its rating and its source, in a line.
    pub fn caption(&self) -> String {
        let themes: Vec<&str> = self.puzzle.themes().iter().map(|theme| theme.name()).collect();
        let source =
            self.source.as_ref().map_or(String::new(), |source| format!(" From {source}."));
        format!("{}. Estimated rating {}.{source}", themes.join(", "), self.puzzle.rating)
    }

    /// A set-up with the task, the solution and the answer in words. It states a result only if
    /// that is proven.
    pub fn record(&self) -> Record {
        let Self { puzzle, .. } = self;
        let mut game = Game::from_position(puzzle.position);
        puzzle.solution.iter().for_each(|&mv| game.push(mv));
        let mut record = Record::from(game);
        record.tags.set("Event", format!("Kingmoot puzzle {}", puzzle.id()));
        record.set_result(match puzzle.goal {
            Goal::Win | Goal::WonEnding if puzzle.is_proven() => GameResult::Win(puzzle.solver()),
            Goal::Draw if puzzle.is_proven() => GameResult::Draw,
            _ => GameResult::Unknown,
        });
        let line = &mut record.main_line;
        line.notes_mut(0).push(Note::Comment(puzzle.task()));
        line.set_mark(1, Some(Mark::GOOD));
        let answer = format!("{} {}", puzzle.text(), self.caption());
        line.notes_mut(line.plies()).push(Note::Comment(answer));
        record
    }
}

/// A page that needs no other file. It prints six diagrams to a sheet, and then the answers.
pub fn worksheet(entries: &[Entry]) -> String {
    let figure = |(Entry { puzzle, .. }, number): (&Entry, usize)| {
        let diagram = diagram_svg(&puzzle.position, puzzle.solver());
        let task = puzzle.task();
        format!("<figure>{diagram}<figcaption><b>{number}.</b> {task}</figcaption></figure>\n")
    };
    let answer = |entry: &Entry| {
        let (text, caption) = (escaped(&entry.puzzle.text()), escaped(&entry.caption()));
        // A browser would break a line at a move's dash.
        let words: Vec<String> = text.split(' ').map(unbroken).collect();
        format!("<li>{}<small>{caption}</small></li>\n", words.join(" "))
    };
    let figures: String = entries.iter().zip(1..).map(figure).collect();
    let answers: String = entries.iter().map(answer).collect();
    format!(
        r#"{}<header><h1>Puzzles</h1><p>The side to play moves up the board. Red has the dark pieces.</p><p class="name">Name</p></header>
<main>
{figures}</main>
<section>
<h1>Answers</h1>
<ol>
{answers}</ol>
</section>
</body>
</html>
"#,
        html_head("Kingmoot puzzles", include_str!("sheet.css"))
    )
}

fn unbroken(word: &str) -> String {
    if word.contains('-') { format!("<span>{word}</span>") } else { word.into() }
}
