//! Files that people take for PDN, named so that the message can say what to do.

use encoding_rs::WINDOWS_1252;

/// How much of a file's start decides whether it is text.
const SAMPLE: usize = 4096;

const RAVEN: &str = "a Raven Checkers file (.rcf: export its game as PDN, or copy out its moves)";

const SIGNATURES: [(&[u8], &str); 11] = [
    (b"PK\x03\x04", "a binary file (a ZIP archive or an office document)"),
    (b"\x1f\x8b", "a binary file (a gzip archive)"),
    (b"\xd0\xcf\x11\xe0", "a binary file (an office document)"),
    (b"%PDF-", "a binary file (a PDF document)"),
    (b"\x89PNG", "a binary file (a PNG image)"),
    (b"\xff\xd8\xff", "a binary file (a JPEG image)"),
    (b"{\\rtf", "a rich text document (save it as plain text)"),
    (b"\xff\xfe\0\0", "UTF-32 (save it as UTF-8)"),
    (b"\0\0\xfe\xff", "UTF-32 (save it as UTF-8)"),
    (b"<description>", RAVEN),
    (b"<setup>", RAVEN),
];

/// What a file with this start is, unless it may be PDN.
pub(crate) fn name(start: &[u8]) -> Option<&'static str> {
    let (text, ..) = WINDOWS_1252.decode(&start[..start.len().min(SAMPLE)]);
    let is_signed =
        |mark| start.starts_with(mark) || text.trim_start().as_bytes().starts_with(mark);
    if let Some((_, name)) = SIGNATURES.iter().find(|(signature, _)| is_signed(signature)) {
        return Some(name);
    }
    // Old systems pad a file's end.
    let unpadded = Some(text.trim_end_matches(['\0', '\x1a'])).filter(|text| !text.is_empty());
    let text = unpadded.unwrap_or(&text);
    let controls = text.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    (controls > 1 && controls * 32 > text.chars().count())
        .then_some("a binary file (or UTF-16 with no byte-order mark: save it as UTF-8)")
}
