//! The result of an ending within its game. The tables know nothing of the draw rules.
//!
//! A winner never needs to meet a position again. So a win stands if it can be forced in time
//! without entering any position that has already stood twice, and that search is exact.

use std::collections::HashMap;
use std::ops::Range;

use kingmoot::{Game, Move, Position, Termination};
use kingmoot_rules::draws;

use super::Value;
use super::five_pieces::{self, Measure};
use super::value::ranked;

/// Values the moves of a game's present position, which must have a [`Value`].
pub struct Referee {
    position: Position,
    counter: u32,
    drawing: Vec<Position>,
    /// The quickest win from so many plies, or fewer, meets none of `drawing`.
    clear_plies: u8,
    /// Whether the winner may play only the quickest moves of the tables.
    must_hurry: bool,
    /// The counters at which a position is undecided. Its win stands below them, and not above.
    open: HashMap<Position, Range<u32>>,
}

impl Referee {
    pub fn new(game: &Game) -> Self {
        let drawing = game.drawing_positions();
        let distances = drawing.iter().filter_map(|position| Value::of(position)?.plies());
        Self {
            position: game.position(),
            counter: game.no_progress_plies(),
            clear_plies: distances.min().unwrap_or(u8::MAX),
            drawing,
            must_hurry: false,
            open: HashMap::new(),
        }
    }

    /// The tables' value of a move, or a draw if the rules spoil its win or save its loss.
    pub fn value(&mut self, mv: Move) -> Value {
        self.ruled(mv, Value::of_move(&self.position, mv))
    }

    /// The move with the best value. Of those that draw, it is the best by the tables.
    pub fn best_move(&mut self) -> Option<Move> {
        let moves = ranked(&self.position);
        let mut wins = moves.iter().take_while(|(_, value)| value.is_win());
        let win = wins.find(|&&(mv, value)| self.ruled(mv, value).is_win());
        let best =
            win.or_else(|| moves.iter().find(|&&(mv, value)| !self.ruled(mv, value).is_loss()));
        Some(best.or(moves.first())?.0)
    }

    /// The rule that makes a draw of a move that wins or loses by the tables, if one does.
    pub fn drawing_rule(&mut self, mv: Move) -> Option<Termination> {
        let value = Value::of_move(&self.position, mv);
        if self.ruled(mv, value) == value {
            return None;
        }
        let mut by_counter = Self { drawing: Vec::new(), clear_plies: u8::MAX, ..self.afresh() };
        let is_in_time = !self.drawing.is_empty() && by_counter.value(mv) != Value::Draw;
        Some(if is_in_time { Termination::ThreefoldRepetition } else { Termination::NoProgress })
    }

    /// Whether a move wins or loses in just the plies that the tables give.
    pub fn keeps_its_length(&self, mv: Move) -> bool {
        Self { must_hurry: true, ..self.afresh() }.value(mv) != Value::Draw
    }

    fn ruled(&mut self, mv: Move, value: Value) -> Value {
        let position = self.position;
        if self.stands(&position, self.counter, mv, value) { value } else { Value::Draw }
    }

    fn afresh(&self) -> Self {
        Self { drawing: self.drawing.clone(), open: HashMap::new(), ..*self }
    }

    /// Whether a move's `value` is a win or a loss that no draw comes before.
    fn stands(&mut self, before: &Position, counter: u32, mv: Move, value: Value) -> bool {
        let (position, counter) = (before.after(mv), draws::counter_after(before, mv, counter));
        let Some(plies) = value.plies().map(|plies| plies - 1) else { return false };
        if let Some(stands) = self.at_a_glance(&position, counter, plies) {
            return stands;
        }
        let open = self.open.get(&position).cloned().unwrap_or(0..u32::MAX);
        if !open.contains(&counter) {
            return counter < open.start;
        }
        let moves = ranked(&position);
        let stands = if value.is_win() {
            moves.iter().all(|&(mv, value)| self.stands(&position, counter, mv, value))
        } else {
            let (quickest, must_hurry) = (moves[0].1, self.must_hurry);
            let is_fit = |value: Value| if must_hurry { value == quickest } else { value.is_win() };
            let mut fit = moves.iter().take_while(|(_, value)| is_fit(*value));
            fit.any(|&(mv, value)| self.stands(&position, counter, mv, value))
        };
        let open = self.open.entry(position).or_insert(open);
        *open = if stands { counter + 1..open.end } else { open.start..counter };
        stands
    }

    /// Whether a win or loss in so many `plies` stands, if that needs no search.
    fn at_a_glance(&self, position: &Position, counter: u32, plies: u8) -> Option<bool> {
        let is_in_time = |plies: u8| !draws::may_come_first(counter, Some(plies.into()));
        if self.drawing.contains(position) {
            return Some(false);
        } else if is_in_time(plies) && (counter == 0 || plies <= self.clear_plies) {
            return Some(true);
        } else if counter == 0 && !self.must_hurry {
            // With the counter at 0, the rule spoils no win of five pieces or fewer.
            return Some(true);
        } else if draws::is_due(counter) {
            return Some(false);
        }
        // A search of five pieces would take long without these bounds.
        let conversion = |position| five_pieces::value(position, Measure::Conversion)?.plies();
        let least = conversion(position)?;
        let is_clear = self.drawing.iter().filter_map(conversion).all(|other| least <= other);
        match is_in_time(least) {
            false => Some(false),
            true => (is_in_time(least + 1) && is_clear && !self.must_hurry).then_some(true),
        }
    }
}

/// The best play of both sides, until the rules end the game or for at most so many plies.
pub fn best_line(game: &Game, most_plies: usize) -> Vec<Move> {
    let mut game = game.clone();
    let next = || {
        let mv = game.outcome().is_none().then(|| Referee::new(&game).best_move())??;
        game.push(mv);
        Some(mv)
    };
    std::iter::from_fn(next).take(most_plies).collect()
}
