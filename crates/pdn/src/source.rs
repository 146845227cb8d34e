//! A stream of bytes as a sliding window of text.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::Encoding;

use crate::decode::{Decoding, Guess};
use crate::{ErrorKind, foreign};

const CHUNK: usize = 64 << 10;

pub(crate) struct Source<R> {
    input: R,
    /// Read, and not yet decoded.
    bytes: Vec<u8>,
    /// It is chosen by the first chunk.
    decoding: Option<Decoding>,
    text: String,
    /// How much of `text` is done with.
    consumed: usize,
    /// The line on which the window starts.
    line: usize,
    /// Whether the consumed text ends in `\r`, so that a `\n` next is no new line.
    after_return: bool,
    /// The encoding of the latest text that was not Unicode.
    guess: Option<&'static Encoding>,
    /// Each change of that guess, until it is taken.
    new_guesses: VecDeque<Guess>,
    ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            bytes: Vec::new(),
            decoding: None,
            text: String::new(),
            consumed: 0,
            line: 1,
            after_return: false,
            guess: None,
            new_guesses: VecDeque::new(),
            ended: false,
        }
    }

    pub fn window(&self) -> &str {
        &self.text[self.consumed..]
    }

    /// Whether the window reaches the end of the input.
    pub fn is_complete(&self) -> bool {
        self.ended
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn guess(&self) -> Option<&'static str> {
        self.guess.map(Encoding::name)
    }

    /// A new guess at the encoding that takes effect before `end`. Each is given once.
    pub fn take_guess(&mut self, end: usize) -> Option<Guess> {
        let (offset, guess) =
            self.new_guesses.pop_front_if(|(offset, _)| *offset < self.consumed + end)?;
        Some((offset.saturating_sub(self.consumed), guess))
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
            self.text.drain(..self.consumed);
            for (offset, _) in &mut self.new_guesses {
                *offset = offset.saturating_sub(self.consumed);
            }
            self.consumed = 0;
            self.read_chunk()?;
            if self.decoding.is_none()
                && let Some(what) = foreign::name(&self.bytes)
            {
                return Err(ErrorKind::Binary { what });
            }
            let decoding = self.decoding.get_or_insert_with(|| Decoding::for_start(&self.bytes));
            let guess = decoding.decode(&mut self.bytes, &mut self.text, self.ended);
            self.new_guesses.extend(guess.filter(|&(_, new)| self.guess.replace(new) != Some(new)));
        }
        Ok(())
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        self.ended = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.bytes)? < CHUNK;
        Ok(())
    }
}

/// How many line ends a text holds, whichever of `\n`, `\r\n` and `\r` they are.
pub(crate) fn count_lines(text: &str) -> usize {
    let bytes = text.as_bytes();
    let Some(&last) = bytes.last() else { return 0 };
    // Sums that fit a byte are vectorised far better.
    let in_block = |(block, next): (&[u8], &[u8])| {
        let ends = block
            .iter()
            .zip(next)
            .map(|(&byte, &next)| (byte == b'\n') | (byte == b'\r') & (next != b'\n'));
        usize::from(ends.fold(0_u8, |sum, end| sum.wrapping_add(end.into())))
    };
    bytes.chunks(128).zip(bytes[1..].chunks(128)).map(in_block).sum::<usize>()
        + usize::from(matches!(last, b'\n' | b'\r'))
}
