//! A player's summary as text.

use kingmoot_rules::{counted, list};

use super::{WIDTH, wrap};
use crate::review::player::{Fault, Habit, Opening, PlayerSummary, Results};

/// The JSON has them all.
const MOST_EXAMPLES: usize = 6;
const MOST_OPENINGS: usize = 8;

/// The player's results, the kinds of mistake and the openings that go badly, each with its games.
pub fn player_text(summary: &PlayerSummary) -> String {
    let names = list(&summary.spellings, "or").replace(char::is_control, " ");
    let bad = summary.openings.iter().filter(|opening| !opening.bad_games.is_empty());
    let section = |heading: &str, none: &str, rows: Vec<String>| match rows.is_empty() {
        true => none.to_string(),
        false => format!("{heading}\n{}", rows.join("\n")),
    };
    [
        wrap(&format!("{names}: {}.", results(summary.results)), WIDTH, ""),
        section(
            "Mistakes, the commonest first:",
            "The review finds no mistake.",
            summary.mistakes.iter().map(habit).collect(),
        ),
        section(
            "Openings that led to a loss or a worse game:",
            "No opening led to a loss or a worse game.",
            bad.take(MOST_OPENINGS).map(opening).collect(),
        ),
    ]
    .join("\n\n")
}

fn results(Results { games, wins, draws, losses }: Results) -> String {
    format!("{}, {wins} won, {draws} drawn and {losses} lost", counted(games, "game", "games"))
}

fn habit(habit: &Habit) -> String {
    let kind = match habit.kind {
        Fault::MissedWin => "Missed a win",
        Fault::HangingPiece => "Left a piece to be taken",
        Fault::LostPiece => "Allowed play that wins a piece",
        Fault::King => "Fell behind in kings",
        Fault::NoSafeMove => "Ran out of safe moves",
        Fault::ForcedLoss => "Went into a forced loss or a lost ending",
        Fault::Other => "Lost ground in another way",
    };
    let moves = habit.moves.iter().map(|shown| format!("game {} at {}", shown.game, shown.mv));
    let times = counted(habit.moves.len(), "time", "times");
    wrap(&format!("{kind}, {times}: {}.", some_of(moves)), WIDTH, "  - ")
}

fn opening(opening: &Opening) -> String {
    let Opening { name, side, bad_games, .. } = opening;
    let (all, noun) =
        (results(opening.results), if bad_games.len() == 1 { "game" } else { "games" });
    let shown = some_of(bad_games.iter().map(usize::to_string));
    wrap(&format!("{name} as {side} ({all}): see {noun} {shown}."), WIDTH, "  - ")
}

fn some_of(items: impl ExactSizeIterator<Item = String>) -> String {
    let more =
        (items.len() > MOST_EXAMPLES).then(|| format!("{} more", items.len() - MOST_EXAMPLES));
    list(items.take(MOST_EXAMPLES).chain(more), "and")
}
