//! Lines from another program, which may send any bytes and never end a line.

use std::io::{self, BufRead, BufReader, Read};

/// A game of ten thousand moves fits.
pub const MOST_BYTES: u64 = 1 << 16;

/// A line is longer than [`MOST_BYTES`].
pub struct TooLong;

/// Reads in bounded memory, until the input ends or fails.
pub struct Lines<R> {
    input: BufReader<R>,
    /// Whether the rest of an overlong line is still to come.
    is_mid_line: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input: BufReader::new(input), is_mid_line: false }
    }

    fn read(&mut self) -> io::Result<Vec<u8>> {
        if self.is_mid_line {
            self.input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let count = self.input.by_ref().take(MOST_BYTES).read_until(b'\n', &mut bytes)?;
        self.is_mid_line = count as u64 == MOST_BYTES && !bytes.ends_with(b"\n");
        Ok(bytes)
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, TooLong>;

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.read().ok().filter(|bytes| !bytes.is_empty())?;
        if self.is_mid_line {
            return Some(Err(TooLong));
        }
        // PowerShell begins what it pipes with a byte-order mark.
        Some(Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into()))
    }
}
