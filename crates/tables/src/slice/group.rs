//! One side's placements, in groups that a move of a man always leaves.

use std::sync::OnceLock;

use crate::placement::{CHOOSE, Numbers, Placement, SQUARES_FOR_MEN, subsets};

/// The most pieces of one side that slices reach.
pub const MOST_A_SIDE: u32 = 5;
/// The rank on which a man is crowned, counting from 0.
pub const CROWNING_RANK: u8 = 7;
/// More than the ranks of five men can add up to.
const ADVANCES: usize = 32;

/// The placements with so many men and kings, whose men's ranks add up to `advance`.
///
/// They are numbered by the men's squares, then by the kings' among those left. Each set of squares
/// sorts as its bits do, so taking away the piece on one square keeps placements in order.
/// It prints as `1k2m07` for a king and two men, whose ranks add up to 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{kings}k{men}m{advance:02}")]
pub struct Group {
    pub men: u8,
    pub kings: u8,
    pub advance: u8,
}

/// The sets of some number of men, sorted by their advance.
struct MenSets {
    /// Each set's advance, and its place among those with the same.
    places: Vec<(u8, u16)>,
    counts: [u16; ADVANCES],
}

impl MenSets {
    #[inline]
    fn of(men: usize) -> &'static Self {
        static SETS: [OnceLock<MenSets>; MOST_A_SIDE as usize + 1] = [const { OnceLock::new() }; _];
        SETS[men].get_or_init(|| {
            let mut counts = [0; ADVANCES];
            let place = |set| {
                let count = &mut counts[usize::from(advance_of(set))];
                *count += 1;
                (advance_of(set), *count - 1)
            };
            let places = subsets(SQUARES_FOR_MEN as u32, men as u32).map(place).collect();
            Self { places, counts }
        })
    }
}

fn advance_of(men: u32) -> u8 {
    (1..CROWNING_RANK).map(|rank| (men >> (4 * rank)).count_ones() as u8).sum()
}

impl Group {
    /// One more than the highest [`Group::number`].
    pub const NUMBERS: usize = 21 * ADVANCES;

    /// A placement's group, and its number there.
    #[inline(always)]
    pub fn of(placement: Placement) -> (Self, usize) {
        let Numbers { men, men_number, kings, kings_number } = placement.numbers();
        let (advance, place) = MenSets::of(men).places[men_number as usize];
        let number = u32::from(place) * CHOOSE[kings][32 - men] + kings_number;
        (Self { men: men as u8, kings: kings as u8, advance }, number as usize)
    }

    /// `None` if no placement is like that.
    pub fn new(men: u8, kings: u8, advance: u8) -> Option<Self> {
        let group = Self { men, kings, advance };
        (usize::from(advance) < ADVANCES && group.size() > 0).then_some(group)
    }

    /// Those with this many pieces.
    pub fn all(pieces: u32) -> impl Iterator<Item = Self> + Clone {
        (0..=pieces as u8).flat_map(move |men| {
            (0..ADVANCES as u8).filter_map(move |sum| Self::new(men, pieces as u8 - men, sum))
        })
    }

    #[inline(always)]
    pub fn pieces(self) -> u32 {
        u32::from(self.men + self.kings)
    }

    /// A small number that no other group has.
    #[inline(always)]
    pub fn number(self) -> usize {
        let pieces = self.pieces() as usize;
        (pieces * (pieces + 1) / 2 + usize::from(self.men)) * ADVANCES + usize::from(self.advance)
    }

    /// How many placements it has.
    #[inline]
    pub fn size(self) -> usize {
        let (men, kings) = (usize::from(self.men), usize::from(self.kings));
        let sets = MenSets::of(men).counts[usize::from(self.advance)];
        usize::from(sets) * CHOOSE[kings][32 - men] as usize
    }

    /// Its placements, in the order of their numbers.
    pub fn placements(self) -> Vec<Placement> {
        let sets = subsets(SQUARES_FOR_MEN as u32, self.men.into());
        let sets = sets.filter(|&men| advance_of(men) == self.advance);
        sets.flat_map(|men| Placement::with_men(men, self.kings.into())).collect()
    }

    /// The groups that a man leads to by going some ranks on: as a man, and by being crowned.
    pub fn after_advance(self, ranks: u8) -> [Option<Self>; 2] {
        let crowned = || {
            let advance = self.advance.checked_sub(CROWNING_RANK.checked_sub(ranks)?)?;
            Self::new(self.men.checked_sub(1)?, self.kings + 1, advance)
        };
        [Self::new(self.men, self.kings, self.advance + ranks), crowned()]
    }

    pub fn without_king(self) -> Option<Self> {
        Self::new(self.men, self.kings.checked_sub(1)?, self.advance)
    }

    pub fn without_man(self, rank: u8) -> Option<Self> {
        Self::new(self.men.checked_sub(1)?, self.kings, self.advance.checked_sub(rank)?)
    }

    /// The groups that the loss of one piece leads to. A man on its first rank cannot be jumped.
    pub fn after_loss(self) -> impl Iterator<Item = Self> {
        (1..CROWNING_RANK).filter_map(move |rank| self.without_man(rank)).chain(self.without_king())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_groups_number_every_placement_once() {
        for pieces in 0..=4 {
            for group in Group::all(pieces) {
                let numbered = group.placements().into_iter().map(Group::of);
                assert!(numbered.eq((0..group.size()).map(|number| (group, number))));
            }
            assert_eq!(
                Group::all(pieces).map(Group::size).sum::<usize>(),
                Placement::count(pieces)
            );
        }
    }
}
