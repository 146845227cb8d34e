//! The Hub protocol, version 2, as pydraughts speaks it for English draughts.

mod level;
mod message;
mod notation;
mod output;
mod search;
mod server;

pub(crate) use level::Allowance;
pub(crate) use message::Message;
pub use notation::Layout;
pub(crate) use notation::{NO_MOVE, read_move, write_move};
pub(crate) use output::Output;
pub use server::serve;
