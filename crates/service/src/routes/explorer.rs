//! The explorer, its collections, and the preparation of an opening.

use kingmoot::{Book, Limits, Move, preparation};
use serde::Deserialize;
use ts_rs::TS;

use crate::engine::{Loan, Role};
use crate::explorer::{self, Exploration, Prepared, Refutation};
use crate::problem::{Fault, Problem, Result};
use crate::route::Call;
use crate::standing::Line;
use crate::store::Id;
use crate::study::Study;

/// Whose games are counted.
#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    #[default]
    Masters,
    Played,
    Collection(Id),
}

#[derive(Deserialize)]
pub struct Search {
    line: Line,
    #[serde(default)]
    source: Source,
    #[serde(default)]
    skip: usize,
}

#[derive(Deserialize)]
pub struct Trap {
    line: Line,
    #[serde(rename = "move")]
    mv: Move,
}

#[derive(Deserialize)]
pub struct Numbered {
    collection: Id,
    number: u32,
}

pub fn explore(call: &Call, Search { line, source, skip }: Search) -> Result<Exploration> {
    let (game, book) = (line.game()?, call.book());
    let book = book.as_ref();
    Ok(match source {
        Source::Masters => explorer::among_masters(&game, book),
        Source::Played => explorer::in_own_games(&game, book, &call.library.own_games()?, skip),
        Source::Collection(id) => {
            explorer::in_collection(&game, book, &*call.collections.get(&call.library, &id)?, skip)
        }
    })
}

pub fn game(call: &Call, Numbered { collection, number }: Numbered) -> Result<Study> {
    let record = call.collections.get(&call.library, &collection)?.record(number);
    let missing = format!("the collection has no game {number} that can be read");
    Study::from_record(&record.ok_or(Problem::new(Fault::Missing, missing))?)
}

pub fn add_collection(call: &Call, file: &[u8]) -> Result<Id> {
    call.collections.add(&call.library, call.argument, file)
}

pub fn refutation(call: &Call, trap: Trap) -> Result<Refutation> {
    explorer::refute(&trap.line.game()?, trap.mv, &book(call)?, &mut *explainer(call)?)
}

pub fn prepare(call: &Call, line: Line) -> Result<Prepared> {
    explorer::prepare(&line.game()?, &book(call)?, &mut *explainer(call)?)
}

fn explainer(call: &Call) -> Result<Loan> {
    call.engine(Role::Bookless, Limits::nodes(preparation::NODES))
}

fn book(call: &Call) -> Result<Book> {
    call.book().ok_or_else(|| Problem::invalid("the board was started with no book"))
}
