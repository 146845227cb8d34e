//! Our engine as a host sees it: a few options, and an engine that is lent to each search.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use kingmoot::{Book, Engine, Game, HashError, Level, Score, Settings, TableError, Tables};
use kingmoot_rules::quote;
use kingmoot_search::{MOST_HASH_MEGABYTES, MOST_THREADS};

/// No line of a book is longer.
const MOST_BOOK_PLIES: usize = 100;
/// The name of the book that ships with the engine.
const BUILT_IN: &str = "built-in";

/// A whole-number option. Each protocol has its own names for them.
#[derive(Clone, Copy, Debug)]
pub enum Knob {
    HashMegabytes,
    Threads,
    /// 0 is full strength.
    Level,
    /// How far behind the book's first choice a move may be, in hundredths of a man.
    BookMargin,
    /// The plies of a game for which the engine varies its book moves.
    BookPlies,
    /// 1 if it presses a fallible opponent.
    Traps,
}

impl Knob {
    pub fn range(self) -> RangeInclusive<usize> {
        match self {
            Self::HashMegabytes => 1..=MOST_HASH_MEGABYTES,
            Self::Threads => 1..=MOST_THREADS,
            Self::Level => 0..=Level::MOST.into(),
            Self::Traps => 0..=1,
            Self::BookMargin => 0..=100,
            Self::BookPlies => 0..=MOST_BOOK_PLIES,
        }
    }
}

pub struct Seat {
    settings: Settings,
    /// It is absent before the first search, during each, and after one that panicked.
    engine: Option<Engine>,
    /// The unusable tables that the host has been told of.
    named: Vec<TableError>,
    /// The book and its name are kept while it is off.
    book: Option<Book>,
    pub book_name: String,
    pub uses_book: bool,
    book_plies: usize,
    /// What the host is yet to be told.
    book_warning: Option<String>,
}

impl Default for Seat {
    fn default() -> Self {
        let mut settings = Settings::default();
        (settings.tables, settings.book) = (Tables::find(), Some(Book::built_in()));
        Self {
            book: settings.book.clone(),
            book_name: BUILT_IN.into(),
            settings,
            engine: None,
            named: Vec::new(),
            uses_book: true,
            book_plies: MOST_BOOK_PLIES,
            book_warning: None,
        }
    }
}

impl Seat {
    pub fn get(&self, knob: Knob) -> usize {
        match knob {
            Knob::HashMegabytes => self.settings.hash_megabytes,
            Knob::Threads => self.settings.threads,
            Knob::Level => self.settings.level.map_or(0, |level| level.number().into()),
            Knob::BookMargin => (self.settings.book_margin.0 / Score::HUNDREDTH) as usize,
            Knob::BookPlies => self.book_plies,
            Knob::Traps => self.settings.traps.into(),
        }
    }

    /// Takes effect from the next search. After an error nothing has changed.
    pub fn set(&mut self, knob: Knob, name: &str, text: &str) -> Result<(), String> {
        let range = knob.range();
        let value = text.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            format!("{name} needs a whole number from {least} to {most}, not {}", quote(text))
        })?;
        if value == self.get(knob) {
            return Ok(());
        }
        if let Knob::BookPlies = knob {
            self.book_plies = value;
        }
        self.change(|settings| match knob {
            Knob::HashMegabytes => settings.hash_megabytes = value,
            Knob::Threads => settings.threads = value,
            Knob::Level => settings.level = Level::new(value as u8),
            Knob::BookMargin => settings.book_margin = Score(value as i32 * Score::HUNDREDTH),
            Knob::BookPlies => {}
            Knob::Traps => settings.traps = value == 1,
        })
    }

    /// Changes the settings, likewise.
    pub fn change(&mut self, edit: impl FnOnce(&mut Settings)) -> Result<(), String> {
        let mut settings = self.settings.clone();
        edit(&mut settings);
        self.engine = Some(Engine::try_new(settings.clone()).map_err(|error| error.to_string())?);
        self.settings = settings;
        Ok(())
    }

    pub fn use_book(&mut self, is_on: bool) -> Result<(), String> {
        let book = self.book.clone().filter(|_| is_on);
        self.change(|settings| settings.book = book)?;
        self.uses_book = is_on;
        Ok(())
    }

    /// Changes to a file's book, or with no name to the built-in one. Hosts end a game on an error,
    /// so a book that cannot be used gets a warning at the next move.
    pub fn choose_book(&mut self, name: &str) -> Result<(), String> {
        let name = if name.is_empty() { BUILT_IN } else { name };
        let book = Book::named(name);
        self.book_warning = book.as_ref().err().map(|error| error.warning());
        (self.book_name, self.book) = (name.into(), book.ok().flatten());
        self.use_book(self.uses_book)
    }

    /// The most pieces that its endgame tables reach.
    pub fn table_pieces(&self) -> u32 {
        self.settings.tables.most_pieces()
    }

    /// A warning for each table or book found unusable since the last call.
    pub fn warnings(&mut self) -> Vec<String> {
        let problems = self.settings.tables.problems();
        let new = problems.iter().filter(|problem| !self.named.contains(problem));
        let warnings =
            new.map(|problem| problem.warning()).chain(self.book_warning.take()).collect();
        self.named = problems;
        warnings
    }

    pub fn lend(&mut self) -> Result<Engine, HashError> {
        self.engine.take().map_or_else(|| Engine::try_new(self.settings.clone()), Ok)
    }

    /// The engine, set to vary its book move in a game.
    pub fn lend_for(&mut self, game: &Game) -> Result<Engine, HashError> {
        let mut engine = self.lend()?;
        let varies = game.moves().len() < self.book_plies;
        engine.vary(varies.then(|| RandomState::new().hash_one(())));
        Ok(engine)
    }

    /// If an option changed meanwhile, the newer engine stays.
    pub fn take_back(&mut self, engine: Engine) {
        self.engine.get_or_insert(engine);
    }
}
