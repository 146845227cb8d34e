//! Writes a review into a PDN record, beside the user's own notes.

use kingmoot_pdn::{Line, Mark, Note, Record, Signed};
use kingmoot_rules::counted;

use super::{Review, ReviewedMove, Verdict};

/// Release 1.0 signed a variation so, and did not say how long it was.
const OLD_VARIATION_LABEL: &str = "better";

impl Review {
    /// Adds the story above the moves of the record that was reviewed, and a mark, a comment and
    /// the better line to each bad move.
    ///
    /// An earlier review's notes are replaced, and all others are kept. A mark that the user gave
    /// stays, and so does a variation of ours to which the user has added notes or moves.
    pub fn annotate(&self, record: &mut Record) {
        if let Some(story) = self.story(record) {
            remove_ours(&mut record.main_line, 0);
            record.main_line.notes_mut(0).push(comment("story", &story));
        }
        let line = &mut record.main_line;
        for reviewed in &self.moves {
            let ply = reviewed.ply;
            if ply == 0 || line.game().moves().get(ply - 1) != Some(&reviewed.mv) {
                continue;
            }
            remove_ours(line, ply);
            let mark = match reviewed.verdict {
                Verdict::Inaccuracy => Mark::DUBIOUS,
                Verdict::Mistake => Mark::MISTAKE,
                Verdict::Blunder => Mark::BLUNDER,
                _ => continue,
            };
            // After the verdict comes the move's mark, if that is ours too.
            let mut label = reviewed.verdict.to_string();
            if line.mark(ply).is_none() {
                line.set_mark(ply, Some(mark));
                label = format!("{label} {mark}");
            }
            let turning = if self.turning_point == Some(ply) { "The turning point. " } else { "" };
            let notes = line.notes_mut(ply);
            notes.push(comment(&label, &format!("{turning}{}", reviewed.text)));
            let is_shown = |other: &Line| other.game().moves().starts_with(&reviewed.better_line);
            if !notes.iter().filter_map(Note::variation).any(is_shown) {
                notes.extend(variation(reviewed).map(Note::Variation));
            }
        }
    }
}

pub(crate) fn is_ours(comment: &str) -> bool {
    // CheckerBoard saved a variation of release 1.0 as a comment, with its signature in braces.
    Signed::read(comment.trim_start_matches(['{', '｛'])).is_some()
}

fn comment(label: &str, text: &str) -> Note {
    // CheckerBoard takes a `[`, two `"` and a `]` for a tag, wherever they stand.
    Signed { label, text: &text.replace('"', "'").replace('[', "(").replace(']', ")") }.note()
}

fn variation(reviewed: &ReviewedMove) -> Option<Line> {
    let mut line = Line::new(reviewed.position);
    reviewed.better_line.iter().try_for_each(|&mv| line.play(mv)).ok()?;
    let signature = comment(&variation_label(&line), "");
    line.notes_mut(0).push(signature);
    Some(line)
}

/// Its length shows whether the user has added moves.
fn variation_label(line: &Line) -> String {
    format!("better line of {}", counted(line.plies(), "ply", "plies"))
}

fn remove_ours(line: &mut Line, ply: usize) {
    fn label(note: &Note) -> Option<&str> {
        Some(Signed::read(note.comment()?)?.label)
    }
    let is_our_mark = |mark: Mark| {
        let mut labels = line.notes(ply).iter().filter_map(label);
        labels.any(|label| label.split_whitespace().nth(1) == Some(&mark.to_string()))
    };
    if line.mark(ply).is_some_and(is_our_mark) {
        line.set_mark(ply, None);
    }
    let is_our_variation = |variation: &Line| {
        let is_its_label =
            |label| label == OLD_VARIATION_LABEL || label == variation_label(variation);
        matches!(variation.notes(0), [note] if label(note).is_some_and(is_its_label))
            && (1..=variation.plies()).all(|ply| variation.notes(ply).is_empty())
    };
    line.notes_mut(ply).retain(|note| {
        !note.comment().is_some_and(is_ours) && !note.variation().is_some_and(is_our_variation)
    });
}
