//! Blocks are too rare in games, so they are looked for one move off a game's path as well.

use kingmoot::{Game, Position};
use kingmoot_lessons::puzzle::{Maker, Puzzle, Theme};

const MOST_MOVES: u32 = 4;
/// A side with more moves than this is far from being blocked.
const MOST_REPLIES: u32 = 2;

/// The blocks that any move of a side that is not behind would have allowed.
pub fn mine(maker: &mut Maker, game: &Game) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for &position in game.positions().iter().filter(|position| position.lead(position.turn()) >= 0)
    {
        for mv in position.legal_moves() {
            if can_block(&position.after(mv), MOST_MOVES) {
                let mut branch = Game::from_position(position);
                branch.push(mv);
                puzzles.extend(maker.mine(&branch).into_iter().map(|(_, puzzle)| puzzle));
            }
        }
    }
    puzzles.retain(|puzzle| puzzle.themes().contains(&Theme::Block));
    puzzles
}

fn can_block(position: &Position, moves: u32) -> bool {
    let blocks = |after: Position| {
        let is_cramped = after.ours().any() && after.move_count() <= MOST_REPLIES;
        let is_blocked = |reply| can_block(&after.after(reply), moves - 1);
        is_cramped && after.legal_moves().into_iter().all(is_blocked)
    };
    moves > 0 && position.legal_moves().into_iter().any(|mv| blocks(position.after(mv)))
}
