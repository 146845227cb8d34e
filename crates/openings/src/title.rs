//! An opening's name and ballot together, as the board shows them and PDN keeps them.

use std::collections::HashSet;
use std::sync::LazyLock;

use kingmoot_pdn::Record;
use kingmoot_rules::{Game, Position};

use crate::{Ballot, name_of, sets};

const TAG: &str = "Opening";
/// The title of a game that starts from a position of the 11-man ballot.
const ELEVEN_MAN: &str = "11-man ballot";

static ELEVEN_MAN_DECK: LazyLock<HashSet<Position>> =
    LazyLock::new(|| sets::eleven_man_deck().into_iter().collect());

/// Whether a position is one of the 11-man ballot.
pub fn is_eleven_man(start: Position) -> bool {
    start.occupied().count() == 22 && ELEVEN_MAN_DECK.contains(&start)
}

/// What to call a game's opening, such as `White Doctor, ballot 68`.
pub fn title_of(game: &Game) -> Option<String> {
    if is_eleven_man(game.start()) {
        return Some(ELEVEN_MAN.into());
    }
    let ballot = Ballot::of(game).map(|ballot| {
        format!("ballot {}{}", ballot.number, if ballot.is_in_deck() { "" } else { " (barred)" })
    });
    match (name_of(game), ballot) {
        (Some(name), Some(ballot)) => Some(format!("{name}, {ballot}")),
        (name, ballot) => name.map(String::from).or(ballot),
    }
}

/// Gives a record an `Opening` tag, unless it has one of its own.
pub fn tag_opening(record: &mut Record) {
    if record.tags.get(TAG).is_none()
        && let Some(title) = title_of(record.game())
    {
        record.tags.add(TAG, title);
    }
}
