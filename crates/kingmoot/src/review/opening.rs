//! A game's opening moves: those of the ballot, which the players did not choose and so are not
//! graded, and those of the book.

use kingmoot_debate::book;
use kingmoot_openings::{Ballot, Book};
use kingmoot_rules::{Game, Position};
use kingmoot_search::Score;
use kingmoot_words::phrase;

use super::{ReviewedMove, Verdict};

/// The name or number of the ballot that a game starts with. A shorter game may be the start of one.
pub fn ballot_name(game: &Game) -> Option<String> {
    let plies = game.moves().len();
    if plies < Ballot::PLIES {
        let mut deck = Ballot::all().iter().filter(|ballot| ballot.is_in_deck());
        let is_on_the_way = game.start() == Position::START
            && deck.any(|ballot| ballot.game.positions()[plies] == game.position());
        return is_on_the_way.then(|| kingmoot_openings::name_of(game).unwrap_or("Ballot").into());
    }
    let ballot = Ballot::of(game).filter(|ballot| ballot.is_in_deck())?;
    Some(ballot.name.map_or_else(|| format!("Ballot {}", ballot.number), String::from))
}

/// The opening's name or number, if a move after the ballot is a book move that the review does
/// not blame.
pub fn book_name(book: &Book, game: &Game, reviewed: &ReviewedMove) -> Option<String> {
    let is_eligible = game.start() == Position::START && reviewed.ply > Ballot::PLIES;
    let entry =
        book.entry(&reviewed.position).filter(|_| is_eligible && !reviewed.verdict.is_bad())?;
    let branch = entry.branches.iter().find(|branch| branch.mv == reviewed.mv)?;
    book::is_book_move(&entry, branch).then(|| {
        let mut so_far = Game::new();
        game.moves()[..reviewed.ply].iter().for_each(|&mv| so_far.push(mv));
        let number = || Ballot::of(game).map(|ballot| format!("Ballot {}", ballot.number));
        kingmoot_openings::name_of(&so_far)
            .map(String::from)
            .or_else(number)
            .unwrap_or("Book".into())
    })
}

/// A balloted move. Each is worth what the whole ballot is: `score`, for the side to move after it.
pub fn ungraded(game: &Game, ply: usize, score: Score, opening: String) -> ReviewedMove {
    let (position, mv) = (game.positions()[ply - 1], game.moves()[ply - 1]);
    let after_ballot = game.positions()[game.moves().len().min(Ballot::PLIES)];
    let score = if after_ballot.turn() == position.turn() { score } else { -score };
    let verdict = if position.move_count() == 1 { Verdict::Forced } else { Verdict::Good };
    let reviewed = ReviewedMove {
        opening: Some(opening),
        ..ReviewedMove::new(ply, position, mv, verdict, score)
    };
    reviewed.saying(phrase![mv, " is a move of the three-move ballot, so it is not graded."])
}
