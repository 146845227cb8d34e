//! The closed lists of the argument scheme: values, critical questions and stances.

use serde::{Deserialize, Serialize};

/// What a move can promote or demote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "WitnessValue"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// The result of the game.
    Winning,
    /// The number of pieces.
    Material,
    /// The number of kings.
    KingCount,
    /// Who runs out of good moves first.
    Tempo,
    /// How the pieces stand.
    Structure,
    /// How freely they move.
    Mobility,
    /// How easily the opponent can go wrong.
    Pressure,
}

/// Atkinson's critical questions of practical reasoning, by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Question {
    /// Does the move have the effect claimed?
    #[serde(rename = "CQ2_3")]
    Effect,
    /// Is there a better move?
    #[serde(rename = "CQ5_6_11")]
    Alternative,
    /// Does it have a harmful side effect?
    #[serde(rename = "CQ8_9")]
    SideEffect,
    /// Will the opponent play along?
    #[serde(rename = "CQ17")]
    Opponent,
}

/// A witness's part in the debate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stance {
    /// `pro:` speaks for the move.
    Reason,
    /// `obj:` speaks against it.
    Objection,
    /// `reply:` speaks against it, by the opponent's answer.
    Reply,
    /// `defense:` speaks against a reply.
    Defense,
}

/// What sort of thing a witness says. A move's witnesses are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// What a proof or a table shows.
    Fact,
    /// What happens on the board in a line of play.
    Consequence,
    /// A reply that undoes another witness. It has no weight of its own.
    Answer,
    /// What a player should know of the position. It has no weight either.
    Guidance,
    /// The opening book's judgement.
    Book,
    /// The search's own judgement.
    Verdict,
    /// A rule of thumb.
    Principle,
    /// One of the classic player's.
    Classic,
}
