//! Ctrl-C, and the signals that ask a program to end.

use std::process::ExitCode;
use std::sync::OnceLock;

use kingmoot_search::Stop;

const SIGHUP: i32 = 1;
const SIGINT: i32 = 2;

static FIRST_SIGNAL: OnceLock<i32> = OnceLock::new();

/// A signal that the first Ctrl-C raises, so that work ends with what it has. A second one ends
/// the program at once. `SIGTERM` and `SIGHUP` do the same.
pub fn stop_on_ctrl_c() -> anyhow::Result<Stop> {
    let stop = Stop::new();
    let raised = stop.clone();
    listen(move |signal| {
        // A closing terminal and its shell each send a hang-up.
        if FIRST_SIGNAL.set(signal).is_err() && signal != SIGHUP {
            std::process::exit(status(signal).into());
        }
        raised.raise();
    })?;
    Ok(stop)
}

/// The exit status that tells a scheduler that a signal other than Ctrl-C cut the work short.
pub fn exit_code() -> Option<ExitCode> {
    FIRST_SIGNAL.get().filter(|&&signal| signal != SIGINT).map(|&signal| status(signal).into())
}

/// As a shell reports a program that a signal ended.
fn status(signal: i32) -> u8 {
    128 + signal as u8
}

#[cfg(unix)]
fn listen(on_signal: impl Fn(i32) + Send + 'static) -> anyhow::Result<()> {
    // A shell ignores SIGINT for whatever a script starts with `&`, and yet scripts stop such a
    // job with `kill -INT`.
    let heeded = [libc::SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(heeded.chain([SIGINT]))?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(on_signal))?;
    Ok(())
}

/// Whether `nohup` or the like has told the program to ignore a signal.
#[cfg(unix)]
#[allow(unsafe_code, reason = "only the C library tells how a signal is handled")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn listen(on_signal: impl Fn(i32) + Send + 'static) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(move || on_signal(SIGINT))?)
}
