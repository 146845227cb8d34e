//! Puzzles to hand out: a worksheet that prints, and PDN.

use kingmoot::Game;
use kingmoot::pdn::{GameResult, Mark, Note, Record};
use kingmoot::view::{diagram_svg, html_page, unbroken};
use maud::{PreEscaped, html};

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
    let body = html! {
        header {
            h1 { "Puzzles" }
            p { "The side to play moves up the board. Red has the dark pieces." }
            p.name { "Name" }
        }
        main {
            @for (Entry { puzzle, .. }, number) in entries.iter().zip(1..) {
                figure {
                    (PreEscaped(diagram_svg(&puzzle.position, puzzle.solver())))
                    figcaption { b { (number) "." } " " (puzzle.task()) }
                }
                " "
            }
        }
        section {
            h1 { "Answers" }
            ol {
                @for entry in entries {
                    li { (unbroken(&entry.puzzle.text())) small { (entry.caption()) } }
                }
            }
        }
    };
    html_page("Kingmoot puzzles", &[include_str!("sheet.css")], body)
}
