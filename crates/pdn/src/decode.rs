//! Bytes to text.

use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Guessing is slow, and this much text settles it.
const MOST_GUESSED_BYTES: usize = 256 << 10;

/// Fewer different letters than this do not tell Windows-1252 from its neighbours.
const FEWEST_LETTERS: usize = 7;

/// The UTF-16 that a file is in, if any. With no byte-order mark, the zeros in its digits show it.
pub(crate) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(start).map(|(marked, _)| marked);
    let is_mostly = |high: usize| {
        let ascii = start.chunks_exact(2).filter(|unit| unit[high] == 0 && unit[1 - high] != 0);
        4 * ascii.count() > start.len()
    };
    let unmarked = || [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(high, _)| is_mostly(high));
    marked.or_else(|| Some(unmarked()?.1)).filter(|&found| found != UTF_8)
}

pub(crate) enum Decoding {
    Utf16(Decoder),
    /// Collections are pasted together from many files, so each line is UTF-8 if it can be.
    Lines(Box<Guesser>),
}

/// The offset in the text from which lines that are not UTF-8 are read in an encoding.
pub(crate) type Guess = (usize, &'static Encoding);

impl Decoding {
    pub fn for_start(start: &[u8]) -> Self {
        match utf16(start) {
            Some(utf16) => Self::Utf16(utf16.new_decoder_with_bom_removal()),
            None => Self::Lines(Box::new(Guesser {
                detector: EncodingDetector::new(Iso2022JpDetection::Deny),
                examined: 0,
                letters: BTreeSet::new(),
            })),
        }
    }

    /// Moves to `text` all of `bytes` that no later byte could change.
    pub fn decode(
        &mut self,
        bytes: &mut Vec<u8>,
        text: &mut String,
        is_last: bool,
    ) -> Option<Guess> {
        let (read, guess) = match self {
            Self::Utf16(decoder) => {
                // Two bytes never become more than three, so one call takes everything.
                text.reserve(2 * bytes.len() + 16);
                (decoder.decode_to_string(bytes, text, is_last).1, None)
            }
            Self::Lines(guesser) => {
                let whole = if is_last { bytes.len() } else { last_break(bytes) };
                (whole, decode_lines(&bytes[..whole], text, guesser))
            }
        };
        bytes.drain(..read);
        guess
    }
}

pub(crate) struct Guesser {
    detector: EncodingDetector,
    examined: usize,
    letters: BTreeSet<u8>,
}

impl Guesser {
    fn guess<'a>(&mut self, lines: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
        for line in lines {
            if self.examined < MOST_GUESSED_BYTES {
                self.examined += line.len();
                self.letters.extend(line.iter().filter(|byte| !byte.is_ascii()));
                self.detector.feed(line, false);
            }
        }
        let guess = self.detector.guess(None, Utf8Detection::Deny);
        let is_latin = guess.decode_without_bom_handling(b"\xe9").0 == "é";
        // English draughts is mostly played where the code page is Britain's.
        let home = (is_latin && self.letters.len() < FEWEST_LETTERS).then_some(&b"uk"[..]);
        self.detector.guess(home, Utf8Detection::Deny)
    }
}

fn decode_lines(bytes: &[u8], text: &mut String, guesser: &mut Guesser) -> Option<Guess> {
    if let Ok(unicode) = str::from_utf8(bytes) {
        text.push_str(unicode);
        return None;
    }
    let lines = || bytes.split_inclusive(is_line_end);
    let encoding = guesser.guess(lines().filter(|line| str::from_utf8(line).is_err()));
    let mut first = None;
    for line in lines() {
        if let Ok(unicode) = str::from_utf8(line) {
            text.push_str(unicode);
            continue;
        }
        first.get_or_insert(text.len());
        if encoding == WINDOWS_1252 {
            // Its letters do not pair up into UTF-8 by chance, so one line may hold both.
            for piece in line.utf8_chunks() {
                text.extend([
                    piece.valid(),
                    &encoding.decode_without_bom_handling(piece.invalid()).0,
                ]);
            }
        } else {
            text.push_str(&encoding.decode_without_bom_handling(line).0);
        }
    }
    first.map(|offset| (offset, encoding))
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The length of the whole lines or, failing those, of the whole characters.
fn last_break(bytes: &[u8]) -> usize {
    let starts_character = |&byte: &u8| !matches!(byte, 0x80..0xc0);
    let after_line = bytes.iter().rposition(is_line_end).map(|end| end + 1);
    after_line
        .or_else(|| bytes.iter().rposition(starts_character).filter(|&start| start > 0))
        .unwrap_or(bytes.len())
}
