//! Ballots, names, the book and the index of a collection.

mod ballots;
mod book;
mod collection;
mod titles;
