//! One position as the explorer shows it: the book's moves, and how they fared in some games.

use std::cmp::Reverse;

use kingmoot::opening::Opening;
use kingmoot::pdn::Record;
use kingmoot::preparation::Failure;
use kingmoot::{Book, Engine, Game, Move, Outlook, Position, view};
use kingmoot_openings::{Collection, Found, FoundMove, Results};
use serde::Serialize;
use ts_rs::TS;

use crate::limits;
use crate::problem::{Problem, Result};
use crate::store::{Heading, Id};

/// What the book and some games say of a position.
#[derive(Serialize, TS)]
pub struct Exploration {
    in_book: bool,
    /// With the masters' games, the best first. With others, the commonest first.
    moves: Vec<ExploredMove>,
    #[ts(type = "Results")]
    results: Results,
    /// One page of the games that reach it. The book keeps none of the masters' games.
    games: Vec<ExploredGame>,
}

/// A move that the book has, or that was played.
#[derive(Serialize, TS)]
pub struct ExploredMove {
    #[serde(rename = "move")]
    #[ts(type = "string")]
    mv: Move,
    #[ts(type = "Results")]
    results: Results,
    book: Option<BookVerdict>,
}

/// What the book says of a move.
#[derive(Serialize, TS)]
pub struct BookVerdict {
    /// In men, for the mover.
    score: f64,
    #[ts(type = "Outlook")]
    outlook: Outlook,
    only: bool,
    trap: bool,
    /// The masters' games in which it was played.
    masters: u32,
}

/// A game that reaches the position.
#[derive(Serialize, TS)]
pub struct ExploredGame {
    number: u32,
    /// It has one if it was played on the board.
    id: Option<Id>,
    heading: Heading,
    /// The plies before it first reaches the position.
    ply: usize,
    #[ts(type = "string | null")]
    next: Option<Move>,
}

/// Why a trap loses.
#[derive(Serialize, TS)]
pub struct Refutation {
    text: String,
    /// The trap, and the play after it.
    #[ts(type = "string[]")]
    moves: Vec<Move>,
}

/// An opening's preparation, as the text of two files.
#[derive(Serialize, TS)]
pub struct Prepared {
    title: String,
    html: String,
    pdn: String,
}

/// A game played on the board.
pub struct OwnGame {
    pub id: Id,
    pub record: Record,
}

pub fn among_masters(game: &Game, book: Option<&Book>) -> Exploration {
    let moves = book_moves(game, book);
    let mut results = Results::default();
    moves.iter().for_each(|explored| results += explored.results);
    Exploration { in_book: !moves.is_empty(), moves, results, games: Vec::new() }
}

/// `skip` is the number of games on the pages before.
pub fn in_collection(
    game: &Game,
    book: Option<&Book>,
    collection: &Collection,
    skip: usize,
) -> Exploration {
    let listed = |number| listed(game.position(), number, None, &collection.record(number)?);
    merged(book_moves(game, book), &collection.find(game.position()), skip, listed)
}

pub fn in_own_games(game: &Game, book: Option<&Book>, own: &[OwnGame], skip: usize) -> Exploration {
    let mut found = Found::new(game.position());
    for (number, OwnGame { record, .. }) in (1..).zip(own) {
        found.add(number, record.game(), record.result());
    }
    let listed = |number: u32| {
        let OwnGame { id, record } = &own[number as usize - 1];
        listed(game.position(), number, Some(id.clone()), record)
    };
    merged(book_moves(game, book), &found, skip, listed)
}

fn book_moves(game: &Game, book: Option<&Book>) -> Vec<ExploredMove> {
    let moves = Opening::of(game, book).moves.into_iter().map(|known| {
        let (score, masters) = (known.score.men(), known.results.games);
        let book = BookVerdict {
            score,
            outlook: known.outlook,
            only: known.only,
            trap: known.trap,
            masters,
        };
        ExploredMove { mv: known.mv, results: known.results, book: Some(book) }
    });
    moves.collect()
}

/// The book's moves with other games in place of the masters', and any other moves of those games.
fn merged(
    mut moves: Vec<ExploredMove>,
    found: &Found,
    skip: usize,
    listed: impl Fn(u32) -> Option<ExploredGame>,
) -> Exploration {
    let in_book = !moves.is_empty();
    moves.iter_mut().for_each(|explored| explored.results = Results::default());
    for FoundMove { mv, results } in found.moves() {
        match moves.iter_mut().find(|explored| explored.mv == mv) {
            Some(explored) => explored.results = results,
            None => moves.push(ExploredMove { mv, results, book: None }),
        }
    }
    moves.sort_by_key(|explored| Reverse(explored.results.games));
    let page = found.games.iter().skip(skip).take(limits::EXPLORED_GAMES);
    Exploration {
        in_book,
        moves,
        results: found.results,
        games: page.copied().filter_map(listed).collect(),
    }
}

fn listed(
    position: Position,
    number: u32,
    id: Option<Id>,
    record: &Record,
) -> Option<ExploredGame> {
    let ply = record.game().positions().iter().position(|&reached| reached == position)?;
    let heading = Heading::from_tags(|name| record.tags.get(name));
    Some(ExploredGame { number, id, heading, ply, next: record.game().moves().get(ply).copied() })
}

pub fn refute(game: &Game, trap: Move, book: &Book, engine: &mut Engine) -> Result<Refutation> {
    let no_trap = || Problem::invalid(format!("the book does not mark {trap} as a trap here"));
    let failure = Failure::of_trap(engine, game, book, trap).ok_or_else(no_trap)?;
    let text = format!("{} {}", failure.headline(), failure.reason.unwrap_or_default());
    let replies = as_quoted(&failure.refutation, &text);
    Ok(Refutation { moves: [&[trap], replies].concat(), text })
}

/// A line as far as a sentence quotes it to its end. One that tells of later play needs it all.
fn as_quoted<'a>(line: &'a [Move], text: &str) -> &'a [Move] {
    let is_quoted = |start: &&[Move]| {
        let moves: Vec<String> = start.iter().map(Move::to_string).collect();
        text.contains(&format!(": {}.", moves.join(" ")))
    };
    (1..=line.len()).rev().map(|plies| &line[..plies]).find(is_quoted).unwrap_or(line)
}

pub fn prepare(game: &Game, book: &Book, engine: &mut Engine) -> Result<Prepared> {
    let prepared = engine.prepare(game, book).map_err(Problem::invalid)?;
    Ok(Prepared {
        title: prepared.title(),
        html: view::preparation_html(&prepared),
        pdn: prepared.to_pdn(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refutation_goes_no_further_than_its_words() {
        let record: Record = "11-15 23-19 8-11 22-17".parse().unwrap();
        let line = record.game().moves();
        assert_eq!(as_quoted(line, "Calculation finds it: 11-15 23-19."), &line[..2]);
        assert_eq!(as_quoted(line, "Play runs 11-15 23-19, and later a man falls."), line);
    }
}
