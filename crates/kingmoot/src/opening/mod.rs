//! A game's opening: its name, its ballot, and the book's moves.
//!
//! ```
//! use kingmoot::opening::Opening;
//! use kingmoot::{Book, Position, pdn};
//!
//! let game = pdn::read_moves(Position::START, "11-15 23-19 8-11 22-17 4-8")?;
//! let opening = Opening::of(&game, Some(&Book::built_in()));
//! assert_eq!(opening.name, Some("Old Fourteenth"));
//! for book_move in opening.moves.iter().filter(|book_move| book_move.advised) {
//!     println!("{} {}, in {} games", book_move.mv, book_move.score, book_move.results.games);
//! }
//! # Ok::<(), pdn::Error>(())
//! ```

mod refutation;

use kingmoot_debate::{Outlook, book};
use kingmoot_openings::Book;
use kingmoot_openings::book::Entry;
pub use kingmoot_openings::{Deck, Results};
use kingmoot_rules::{Game, Move, Position};
use kingmoot_search::Score;
use kingmoot_search::human::{GLANCE, Model, Predictor};
use serde::Serialize;

/// What is known of a game's opening, and of the position that it has reached. It serialises as the
/// JSON of `kingmoot opening --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// The position reached.
    #[serde(rename = "fen")]
    pub position: Position,
    /// The name of the game's last position that has one.
    pub name: Option<&'static str>,
    /// The three-move ballot that the game passes through.
    pub ballot: Option<Ballot>,
    /// The book's sound moves, the moves that its games show, and the traps, best first. There
    /// are none out of book.
    pub moves: Vec<BookMove>,
}

/// One of the American Checker Federation's 174 three-move openings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ballot {
    /// Its number.
    pub number: u32,
    /// Where it is played.
    pub deck: Deck,
}

/// A move as the book judges it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Its value for the mover.
    pub score: Score,
    /// How the mover stands after it.
    pub outlook: Outlook,
    /// The book's games in which it was played here. Those of the built-in book are masters'.
    #[serde(flatten)]
    pub results: Results,
    /// Whether it is the first choice, or is about as good and stays in the book.
    pub advised: bool,
    /// Whether every other legal move is clearly worse.
    pub only: bool,
    /// Whether it looks natural or was played, and yet leaves the mover clearly worse off.
    pub trap: bool,
    /// For a trap, the reply and the play after it, once [`Opening::refute_traps`] has found them.
    pub refutation: Vec<Move>,
}

impl Opening {
    /// Looks a game up, with no search. Names and ballots go by position, so transpositions count.
    pub fn of(game: &Game, book: Option<&Book>) -> Self {
        let position = game.position();
        // Unlike `Ballot::of`, this also finds a ballot that was set up and not played.
        let ballots = kingmoot_openings::Ballot::all();
        let is_reached = |ballot: &&kingmoot_openings::Ballot| {
            game.positions().iter().take(4).any(|&reached| reached == ballot.game.position())
        };
        let entry = book.and_then(|book| Some((book, book.entry(&position)?)));
        Self {
            position,
            name: kingmoot_openings::name_of(game),
            ballot: (ballots.iter().find(is_reached))
                .map(|ballot| Ballot { number: ballot.number, deck: ballot.deck }),
            moves: entry.map_or(Vec::new(), |(book, entry)| book_moves(book, position, &entry)),
        }
    }

    /// Finds each trap's refutation: the book's line, carried on by a short search until it shows
    /// the loss. That takes a few hundredths of a second for each.
    pub fn refute_traps(&mut self, book: &Book) {
        for trap in self.moves.iter_mut().filter(|book_move| book_move.trap) {
            trap.refutation = refutation::find(book, self.position, trap.mv);
        }
    }
}

fn book_moves(book: &Book, position: Position, entry: &Entry) -> Vec<BookMove> {
    let (ranked, advised) = (entry.ranked(), book::equals(book, position, entry, book::MARGIN));
    let best = book::score(&ranked[0]);
    let has_only_move = ranked.get(1).is_some_and(|next| book::fails(book::score(next), best));
    let natural = natural_moves(position);
    let book_move = |branch: &kingmoot_openings::book::Branch| {
        let (mv, score, is_played) = (branch.mv, book::score(branch), branch.results.games > 0);
        let loses = book::fails(score, best) && Outlook::of(score) < Outlook::Level;
        let trap = loses && (is_played || natural.contains(&mv));
        (trap || is_played || book::is_sound(score, best)).then(|| BookMove {
            mv,
            score,
            outlook: book::outlook(score, best),
            results: branch.results,
            advised: advised.contains(&mv),
            only: has_only_move && mv == ranked[0].mv,
            trap,
            refutation: Vec::new(),
        })
    };
    ranked.iter().filter_map(book_move).collect()
}

fn natural_moves(position: Position) -> Vec<Move> {
    let likely = Predictor::new(Model::built_in()).predict(&Game::from_position(position), GLANCE);
    likely.iter().filter(|likely| likely.is_natural()).map(|likely| likely.mv).collect()
}
