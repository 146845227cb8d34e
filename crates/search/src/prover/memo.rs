//! What the prover has settled about positions.

const SLOTS: usize = 1 << 17;

/// What is known of how long one position's proof is.
#[derive(Clone, Copy, Default)]
pub struct Note {
    key: u64,
    /// No proof has fewer plies.
    pub at_least: u8,
    /// Whether a proof has just that many.
    pub proven: bool,
    /// The move that last decided the position, by its place in the generator's order.
    pub deciding_move: u16,
}

/// A fixed table in which the newest note wins. Losing a note costs only work.
#[derive(Default)]
pub struct Memo {
    slots: Vec<Note>,
    /// Mixed into each stored key, so that forgetting is free. It plays no part in choosing the
    /// slot, so a used memo behaves just as a new one.
    epoch: u64,
}

impl Memo {
    pub fn forget(&mut self) {
        self.epoch = self.epoch.wrapping_add(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    pub fn get(&self, key: u64) -> Note {
        let note = self.slots.get(key as usize % SLOTS);
        note.copied().filter(|note| note.key == key ^ self.epoch).unwrap_or_default()
    }

    #[inline]
    pub fn put(&mut self, key: u64, note: Note) {
        if self.slots.is_empty() {
            self.slots.resize(SLOTS, Note::default());
        }
        self.slots[key as usize % SLOTS] = Note { key: key ^ self.epoch, ..note };
    }
}
