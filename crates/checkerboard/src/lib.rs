//! Kingmoot as a plug-in for CheckerBoard: the API's two functions, and their pointers.
//!
//! The API has no handle for an engine, so a process has just one.
#![allow(unsafe_code, reason = "it is called through a C interface")]

mod encoding;
mod pin;

use std::ffi::{CStr, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use kingmoot_protocols::checkerboard::{
    Answer, Board, MoveDetails, Plugin, REPLY_BYTES, Request, STATUS_BYTES,
};

const FAILED: &str = "the call failed, which is a fault in Kingmoot";

static PLUGIN: LazyLock<Plugin> = LazyLock::new(|| {
    pin::stay_loaded();
    Plugin::default()
});

/// Plays a move on `board`, and returns 1 for a proven win, 2 for a proven loss and otherwise 3.
/// If it cannot move, it leaves the board alone and says why in `status`.
///
/// # Safety
/// Each pointer is null or valid for its type until the call returns, and `status` for 1024 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn getmove(
    board: *mut Board,
    color: c_int,
    seconds: f64,
    status: *mut c_char,
    play_now: *const c_int,
    info: c_int,
    more_info: c_int,
    details: *mut MoveDetails,
) -> c_int {
    // SAFETY: the caller vouches for the buffer.
    let show = |text: &str| unsafe { write_text(status, STATUS_BYTES, text) };
    // SAFETY: it is valid. The host writes it from another thread, so each look must really read.
    let is_urged = || !play_now.is_null() && unsafe { play_now.read_volatile() } != 0;
    // SAFETY: it is null or valid.
    let request =
        unsafe { board.as_ref() }.map(|&board| Request { board, color, seconds, info, more_info });
    let answer = match request {
        Some(request) => contain(|| PLUGIN.get_move(&request, is_urged, show)),
        None => Some(Answer::error("there is no board")),
    };
    let answer = answer.unwrap_or_else(|| Answer::error(FAILED));
    if let Some((after, played)) = answer.played {
        // SAFETY: a move was played, so the board is not null, and both are writable.
        unsafe {
            board.write(after);
            if !details.is_null() {
                details.write(played);
            }
        }
    }
    show(&answer.status);
    answer.claim as c_int
}

/// Obeys a command, writes a reply, and returns 1 if it was handled and otherwise 0.
///
/// # Safety
/// `command` is null or ends in a zero, and `reply` is null or valid for 256 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn enginecommand(command: *const c_char, reply: *mut c_char) -> c_int {
    // SAFETY: it is not null, so it ends in a zero.
    let command = if command.is_null() { c"" } else { unsafe { CStr::from_ptr(command) } };
    let answer = contain(|| PLUGIN.command(&encoding::of_host().decode(command.to_bytes()).0));
    let answer = answer.unwrap_or_else(|| Err(format!("error: {FAILED}")));
    let (Ok(text) | Err(text)) = &answer;
    // SAFETY: the caller vouches for the buffer.
    unsafe { write_text(reply, REPLY_BYTES, text) };
    answer.is_ok().into()
}

/// A panic that reached the host would end it, and the user's game with it.
fn contain<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Writes as much as fits, with a closing zero.
///
/// # Safety
/// `buffer` is null or valid for `size` bytes.
unsafe fn write_text(buffer: *mut c_char, size: usize, text: &str) {
    if buffer.is_null() {
        return;
    }
    let text = encoding::of_host().encode(text).0;
    let length = text.len().min(size - 1);
    // SAFETY: both stay within `size`. The zero goes first, since the host reads at any moment.
    unsafe {
        buffer.add(length).write_volatile(0);
        buffer.copy_from_nonoverlapping(text.as_ptr().cast(), length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_contained() {
        assert_eq!(contain(|| -> u8 { panic!("on purpose") }), None);
        assert_eq!(contain(|| 7), Some(7));
    }

    #[test]
    fn long_text_stays_in_its_buffer() {
        let mut buffer = [b'#'; 6];
        // SAFETY: the buffer is larger than the size given.
        unsafe { write_text(buffer.as_mut_ptr().cast(), 4, "debate") };
        assert_eq!(&buffer, b"deb\0##");
    }
}
