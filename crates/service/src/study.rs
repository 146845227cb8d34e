//! A game with variations and comments, as the page edits it, to and from PDN.

use kingmoot::pdn::{self, Mark, Note, Record};
use kingmoot::review::Review;
use kingmoot::{Move, Position};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits;
use crate::problem::{Problem, Result};
use crate::standing::{Ply, too_long};
use crate::store::Id;

/// A game under study.
#[derive(Serialize, Deserialize, TS)]
pub struct Study {
    /// The PDN tags, each a name and a value.
    pub tags: Vec<(String, String)>,
    pub start: Position,
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// Each move comes after its parent. Of a parent's moves the first goes on with its line, and
    /// the rest are variations.
    pub moves: Vec<StudyMove>,
    /// The engine's review of the main line.
    pub review: Option<Review>,
    /// The saved game that it was made from.
    pub source: Option<Id>,
    /// A checksum of the game as it was opened, by which opening it again finds this work.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub origin: Option<u32>,
}

/// A move of a study. The list is flat because JSON readers refuse deep nesting.
#[derive(Serialize, Deserialize, TS)]
pub struct StudyMove {
    /// The place in the list of the move before it.
    parent: Option<usize>,
    #[serde(rename = "move")]
    mv: Move,
    /// PDN's numbered glyphs: 1 is `!`, 2 is `?` and so on.
    marks: Vec<u8>,
    /// The comments that open a variation.
    preface: Vec<String>,
    comments: Vec<String>,
}

impl Study {
    pub fn from_record(record: &Record) -> Result<Self> {
        // A move takes many times its text's room, so they are counted before anything is built.
        if moves_in_all(&record.main_line) > limits::STUDY_MOVES {
            return Err(too_many_moves());
        }
        let mut study = Self {
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            start: record.game().start(),
            comments: comments(&record.main_line, 0),
            moves: Vec::new(),
            review: None,
            source: None,
            origin: None,
        };
        study.add_line(&record.main_line, None, Vec::new());
        Ok(study)
    }

    fn add_line(&mut self, line: &pdn::Line, mut parent: Option<usize>, mut preface: Vec<String>) {
        for (ply, &mv) in (1..).zip(line.game().moves()) {
            let mark = |note: &Note| if let Note::Mark(mark) = note { Some(mark.0) } else { None };
            let place = self.moves.len();
            self.moves.push(StudyMove {
                parent,
                mv,
                marks: line.notes(ply).iter().filter_map(mark).collect(),
                preface: std::mem::take(&mut preface),
                comments: comments(line, ply),
            });
            for variation in line.notes(ply).iter().filter_map(Note::variation) {
                if replaces(variation, line, ply) {
                    self.add_line(variation, parent, comments(variation, 0));
                }
            }
            parent = Some(place);
        }
    }

    pub fn main_line(&self) -> Vec<Move> {
        let mut last = None;
        let mut line = Vec::new();
        for (place, mv) in self.moves.iter().enumerate() {
            if mv.parent == last {
                last = Some(place);
                line.push(mv.mv);
            }
        }
        line
    }

    /// What a study of this game will have as its `origin`.
    pub fn checksum(&self) -> u32 {
        let game = (&self.tags, self.start, &self.comments, &self.moves);
        crc32fast::hash(&serde_json::to_vec(&game).expect("a study is plain data"))
    }

    /// Whether it began as that game, and still has all of its main line somewhere.
    pub fn is_work_on(&self, game: &Self) -> bool {
        let line = game.main_line();
        if self.origin.is_none() {
            return self.source.is_some() && self.source == game.source && self.main_line() == line;
        }
        self.origin == game.origin && self.start == game.start && self.plies().is_ok() && {
            let children = self.children();
            self.has_line(&children[0], &line, &children)
        }
    }

    /// Each move as the page draws it. This also checks the whole tree.
    pub fn plies(&self) -> Result<Vec<Ply>> {
        if self.moves.len() > limits::STUDY_MOVES {
            return Err(too_many_moves());
        }
        let mut reached: Vec<(Position, usize)> = Vec::new();
        let mut plies = Vec::new();
        for &StudyMove { parent, mv, .. } in &self.moves {
            let before = parent.map_or(Some(&(self.start, 0)), |place| reached.get(place)).copied();
            let (position, depth) =
                before.ok_or_else(|| Problem::invalid(format!("{mv} comes before its parent")))?;
            if !position.is_legal(mv) {
                return Err(Problem::invalid(format!("{mv} is not legal in {position}")));
            } else if depth == limits::PLIES {
                return Err(too_long());
            }
            reached.push((position.after(mv), depth + 1));
            plies.push(Ply::new(position, mv));
        }
        Ok(plies)
    }

    /// The study as PDN, with the review's notes if it has one.
    pub fn record(&self) -> Result<Record> {
        self.plies()?;
        let notes_of = |mv: &StudyMove| mv.marks.len() + mv.preface.len() + mv.comments.len();
        let in_moves: usize = self.moves.iter().map(notes_of).sum();
        if self.tags.len() + self.comments.len() + in_moves > limits::STUDY_NOTES {
            let most = limits::STUDY_NOTES;
            return Err(Problem::invalid(format!("a game may have at most {most} tags and notes")));
        }
        let children = self.children();
        let mut record = Record::new(self.start);
        self.tags.iter().for_each(|(name, value)| record.tags.add(name, value.as_str()));
        record.main_line = self.line(self.start, &children[0], &children, 0)?;
        record.main_line.notes_mut(0).splice(..0, notes(&self.comments));
        if let Some(review) = &self.review {
            self.annotate(review, &mut record, &children);
        }

        Ok(record)
    }

    /// The children of the start, and then those of each move. The tree must have been checked.
    fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.moves.len() + 1];
        for (place, mv) in self.moves.iter().enumerate() {
            children[mv.parent.map_or(0, |parent| parent + 1)].push(place);
        }
        children
    }

    /// Adds a review's notes. Every variation of the study stays, even one that an earlier review
    /// wrote, and the review adds no line that the study has.
    fn annotate(&self, review: &Review, record: &mut Record, children: &[Vec<usize>]) {
        let take_variations = |record: &mut Record, ply| -> Vec<Note> {
            let notes = record.main_line.notes_mut(ply);
            notes.extract_if(.., |note| note.variation().is_some()).collect()
        };
        let plies = 1..=record.main_line.plies();
        let own: Vec<_> = plies.clone().map(|ply| take_variations(record, ply)).collect();
        review.annotate(record);
        let mut choices = &children[0];
        for (ply, own) in plies.zip(own) {
            let mut added = take_variations(record, ply);
            let is_new = |line: &pdn::Line| !self.has_line(choices, line.game().moves(), children);
            added.retain(|note| note.variation().is_some_and(is_new));
            record.main_line.notes_mut(ply).extend(own.into_iter().chain(added));
            choices = &children[choices[0] + 1];
        }
    }

    /// Whether these moves can be followed through the tree, starting with one of `choices`.
    fn has_line(&self, choices: &[usize], moves: &[Move], children: &[Vec<usize>]) -> bool {
        let [first, rest @ ..] = moves else { return true };
        choices.iter().any(|&place| {
            self.moves[place].mv == *first && self.has_line(&children[place + 1], rest, children)
        })
    }

    fn line<'a>(
        &self,
        start: Position,
        mut choices: &'a [usize],
        children: &'a [Vec<usize>],
        nesting: usize,
    ) -> Result<pdn::Line> {
        if nesting > pdn::MAX_NESTING {
            return Err(Problem::invalid(pdn::ErrorKind::TooDeep));
        }
        let mut line = pdn::Line::new(start);
        while let [first, others @ ..] = choices {
            let (mv, before) = (&self.moves[*first], line.game().position());
            let ply = line.plies();
            line.notes_mut(ply).extend(notes(&mv.preface));
            line.play(mv.mv).map_err(Problem::invalid)?;
            let own = line.notes_mut(ply + 1);
            own.extend(mv.marks.iter().map(|&mark| Note::Mark(Mark(mark))));
            own.extend(notes(&mv.comments));
            for other in others.chunks(1) {
                own.push(Note::Variation(self.line(before, other, children, nesting + 1)?));
            }
            choices = &children[first + 1];
        }
        Ok(line)
    }
}

fn too_many_moves() -> Problem {
    Problem::invalid(format!("a game may have at most {} moves in all", limits::STUDY_MOVES))
}

fn moves_in_all(line: &pdn::Line) -> usize {
    let notes = (0..=line.plies()).flat_map(|ply| line.notes(ply));
    line.plies() + notes.filter_map(Note::variation).map(moves_in_all).sum::<usize>()
}

/// Whether a variation is an alternative to the move that it follows.
fn replaces(variation: &pdn::Line, line: &pdn::Line, ply: usize) -> bool {
    ply > 0 && variation.plies() > 0 && variation.game().start() == line.game().positions()[ply - 1]
}

/// The comments after a ply. A variation that has no place in the tree is kept as one more.
fn comments(line: &pdn::Line, ply: usize) -> Vec<String> {
    let text = |note: &Note| match note.variation() {
        Some(variation) if !replaces(variation, line, ply) => {
            Some(format!("From {}: {variation}", variation.game().start()))
        }
        _ => note.comment().map(String::from),
    };
    line.notes(ply).iter().filter_map(text).collect()
}

fn notes(comments: &[String]) -> impl Iterator<Item = Note> {
    comments.iter().filter(|text| !text.trim().is_empty()).cloned().map(Note::Comment)
}
