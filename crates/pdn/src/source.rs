//! Bytes in any of the usual encodings to a sliding window of text.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::ErrorKind;

const CHUNK: usize = 64 << 10;

/// How much of a file's start decides what it is.
const SAMPLE: usize = 4096;

const SIGNATURES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a binary file (a ZIP archive or an office document)"),
    (b"\x1f\x8b", "a binary file (a gzip archive)"),
    (b"\xd0\xcf\x11\xe0", "a binary file (an office document)"),
    (b"%PDF-", "a binary file (a PDF document)"),
    (b"\x89PNG", "a binary file (a PNG image)"),
    (b"\xff\xd8\xff", "a binary file (a JPEG image)"),
    (b"{\\rtf", "a rich text document (save it as plain text)"),
    (b"\xff\xfe\0\0", "UTF-32 (save it as UTF-8)"),
    (b"\0\0\xfe\xff", "UTF-32 (save it as UTF-8)"),
];

pub(crate) struct Source<R> {
    input: R,
    /// Read, and not yet decoded.
    bytes: Vec<u8>,
    utf16: Option<Decoder>,
    text: String,
    /// How much of `text` is done with.
    consumed: usize,
    /// The line on which the window starts.
    line: usize,
    /// Whether the consumed text ends in `\r`, so that a `\n` next is no new line.
    after_return: bool,
    /// The offset in `text` of the first character that was not UTF-8, until it is taken.
    legacy: Option<usize>,
    seen_legacy: bool,
    started: bool,
    ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            bytes: Vec::new(),
            utf16: None,
            text: String::new(),
            consumed: 0,
            line: 1,
            after_return: false,
            legacy: None,
            seen_legacy: false,
            started: false,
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
        self.seen_legacy.then(|| WINDOWS_1252.name())
    }

    /// The offset of the file's first Windows-1252 character, if it lies before `end`. Given once.
    pub fn take_legacy(&mut self, end: usize) -> Option<usize> {
        let offset = self.legacy.take_if(|offset| *offset < self.consumed + end)?;
        Some(offset.saturating_sub(self.consumed))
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
            self.legacy = self.legacy.map(|offset| offset.saturating_sub(self.consumed));
            self.consumed = 0;
            self.read_chunk()?;
            if !std::mem::replace(&mut self.started, true) {
                self.utf16 = sniff(&self.bytes)?.map(Encoding::new_decoder_with_bom_removal);
            }
            self.decode();
        }
        Ok(())
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        self.ended = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.bytes)? < CHUNK;
        Ok(())
    }

    fn decode(&mut self) {
        if let Some(decoder) = &mut self.utf16 {
            // Two bytes never become more than three, so one call takes everything.
            self.text.reserve(2 * self.bytes.len() + 16);
            let (_, read, _) = decoder.decode_to_string(&self.bytes, &mut self.text, self.ended);
            self.bytes.drain(..read);
            return;
        }
        // Collections are pasted together from many files, so the choice is made byte by byte.
        let mut rest = &self.bytes[..];
        while !rest.is_empty() {
            let (valid, tail) = rest.split_at(Encoding::utf8_valid_up_to(rest));
            self.text.push_str(&UTF_8.decode_without_bom_handling(valid).0);
            rest = tail;
            // The next chunk may complete a character.
            if rest.is_empty() || rest.len() < 4 && !self.ended {
                break;
            }
            if !std::mem::replace(&mut self.seen_legacy, true) {
                self.legacy = Some(self.text.len());
            }
            self.text.push_str(&WINDOWS_1252.decode_without_bom_handling(&rest[..1]).0);
            rest = &rest[1..];
        }
        self.bytes.drain(..self.bytes.len() - rest.len());
    }
}

/// Says which UTF-16 a file is in, if any, and refuses one that is not text.
fn sniff(bytes: &[u8]) -> Result<Option<&'static Encoding>, ErrorKind> {
    if let Some((_, name)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ErrorKind::Binary { what: name });
    }
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let is_mostly = |unit: fn(&[u8]) -> bool| {
        4 * sample.chunks_exact(2).filter(|pair| unit(pair)).count() > sample.len()
    };
    let utf16 = match sample {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if is_mostly(|pair| matches!(pair, [1..=0x7f, 0])) => Some(UTF_16LE),
        _ if is_mostly(|pair| matches!(pair, [0, 1..=0x7f])) => Some(UTF_16BE),
        _ => None,
    };
    let (text, _) = utf16.unwrap_or(WINDOWS_1252).decode_without_bom_handling(sample);
    // Old systems pad a file's end.
    let unpadded = Some(text.trim_end_matches(['\0', '\x1a'])).filter(|text| !text.is_empty());
    let text = unpadded.unwrap_or(&text);
    let controls = text.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    if controls > 1 && controls * 32 > text.chars().count() {
        return Err(ErrorKind::Binary { what: "a binary file" });
    }
    Ok(utf16)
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
