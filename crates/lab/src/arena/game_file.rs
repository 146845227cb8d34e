//! A match's games, saved as PDN while it runs.

use std::fmt::Display;

use kingmoot::pdn::{Note, Record, Writer};
use kingmoot_files::{SaveClock, Target, WriteError};
use kingmoot_rules::Color;

use super::{Ending, PlayedGame};

/// The file is replaced whole each time, so even a killed match leaves whole games.
pub(crate) struct GameFile<'a> {
    target: &'a mut Target,
    text: Vec<u8>,
    clock: SaveClock,
}

impl<'a> GameFile<'a> {
    /// Whatever the file holds stays there until a game is saved.
    pub fn new(target: &'a mut Target) -> Self {
        Self { target, text: Vec::new(), clock: SaveClock::default() }
    }

    /// The measured player is named first.
    pub fn add(&mut self, played: &PlayedGame, [first, second]: [&impl Display; 2]) {
        let (red, white) =
            if played.color == Color::Red { (first, second) } else { (second, first) };
        let mut record = Record::new(played.game.start());
        record.main_line = played.game.clone().into();
        record.tags.set("Event", format!("{first} against {second}"));
        record.tags.set("Round", played.number.to_string());
        record.tags.set("Black", red.to_string());
        record.tags.set("White", white.to_string());
        record.set_result(played.result());
        let last_words = match &played.ending {
            Ending::Rules(outcome) => outcome.to_string(),
            Ending::Forfeit(side, cause) => format!("{} wins by forfeit: {side} {cause}", !*side),
            Ending::PlyCap => "Unfinished: the game reached the ply cap".into(),
        };
        record.main_line.notes_mut(played.game.moves().len()).push(Note::Comment(last_words));
        Writer::new(&mut self.text).write(&record).expect("memory takes any bytes");
        self.clock.save_if_due(|| self.target.save(&self.text, false));
    }

    pub fn save(self, is_whole: bool) -> Result<(), WriteError> {
        if self.text.is_empty() { Ok(()) } else { self.target.save(&self.text, is_whole) }
    }
}
