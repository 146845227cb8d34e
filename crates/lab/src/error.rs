//! The one failure that callers tell apart. Any other is only ever shown.

/// Why training made nothing.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// People's games hold no choice.
    #[error("the games have no unforced move to learn from, once one game in ten is held out")]
    NoMoves,
    /// Self-play's games are too few to learn from, or to test on.
    #[error("there are too few games to learn from: make more with `kingmoot selfplay`")]
    TooFewGames,
    /// It was stopped.
    #[error("interrupted before anything was learned, so no file was written")]
    Interrupted,
}
