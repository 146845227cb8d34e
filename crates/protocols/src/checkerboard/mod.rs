//! The CheckerBoard engine API, version 2.

mod board;
mod commands;
mod plugin;
mod status;

pub use board::{Board, MoveDetails};
pub(crate) use board::{color_code, read_board, write_board};
pub(crate) use commands::history_command;
pub use plugin::{Answer, Claim, Plugin, Request};

/// The size of the status text's buffer, with its closing zero.
pub const STATUS_BYTES: usize = 1024;
/// The size of a reply's buffer. The API says 1024, but CheckerBoard gives 256 for some commands.
pub const REPLY_BYTES: usize = 256;

/// The bit of `info` that says that the last position does not lead to this one.
pub(crate) const RESET_HISTORY: i32 = 1;
/// The bit of `info` that makes the time a limit, not an average.
pub(crate) const EXACT_TIME: i32 = 2;
/// PDN's number for English draughts.
pub(crate) const GAME_TYPE: &str = "21";
