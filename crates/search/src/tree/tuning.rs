//! The search's tuned numbers. Margins are in points of score, and depths in plies.

/// Half the width of the first window around the last iteration's score.
pub const ASPIRATION_WIDTH: i32 = 14;
pub const ASPIRATION_FROM_DEPTH: i32 = 5;

/// Past two men the estimates are too rough to prune by, and pruning would hide short wins.
pub const PRUNING_BELOW: i32 = 600;

/// A quiet node this shallow is cut off when its value beats beta by the margin.
pub const FUTILITY_TO_DEPTH: i32 = 3;
pub const FUTILITY_MARGIN_PER_PLY: i32 = 45;

/// ProbCut: a shallow search that beats beta by the margin stands in for the deep one.
pub const PROBCUT_FROM_DEPTH: i32 = 4;
pub const PROBCUT_MARGIN: i32 = 30;
pub const PROBCUT_MARGIN_PER_PLY: i32 = 8;
pub const PROBCUT_DEPTH_PERCENT: i32 = 40;

/// Late moves are reduced by about log2(depth) × log2(rank) × this / 100 plies.
pub const REDUCTION_PERCENT: i32 = 26;
pub const REDUCTION_FROM_DEPTH: i32 = 3;
/// A move's history changes its reduction by a ply for each this much.
pub const HISTORY_PER_PLY: i32 = 12_000;

/// A node this deep with no hash move is searched a ply less.
pub const UNKNOWN_NODE_FROM_DEPTH: i32 = 5;

/// History moves towards this limit by depth × the step, and by at most the cap.
pub const HISTORY_LIMIT: i32 = 16_384;
pub const HISTORY_STEP: i32 = 160;
pub const HISTORY_STEP_CAP: i32 = 1_600;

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
