//! How a sentence quotes a line, and names the pieces in it.

use kingmoot_rules::{Color, Square};

use crate::replay::Replay;
use crate::words;

/// A line is quoted whole up to this many plies. Of a longer one, a sentence gives the first few.
pub const MOST_QUOTED: usize = 10;
pub const LEAST_QUOTED: usize = 4;

/// The moves of a line that a sentence gives, which never stop with a jump pending or a shot half played.
pub struct Quote {
    pub moves: String,
    /// The plies that are left out.
    left_out: usize,
}

impl Quote {
    /// The line from a ply on.
    pub fn of(line: &Replay, from: usize) -> Self {
        let is_worth_cutting =
            |&ply: &usize| line.plies() > from + MOST_QUOTED && ply + LEAST_QUOTED <= line.plies();
        let end = line
            .calm_from(from + LEAST_QUOTED)
            .next()
            .filter(is_worth_cutting)
            .unwrap_or(line.plies());
        Self { moves: words::line(&line.moves[from.min(end)..end]), left_out: line.plies() - end }
    }

    pub fn is_whole(&self) -> bool {
        self.left_out == 0
    }

    /// When the line ends: "after 9-14 18x9", or "play runs 9-14 18x9, and six moves later".
    pub fn when(&self) -> String {
        match (self.left_out, self.moves.is_empty()) {
            (0, true) => "then".into(),
            (0, false) => format!("after {},", self.moves),
            (plies, _) => {
                format!("play runs {}, and {} later", self.moves, words::moves(plies as u32))
            }
        }
    }

    /// The moves after a colon, if there are any.
    pub fn tail(&self) -> String {
        match (self.is_whole(), self.moves.is_empty()) {
            (_, true) => String::new(),
            (true, _) => format!(": {}", self.moves),
            (false, _) => format!(", in a line that begins {}", self.moves),
        }
    }
}

/// A piece of the board shown, which the line may move: "the man now on 19".
pub fn piece(line: &Replay, square: Square) -> String {
    let role = if line.at(0).kings().contains(square) { "king" } else { "man" };
    format!("the {role} now on {square}")
}

/// "a man", or "two pieces" if a king of `side` is captured in the line.
pub fn pieces(line: &Replay, side: Color, count: u32) -> String {
    let takes_a_king = |ply: usize| {
        let before = line.at(ply);
        (line.moves[ply].captured_set() & before.kings() & before.side(side)).any()
    };
    words::pieces(count, !(0..line.plies()).any(takes_a_king))
}
