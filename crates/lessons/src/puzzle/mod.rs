//! Puzzles: positions in which each of the solver's moves is the only one that works.
//!
//! ```
//! use kingmoot_lessons::puzzle::{Maker, Theme};
//!
//! let mut maker = Maker::new(kingmoot::Tables::embedded());
//! let puzzle = maker.problem("W:W19,27,31:B5,12,17".parse()?)?;
//! assert_eq!(puzzle.solution[0].to_string(), "19-16");
//! assert!(puzzle.is_proven() && puzzle.themes().contains(&Theme::Trap));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod file;
mod judge;
mod make;
mod rating;
pub mod sheet;
mod theme;
mod words;

use std::sync::LazyLock;

use kingmoot::{Claim, Color, Move, Position};

pub use judge::NODES;
pub use make::{Flaw, LeftOut, Maker};
pub use theme::{Theme, UnknownTheme};

/// A position with a task and its one solution. It prints and parses as a line of a [`mod@file`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The solver is to move.
    pub position: Position,
    /// The opponent's move that led here, if the position is from a game.
    pub last_move: Option<Move>,
    /// What the solver must achieve.
    pub goal: Goal,
    /// How it is known that each move is the only one.
    pub basis: Basis,
    /// The solver's moves and the best replies. The first is the key.
    pub solution: Vec<Move>,
    /// For [`Goal::Defend`], the opponent's play if the solver could pass.
    pub threat: Vec<Move>,
    /// An estimate of the rating of a player who solves it half of the time.
    pub rating: u32,
}

/// What the solver must achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// Win the game.
    Win,
    /// Reach an ending that the built-in tables give as won.
    WonEnding,
    /// Gain a piece or more, and so be ahead.
    Gain,
    /// Make good a deficit of pieces.
    Regain,
    /// Lose no piece to a threat.
    Defend,
    /// Hold the draw.
    Draw,
}

/// How it is known that a move works, and that the others do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The prover has tried every line.
    Proof {
        /// The longest line of the proof.
        plies: u32,
    },
    /// The endgame tables have every position of the solution.
    Tables,
    /// It is the search's judgement. No built-in puzzle rests on that.
    Search,
}

impl Puzzle {
    /// Eight hexadecimal digits that depend only on the position, and not on which colour solves it.
    pub fn id(&self) -> String {
        let for_red =
            if self.solver() == Color::Red { self.position } else { self.position.flipped() };
        format!("{:08x}", crc32fast::hash(for_red.to_string().as_bytes()))
    }

    /// The side that the solver plays.
    pub fn solver(&self) -> Color {
        self.position.turn()
    }

    /// Whether a proof or the tables back it.
    pub fn is_proven(&self) -> bool {
        self.basis != Basis::Search
    }

    /// The position after so many moves of the solution, or after all of them.
    pub fn position_at(&self, ply: usize) -> Position {
        self.solution.iter().take(ply).fold(self.position, |position, &mv| position.after(mv))
    }

    /// Each position in which the solver is to move, with its ply and the right move.
    fn turns(&self) -> impl Iterator<Item = (usize, Position, Move)> {
        let plies = (0..self.solution.len()).step_by(2);
        plies.map(|ply| (ply, self.position_at(ply), self.solution[ply]))
    }
}

impl Goal {
    /// What a proof of it claims, and for whom. A defence rests on the opponent's proofs.
    fn claim(self, start: &Position) -> (Color, Claim) {
        let (solver, lead) = (start.turn(), start.lead(start.turn()));
        match self {
            Self::Win => (solver, Claim::Win),
            Self::WonEnding => (solver, Claim::WonEnding),
            Self::Gain => (solver, Claim::Lead { pieces: lead.max(0) + 1 }),
            Self::Regain => (solver, Claim::Lead { pieces: 0 }),
            Self::Defend => (!solver, Claim::Lead { pieces: 1 - lead }),
            Self::Draw => (solver, Claim::Draw),
        }
    }
}

/// The built-in puzzles, easiest first. They are read on the first call.
pub fn built_in() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        file::read(include_str!("../../data/puzzles.tsv")).expect("a test reads these")
    });
    &PUZZLES
}

/// The built-in puzzle with an [id](Puzzle::id).
pub fn find(id: &str) -> Option<&'static Puzzle> {
    static IDS: LazyLock<Vec<String>> =
        LazyLock::new(|| built_in().iter().map(Puzzle::id).collect());
    IDS.iter().position(|own| own == id).map(|place| &built_in()[place])
}
