//! The ways to place one side's pieces, numbered.

use kingmoot_rules::{Bitboard, Color, Direction, Position};

/// The most pieces that the index reaches, of both sides together.
pub const MOST_PIECES: u32 = 8;
/// A man on the last row would be a king.
pub const SQUARES_FOR_MEN: usize = 28;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
pub static CHOOSE: [[u32; 33]; MOST_PIECES as usize] = {
    let mut table = [[1; 33]; MOST_PIECES as usize];
    let mut k = 1;
    while k < table.len() {
        table[k][0] = 0;
        let mut n = 1;
        while n <= 32 {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

/// `FIRST[pieces][kings]` is the number of placements of that many pieces with fewer kings.
static FIRST: [[u32; MOST_PIECES as usize + 1]; MOST_PIECES as usize] = {
    let mut table = [[0; MOST_PIECES as usize + 1]; MOST_PIECES as usize];
    let mut pieces = 0;
    while pieces < table.len() {
        let mut kings = 0;
        while kings <= pieces {
            let men = pieces - kings;
            let ways = CHOOSE[men][SQUARES_FOR_MEN] * CHOOSE[kings][32 - men];
            table[pieces][kings + 1] = table[pieces][kings] + ways;
            kings += 1;
        }
        pieces += 1;
    }
    table
};

/// One side's pieces as that side sees them: bit `n - 1` is square `n` for Red, and `33 - n` for
/// White. So one table serves both colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub men: u32,
    pub kings: u32,
}

/// How many men and kings a placement has, and the number of each set among those as large.
pub struct Numbers {
    pub men: usize,
    pub men_number: u32,
    pub kings: usize,
    pub kings_number: u32,
}

impl Placement {
    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> Self {
        let seen = |set: Bitboard| set.relative_to(side).packed();
        Self { men: seen(position.men(side)), kings: seen(position.side(side) & position.kings()) }
    }

    /// How many placements of this many pieces there are.
    #[inline(always)]
    pub fn count(pieces: u32) -> usize {
        FIRST[pieces as usize][pieces as usize + 1] as usize
    }

    /// Every placement of this many pieces, in the order of their numbers.
    pub fn all(pieces: u32) -> Vec<Self> {
        let with_kings = |kings| {
            let sets = subsets(SQUARES_FOR_MEN as u32, pieces - kings);
            sets.flat_map(move |men| Self::with_men(men, kings))
        };
        (0..=pieces).flat_map(with_kings).collect()
    }

    /// Those with one set of men and this many kings, likewise.
    pub fn with_men(men: u32, kings: u32) -> impl Iterator<Item = Self> {
        subsets(32, kings).filter(move |set| set & men == 0).map(move |kings| Self { men, kings })
    }

    /// Its number among the placements of as many pieces: by the count of kings, then by the men's
    /// squares, then by the kings' among those left.
    #[inline(always)]
    pub fn number(self) -> usize {
        let Numbers { men, men_number, kings, kings_number } = self.numbers();
        (FIRST[men + kings][kings] + men_number * CHOOSE[kings][32 - men] + kings_number) as usize
    }

    #[inline(always)]
    pub fn numbers(self) -> Numbers {
        let (mut men, mut men_number) = (0, 0);
        let mut rest = self.men;
        let mut packed_kings = self.kings;
        while rest != 0 {
            let square = rest.trailing_zeros();
            // Close the gap that this man leaves among the kings' squares.
            let below = (1 << (square - men as u32)) - 1;
            packed_kings = packed_kings & below | packed_kings >> 1 & !below;
            men += 1;
            men_number += CHOOSE[men][square as usize];
            rest &= rest - 1;
        }
        let (mut kings, mut kings_number) = (0, 0);
        while packed_kings != 0 {
            kings += 1;
            kings_number += CHOOSE[kings][packed_kings.trailing_zeros() as usize];
            packed_kings &= packed_kings - 1;
        }
        Numbers { men, men_number, kings, kings_number }
    }

    #[inline(always)]
    pub fn pieces(self) -> u32 {
        self.men | self.kings
    }

    /// The squares of its pieces, on the board of a side.
    #[inline(always)]
    pub fn squares(self, side: Color) -> Bitboard {
        Bitboard::from_packed(self.men | self.kings).relative_to(side)
    }

    /// The squares of its kings, likewise.
    #[inline(always)]
    pub fn king_squares(self, side: Color) -> Bitboard {
        Bitboard::from_packed(self.kings).relative_to(side)
    }

    /// The squares that its pieces could step to on an otherwise empty board.
    #[inline(always)]
    pub fn step_targets(self) -> u32 {
        let (pieces, kings) = (self.squares(Color::Red), self.king_squares(Color::Red));
        let [a, b, c, d] = Direction::ALL;
        ((kings.step(a) | kings.step(b) | pieces.step(c) | pieces.step(d)) - pieces).packed()
    }

    /// The position with these pieces as Red, to move, unless the two sides share a square.
    #[inline(always)]
    pub fn against(self, theirs: Self) -> Option<Position> {
        let (red, white) = (self.squares(Color::Red), theirs.squares(Color::White));
        let kings = self.king_squares(Color::Red) | theirs.king_squares(Color::White);
        (red & white).is_empty().then(|| Position::from_sets(Color::Red, red, white, kings))
    }
}

/// The sets of `size` of the lowest `bits` bits, in rising order (Gosper's rule).
pub fn subsets(bits: u32, size: u32) -> impl Iterator<Item = u32> {
    let next = |&set: &u64| {
        let lowest = set & set.wrapping_neg();
        (set != 0).then(|| (set + lowest) | ((set ^ (set + lowest)) >> 2 >> set.trailing_zeros()))
    };
    let sets = std::iter::successors(Some((1 << size) - 1), next);
    sets.take_while(move |set| set >> bits == 0).map(|set| set as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placements_are_numbered_in_order_with_no_gap() {
        for pieces in 1..=4 {
            let numbers: Vec<usize> = Placement::all(pieces).iter().map(|p| p.number()).collect();
            assert!(numbers.iter().copied().eq(0..Placement::count(pieces)));
        }
    }

    #[test]
    fn the_numbers_reach_seven_pieces_a_side() {
        let last = Placement { men: 0, kings: 0x7f << 25 };
        assert_eq!(last.number() + 1, Placement::count(7));
        assert_eq!(Placement { men: 0x7f, kings: 0 }.number(), 0);
    }
}
