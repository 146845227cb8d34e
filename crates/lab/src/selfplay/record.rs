//! One self-play game, and its bytes.

use kingmoot_rules::{Bitboard, Color, Move, Position, Setup};
use kingmoot_search::Score;

const NO_SCORE: i16 = i16::MIN;
/// This bit of a move's index marks a detour.
const DETOUR: u16 = 1 << 15;
const HEAD_BYTES: usize = 22;
const PLY_BYTES: usize = 4;

/// A move of a self-play game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The position before it.
    pub position: Position,
    /// The move.
    pub mv: Move,
    /// The search's value for the mover. A forced move has none.
    pub score: Option<Score>,
    /// Whether the move was random. The score is then that of the move that the search chose.
    pub is_detour: bool,
}

/// A self-play game. It is stored as moves, not positions, at four bytes each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// Its number in its run, from 0.
    pub number: u64,
    /// Where it began.
    pub start: Position,
    /// Its moves.
    pub plies: Vec<Ply>,
    /// Who won, on the board, by the tables or by resignation, or `None` for a draw.
    pub winner: Option<Color>,
}

impl GameRecord {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        for set in [self.start.side(Color::Red), self.start.side(Color::White), self.start.kings()]
        {
            bytes.extend(set.packed().to_le_bytes());
        }
        bytes.extend([self.start.turn() as u8, self.winner.map_or(2, |winner| winner as u8)]);
        for ply in &self.plies {
            let index = ply.position.legal_moves().partition_point(|&mv| mv < ply.mv);
            bytes.extend((index as u16 | (DETOUR * u16::from(ply.is_detour))).to_le_bytes());
            bytes.extend(ply.score.map_or(NO_SCORE, |score| score.0 as i16).to_le_bytes());
        }
        bytes
    }

    /// The game, unless the bytes are not a legal one.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (head, moves) = bytes.split_first_chunk::<HEAD_BYTES>()?;
        let (number, rest) = head.split_first_chunk()?;
        let (&[red, white, kings], &[turn, winner]) = rest.as_chunks() else { return None };
        let [red, white, kings] =
            [red, white, kings].map(|set| Bitboard::from_packed(u32::from_le_bytes(set)));
        let color = |code: u8| [Color::Red, Color::White].get(usize::from(code)).copied();
        let start = Setup::from_sets(color(turn)?, red, white, kings)?.position().ok()?;

        let (moves, []) = moves.as_chunks::<PLY_BYTES>() else { return None };
        let (mut position, mut plies) = (start, Vec::with_capacity(moves.len()));
        for &[index_low, index_high, score_low, score_high] in moves {
            let index = u16::from_le_bytes([index_low, index_high]);
            let mv = *position.legal_moves().get(usize::from(index & !DETOUR))?;
            let score = i16::from_le_bytes([score_low, score_high]);
            let score = (score != NO_SCORE).then_some(Score(score.into()));
            plies.push(Ply { position, mv, score, is_detour: index & DETOUR != 0 });
            position = position.after(mv);
        }
        let number = u64::from_le_bytes(*number);
        (winner <= 2).then(|| Self { number, start, plies, winner: color(winner) })
    }

    pub(super) fn plies_in(bytes: &[u8]) -> usize {
        bytes.len().saturating_sub(HEAD_BYTES) / PLY_BYTES
    }
}
