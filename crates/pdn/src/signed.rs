//! A review's notes, in the form that CheckerBoard's reader and writer keep.
//!
//! In a record, and in the files of release 1.0, such a comment is `[%kingmoot mistake ?] text`.
//! But CheckerBoard takes any `[` for the start of a tag, and keeps only the last comment or
//! variation of a move. So in a file it is `(Kingmoot, mistake ?: text)`, at the end of the user's
//! own comment and after the review's variation.

use std::borrow::Cow;

use crate::Note;

const IN_RECORD: &str = "[%kingmoot ";
const IN_FILE: &str = "(Kingmoot, ";
/// The comment that opens a variation has no text. Nor may it have a `)`, which would end the
/// variation for CheckerBoard.
const IN_VARIATION: &str = "Kingmoot, ";
const VARIATION_LABEL: &str = "better";

/// A comment that a review wrote.
#[derive(Clone, Copy, Debug)]
pub struct Signed<'a> {
    /// What kind it is, such as a verdict and the mark that goes with it.
    pub label: &'a str,
    /// What it says.
    pub text: &'a str,
}

impl<'a> Signed<'a> {
    /// A record's comment, if a review wrote it.
    pub fn read(comment: &'a str) -> Option<Self> {
        let (label, text) = comment.trim_start().strip_prefix(IN_RECORD)?.split_once(']')?;
        Some(Self { label, text: text.trim() })
    }

    /// The comment for a record.
    pub fn note(self) -> Note {
        Note::Comment(format!("{IN_RECORD}{}] {}", self.label, self.text).trim_end().into())
    }

    /// The comment for a file, unless it would not be read back.
    fn written(self) -> Option<String> {
        let Self { label, text } = self;
        if text.is_empty() {
            return Some(format!("{IN_VARIATION}{label}")).filter(|_| is_variation_label(label));
        }
        let written = format!("{IN_FILE}{label}: {text})");
        let is_whole = closing(&written) == Some(written.len() - 1);
        (is_label(label) && is_whole && !text.contains(IN_FILE)).then_some(written)
    }
}

fn is_label(label: &str) -> bool {
    label.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || " ?!".contains(c))
}

fn is_variation_label(label: &str) -> bool {
    let length = label.strip_prefix(VARIATION_LABEL);
    is_label(label) && length.is_some_and(|rest| rest.is_empty() || rest.starts_with(" line of "))
}

/// The offset of the `)` that closes the `(` with which a text starts.
fn closing(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })
}

/// Whether a user's text could be told from ours in one comment.
fn can_share(own: &str) -> bool {
    !own.contains(IN_VARIATION) && !own.contains(IN_RECORD)
}

/// A file's comment as the user's part of it and the review's.
pub(crate) fn split(comment: String) -> [Option<Note>; 2] {
    let parts = || {
        if let Some(label) =
            comment.strip_prefix(IN_VARIATION).filter(|rest| is_variation_label(rest))
        {
            return Some([None, Some(Signed { label, text: "" }.note())]);
        }
        let (before, rest) = comment.split_at(comment.rfind(IN_FILE)?);
        // CheckerBoard cuts a long comment short.
        let (ours, after) =
            closing(rest).map_or((rest, ""), |end| (&rest[..end], &rest[end + 1..]));
        let (label, text) =
            ours[IN_FILE.len()..].split_once(": ").filter(|(label, _)| is_label(label))?;
        let own = [before.strip_suffix(' ').unwrap_or(before), after].concat();
        can_share(&own).then_some(())?;
        let own = (!own.trim().is_empty()).then_some(Note::Comment(own));
        Some([own, Some(Signed { label, text: text.trim() }.note())])
    };
    parts().unwrap_or([Some(Note::Comment(comment)), None])
}

/// A move's notes as a file has them. Where only one can come last, it is the user's.
pub(crate) fn arrange(notes: &[Note]) -> Vec<Cow<'_, Note>> {
    let written = |note: &Note| Signed::read(note.comment()?)?.written();
    let is_our_line = |note: &Note| {
        note.variation()
            .is_some_and(|line| line.notes(0).iter().any(|note| written(note).is_some()))
    };
    let (mut arranged, mut lines, mut reason) = (Vec::new(), Vec::new(), None);
    let last_reason =
        notes.iter().rposition(|note| written(note).is_some_and(|text| text.starts_with(IN_FILE)));
    for (index, note) in notes.iter().enumerate() {
        match written(note) {
            text if Some(index) == last_reason => reason = text,
            Some(text) => arranged.push(Cow::Owned(Note::Comment(text))),
            None if last_reason.is_some() && is_our_line(note) => lines.push(Cow::Borrowed(note)),
            None => arranged.push(Cow::Borrowed(note)),
        }
    }
    let Some(reason) = reason else { return arranged };
    let own = arranged.pop_if(|last| match &**last {
        Note::Comment(text) => !text.trim().is_empty() && can_share(text),
        // CheckerBoard saves a variation in braces, and cannot read it again if it holds others.
        Note::Variation(line) => (0..=line.plies())
            .all(|ply| line.notes(ply).iter().all(|note| matches!(note, Note::Mark(_)))),
        Note::Mark(_) => false,
    });
    arranged.append(&mut lines);
    match own.as_deref() {
        Some(Note::Comment(own)) => {
            arranged.push(Cow::Owned(Note::Comment(format!("{own} {reason}"))))
        }
        _ => arranged.extend([Cow::Owned(Note::Comment(reason))].into_iter().chain(own)),
    }
    arranged
}
