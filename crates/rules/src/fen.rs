//! FEN: a position as text.

use std::fmt;
use std::str::FromStr;

use crate::notation::is_dash;
use crate::text::{quote, serde_as_text};
use crate::{Color, Piece, Position, Role, Setup, Square};

/// Why a text or a set-up is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// It is not a side to move and two lists of pieces.
    #[error(
        "{} is not a draughts FEN: expected the side to move and each side's pieces, \
         as in B:W18,K30:B1,12", quote(.0)
    )]
    Shape(String),
    /// The side to move, or the owner of a list, is not a colour.
    #[error("{} does not name a side: use W for White, and B or R for Red", quote(.0))]
    Side(String),
    /// Both lists belong to one side.
    #[error("the pieces of {0} are listed twice")]
    SideTwice(Color),
    /// An entry of a list is not a square.
    #[error("{} is not a square: squares are numbered 1 to 32", quote(.0))]
    Square(String),
    /// Two pieces stand on one square.
    #[error("square {0} is listed twice")]
    SquareTwice(Square),
    /// There is no piece at all.
    #[error("the board is empty")]
    EmptyBoard,
    /// A side has more than it starts with.
    #[error("{color} has {count} pieces, and a side has at most twelve")]
    #[non_exhaustive]
    TooManyPieces {
        /// The side.
        color: Color,
        /// How many it has.
        count: u32,
    },
    /// A man stands where it would have been crowned.
    #[error("the man on {0} stands on its crowning row: write K{0} for a king")]
    Uncrowned(Square),
}

impl FromStr for Setup {
    type Err = FenError;

    /// Reads a FEN in any letter case, with spaces, ranges, a trailing dot or its `[FEN "…"]` tag.
    /// An unknown side to move, `?`, is Red.
    fn from_str(text: &str) -> Result<Self, FenError> {
        let mut fields: Vec<&str> = unwrap_tag(text).split(':').map(str::trim).collect();
        // Some sites add move counters, as in `:H0:F1`.
        while fields.len() > 3 && fields.pop_if(|field| is_counter(field)).is_some() {}
        let [turn, first, second] = fields[..] else {
            return Err(FenError::Shape(text.trim().into()));
        };
        let mut setup = Self::new(match split_side(turn) {
            Some((color, "")) => color,
            None if turn == "?" => Color::Red,
            _ => return Err(FenError::Side(turn.into())),
        });
        let mut listed = None;
        for field in [first, second].into_iter().filter(|field| !field.is_empty()) {
            let (color, pieces) = split_side(field).ok_or_else(|| FenError::Side(field.into()))?;
            if listed.replace(color) == Some(color) {
                return Err(FenError::SideTwice(color));
            }
            for entry in pieces.split([',']) {
                match Square::parse(entry) {
                    Some(square) => setup.place(square, Piece { color, role: Role::Man })?,
                    None if entry.trim().is_empty() => {}
                    None => place_entry(&mut setup, color, entry.trim())?,
                }
            }
        }
        Ok(setup)
    }
}

/// What to tell someone whose FEN [has named squares](has_named_squares).
pub const NAMED_SQUARES: &str = "a FEN with named squares is usually from Russian draughts or a \
    variant like it, and Kingmoot plays only English draughts, whose squares are numbered 1 to 32";

/// Whether a FEN gives squares by name, as in `W:Wc3:Bf6`. English players number them.
pub fn has_named_squares(fen: &str) -> bool {
    let is_name = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let mut lists = fen.split(':').skip(1).take(2).filter_map(|field| split_side(field.trim()));
    // Nearly every FEN has only three letters besides its kings.
    fen.bytes().filter(|&byte| byte >= b'A' && byte != b'K').count() > 3
        && lists.any(|(_, pieces)| pieces.as_bytes().windows(2).any(is_name))
}

fn is_counter(field: &str) -> bool {
    field.strip_prefix(['H', 'F']).is_some_and(|count| count.parse::<u32>().is_ok())
}

fn unwrap_tag(text: &str) -> &str {
    let is_wrapping = |c: char| c.is_whitespace() || "[]\"'“”.\u{feff}".contains(c);
    let bare = text.trim_matches(is_wrapping);
    strip_word(bare, "FEN").map_or(bare, |rest| rest.trim_matches(is_wrapping))
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

fn split_side(field: &str) -> Option<(Color, &str)> {
    use Color::{Red, White};
    [("White", White), ("Black", Red), ("Red", Red), ("W", White), ("B", Red), ("R", Red)]
        .into_iter()
        .find_map(|(word, color)| Some((color, strip_word(field, word)?)))
}

/// Places `12`, `K12` or a range such as `1-12`.
fn place_entry(setup: &mut Setup, color: Color, entry: &str) -> Result<(), FenError> {
    let (role, squares) = strip_word(entry, "K").map_or((Role::Man, entry), |s| (Role::King, s));
    let piece = Piece { color, role };
    if let Some(square) = Square::parse(squares) {
        return setup.place(square, piece);
    }
    let (first, last) = squares.split_once(is_dash).unwrap_or((squares, squares));
    let range = Square::parse(first.trim())
        .zip(Square::parse(last.trim()))
        .filter(|(first, last)| first <= last)
        .ok_or_else(|| FenError::Square(entry.into()))?;
    Square::all()
        .filter(|square| (range.0..=range.1).contains(square))
        .try_for_each(|square| setup.place(square, piece))
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        text.parse::<Setup>()?.position()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |color| if color == Color::Red { 'B' } else { 'W' };
        // Built by hand and written once: a large file's check prints millions.
        let mut fen = String::with_capacity(100);
        fen.push(letter(self.turn()));
        for color in [Color::White, Color::Red] {
            fen.extend([':', letter(color)]);
            for (index, square) in self.side(color).into_iter().enumerate() {
                let (tens, ones) = (square.number() / 10, square.number() % 10);
                if index > 0 {
                    fen.push(',');
                }
                if self.kings().contains(square) {
                    fen.push('K');
                }
                if tens > 0 {
                    fen.push((b'0' + tens).into());
                }
                fen.push((b'0' + ones).into());
            }
        }
        f.write_str(&fen)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!(Position);
