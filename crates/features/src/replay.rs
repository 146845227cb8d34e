//! A line of play with the position after each move, and what changes along it.

use kingmoot_rules::{Color, Game, Move, Position, Square};

/// What a lead is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Pieces,
    Kings,
}

impl Measure {
    pub fn lead(self, position: &Position, side: Color) -> i32 {
        let kings = |side| (position.side(side) & position.kings()).count() as i32;
        match self {
            Self::Pieces => position.lead(side),
            Self::Kings => kings(side) - kings(!side),
        }
    }
}

/// A legal line. Ply `n` is the position after `n` of its moves.
pub struct Replay<'a> {
    pub moves: &'a [Move],
    positions: Vec<Position>,
}

impl<'a> Replay<'a> {
    /// The line, or `None` if one of its moves is not legal.
    pub fn new(start: Position, moves: &'a [Move]) -> Option<Self> {
        let mut positions = vec![start];
        for (ply, &mv) in moves.iter().enumerate() {
            let position = positions[ply];
            positions.push(position.is_legal(mv).then(|| position.after(mv))?);
        }
        Some(Self { moves, positions })
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn at(&self, ply: usize) -> Position {
        self.positions[ply]
    }

    pub fn end(&self) -> Position {
        self.at(self.plies())
    }

    /// The side that plays the first move.
    pub fn mover(&self) -> Color {
        self.at(0).turn()
    }

    pub fn up_to(&self, ply: usize) -> Vec<Move> {
        self.moves[..ply].to_vec()
    }

    /// How much the mover's lead has grown by a ply.
    pub fn gain(&self, measure: Measure, ply: usize) -> i32 {
        measure.lead(&self.at(ply), self.mover()) - measure.lead(&self.at(0), self.mover())
    }

    pub fn final_gain(&self, measure: Measure) -> i32 {
        self.gain(measure, self.plies())
    }

    /// Whether no jump is pending.
    pub fn is_quiet(&self, ply: usize) -> bool {
        !self.at(ply).must_capture()
    }

    /// Whether it is quiet, and no pause within a shot: the next move offers no jump either, or the
    /// last one took a piece that had been attacked, and was not given.
    pub fn is_calm(&self, ply: usize) -> bool {
        self.is_quiet(ply)
            && (ply == self.plies() || self.is_quiet(ply + 1) || self.takes_a_target(ply))
    }

    /// Whether the last three moves were an attack, a quiet reply, and the capture that the attack
    /// threatened.
    fn takes_a_target(&self, ply: usize) -> bool {
        let [.., attack, reply, jump] = self.moves[..ply] else { return false };
        let is_quiet = !attack.is_capture() && !reply.is_capture();
        is_quiet && jump.is_capture() && self.at(ply - 2).passed().is_legal(jump)
    }

    /// Whether the opponent ever has more than one legal move in it.
    pub fn leaves_a_choice(&self) -> bool {
        (1..self.plies()).step_by(2).any(|ply| self.at(ply).move_count() > 1)
    }

    /// Whether the four plies up to one bring back the position before them.
    pub fn repeats(&self, ply: usize) -> bool {
        ply >= 4 && self.at(ply) == self.at(ply - 4)
    }

    /// The quiet plies from one on.
    pub fn quiet_from(&self, ply: usize) -> impl Iterator<Item = usize> {
        (ply..=self.plies()).filter(|&ply| self.is_quiet(ply))
    }

    /// The calm plies from one on.
    pub fn calm_from(&self, ply: usize) -> impl Iterator<Item = usize> {
        (ply..=self.plies()).filter(|&ply| self.is_calm(ply))
    }

    /// Where the piece that stands on a square at a ply stood at the start.
    pub fn origin(&self, square: Square, ply: usize) -> Square {
        let back = |square, mv: &Move| if mv.to() == square { mv.from() } else { square };
        self.moves[..ply].iter().rev().fold(square, back)
    }
}

/// The position after moves that are known to be legal.
pub fn end_of(start: Position, moves: &[Move]) -> Position {
    moves.iter().fold(start, |position, &mv| position.after(mv))
}

/// The same, within a game, so that the draw rules hold.
pub fn played_on(game: &Game, moves: &[Move]) -> Game {
    let mut after = game.clone();
    moves.iter().for_each(|&mv| after.push(mv));
    after
}
