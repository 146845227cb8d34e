//! Solved tables in memory, a byte to a cell.

use kingmoot_rules::{Position, TableValue};

use super::compress::ANY;
use super::matrix::Matrix;
use crate::file::{Content, symbol_of_plies, symbol_of_value};
use crate::material::Material;

/// The byte of a drawn position, or of a cell with none. Any other is the plies to the end with
/// best play: odd if the side to move wins, and even if it loses.
pub const DRAWN: u8 = u8::MAX;

pub struct Solution {
    pub material: Material,
    pub plies: Vec<u8>,
    /// The cells that hold a position with no capture.
    pub quiet: Matrix,
}

impl Solution {
    /// What a file is to say of up to `count` cells.
    pub fn symbols(&self, content: Content, first: usize, count: usize) -> Vec<u8> {
        let by_plies: [u8; 256] = std::array::from_fn(|plies| symbol(content, plies as u8));
        let columns = self.material.columns();
        let (mut row, mut column) = (first / columns, first % columns);
        let cell = |&plies: &u8| {
            let is_read = self.quiet.row(row)[column / 64] >> (column % 64) & 1 != 0;
            (row, column) = if column + 1 == columns { (row + 1, 0) } else { (row, column + 1) };
            if is_read { by_plies[usize::from(plies)] } else { ANY }
        };
        self.plies[first..].iter().take(count).map(cell).collect()
    }

    pub fn highest_symbol(&self, content: Content) -> u8 {
        match content {
            Content::Values => symbol_of_value(TableValue::Loss),
            Content::Distances => {
                let losses = self.plies.iter().map(|&plies| if plies % 2 == 0 { plies } else { 0 });
                symbol_of_plies(losses.max().unwrap_or(0))
            }
        }
    }
}

fn symbol(content: Content, plies: u8) -> u8 {
    match (content, plies.is_multiple_of(2)) {
        (Content::Values, true) => symbol_of_value(TableValue::Loss),
        (Content::Values, false) if plies == DRAWN => symbol_of_value(TableValue::Draw),
        (Content::Values, false) => symbol_of_value(TableValue::Win),
        (Content::Distances, true) => symbol_of_plies(plies),
        (Content::Distances, false) => ANY,
    }
}

/// The tables solved so far, in the order of [`Material::up_to`].
#[derive(Default)]
pub struct Solutions(Vec<Vec<u8>>);

impl Solutions {
    pub fn insert(&mut self, Solution { material, plies, .. }: Solution) {
        self.0.resize(self.0.len().max(material.number() + 1), Vec::new());
        self.0[material.number()] = plies;
    }

    /// The byte of a position whose captures all lead into these tables.
    #[inline]
    pub fn after_best_capture(&self, position: &Position) -> u8 {
        let (mut quickest_win, mut longest_loss) = (DRAWN, 0);
        position.for_each_capture(|mv| match self.plies(&position.after(mv)) {
            DRAWN => longest_loss = DRAWN,
            plies if plies % 2 == 0 => quickest_win = quickest_win.min(plies + 1),
            plies => longest_loss = longest_loss.max(plies + 1),
        });
        if quickest_win == DRAWN { longest_loss } else { quickest_win }
    }

    #[inline]
    fn plies(&self, position: &Position) -> u8 {
        let material = Material::of(position);
        if material.ours == 0 {
            return 0;
        }
        self.0[material.number()][material.cell(position) as usize]
    }
}
