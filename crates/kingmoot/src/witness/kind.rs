//! The closed lists: kinds of witness, values and critical questions.

use serde::{Deserialize, Serialize};

/// What a move can promote or demote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $value:ident;)*) => {
        /// What a witness says. It prints as its label does, less the magnitude.
        ///
        /// Kinds have an order so that they can be keys. It may change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* #[serde(rename = $name)] $kind,)*
        }

        impl Kind {
            pub(super) const ALL: &[Self] = &[$(Self::$kind,)*];

            pub(super) const fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            /// The value that it promotes or demotes.
            pub const fn value(self) -> Value {
                match self { $(Self::$kind => Value::$value,)* }
            }
        }
    };
}

kinds! {
    /// Proven: the move wins within the magnitude's plies.
    Wins = "pro:wins", Winning;
    /// Proven: the opponent wins within the magnitude's plies.
    Loses = "reply:wins", Winning;
    /// Proven: the opponent can have a draw by rule within the magnitude's plies.
    AllowsDraw = "reply:draws", Winning;
    /// Proven: the move reaches a won ending within the magnitude's plies.
    ReachesWin = "pro:won_ending", Winning;
    /// Proven: the opponent reaches a won ending within the magnitude's plies.
    ReachesLoss = "reply:won_ending", Winning;
    /// By the tables, the move wins: in the magnitude's plies, if they keep distances.
    TableWin = "pro:table_win", Winning;
    /// By the tables, the move loses, likewise.
    TableLoss = "obj:table_loss", Winning;
    /// By the tables, the move draws, and no move is known to win.
    HoldsDraw = "pro:table_draw", Winning;
    /// By the tables, the move draws, while another wins.
    OnlyDraws = "obj:table_draw", Winning;
    /// Proven: the move gains at least the magnitude's pieces.
    WinsPieces = "pro:wins_pieces", Material;
    /// Proven: the opponent gains at least the magnitude's pieces.
    LosesPieces = "reply:wins_pieces", Material;

    /// The search's first choice.
    SearchBest = "pro:search_best", Winning;
    /// The search finds it within the margin: at most the magnitude behind, in hundredths of a man.
    SearchClose = "pro:search_close", Winning;
    /// The search finds it worse than that, by at least the magnitude in hundredths of a man.
    Outclassed = "obj:outclassed", Winning;
    /// The search finds value for the magnitude's pieces that the move gives up.
    Compensation = "pro:compensation", Material;

    /// The magnitude's percent of the opponent's plausible replies go wrong.
    NarrowPath = "pro:narrow_path", Pressure;
    /// A piece takes a centre square.
    TakesCentre = "pro:takes_centre", Structure;
    /// A man goes to the side of the board.
    Side = "obj:side", Structure;
    /// A man leaves the back row while it still has men to keep out.
    LeavesBackRow = "obj:leaves_back_row", Structure;
    /// A man leaves the bridge: 1 and 3, or 30 and 32.
    BreaksBridge = "obj:breaks_bridge", Structure;
    /// A man comes out of the single corner.
    Develops = "pro:develops", Structure;
    /// A man backs up another.
    Supports = "pro:supports", Structure;
    /// A man cramps one of the opponent's corners.
    Cramps = "pro:cramps", Mobility;
    /// A man walks into such a cramp.
    Cramped = "obj:cramped", Mobility;
    /// A man goes into the dog hole.
    DogHole = "obj:dog_hole", Mobility;
    /// The double corner is left thin.
    WeakensDoubleCorner = "obj:weakens_double_corner", Structure;
    /// A king of the weaker side reaches a double corner.
    Refuge = "pro:double_corner_refuge", Structure;
    /// The opponent is left with fewer safe moves.
    Restricts = "pro:restricts", Mobility;
    /// The mover is left with more safe moves.
    Frees = "pro:frees", Mobility;
    /// A man is crowned.
    Kings = "pro:kings", KingCount;
    /// A man gets a clear run to the king row.
    Runaway = "pro:runaway", KingCount;
    /// An even exchange by the side that is ahead.
    TradesAhead = "pro:trades_ahead", Material;
    /// An even exchange by the side that is behind.
    TradesBehind = "obj:trades_behind", Material;
    /// An exchange gains the move, in the players' sense of the opposition.
    GainsTheMove = "pro:gains_the_move", Tempo;
    /// An exchange leaves more waiting moves in hand, on a full board.
    KeepsTempo = "pro:keeps_tempo", Tempo;
    /// An exchange leaves the men further advanced, in an ending.
    GainsTempo = "pro:gains_tempo", Tempo;

    /// Classic: the opponent cannot move.
    TerminalWin = "pro:terminal_win", Winning;
    /// Classic: the move captures.
    Captures = "pro:material", Material;
    /// Classic: the move crowns.
    Crown = "pro:crown", KingCount;
    /// Classic: the move gains more than the forced captures take back.
    ShotSetup = "pro:shot_setup", Material;
    /// Classic: the forced captures lose the game.
    TerminalLoss = "obj:terminal_loss", Winning;
    /// Classic: the same, as the opponent's answer.
    TerminalReply = "reply:terminal_loss", Winning;
    /// Classic: the forced captures cost material.
    MaterialReply = "reply:material", Material;
    /// Classic: a quiet move allows that.
    AllowsShot = "obj:allows_shot", Material;
    /// Classic: a capture gains less than it costs.
    LosesExchange = "obj:loses_exchange", Material;
    /// Classic: a capture gains as much as it costs.
    HoldsExchange = "defense:holds_exchange@reply:material", Material;
    /// Classic: one piece each, an even distance apart.
    Opposition = "pro:opposition", Tempo;
    /// Classic: one piece each, an odd distance apart.
    LosesOpposition = "obj:loses_opposition", Tempo;
    /// Classic: two men stay on the back row.
    BackRankHold = "pro:back_rank_hold", Structure;
    /// Classic: they no longer do.
    BackRankBreak = "obj:back_rank_break", Structure;
    /// Classic: more pieces stand in the centre.
    Center = "pro:center", Structure;
    /// Classic: the opponent has fewer moves than the mover had.
    Mobility = "pro:mobility", Mobility;
    /// Classic: two pieces stand side by side.
    Phalanx = "pro:formation:phalanx", Structure;
    /// Classic: three stand on a diagonal.
    Echelon = "pro:formation:echelon", Structure;
    /// Classic: pieces stand on 2 and 4, or 29 and 31.
    Bridge = "pro:formation:bridge", Structure;
    /// Classic: a man plays 3-8 or 30-25.
    SingleCornerDrift = "obj:single_corner_drift", Structure;
    /// Classic: a man can be jumped, at no proven cost.
    ExposesMan = "obj:exposes_man", Material;
}

impl Kind {
    /// Its part in the debate.
    pub fn stance(self) -> Stance {
        match self.name().as_bytes()[0] {
            b'p' => Stance::Reason,
            b'o' => Stance::Objection,
            b'r' => Stance::Reply,
            _ => Stance::Defense,
        }
    }

    /// The critical question that it raises or answers.
    pub fn question(self) -> Question {
        match (self, self.stance()) {
            (Self::SearchBest | Self::SearchClose | Self::Outclassed, _) => Question::Alternative,
            (Self::Compensation | Self::NarrowPath, _) | (_, Stance::Reply | Stance::Defense) => {
                Question::Opponent
            }
            (_, Stance::Reason) => Question::Effect,
            (_, Stance::Objection) => Question::SideEffect,
        }
    }

    /// The engine's positional reasons, which are the kinds that have a [`Trust`](crate::Trust).
    pub fn positional() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|kind| kind.is_positional())
    }

    pub(crate) fn is_positional(self) -> bool {
        (Self::NarrowPath..Self::TerminalWin).contains(&self)
    }

    /// Whether it is one of the engine's facts that the move wins.
    pub(crate) fn is_win(self) -> bool {
        matches!(self, Self::Wins | Self::ReachesWin | Self::TableWin)
    }

    /// Whether it is one of the engine's facts that the move loses.
    pub(crate) fn is_loss(self) -> bool {
        matches!(self, Self::Loses | Self::ReachesLoss | Self::TableLoss)
    }

    /// Whether it is one of the search's own judgements.
    pub(crate) fn is_verdict(self) -> bool {
        (Self::SearchBest..Self::NarrowPath).contains(&self)
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
