//! Ctrl-C.

use kingmoot_search::Stop;

/// The status of a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// A signal that the first Ctrl-C raises, so that work ends with what it has. A second one ends
/// the program at once.
pub fn stop_on_ctrl_c() -> anyhow::Result<Stop> {
    let stop = Stop::new();
    let raised = stop.clone();
    ctrlc::set_handler(move || {
        if raised.is_raised() {
            std::process::exit(INTERRUPTED);
        }
        raised.raise();
    })?;
    Ok(stop)
}
