//! The sentence of an endgame table's value.

use kingmoot_rules::{Game, Move};
use kingmoot_tables::Ending;

use crate::explain::doubt;
use crate::{Kind, Witness, words};

pub fn word(game: &Game, mv: Move, ending: Ending, witness: Witness) -> Witness {
    let how_soon = ending
        .plies
        .map_or(String::new(), |plies| format!(" in {} with best play", words::plies(plies)));
    let claim = match witness.kind() {
        Kind::TableWin => "wins",
        Kind::TableLoss => "loses",
        Kind::OnlyDraws => "only draws",
        _ => "holds the draw",
    };
    let text = format!("{mv} {claim}{how_soon}, by the endgame tables.{}", doubt(game, mv, ending));
    Witness { text, ..witness }.on(mv.path())
}
