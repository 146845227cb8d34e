//! The window that Windows opens for a double click, and closes as soon as the program ends.

use std::io::{self, IsTerminal};

use crate::output;

/// Waits until a failure has been read, if the window would close on it.
pub fn keep_open() {
    if is_alone() && io::stdin().is_terminal() && io::stderr().is_terminal() {
        output::note("Press Enter to close this window.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

/// Whether no shell shares the console.
#[cfg(windows)]
#[allow(unsafe_code, reason = "only Windows tells who uses a console")]
fn is_alone() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, room: u32) -> u32;
    }
    // SAFETY: there is room for one id. The answer counts them all.
    unsafe { GetConsoleProcessList(&mut 0, 1) == 1 }
}

#[cfg(not(windows))]
fn is_alone() -> bool {
    false
}
