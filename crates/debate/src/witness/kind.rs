//! The kinds of witness, each with its part in the debate.

use serde::{Deserialize, Serialize};

use super::{Group, Question, Stance, Value};

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $group:ident, $stance:ident, $value:ident, $question:ident;)*) => {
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

            #[doc(hidden)]
            pub const fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            #[doc(hidden)]
            pub const fn group(self) -> Group {
                match self { $(Self::$kind => Group::$group,)* }
            }

            /// Its part in the debate.
            pub fn stance(self) -> Stance {
                match self { $(Self::$kind => Stance::$stance,)* }
            }

            /// The value that it promotes or demotes.
            pub const fn value(self) -> Value {
                match self { $(Self::$kind => Value::$value,)* }
            }

            /// The critical question that it raises or answers.
            pub fn question(self) -> Question {
                match self { $(Self::$kind => Question::$question,)* }
            }
        }
    };
}

kinds! {
    /// Proven: the move wins within the magnitude's plies.
    Wins = "pro:wins", Fact, Reason, Winning, Effect;
    /// Proven: the opponent wins within the magnitude's plies.
    Loses = "reply:wins", Fact, Reply, Winning, Opponent;
    /// Proven: the opponent can have a draw by rule within the magnitude's plies.
    AllowsDraw = "reply:draws", Fact, Reply, Winning, Opponent;
    /// Proven: the move reaches a won ending within the magnitude's plies.
    ReachesWin = "pro:won_ending", Fact, Reason, Winning, Effect;
    /// Proven: the opponent reaches a won ending within the magnitude's plies.
    ReachesLoss = "reply:won_ending", Fact, Reply, Winning, Opponent;
    /// By the tables, the move wins: in the magnitude's plies, if they keep distances.
    TableWin = "pro:table_win", Fact, Reason, Winning, Effect;
    /// By the tables, the move loses, likewise.
    TableLoss = "obj:table_loss", Fact, Objection, Winning, SideEffect;
    /// By the tables, the move draws, and no move is known to win.
    HoldsDraw = "pro:table_draw", Fact, Reason, Winning, Effect;
    /// By the tables, the move draws, while another wins.
    OnlyDraws = "obj:table_draw", Fact, Objection, Winning, SideEffect;
    /// Proven: the move gains at least the magnitude's pieces.
    WinsPieces = "pro:wins_pieces", Fact, Reason, Material, Effect;
    /// Proven: the opponent gains at least the magnitude's pieces.
    LosesPieces = "reply:wins_pieces", Fact, Reply, Material, Opponent;

    /// In the expected play the mover gains the magnitude's pieces.
    GainsPieces = "pro:gains_pieces", Consequence, Reason, Material, Effect;
    /// In the expected play the opponent does.
    DropsPieces = "reply:gains_pieces", Consequence, Reply, Material, Opponent;
    /// In the expected play the mover gains fewer pieces than the best move does.
    MissesPieces = "obj:misses_pieces", Consequence, Objection, Material, Alternative;
    /// In the expected play the mover's lead in kings grows.
    GainsKing = "pro:gains_king", Consequence, Reason, KingCount, Effect;
    /// In the expected play the opponent's does.
    AllowsKing = "reply:gains_king", Consequence, Reply, KingCount, Opponent;
    /// In the expected play the mover does not get the lead in kings that the best move gets.
    MissesKing = "obj:misses_king", Consequence, Objection, KingCount, Alternative;
    /// In the expected play the opponent runs out of safe moves.
    LeavesNoSafeMove = "pro:no_safe_move", Consequence, Reason, Tempo, Effect;
    /// In the expected play the mover does.
    RunsOutOfMoves = "reply:no_safe_move", Consequence, Reply, Tempo, Opponent;
    /// The opponent would hold, if it could pass.
    Zugzwang = "pro:zugzwang", Consequence, Reason, Tempo, Effect;
    /// If the opponent passed, the mover would gain the magnitude's pieces.
    Threatens = "pro:threatens", Consequence, Reason, Material, Effect;
    /// The move prevents the opponent's threat to gain the magnitude's pieces.
    Stops = "pro:stops", Consequence, Reason, Material, Effect;
    /// A natural reply loses the magnitude's pieces.
    SetsTrap = "pro:sets_trap", Consequence, Reason, Pressure, Opponent;
    /// The weaker side holds an ending by moving a king to and fro.
    SeeSaw = "pro:see_saw", Consequence, Reason, Tempo, Effect;

    /// The pieces that the move gives up are won back.
    WinsBack = "defense:wins_back", Answer, Defense, Material, Effect;
    /// The pieces that the move gains are won back.
    GivesBack = "reply:wins_back", Answer, Reply, Material, Effect;
    /// The mover soon matches the king that the opponent gets.
    MatchesKing = "defense:matches_king", Answer, Defense, KingCount, Effect;
    /// The opponent soon matches the king that the mover gets.
    KingMatched = "reply:matches_king", Answer, Reply, KingCount, Effect;
    /// The piece that the move places is soon captured.
    Removed = "reply:removes", Answer, Reply, Structure, Effect;
    /// A man of the mover's gets out of the cramp.
    GetsFree = "defense:gets_free", Answer, Defense, Mobility, Effect;
    /// A man of the opponent's does.
    LetsFree = "reply:gets_free", Answer, Reply, Mobility, Effect;
    /// The best reply meets the move's threat, and leaves the mover worse off.
    Parried = "reply:parries", Answer, Reply, Material, Opponent;

    /// Every other move has a worse outlook.
    OnlyMove = "pro:only_move", Guidance, Reason, Winning, Alternative;
    /// The position is an ending with a name and a known method.
    KnownEnding = "pro:known_ending", Guidance, Reason, Winning, Effect;
    /// The next step towards winning an ending, from the tables' own line.
    Goal = "pro:goal", Guidance, Reason, Winning, Effect;
    /// A draw by rule is near, which suits the mover.
    PlaysForDraw = "pro:draw_by_rule", Guidance, Reason, Winning, Effect;
    /// A draw by rule is near, which saves the opponent.
    RunsIntoDraw = "reply:draw_by_rule", Guidance, Reply, Winning, Opponent;
    /// A club player goes wrong after the move, the magnitude's percent of the time.
    Presses = "pro:presses", Guidance, Reason, Pressure, Opponent;

    /// The book's choice, where the book has looked further than the search.
    BookChoice = "pro:book_choice", Book, Reason, Winning, Alternative;
    /// The book finds the move sound.
    BookMove = "pro:book", Book, Reason, Winning, Alternative;
    /// The book finds another move better.
    BookDoubts = "obj:book", Book, Objection, Winning, Alternative;

    /// The search's first choice.
    SearchBest = "pro:search_best", Verdict, Reason, Winning, Alternative;
    /// The search finds it within the margin: at most the magnitude behind, in hundredths of a man.
    SearchClose = "pro:search_close", Verdict, Reason, Winning, Alternative;
    /// The search finds it further behind than that, by the magnitude, and yet sound.
    Playable = "pro:playable", Verdict, Reason, Winning, Alternative;
    /// The search finds it clearly worse, by at least the magnitude in hundredths of a man.
    Outclassed = "obj:outclassed", Verdict, Objection, Winning, Alternative;
    /// The search finds value for the magnitude's pieces that the move gives up.
    Compensation = "pro:compensation", Verdict, Reason, Material, Opponent;

    /// The magnitude's percent of the opponent's plausible replies go wrong.
    NarrowPath = "pro:narrow_path", Principle, Reason, Pressure, Opponent;
    /// A piece takes a centre square.
    TakesCentre = "pro:takes_centre", Principle, Reason, Structure, Effect;
    /// A man goes to the side of the board.
    Side = "obj:side", Principle, Objection, Structure, SideEffect;
    /// A man leaves the back row while it still has men to keep out.
    LeavesBackRow = "obj:leaves_back_row", Principle, Objection, Structure, SideEffect;
    /// A man leaves the bridge: 1 and 3, or 30 and 32.
    BreaksBridge = "obj:breaks_bridge", Principle, Objection, Structure, SideEffect;
    /// A man comes out of the single corner.
    Develops = "pro:develops", Principle, Reason, Structure, Effect;
    /// A man backs up another.
    Supports = "pro:supports", Principle, Reason, Structure, Effect;
    /// A man cramps one of the opponent's corners.
    Cramps = "pro:cramps", Principle, Reason, Mobility, Effect;
    /// A man walks into such a cramp.
    Cramped = "obj:cramped", Principle, Objection, Mobility, SideEffect;
    /// A man goes into the dog hole.
    DogHole = "obj:dog_hole", Principle, Objection, Mobility, SideEffect;
    /// The double corner is left thin.
    WeakensDoubleCorner = "obj:weakens_double_corner", Principle, Objection, Structure, SideEffect;
    /// A king of the weaker side reaches a double corner.
    Refuge = "pro:double_corner_refuge", Principle, Reason, Structure, Effect;
    /// The opponent is left with fewer safe moves.
    Restricts = "pro:restricts", Principle, Reason, Mobility, Effect;
    /// The mover is left with more safe moves.
    Frees = "pro:frees", Principle, Reason, Mobility, Effect;
    /// A man is crowned.
    Kings = "pro:kings", Principle, Reason, KingCount, Effect;
    /// A man gets a clear run to the king row.
    Runaway = "pro:runaway", Principle, Reason, KingCount, Effect;
    /// An even exchange by the side that is ahead.
    TradesAhead = "pro:trades_ahead", Principle, Reason, Material, Effect;
    /// An even exchange by the side that is behind.
    TradesBehind = "obj:trades_behind", Principle, Objection, Material, SideEffect;
    /// An exchange gains the move, in the players' sense of the opposition.
    GainsTheMove = "pro:gains_the_move", Principle, Reason, Tempo, Effect;
    /// An exchange leaves more waiting moves in hand, on a full board.
    KeepsTempo = "pro:keeps_tempo", Principle, Reason, Tempo, Effect;
    /// An exchange leaves the men further advanced, in an ending.
    GainsTempo = "pro:gains_tempo", Principle, Reason, Tempo, Effect;

    /// Classic: the opponent cannot move.
    TerminalWin = "pro:terminal_win", Classic, Reason, Winning, Effect;
    /// Classic: the move captures.
    Captures = "pro:material", Classic, Reason, Material, Effect;
    /// Classic: the move crowns.
    Crown = "pro:crown", Classic, Reason, KingCount, Effect;
    /// Classic: the move gains more than the forced captures take back.
    ShotSetup = "pro:shot_setup", Classic, Reason, Material, Effect;
    /// Classic: the forced captures lose the game.
    TerminalLoss = "obj:terminal_loss", Classic, Objection, Winning, SideEffect;
    /// Classic: the same, as the opponent's answer.
    TerminalReply = "reply:terminal_loss", Classic, Reply, Winning, Opponent;
    /// Classic: the forced captures cost material.
    MaterialReply = "reply:material", Classic, Reply, Material, Opponent;
    /// Classic: a quiet move allows that.
    AllowsShot = "obj:allows_shot", Classic, Objection, Material, SideEffect;
    /// Classic: a capture gains less than it costs.
    LosesExchange = "obj:loses_exchange", Classic, Objection, Material, SideEffect;
    /// Classic: a capture gains as much as it costs.
    HoldsExchange = "defense:holds_exchange@reply:material", Classic, Defense, Material, Opponent;
    /// Classic: one piece each, an even distance apart.
    Opposition = "pro:opposition", Classic, Reason, Tempo, Effect;
    /// Classic: one piece each, an odd distance apart.
    LosesOpposition = "obj:loses_opposition", Classic, Objection, Tempo, SideEffect;
    /// Classic: two men stay on the back row.
    BackRankHold = "pro:back_rank_hold", Classic, Reason, Structure, Effect;
    /// Classic: they no longer do.
    BackRankBreak = "obj:back_rank_break", Classic, Objection, Structure, SideEffect;
    /// Classic: more pieces stand in the centre.
    Center = "pro:center", Classic, Reason, Structure, Effect;
    /// Classic: the opponent has fewer moves than the mover had.
    Mobility = "pro:mobility", Classic, Reason, Mobility, Effect;
    /// Classic: two pieces stand side by side.
    Phalanx = "pro:formation:phalanx", Classic, Reason, Structure, Effect;
    /// Classic: three stand on a diagonal.
    Echelon = "pro:formation:echelon", Classic, Reason, Structure, Effect;
    /// Classic: pieces stand on 2 and 4, or 29 and 31.
    Bridge = "pro:formation:bridge", Classic, Reason, Structure, Effect;
    /// Classic: a man plays 3-8 or 30-25.
    SingleCornerDrift = "obj:single_corner_drift", Classic, Objection, Structure, SideEffect;
    /// Classic: a man can be jumped, at no proven cost.
    ExposesMan = "obj:exposes_man", Classic, Objection, Material, SideEffect;
}

impl Kind {
    /// The engine's positional reasons, which are the kinds that have a [`Trust`](crate::Trust).
    pub fn positional() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|kind| kind.is_positional())
    }
}

#[doc(hidden)]
impl Kind {
    pub fn is_positional(self) -> bool {
        self.group() == Group::Principle
    }

    /// Whether it is one of the engine's facts that the move wins.
    pub fn is_win(self) -> bool {
        matches!(self, Self::Wins | Self::ReachesWin | Self::TableWin)
    }

    /// Whether it is one of the engine's facts that the move loses.
    pub fn is_loss(self) -> bool {
        matches!(self, Self::Loses | Self::ReachesLoss | Self::TableLoss)
    }

    /// Whether it is one of the search's own judgements.
    pub fn is_verdict(self) -> bool {
        self.group() == Group::Verdict
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
