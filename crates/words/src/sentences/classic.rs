//! The sentences of the classic player's witnesses.

use kingmoot_debate::{Evidence, Kind, Witness};
use kingmoot_rules::{Move, Position, list};

use crate::english;
use crate::phrase;
use crate::phrase::Phrase;

pub fn say(position: &Position, mv: Move, witness: &Witness) -> Option<Phrase> {
    match &witness.evidence {
        Evidence::Captures(captures) => {
            fact(position, mv, witness, Phrase::replies(mv, &captures.line))
        }
        _ => heuristic(position, mv, witness).map(Phrase::from),
    }
}

fn fact(position: &Position, mv: Move, witness: &Witness, line: Phrase) -> Option<Phrase> {
    let (mover, worth) = (position.turn(), worth(witness.label.size()));
    Some(match witness.kind() {
        Kind::TerminalWin => format!("wins at once: {} cannot move", !mover).into(),
        Kind::Captures => {
            format!("captures on {}, and gains {worth}", list(mv.captured(), "and")).into()
        }
        Kind::Crown => format!("crowns a man on {}", mv.to()).into(),
        Kind::ShotSetup if line.is_empty() => phrase!["has gained ", worth, " with no recapture"],
        Kind::ShotSetup => phrase!["has gained ", worth, " after ", line],
        Kind::TerminalLoss => phrase!["loses the game to ", line],
        Kind::TerminalReply => {
            phrase!["is answered by ", line, format!(", and {mover} cannot move")]
        }
        Kind::MaterialReply => phrase!["is answered by ", line, ", which costs ", worth],
        Kind::AllowsShot => {
            phrase!["allows ", line, ", and is ", worth, " worse off when the captures end"]
        }
        Kind::LosesExchange => phrase!["loses ", worth, " on the exchange: ", line],
        Kind::HoldsExchange => {
            phrase!["holds the exchange: it gains as much as ", line, " takes back"]
        }
        _ => return None,
    })
}

fn heuristic(position: &Position, mv: Move, witness: &Witness) -> Option<String> {
    let (mover, opponent, squares) =
        (position.turn(), !position.turn(), list(&witness.squares, "and"));
    Some(match witness.kind() {
        Kind::Opposition => {
            "takes the opposition: the last two pieces are an even distance apart".into()
        }
        Kind::LosesOpposition => {
            "cedes the opposition: the last two pieces are an odd distance apart".into()
        }
        Kind::BackRankHold => format!("keeps men on the back row, on {squares}"),
        Kind::BackRankBreak => "leaves only one man on the back row".into(),
        Kind::Center => format!("adds to the centre, and holds {squares}"),
        Kind::Mobility => {
            let replies = english::counted(position.after(mv).move_count(), "move", "moves");
            format!(
                "leaves {opponent} {replies}, where {mover} had {}",
                english::number(position.move_count())
            )
        }
        Kind::Phalanx => {
            let neighbours = witness.squares.iter().filter(|&&square| square != mv.to());
            format!("forms a phalanx with {}", list(neighbours, "and"))
        }
        Kind::Echelon => format!("forms a diagonal of {squares}"),
        Kind::Bridge => format!("leaves pieces on {squares}, which this player counts as a bridge"),
        Kind::SingleCornerDrift => "drifts towards the single corner".into(),
        Kind::ExposesMan => {
            format!("lets {opponent} jump a man, on {}", list(&witness.squares, "or"))
        }
        _ => return None,
    })
}

/// Material in words. A king is worth a man and a half.
fn worth(material: u32) -> String {
    match (material / 100, material.is_multiple_of(100)) {
        (0, _) => "half a man's worth".into(),
        (1, true) => "a man's worth".into(),
        (men, true) => format!("{} men's worth", english::number(men)),
        (men, false) => format!("{} and a half men's worth", english::number(men)),
    }
}
