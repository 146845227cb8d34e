//! The rules of the game.

mod fen;
mod perft;
mod play;
mod proof;
mod properties;
