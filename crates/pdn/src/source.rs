//! A stream of bytes as a sliding window of text.

use std::io::Read;
use std::iter::zip;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

use crate::{ErrorKind, foreign};

const CHUNK: usize = 64 << 10;

pub(crate) struct Source<R> {
    input: R,
    /// It is chosen by the first text that is not ASCII.
    decoder: Option<Decoder>,
    text: String,
    /// How much of `text` is done with.
    consumed: usize,
    /// The line on which the window starts.
    pub line: usize,
    /// Whether the consumed text ends in `\r`, so that a `\n` next is no new line.
    after_return: bool,
    /// The encoding, once it has turned out to be a guess or to leave some bytes unread.
    pub guess: Option<&'static Encoding>,
    /// Whether the window reaches the end of the input.
    pub ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        let (decoder, text, consumed, after_return, guess, ended) = Default::default();
        Self { input, decoder, text, consumed, line: 1, after_return, guess, ended }
    }

    pub fn window(&self) -> &str {
        &self.text[self.consumed..]
    }

    pub fn consume(&mut self, length: usize) {
        let text = &self.text[self.consumed..][..length];
        self.line += count_lines(text) - usize::from(self.after_return && text.starts_with('\n'));
        self.after_return = text.ends_with('\r') || self.after_return && text.is_empty();
        self.consumed += length;
    }

    /// Reads until the window is this long, or the input ends.
    pub fn fill(&mut self, length: usize) -> Result<(), ErrorKind> {
        while self.window().len() < length && !self.ended {
            let is_start = self.text.is_empty();
            self.text.drain(..self.consumed);
            self.consumed = 0;
            let mut bytes = Vec::with_capacity(CHUNK);
            let mut read = |bytes: &mut _| (&mut self.input).take(CHUNK as u64).read_to_end(bytes);
            self.ended = read(&mut bytes)? < CHUNK;
            if let Some(what) = is_start.then(|| foreign::name(&bytes)).flatten() {
                return Err(ErrorKind::Binary { what });
            }
            if self.decoder.is_none() && !bytes.is_ascii() {
                // The first letter may be the chunk's last byte.
                self.ended = self.ended || read(&mut bytes)? < CHUNK;
                self.decoder = Some(encoding_of(&bytes).new_decoder_with_bom_removal());
            }
            let mut ascii = UTF_8.new_decoder();
            let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
            // No byte becomes more than three, so one call takes everything.
            self.text.reserve(3 * bytes.len() + 16);
            let (.., is_damaged) = decoder.decode_to_string(&bytes, &mut self.text, self.ended);
            if is_damaged || decoder.encoding().output_encoding() != UTF_8 {
                self.guess = Some(decoder.encoding());
            }
        }
        Ok(())
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The detector would say the same of clean UTF-8, far more slowly.
    let known = Encoding::for_bom(bytes).map(|(marked, _)| marked);
    known.or(str::from_utf8(bytes).is_ok().then_some(UTF_8)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, false);
        // English draughts is mostly played where the code page is Britain's.
        detector.guess(Some(b"uk"), Utf8Detection::Allow)
    })
}

/// How many line ends a text holds, whichever of `\n`, `\r\n` and `\r` they are.
pub(crate) fn count_lines(text: &str) -> usize {
    let bytes = text.as_bytes();
    let Some(&last) = bytes.last() else { return 0 };
    // Sums that fit a byte are vectorised far better.
    let is_end = |(&byte, &next): (&u8, &u8)| (byte == b'\n') | (byte == b'\r') & (next != b'\n');
    let add = |sum: u8, end: bool| sum.wrapping_add(end.into());
    let in_block = |(block, next): (&[u8], _)| zip(block, next).map(is_end).fold(0, add) as usize;
    bytes.chunks(128).zip(bytes[1..].chunks(128)).map(in_block).sum::<usize>()
        + usize::from(matches!(last, b'\n' | b'\r'))
}
