//! An endgame table's value as a witness.

use kingmoot_rules::{Game, Move, NO_PROGRESS_PLIES, TableValue};
use kingmoot_tables::Ending;

use crate::{Evidence, Kind, Label, Witness, words};

/// The witness that a move's value makes, or `None` if the move draws by rule, which no table knows.
pub(crate) fn table_fact(
    game: &Game,
    mv: Move,
    ending: Ending,
    some_move_wins: bool,
) -> Option<Witness> {
    if game.is_drawn_after(mv) {
        return None;
    }
    let how_soon = ending
        .plies
        .map_or(String::new(), |plies| format!(" in {} with best play", words::plies(plies)));
    let (kind, claim) = match ending.value {
        TableValue::Win => (Kind::TableWin, "wins"),
        TableValue::Loss => (Kind::TableLoss, "loses"),
        TableValue::Draw if some_move_wins => (Kind::OnlyDraws, "only draws"),
        TableValue::Draw => (Kind::HoldsDraw, "holds the draw"),
    };
    let mut text = format!("{mv} {claim}{how_soon}, by the endgame tables.");
    if ending.value != TableValue::Draw {
        let mut after = game.clone();
        after.push(mv);
        text += doubt(&after, ending);
    }
    let label = Label { kind, magnitude: ending.plies };
    Some(Witness::new(label, text, Evidence::Table(ending)).on(mv.path()))
}

/// The draw rule that might come before the end. The quickest win never repeats a position, so only
/// one that has stood twice already can draw it.
fn doubt(after: &Game, ending: Ending) -> &'static str {
    let seen = after.reversible_positions();
    let may_repeat = (0..seen.len()).any(|place| seen[..place].contains(&seen[place]));
    let may_run_out = ending.plies.is_none_or(|plies| {
        plies > (NO_PROGRESS_PLIES + 1).saturating_sub(after.no_progress_plies())
    });
    match (may_run_out, may_repeat) {
        (false, false) => "",
        (true, false) => " They ignore the forty-move rule.",
        (false, true) => " They ignore this game's repetitions.",
        (true, true) => " They ignore the forty-move rule and this game's repetitions.",
    }
}
