//! Legal moves: compulsory captures, their chains, and steps.

use crate::{Bitboard, Color, Direction, Move, Position, Square};

impl Position {
    /// The legal moves, in the order of their squares' numbers. It allocates.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(16);
        self.for_each_move(|mv| moves.push(mv));
        moves.sort_unstable();
        moves
    }

    /// Whether a move is legal here.
    pub fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        self.for_each_move(|legal| found |= legal == mv);
        found
    }

    /// Whether the side to move has a capture, and so must make one.
    #[inline]
    pub fn must_capture(&self) -> bool {
        self.capturers().any()
    }

    /// Whether the side to move has a legal move. If not, it has lost.
    #[inline]
    pub fn can_move(&self) -> bool {
        self.steppers().any() || self.must_capture()
    }
}

#[doc(hidden)]
impl Position {
    /// Our pieces that may go in a direction.
    #[inline(always)]
    fn heading(&self, direction: Direction) -> Bitboard {
        let down = direction.offset() > 0;
        if down == (self.turn() == Color::Red) { self.ours() } else { self.ours() & self.kings() }
    }

    #[inline(always)]
    fn stepping(&self, direction: Direction) -> Bitboard {
        self.empty().shift(direction.opposite()) & self.heading(direction)
    }

    #[inline(always)]
    fn jumping(&self, direction: Direction) -> Bitboard {
        let back = direction.opposite();
        (self.empty().shift(back) & self.theirs()).shift(back) & self.heading(direction)
    }

    /// Our pieces that can capture.
    #[inline(always)]
    pub fn capturers(&self) -> Bitboard {
        let [a, b, c, d] = Direction::ALL;
        self.jumping(a) | self.jumping(b) | self.jumping(c) | self.jumping(d)
    }

    /// Our pieces that have an empty square to step to, whether or not a capture comes first.
    #[inline(always)]
    pub fn steppers(&self) -> Bitboard {
        let [a, b, c, d] = Direction::ALL;
        self.stepping(a) | self.stepping(b) | self.stepping(c) | self.stepping(d)
    }

    /// The pieces that can step up, then those that can step down, with the right-hand direction
    /// in each word's upper half. Only 31 bits can step each way, so two directions share a word,
    /// and with it a count or a loop.
    #[inline(always)]
    fn step_words(&self) -> [u64; 2] {
        let [a, b, c, d] = Direction::ALL;
        [
            self.stepping(a).bits() >> 4 | self.stepping(b).bits() << 28,
            self.stepping(c).bits() | self.stepping(d).bits() << 32,
        ]
    }

    /// How many steps we have, whether or not a capture comes first.
    #[inline(always)]
    pub fn step_count(&self) -> u32 {
        let [up, down] = self.step_words();
        up.count_ones() + down.count_ones()
    }

    /// The legal move that leads to a position.
    pub fn move_to(&self, after: Self) -> Option<Move> {
        self.legal_moves().into_iter().find(|&mv| self.after(mv) == after)
    }

    /// How many legal moves there are.
    #[inline(always)]
    pub fn move_count(&self) -> u32 {
        if !self.must_capture() {
            return self.step_count();
        }
        let mut count = 0;
        self.for_each_capture(|_| count += 1);
        count
    }

    /// Visits each legal move, in a fixed order, without allocating.
    #[inline(always)]
    pub fn for_each_move(&self, visit: impl FnMut(Move)) {
        if self.must_capture() { self.for_each_capture(visit) } else { self.for_each_step(visit) }
    }

    /// Visits each step, whether or not a capture comes first.
    #[inline(always)]
    pub fn for_each_step(&self, mut visit: impl FnMut(Move)) {
        let [mut up, mut down] = self.step_words();
        let step = |from, to| Move::step(Square::from_bit(from), Square::from_bit(to));
        while up != 0 {
            let bit = up.trailing_zeros() as u8;
            up &= up - 1;
            visit(step(bit % 32 + 4, bit % 32 + bit / 32 - 1));
        }
        while down != 0 {
            let bit = down.trailing_zeros() as u8;
            down &= down - 1;
            visit(step(bit % 32, bit % 32 + bit / 32 + 4));
        }
    }

    /// Visits each complete chain of jumps.
    #[inline(always)]
    pub fn for_each_capture(&self, mut visit: impl FnMut(Move)) {
        for from in self.capturers() {
            let chain = Chain {
                prey: self.theirs(),
                // A king may circle back to the square that it left.
                empty: self.empty() | from.into(),
                down: self.heading(Direction::DownLeft).contains(from),
                up: self.heading(Direction::UpLeft).contains(from),
            };
            let start = Move::step(from, from);
            chain.extend(start, chain.exits(start), 0, &mut visit);
        }
    }
}

/// One piece's view of the board while it jumps. A man stays a man to the end of its move, so
/// reaching the far row stops it.
struct Chain {
    prey: Bitboard,
    empty: Bitboard,
    down: bool,
    up: bool,
}

impl Chain {
    /// A bit for each direction in which the chain can go on.
    #[inline(always)]
    fn exits(&self, so_far: Move) -> u32 {
        let (at, prey) = (Bitboard::from(so_far.to()), self.prey - so_far.captured_set());
        let open = |way| u32::from(((at.shift(way) & prey).shift(way) & self.empty).any());
        let [a, b, c, d] = Direction::ALL;
        let [a, b, c, d] = [open(a), open(b), open(c), open(d)];
        ((a | b << 1) * u32::from(self.up)) | ((c << 2 | d << 3) * u32::from(self.down))
    }

    #[inline(always)]
    fn extend(&self, so_far: Move, mut exits: u32, jumps: u32, visit: &mut impl FnMut(Move)) {
        while exits != 0 {
            let longer = so_far.then_jump(Direction::ALL[exits.trailing_zeros() as usize], jumps);
            exits &= exits - 1;
            match self.exits(longer) {
                0 => visit(longer),
                further => self.extend_again(longer, further, jumps + 1, visit),
            }
        }
    }

    /// Recursion stays out of line so that the single jump, by far the commonest, is inlined.
    #[inline(never)]
    fn extend_again(&self, so_far: Move, exits: u32, jumps: u32, visit: &mut impl FnMut(Move)) {
        self.extend(so_far, exits, jumps, visit);
    }
}
