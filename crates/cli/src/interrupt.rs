//! Ctrl-C, and the signals that ask a program to end.

use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use kingmoot_search::Stop;

use crate::output;

const SIGHUP: i32 = 1;
const SIGINT: i32 = 2;
/// `timeout` signals a program and then its group, so a signal this soon is the same request.
const SAME_REQUEST: Duration = Duration::from_secs(1);

static STOP: OnceLock<Stop> = OnceLock::new();
static FIRST_SIGNAL: OnceLock<(i32, Instant)> = OnceLock::new();

/// A signal that the first Ctrl-C raises, so that work ends with what it has. A later one ends
/// the program at once. `SIGTERM` and `SIGHUP` do the same.
pub fn stop_on_ctrl_c() -> anyhow::Result<Stop> {
    if STOP.set(Stop::new()).is_ok() {
        listen()?;
    }
    Ok(STOP.wait().clone())
}

fn on_signal(signal: i32) {
    if FIRST_SIGNAL.set((signal, Instant::now())).is_ok() {
        STOP.wait().raise();
    // A closing terminal and its shell each send a hang-up.
    } else if signal != SIGHUP && FIRST_SIGNAL.wait().1.elapsed() > SAME_REQUEST {
        std::process::exit(status(signal).into());
    }
}

/// Says so if a signal came. For any but Ctrl-C, it gives the exit status that tells a scheduler.
pub fn report() -> Option<ExitCode> {
    let &(signal, _) = FIRST_SIGNAL.get()?;
    output::note("The run was interrupted.");
    (signal != SIGINT).then(|| status(signal).into())
}

/// As a shell reports a program that a signal ended.
fn status(signal: i32) -> u8 {
    128 + signal as u8
}

#[cfg(unix)]
fn listen() -> anyhow::Result<()> {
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

#[cfg(windows)]
#[allow(unsafe_code, reason = "only Windows tells that a console is closing")]
fn listen() -> anyhow::Result<()> {
    const CTRL_BREAK_EVENT: u32 = 1;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }
    extern "system" fn handle(event: u32) -> i32 {
        if event <= CTRL_BREAK_EVENT {
            on_signal(SIGINT);
            return 1;
        }
        // The window is closing. Windows ends the program when this returns, or in five seconds.
        on_signal(SIGHUP);
        loop {
            std::thread::park();
        }
    }
    // SAFETY: the handler is a plain function, which Windows calls on a thread of its own.
    match unsafe { SetConsoleCtrlHandler(handle, 1) } {
        0 => Err(std::io::Error::last_os_error().into()),
        _ => Ok(()),
    }
}
