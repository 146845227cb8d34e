//! How a side stands, and how a sound move compares with another. Debates and reviews both say so.

use kingmoot_debate::Outlook;
use kingmoot_rules::{Color, Move};

use crate::phrase;
use crate::phrase::Phrase;

/// "The game is level", or "Red is better".
pub fn standing(side: Color, outlook: Outlook) -> String {
    match outlook {
        Outlook::Level => "The game is level".into(),
        _ => format!("{side} is {outlook}"),
    }
}

/// What a move with an outlook does, to follow its name.
pub fn keeps(outlook: Option<Outlook>) -> &'static str {
    match outlook {
        Some(Outlook::Winning) => "keeps a winning game",
        Some(Outlook::Better) => "keeps the advantage",
        Some(Outlook::Level) => "keeps the game level",
        _ => "keeps the game alive",
    }
}

/// A move that is not blamed, beside another.
#[derive(Clone, Copy)]
pub enum Relation {
    /// No other move keeps this outlook.
    Only(Outlook),
    /// It is the best, and the other comes next.
    Stronger,
    /// There is nothing to choose.
    Equal,
    /// It has this outlook, and the other is a little stronger.
    Weaker(Outlook),
    /// Both win, and the other sooner.
    Slower,
    /// Both lose.
    BothLose,
}

impl Relation {
    /// Its sentence.
    pub fn say(self, mv: Move, other: Move) -> Phrase {
        match self {
            Self::Only(outlook) => {
                phrase![mv, " is the only move that ", keeps(Some(outlook)), "."]
            }
            Self::Stronger => phrase![mv, " is the strongest move, and ", other, " comes next."],
            Self::Equal => phrase![mv, " is about as good as ", other, "."],
            Self::Weaker(Outlook::Winning) => {
                phrase![mv, " should win too, but ", other, " is stronger."]
            }
            Self::Weaker(Outlook::Losing) => phrase![other, " holds out better than ", mv, "."],
            Self::Weaker(_) => {
                phrase![mv, " is playable too, though the engine prefers ", other, "."]
            }
            Self::Slower => phrase![mv, " wins too, but ", other, " wins sooner."],
            Self::BothLose => phrase!["Neither ", mv, " nor ", other, " saves the game."],
        }
    }
}
