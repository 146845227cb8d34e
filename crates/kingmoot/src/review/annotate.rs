//! Writes a review into a PDN record, beside the user's own notes.

use kingmoot_pdn::{Line, Mark, Note, Record};

use super::{Review, ReviewedMove, Verdict};

/// Begins each comment of ours, so that a later review can find it. After the verdict comes the
/// move's mark, if that is ours too.
const SIGNATURE: &str = "[%kingmoot ";
const VARIATION_SIGNATURE: &str = "[%kingmoot better]";

impl Review {
    /// Adds a mark, a comment and the better line to each bad move of the record that was reviewed.
    ///
    /// An earlier review's notes are replaced, and all others are kept. A mark that the user gave
    /// stays, and so does a variation of ours to which the user has added notes.
    pub fn annotate(&self, record: &mut Record) {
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
            let mut signature = format!("{SIGNATURE}{}", reviewed.verdict);
            if line.mark(ply).is_none() {
                line.set_mark(ply, Some(mark));
                signature = format!("{signature} {mark}");
            }
            let turning = if self.turning_point == Some(ply) { "The turning point. " } else { "" };
            let notes = line.notes_mut(ply);
            notes.push(Note::Comment(format!("{signature}] {turning}{}", reviewed.text)));
            notes.extend(variation(reviewed).map(Note::Variation));
        }
    }
}

pub(crate) fn is_ours(comment: &str) -> bool {
    comment.trim_start().starts_with(SIGNATURE)
}

fn variation(reviewed: &ReviewedMove) -> Option<Line> {
    let mut line = Line::new(reviewed.position);
    reviewed.better_line.iter().try_for_each(|&mv| line.play(mv)).ok()?;
    line.notes_mut(0).push(Note::Comment(VARIATION_SIGNATURE.into()));
    Some(line)
}

fn remove_ours(line: &mut Line, ply: usize) {
    let command = |note: &Note| {
        Some(note.comment()?.trim_start().strip_prefix(SIGNATURE)?.split(']').next()?.to_string())
    };
    let is_our_mark = |mark: Mark| {
        let mut commands = line.notes(ply).iter().filter_map(command);
        commands.any(|command| command.split_whitespace().nth(1) == Some(&mark.to_string()))
    };
    if line.mark(ply).is_some_and(is_our_mark) {
        line.set_mark(ply, None);
    }
    let is_our_variation = |variation: &Line| {
        let is_signed = matches!(variation.notes(0), [note] if command(note).is_some());
        is_signed && (1..=variation.plies()).all(|ply| variation.notes(ply).is_empty())
    };
    line.notes_mut(ply)
        .retain(|note| command(note).is_none() && !note.variation().is_some_and(is_our_variation));
}
