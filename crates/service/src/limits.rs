//! Every limit on a request. `docs/reference/server.md` lists them.

/// The bytes of a JSON body.
pub const BODY_BYTES: usize = 8 << 20;
/// The bytes of a PDN file.
pub const FILE_BYTES: usize = 32 << 20;
/// The games listed from one PDN file.
pub const FILE_GAMES: usize = 100_000;
/// The bytes of a file for Learn.
pub const PROBLEM_BYTES: usize = 4 << 20;
/// Its problems, whose list the tab must be able to remember.
pub const FILE_PROBLEMS: usize = 5_000;
/// The warnings listed for one game of a file.
pub const GAME_WARNINGS: usize = 10;
/// The warnings listed for a file before each game is cut to one.
pub const FILE_WARNINGS: usize = 10_000;
/// The bytes of a collection.
pub const COLLECTION_BYTES: usize = 128 << 20;
/// Its games.
pub const COLLECTION_GAMES: u32 = 500_000;
/// The bytes of the file of all a user's work.
pub const WORK_BYTES: usize = 256 << 20;
/// The bytes of all the bodies that the server holds at once. Saves fit beside the largest.
pub const HELD_BYTES: usize = WORK_BYTES + 4 * BODY_BYTES;
/// The bytes of a link, from its `#`. The longest line of play fits.
pub const LINK_BYTES: usize = 32_000;
/// The games that the explorer lists at a time.
pub const EXPLORED_GAMES: usize = 20;
/// The plies of one line of play.
pub const PLIES: usize = 2_000;
/// The moves of a study, variations included.
pub const STUDY_MOVES: usize = 20_000;
/// The tags, marks and comments of a study that is written as PDN.
pub const STUDY_NOTES: usize = 100_000;
/// The bytes of a typed move.
pub const MOVE_BYTES: usize = 200;
/// The searches and other long jobs that may run at once, in all tabs together.
pub const JOBS: usize = 8;
/// The seconds that the engine may think about a move.
pub const MOVE_SECONDS: f64 = 30.0;
/// An analysis deepens for this many seconds, and then ends.
pub const ANALYSIS_SECONDS: u64 = 30;
/// One that names its nodes gets at most this many, which take about as long.
pub const ANALYSIS_NODES: u64 = 200_000_000;
/// The plies that `minimax` and `mlp` may look ahead. They cannot be stopped, so must be quick.
pub const DEPTH: u32 = 6;
/// The games of one run of training.
pub const TRAINING_GAMES: u32 = 100_000;
/// The characters of a model's or a collection's name.
pub const NAME_CHARACTERS: usize = 60;
