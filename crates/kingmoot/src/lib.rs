//! An English draughts (American checkers) engine that chooses every move by a formal debate,
//! which a person can read and a program can check.
//!
//! ```
//! let mut engine = kingmoot::Engine::new(kingmoot::Settings::default());
//! let mut game = kingmoot::Game::new();
//!
//! let decision = engine.choose_move(&game).expect("the start has legal moves");
//! println!("{}", decision.analysis.summary);
//! game.play(decision.best)?;
//!
//! let analysis = engine.analyze(&game); // a probe for each legal move, and the graph
//! assert_eq!(analysis.moves.len(), game.position().legal_moves().len());
//! # Ok::<(), kingmoot::MoveError>(())
//! ```
//!
//! Each legal move is an argument, and [`Witness`]es speak for it or against it. Proven facts can
//! refute a move, judgements weigh the survivors, and a selector picks the winner. All of that is
//! in one [`Analysis`].
//!
//! ```
//! use kingmoot::{Engine, Game, Limits, Settings, Tier};
//!
//! let mut settings = Settings::default();
//! settings.limits = Limits::nodes(100_000);
//! let game = Game::from_position("W:W19,27,31:B5,12,17".parse()?);
//! let analysis = Engine::new(settings).analyze(&game);
//!
//! assert_eq!(analysis.best, Some("19-16".parse()?));
//! for probe in &analysis.moves {
//!     for fact in probe.witnesses.iter().filter(|witness| witness.tier == Tier::Fact) {
//!         println!("{}", fact.text);
//!     }
//! }
//! analysis.verify()?; // replays each proof from the rules
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | set up a position, and play moves | [`Position`], [`Game`], [`Position::parse_move`] |
//! | choose a move, or debate them all | [`Engine::choose_move`], [`Engine::analyze`] |
//! | limit the thinking, or weaken it | [`Limits`], [`Stop`], [`Level`] |
//! | show a debate, or the lines that its words quote | [`view`], [`Span`] |
//! | save a debate, and check it | [`Analysis::to_json`], [`Analysis::read`], [`Analysis::verify`] |
//! | read and write games | [`pdn`] |
//! | grade a game's moves | [`review`] |
//! | name an opening, and list the book's moves | [`opening`], [`Book`] |
//! | look up an ending | [`Tables`] |
//! | edit a debate, and resolve it again | [`argue`] |
//!
//! # What stays the same
//!
//! A program that uses what is documented here keeps compiling in every later release. Types marked
//! non-exhaustive may gain fields or variants. The moves chosen, the scores and the sentences
//! change as the engine improves. Items hidden from these pages, and the `kingmoot-*` crates, are
//! internal. The only other crate in this interface is serde 1, whose traits many types implement.

mod analysis;
mod engine;
mod level;
pub mod opening;
#[doc(hidden)]
pub mod preparation;
pub mod review;
mod settings;
mod verify;
pub mod view;

/// The classic player, which [`Debater::Classic`] chooses: that of dialectical-checkers. It is kept
/// exactly as published, faults included, so that its figures can be reproduced.
pub mod classic {
    pub use kingmoot_debate::classic::{Graded, Selector, UnknownName};
}

/// The two layers of a debate, with no knowledge of draughts. [`Graph::framework`] and
/// [`Graph::opinion_graph`] give an analysis in these terms, to edit and resolve again.
pub mod argue {
    pub use kingmoot_argue::{
        Edge, Error, Framework, Fusion, Label, Opinion, OpinionGraph, Polarity,
    };
}

pub use analysis::{Advice, Analysis};
pub use engine::{Decision, Engine};
pub use kingmoot_debate::check::VerifyError;
pub use kingmoot_debate::{
    Bound, Edge, Evaluation, Evidence, Graph, Kind, Label, Layer, Method, Node, NodeKind, Outlook,
    Point, Probe, Question, Reason, SearchReport, Span, Stance, Status, Step, Thresholds, Tier,
    Trust, TrustError, Value, Weights, Witness,
};
pub use kingmoot_features::endings::KnownEnding;
pub use kingmoot_features::tactics::Tactic;
pub use kingmoot_openings::{Book, BookError};
#[doc(inline)]
pub use kingmoot_pdn as pdn;
pub use kingmoot_rules::{
    Claim, Color, FenError, Game, Move, MoveError, Outcome, Piece, Position, Proof, ProofError,
    ProofTree, Role, Setup, Square, TableValue, Termination,
};
pub use kingmoot_search::{HashError, Network, NetworkError, Resolution, Score, Stop};
pub use kingmoot_tables::{Ending, TableError, Tables};
#[doc(hidden)]
pub use kingmoot_words::{Explanation, Phrase, endings, lines, phrase};
pub use level::Level;
pub use settings::{Debater, Limits, Settings};
pub use verify::Verified;
