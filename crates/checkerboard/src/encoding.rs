//! How the host spells text. It matters for a path, such as that of a user called José.

use encoding_rs::{Encoding, UTF_8};

/// CheckerBoard uses Windows' "ANSI" functions, and so the system's code page.
#[cfg(windows)]
pub fn of_host() -> &'static Encoding {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetACP() -> u32;
    }
    GetACP().try_into().ok().and_then(codepage::to_encoding).unwrap_or(UTF_8)
}

#[cfg(not(windows))]
pub fn of_host() -> &'static Encoding {
    UTF_8
}
