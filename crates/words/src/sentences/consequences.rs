//! The sentences of what happens in a line, and of the answers that undo it.

use kingmoot_debate::{Kind, Point};
use kingmoot_features::replay::Measure;
use kingmoot_rules::{Bitboard, Position, list};

use super::combinations::{self, starved};
use super::kings::{self, kings_on};
use super::said::Said;
use crate::english;
use crate::phrase;
use crate::variation::Variation;

pub fn say(position: &Position, kind: Kind, point: &Point) -> Option<Said> {
    let (mover, opponent, line) =
        (position.turn(), !position.turn(), Variation::of(position, point)?);
    let (quote, end, gain) = (line.quote(1), &line.end(), line.final_gain(Measure::Pieces));
    let predicate = match (kind, point) {
        (Kind::GainsPieces | Kind::DropsPieces, _) => return Some(combinations::pieces(&line, "")),
        (Kind::GainsKing | Kind::AllowsKing, _) => return kings::say(&line),
        (Kind::Threatens, _) => return Some(combinations::threat(&line)),
        (Kind::Stops, _) => return Some(combinations::stops(&line)),
        (Kind::SetsTrap, _) => return Some(combinations::trap(&line)),
        (Kind::MissesPieces, _) if gain > 0 => {
            phrase!["gains only ", line.pieces(opponent, gain as u32), quote.tail()]
        }
        (Kind::MissesPieces, _) => match end.lead(mover) {
            lead @ ..0 => {
                let pieces = english::pieces(lead.unsigned_abs(), false);
                phrase![
                    "wins nothing back: ",
                    quote.when(),
                    format!("{mover} is still {pieces} down")
                ]
            }
            0 => phrase!["lets the chance go: ", quote.when(), "the pieces are still even"],
            _ => phrase![
                "lets the chance go: ",
                quote.when(),
                format!("{mover} has gained nothing more")
            ],
        },
        (Kind::MissesKing, _) => {
            phrase!["is too slow in the race for kings: ", quote.when(), kings_on(end, mover)]
        }
        (Kind::LeavesNoSafeMove, _) if line.plies() == 1 => {
            format!("leaves {opponent} {}", starved(end)).into()
        }
        (Kind::LeavesNoSafeMove | Kind::RunsOutOfMoves, _) => {
            let (side, moves) =
                (end.turn(), if end.turn() == mover { "waiting moves" } else { "moves" });
            phrase![
                format!("runs {side} out of {moves}: "),
                quote.when(),
                format!("{side} has {}", starved(end))
            ]
        }
        (Kind::SeeSaw, _) => {
            let step = line.moves[(0..line.plies()).rfind(|&ply| line.at(ply).turn() == mover)?];
            phrase![
                "holds by a see-saw between ",
                list(step.path().collect::<Bitboard>(), "and"),
                quote.tail()
            ]
        }
        (Kind::Zugzwang, _) => {
            format!("leaves {opponent} no good move: {opponent} would hold if it could pass").into()
        }
        (Kind::WinsBack, _) => phrase![
            format!("gives up material only for a time, as {mover} wins it back"),
            quote.tail()
        ],
        (Kind::GivesBack, _) => phrase![
            format!("gains material only for a time, as {opponent} wins it back"),
            quote.tail()
        ],
        (Kind::MatchesKing, _) => {
            phrase!["loses ground in kings only for a time: ", quote.when(), kings_on(end, mover)]
        }
        (Kind::KingMatched, _) => {
            phrase!["gains ground in kings only for a time: ", quote.when(), kings_on(end, mover)]
        }
        (Kind::Removed, _) => {
            let square = line.moves.first()?.to();
            phrase![format!("does not hold {square}, as the piece is soon taken off"), quote.tail()]
        }
        (Kind::Parried, _) => {
            phrase!["achieves nothing by its threat, as ", quote.moves, " meets it"]
        }
        (_, Point::Repetition { .. }) => phrase!["leads to a draw by repetition", quote.tail()],
        (_, Point::GetsFree { square, .. }) => {
            let deed = if kind == Kind::GetsFree { "walks into" } else { "makes" };
            phrase![
                format!("{deed} a cramp that does not last, as the man gets out from {square}"),
                quote.tail()
            ]
        }
        _ => return None,
    };
    Some(predicate.into())
}
