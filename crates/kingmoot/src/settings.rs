//! What an engine is set up with.

use std::time::Duration;

use kingmoot_debate::classic::{Graded, Selector};
use kingmoot_debate::{Trust, book};
use kingmoot_openings::Book;
use kingmoot_search::{Network, Score, Stop};
use kingmoot_tables::Tables;

use crate::level::Level;

/// How an [`Engine`](crate::Engine) plays. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Whose debate it is. The classic player does not search, and ignores every other field.
    pub debater: Debater,
    /// When to stop thinking. The default is one second.
    pub limits: Limits,
    /// A weaker player, which sees less far. The limits still apply.
    pub level: Option<Level>,
    /// Search threads, of which there is at least one. Only one thread, with no time limit, is exactly repeatable.
    pub threads: usize,
    /// The size of the hash table.
    pub hash_megabytes: usize,
    /// The evaluation.
    pub network: Network,
    /// How far each kind of positional reason is heard.
    pub trust: Trust,
    /// The endgame tables. The default is the built-in ones, so that play is the same on every
    /// machine. [`Tables::find`] adds any that the user has built.
    pub tables: Tables,
    /// The opening book. The default is none, and [`Book::built_in`] is the engine's own. Levels
    /// below 10 do without.
    pub book: Option<Book>,
    /// With [a seed](crate::Engine::vary), the engine plays any book move this close to the best,
    /// while neither side leads by more than this.
    pub book_margin: Score,
    /// Whether it presses a fallible opponent: it keeps pieces on, and among sound moves prefers a
    /// trap. The default is not to.
    pub traps: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            debater: Debater::Engine,
            limits: Limits::time(Duration::from_secs(1)),
            level: None,
            threads: 1,
            hash_megabytes: 64,
            network: Network::embedded(),
            trust: Trust::default(),
            tables: Tables::embedded(),
            book: None,
            book_margin: book::MARGIN,
            traps: false,
        }
    }
}

/// Which witnesses are called, and how they are weighed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Debater {
    /// Search, proofs and positional reasons.
    #[default]
    Engine,
    /// The player of dialectical-checkers, faults included. It looks ahead through captures only.
    Classic {
        /// How the survivors are weighed.
        graded: Graded,
        /// Which terms pick the move.
        selector: Selector,
    },
}

/// When thinking ends: at the first limit reached. The default has none, and so needs a `stop`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The time for the whole debate.
    pub time: Option<Duration>,
    /// The moves made on the board in the whole debate.
    pub nodes: Option<u64>,
    /// The depth of the search, in plies.
    pub depth: Option<u32>,
    /// A signal from another thread.
    pub stop: Option<Stop>,
}

impl Limits {
    /// A limit on time alone.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// A limit on nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A limit on depth alone.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// One move's part of a clock: the time `left` now, the `increment` that each later move
    /// brings, and the moves until the clock is next filled, if it ever is.
    pub fn clock(left: Duration, increment: Duration, moves_to_go: Option<u32>) -> Self {
        const MOVES_PLANNED_FOR: u32 = 20;
        const MOST_LAG: Duration = Duration::from_millis(50);
        let usable = left - (left / 4).min(MOST_LAG);
        let moves =
            moves_to_go.map_or(MOVES_PLANNED_FOR, |moves| moves.clamp(1, 2 * MOVES_PLANNED_FOR));
        let most = if moves == 1 { usable } else { usable / 2 };
        Self::time((usable / moves).saturating_add(increment / 4 * 3).min(most))
    }
}
