//! What solving needs to know of a group's placements, as rows and as columns.

use kingmoot_rules::{Bitboard, Color, Position};

use super::plane::{LINE_WORDS, Line, for_each_one};
use crate::placement::Placement;
use crate::slice::PAGE_SIDE;
use crate::slice::group::Group;

/// A list of rows for each row.
pub struct Steps {
    starts: Vec<u32>,
    rows: Vec<u32>,
}

impl Steps {
    #[inline(always)]
    pub fn from(&self, row: usize) -> &[u32] {
        &self.rows[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    /// The union of the lines that a row's steps lead to.
    #[inline(always)]
    pub fn any(&self, row: usize, lines: &[Line]) -> Line {
        let mut union = Line::EMPTY;
        for &step in self.from(row) {
            union |= lines[step as usize];
        }
        union
    }

    /// Their intersection.
    #[inline(always)]
    pub fn all(&self, row: usize, lines: &[Line]) -> Line {
        let mut intersection = Line::FULL;
        for &step in self.from(row) {
            intersection = intersection & lines[step as usize];
        }
        intersection
    }
}

/// Some bits of a word of a smaller group's columns, and where they go when a piece is put back.
pub struct Shift {
    pub mask: u64,
    pub from_word: u32,
    pub to_word: u32,
    pub rotation: u32,
}

/// The loss of a man or a king on one square.
pub struct Removal {
    pub group: Group,
    pub shifts: Vec<Shift>,
}

/// As columns, its squares are as the other side sees them.
pub struct Layout {
    pub placements: Vec<Placement>,
    /// The steps on an otherwise empty board. A king can take each of its own back.
    pub king_steps: Steps,
    /// Into each group of [`Group::after_advance`].
    pub man_steps: [Steps; 2],
    /// For each square, the columns with a piece on it.
    pub occupied: [Vec<u64>; 32],
    /// The columns past the last.
    padding: Vec<u64>,
    pub removals: [Vec<Removal>; 32],
}

impl Layout {
    pub fn new(group: Group) -> Self {
        let placements = group.placements();
        let words = placements.len().div_ceil(PAGE_SIDE) * LINE_WORDS;
        let mut layout = Self {
            king_steps: Steps { starts: vec![0], rows: Vec::new() },
            man_steps: [(); 2].map(|()| Steps { starts: vec![0], rows: Vec::new() }),
            occupied: [(); 32].map(|()| vec![0; words]),
            padding: vec![0; words],
            removals: [const { Vec::new() }; 32],
            placements: Vec::new(),
        };
        for (number, &placement) in placements.iter().enumerate() {
            layout.add_row(placement);
            layout.add_column(number, placement);
        }
        for column in placements.len()..64 * words {
            layout.padding[column / 64] |= 1 << (column % 64);
        }
        Self { placements, ..layout }
    }

    fn add_row(&mut self, placement: Placement) {
        let (pieces, kings) = (placement.squares(Color::Red), placement.king_squares(Color::Red));
        let alone = Position::from_sets(Color::Red, pieces, Bitboard::EMPTY, kings);
        let [by_man, by_crowning] = &mut self.man_steps;
        let mut lists = [&mut self.king_steps, by_man, by_crowning];
        alone.for_each_step(|mv| {
            let kind = usize::from(!alone.is_reversible(mv)) + usize::from(alone.crowns(mv));
            lists[kind].rows.push(Group::of(Placement::of(&alone.after(mv), Color::Red)).1 as u32);
        });
        lists.iter_mut().for_each(|list| list.starts.push(list.rows.len() as u32));
    }

    fn add_column(&mut self, column: usize, Placement { men, kings }: Placement) {
        /// No piece on an edge can be jumped.
        const INSIDE: u32 = 0x07e7_e7e0;
        for_each_one(&[u64::from(men | kings)], |square| {
            self.occupied[31 - square][column / 64] |= 1 << (column % 64);
            if INSIDE >> square & 1 == 0 {
                return;
            }
            let rest = !(1 << square);
            let (group, smaller) = Group::of(Placement { men: men & rest, kings: kings & rest });
            let removals = &mut self.removals[31 - square];
            let place = removals.iter().position(|removal| removal.group == group);
            let place = place.unwrap_or_else(|| {
                removals.push(Removal { group, shifts: Vec::new() });
                removals.len() - 1
            });
            let (from_word, to_word) = (smaller as u32 / 64, column as u32 / 64);
            let (mask, rotation) = (1 << (smaller % 64), column.wrapping_sub(smaller) as u32 % 64);
            match removals[place].shifts.last_mut() {
                Some(last)
                    if (last.from_word, last.to_word, last.rotation)
                        == (from_word, to_word, rotation) =>
                {
                    last.mask |= mask;
                }
                _ => removals[place].shifts.push(Shift { mask, from_word, to_word, rotation }),
            }
        });
    }

    pub fn size(&self) -> usize {
        self.placements.len()
    }

    pub fn strips(&self) -> usize {
        self.padding.len() / LINE_WORDS
    }

    /// The columns of a strip with a piece on a square.
    #[inline(always)]
    pub fn on(&self, square: usize, strip: usize) -> Line {
        Line(self.occupied[square].as_chunks().0[strip])
    }

    /// The columns of a strip that make no position with a row.
    #[inline(always)]
    pub fn void(&self, row: Placement, strip: usize) -> Line {
        let (mut void, mut rest) = (Line(self.padding.as_chunks().0[strip]), row.pieces());
        while rest != 0 {
            void |= self.on(rest.trailing_zeros() as usize, strip);
            rest &= rest - 1;
        }
        void
    }
}
