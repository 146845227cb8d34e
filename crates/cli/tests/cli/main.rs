//! The program, run as its users run it.

mod arena;
mod book;
mod common;
mod engine;
mod explore;
mod formats;
mod keeping;
mod pdn;
mod prepare;
mod puzzles;
mod surroundings;
mod tables;
mod writing;
