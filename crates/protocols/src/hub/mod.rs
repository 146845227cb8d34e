//! The Hub protocol, version 2, as pydraughts speaks it for English draughts.

mod level;
mod message;
mod notation;
mod search;
mod server;

pub(crate) use level::Allowance;
pub(crate) use message::{Message, Output};
pub use notation::Layout;
pub(crate) use notation::{NO_MOVE, read_move, write_move};
pub use server::serve;
