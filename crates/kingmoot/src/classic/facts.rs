//! What the compulsory captures after a move show.

use kingmoot_rules::{Move, Position, list};
use kingmoot_search::{Resolution, balance};

use crate::{Evidence, Kind, Label, Witness, words};

/// A defence comes after the reply that it meets.
pub fn witnesses(before: &Position, mv: Move, captures: &Resolution) -> Vec<Witness> {
    let (mover, after) = (before.turn(), before.after(mv));
    let opponent = !mover;
    let gain = balance(&after, mover) - balance(before, mover);
    let (swing, exact, line) = (captures.swing, !captures.truncated, words::line(&captures.line));

    let mut found = Vec::new();
    let mut say = |label: Label, predicate: String| {
        let witness =
            Witness::new(label, format!("{mv} {predicate}."), Evidence::Captures(captures.clone()));
        found
            .push(witness.on(mv.path().chain(captures.line.iter().flat_map(|reply| reply.path()))));
    };
    let sized = |kind: Kind, size: i32| kind.of(size as u32);

    if !after.can_move() {
        say(Kind::TerminalWin.into(), format!("wins at once: {opponent} cannot move"));
    }
    if mv.is_capture() {
        say(
            sized(Kind::Captures, gain),
            format!("captures on {}, and gains {}", list(mv.captured(), "and"), worth(gain)),
        );
    }
    if before.crowns(mv) {
        say(Kind::Crown.into(), format!("crowns a man on {}", mv.to()));
    }
    if mv.is_capture() && exact && gain > swing {
        let ending =
            if line.is_empty() { "with no recapture".into() } else { format!("after {line}") };
        say(
            sized(Kind::ShotSetup, gain - swing),
            format!("has gained {} {ending}", worth(gain - swing)),
        );
    }
    if exact && captures.winner == Some(opponent) {
        say(Kind::TerminalLoss.into(), format!("loses the game to {line}"));
        say(Kind::TerminalReply.into(), format!("is answered by {line}, and {mover} cannot move"));
    }
    if exact && captures.winner.is_none() && swing > 0 {
        say(
            sized(Kind::MaterialReply, swing),
            format!("is answered by {line}, which costs {}", worth(swing)),
        );
        if !mv.is_capture() {
            say(
                sized(Kind::AllowsShot, swing),
                format!("allows {line}, and is {} worse off when the captures end", worth(swing)),
            );
        } else if gain < swing {
            say(
                sized(Kind::LosesExchange, swing - gain),
                format!("loses {} on the exchange: {line}", worth(swing - gain)),
            );
        } else {
            say(
                sized(Kind::HoldsExchange, swing),
                format!("holds the exchange: it gains as much as {line} takes back"),
            );
        }
    }
    found
}

/// Material in words. A king is worth a man and a half.
fn worth(material: i32) -> String {
    match (material as u32 / 100, material % 100 != 0) {
        (0, _) => "half a man's worth".into(),
        (1, false) => "a man's worth".into(),
        (men, false) => format!("{} men's worth", words::number(men)),
        (men, true) => format!("{} and a half men's worth", words::number(men)),
    }
}
