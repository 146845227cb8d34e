//! An English draughts (American checkers) engine that chooses every move by a formal debate,
//! which a person can read and a program can check.
//!
//! ```
//! let mut engine = kingmoot::Engine::new(kingmoot::Settings::default());
//! let game = kingmoot::Game::new();
//! let decision = engine.choose_move(&game); // the move
//! let analysis = engine.analyze(&game); // a probe per legal move, and the graph
//!
//! assert!(game.position().is_legal(decision.unwrap().best));
//! assert_eq!(analysis.moves.len(), 7);
//! ```
//!
//! Each legal move is an argument, and [`Witness`]es speak for it or against it. Proven facts can
//! refute a move, judgements weigh the survivors, and a selector picks the winner. All of that is
//! in one [`Analysis`], which [`view`] shows as text or as a graph. [`pdn`] reads and writes games.
//!
//! ```
//! use kingmoot::{Engine, Game, Limits, Settings, Tier};
//!
//! let mut settings = Settings::default();
//! settings.limits = Limits::nodes(100_000);
//! let game = Game::from_position("W:W19,27,31:B5,12,17".parse()?);
//! let analysis = Engine::new(settings).analyze(&game);
//!
//! assert!(analysis.summary.starts_with("19-16 wins by giving up two men"));
//! for probe in &analysis.moves {
//!     for fact in probe.witnesses.iter().filter(|witness| witness.tier == Tier::Fact) {
//!         println!("{}", fact.text);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod classic;
mod debate;
mod engine;
mod explain;
mod inquiry;
mod json;
mod level;
pub mod review;
mod settings;
mod testimony;
mod trust;
mod verify;
pub mod view;
mod witness;
mod words;

/// The two layers of a debate, with no knowledge of draughts. [`Graph::framework`] and
/// [`Graph::opinion_graph`] give an analysis in these terms, to edit and resolve again.
pub mod argue {
    pub use kingmoot_argue::{
        Edge, Error, Framework, Fusion, Label, Opinion, OpinionGraph, Polarity,
    };
}

pub use analysis::{Analysis, Bound, Evaluation, Probe, SearchReport, Status};
pub use classic::{Graded, Selector, UnknownName};
pub use debate::{Edge, Graph, Layer, Method, Node, NodeKind, Weights};
pub use engine::{Decision, Engine};
#[doc(inline)]
pub use kingmoot_rules::pdn;
pub use kingmoot_rules::{
    Claim, Color, Endings, FenError, Game, Move, MoveError, Outcome, Piece, Position, Proof,
    ProofError, ProofTree, Role, Setup, Square, TableValue, Termination,
};
pub use kingmoot_search::{HashError, Network, NetworkError, Resolution, Score, Stop};
pub use kingmoot_tables::{Ending, TableError, Tables};
pub use level::Level;
pub use settings::{Debater, Limits, Settings};
pub use testimony::Tactic;
pub use trust::{Trust, TrustError};
pub use verify::{Verified, VerifyError};
pub use witness::{Evidence, Kind, Label, Question, Stance, Tier, Value, Witness};
