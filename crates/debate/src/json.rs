//! JSON files as shells and editors save them.

use std::borrow::Cow;

/// The text of UTF-8, or of the UTF-16 that PowerShell's `>` writes, less any byte-order mark.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((encoding_rs::UTF_8, 0));
    encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])
}
