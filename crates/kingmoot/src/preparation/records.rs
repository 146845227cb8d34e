//! A preparation as PDN. Each line is a game, since CheckerBoard misreads a comment in a variation.

use kingmoot_pdn::{Line, Mark, Note, Record};
use kingmoot_rules::{Color, Game};
use kingmoot_words::Phrase;

use super::{MainLine, Pitfall, Preparation, Step};

impl Preparation {
    /// The lines as the text of a PDN file, with each trap and its refutation as a variation.
    pub fn to_pdn(&self) -> String {
        let of_side = |(side, lines): &(Color, Vec<MainLine>)| -> String {
            (1..)
                .zip(lines)
                .map(|(number, line)| format!("{}\n", self.record(*side, number, line)))
                .collect()
        };
        self.sides.iter().map(of_side).collect()
    }

    fn record(&self, side: Color, number: usize, line: &MainLine) -> Record {
        let mut record = Record::from(line.game.clone());
        record.tags.set("Event", format!("{}: as {side}, line {number}", self.title()));
        record.tags.set("Annotator", "Kingmoot");
        kingmoot_openings::tag_opening(&mut record);
        for (ply, step) in (line.opening_plies() + 1..).zip(&line.steps) {
            if let Some(pitfall) = self.pitfalls.get(&step.position) {
                record.main_line.notes_mut(ply).extend(notes(step, pitfall));
            }
        }
        record.main_line.notes_mut(line.game.moves().len()).push(Note::Comment(line.ending()));
        record
    }
}

fn notes(step: &Step, pitfall: &Pitfall) -> Vec<Note> {
    let (best, mut notes, mut sentences) = (&pitfall.best, Vec::new(), Vec::new());
    if best.only {
        notes.extend(step.played.only.then_some(Note::Mark(Mark::GOOD)));
        sentences.push(format!("{} is the only move.", best.mv));
    }
    let failures = pitfall.failures.iter().filter(|failure| failure.reason.is_some());
    for failure in failures.clone() {
        sentences.extend([failure.headline()].iter().chain(&failure.reason).map(Phrase::to_string));
    }
    notes.push(Note::Comment(sentences.join(" ")));
    notes.extend(failures.map(|failure| {
        let mut game = Game::from_position(step.position);
        [failure.mv].iter().chain(&failure.refutation).for_each(|&mv| game.push(mv));
        let mut variation = Line::from(game);
        variation.set_mark(1, Some(Mark::MISTAKE));
        Note::Variation(variation)
    }));
    notes
}
