//! Varied positions to start self-play from.

use kingmoot_openings::Ballot;
use kingmoot_rules::{Bitboard, Color, Game, Piece, Position, Role, Setup, Square};
use kingmoot_search::{Budget, MAX_DEPTH, Score, Searcher, Window};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

/// Most games from the start end level, so endings with something to win get games of their own.
const ENDING_SHARE: f64 = 0.25;
/// These shares of the rest begin with a ballot, as tournament games do, and of those with a tough one.
const BALLOT_SHARE: f64 = 0.55;
const TOUGH_SHARE: f64 = 0.4;
/// After a ballot come some plies drawn from those that a shallow search puts this near the best.
const PLAUSIBLE: i32 = Score::MAN / 8;
const PLAUSIBLE_DEPTH: u32 = 3;
/// Random play mostly throws men away. Only these shares of such openings and endings are kept.
const LOPSIDED_SHARES: [f64; 2] = [0.03, 0.25];
const SHORT_WIN: u32 = 10;
const LOPSIDED: i32 = Score::MAN * 2 / 5;
const SCREENING_NODES: u64 = 400;

pub fn choose(chance: &mut ChaCha8Rng, searcher: &mut Searcher) -> Position {
    let is_ending = chance.random_bool(ENDING_SHARE);
    let is_ballot = !is_ending && chance.random_bool(BALLOT_SHARE);
    let lopsided_share = LOPSIDED_SHARES[usize::from(is_ending)];
    loop {
        let position = if is_ending {
            ending(chance)
        } else if is_ballot {
            after_ballot(chance, searcher)
        } else {
            opening(chance)
        };
        let Some(position) = position else { continue };
        let game = Game::from_position(position);
        if let Some(line) = searcher.search(&game, MAX_DEPTH, &mut Budget::nodes(SCREENING_NODES))
            && line.score.plies_to_end().is_none_or(|plies| plies > SHORT_WIN)
            && (line.score.0.abs() < LOPSIDED || chance.random_bool(lopsided_share))
        {
            return position;
        }
    }
}

pub fn after_ballot(chance: &mut ChaCha8Rng, searcher: &mut Searcher) -> Option<Position> {
    let must_be_tough = chance.random_bool(TOUGH_SHARE);
    let ballots = Ballot::all().iter().filter(|ballot| ballot.is_tough || !must_be_tough);
    let mut game = ballots.choose(chance)?.game.clone();
    for _ in 0..chance.random_range(4..=14_u32) {
        let budget = &mut Budget::nodes(u64::MAX);
        let (mut moves, line) =
            (game.position().legal_moves(), searcher.search(&game, PLAUSIBLE_DEPTH, budget)?);
        let bar = line.score - PLAUSIBLE;
        moves.shuffle(chance);
        let is_plausible = |&mv: &_| {
            mv == line.best
                || searcher.value(&game, mv, Window::at_least(bar), PLAUSIBLE_DEPTH, budget)
                    >= Some(bar)
        };
        game.push(moves.into_iter().find(is_plausible)?);
    }
    Some(game.position())
}

/// The usual start less up to two men a side, then a few random moves.
fn opening(chance: &mut ChaCha8Rng) -> Option<Position> {
    let removed = *[0, 1, 1, 2].choose(chance)?;
    let [red, white] = [Color::Red, Color::White].map(|color| {
        let mut men: Vec<Square> = Position::START.side(color).into_iter().collect();
        men.shuffle(chance);
        men[removed..].iter().copied().collect()
    });
    let mut position = Position::from_sets(Color::Red, red, white, Bitboard::EMPTY);
    for _ in 0..chance.random_range(3..=12_u32) {
        position = position.after(*position.legal_moves().choose(chance)?);
    }
    Some(position)
}

/// Up to ten pieces strewn at random, one side having at most one more.
fn ending(chance: &mut ChaCha8Rng) -> Option<Position> {
    let mut squares: Vec<Square> = Square::all().collect();
    squares.shuffle(chance);
    let pieces = *[3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8, 8, 9, 10].choose(chance)?;
    let king_share = chance.random_range(0.1..0.9);
    let mut setup = Setup::new(*[Color::Red, Color::White].choose(chance)?);
    for (&square, color) in
        squares[..pieces].iter().zip([Color::Red, Color::White].into_iter().cycle())
    {
        let role = if chance.random_bool(king_share) { Role::King } else { Role::Man };
        setup.place(square, Piece { color, role }).ok()?;
    }
    setup.crown_arrivals();
    setup.position().ok()
}
