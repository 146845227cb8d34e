//! The search's tuned numbers. Margins are in points of score, and depths in plies.

/// One number that a tuner may move.
#[derive(Clone, Copy, Debug)]
pub struct Knob {
    /// Its name in the source.
    pub name: &'static str,
    /// What the engine plays with.
    pub value: i32,
    /// About the least change that could show in a match.
    pub step: i32,
}

macro_rules! knobs {
    ($($(#[$doc:meta])* $name:ident = $value:literal by $step:literal;)*) => {
        /// A value for each knob.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Tuning {
            /// The knobs, in the order that [`Tuning::new`] takes.
            pub const KNOBS: [Knob; [$($value),*].len()] =
                [$(Knob { name: stringify!($name), value: $value, step: $step }),*];

            /// From a value above zero for each knob.
            pub fn new([$($name),*]: [i32; Self::KNOBS.len()]) -> Self {
                Self { $($name),* }
            }
        }
    };
}

knobs! {
    /// Half the width of the first window around the last iteration's score.
    aspiration_width = 10 by 3;
    /// A lead in material is taken to be worth at least itself less this.
    material_doubt = 320 by 30;
    /// A shallow quiet node is cut off when its value beats beta by this much for each ply.
    futility_per_ply = 32 by 6;

    /// ProbCut is tried when a node's value is a hint above beta, or below it. Its search must then
    /// miss beta by a base, and more for each ply.
    high_hint = 20 by 8;
    high_base = 20 by 8;
    high_per_ply = 5 by 1;
    low_hint = 14 by 6;
    low_base = 28 by 8;
    low_per_ply = 10 by 2;
    probcut_depth_percent = 40 by 5;

    /// A hash move costs no depth if no other comes this near its score at half the depth.
    singular_margin = 14 by 4;

    /// Late moves are reduced by about log2(depth) × log2(rank) × this / 100 plies.
    reduction_percent = 42 by 7;
    /// They are reduced by this many 256ths of a ply more where no exact score is needed,
    reduction_if_inexact = 256 by 50;
    /// for each `SHORTFALL_UNIT` from the node's value up to alpha,
    reduction_by_shortfall = 256 by 60;
    /// and for each `HISTORY_UNIT` that their history is below zero.
    reduction_by_history = 256 by 70;

    /// History moves by depth × the step, and by at most the cap.
    history_step = 280 by 60;
    history_step_cap = 1_600 by 350;
}

impl Default for Tuning {
    fn default() -> Self {
        Self::new(Self::KNOBS.map(|knob| knob.value))
    }
}

pub const ASPIRATION_FROM_DEPTH: i32 = 5;

/// Past two men the estimates are too rough to prune by, and pruning would hide short wins.
pub const PRUNING_BELOW: i32 = 600;
/// So it would with fewer pieces than this, where a sacrifice often leaves the other side no safe move.
pub const PRUNING_FROM_PIECES: u32 = 7;

pub const FUTILITY_TO_DEPTH: i32 = 4;
pub const HIGH_CUT_FROM_DEPTH: i32 = 4;
pub const LOW_CUT_FROM_DEPTH: i32 = 2;

pub const SINGULAR_FROM_DEPTH: i32 = 6;
/// A singular move's entry may be this much shallower than the node.
pub const SINGULAR_ENTRY_SHORTFALL: i32 = 3;

pub const HISTORY_UNIT: i32 = 12_288;
pub const SHORTFALL_UNIT: i32 = 90;
/// A greater shortfall changes a reduction no further.
pub const MOST_SHORTFALL: i32 = 100;
/// From this depth the root's later moves are first searched a ply less.
pub const ROOT_REDUCTION_FROM_DEPTH: u32 = 5;

pub const HISTORY_LIMIT: i32 = 16_384;

/// An estimate would fade to nothing over this many plies without progress, which urges the
/// stronger side on.
pub const FADE_PLIES: i32 = 160;

/// A won ending that a line enters is worth this much more than one that the game is in already.
pub const CONVERSION_BONUS: i32 = 150;
/// A longer win that a line enters is scored as an estimate. As a distance it would outrank every
/// other, and the engine would throw pieces away to reach it.
pub const LONGEST_COUNTED_WIN: u32 = 32;
/// In an ending known to be drawn, this much less of the estimate is left to play for.
pub const DRAWN_ESTIMATE_DIVISOR: i32 = 4;
/// What a win is worth that the forty-move rule spoils: a draw, unless the defender slips.
pub const SPOILED_WIN: i32 = 60;

/// Against a fallible opponent each piece on the board is worth this many points, until the side
/// stands this many worse.
pub const CONTEMPT_PER_PIECE: i32 = 2;
pub const CONTEMPT_ENDS_AT: i32 = 60;
