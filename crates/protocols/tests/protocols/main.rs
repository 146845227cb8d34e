//! Both protocols from both sides. Real clients are tried under tests/python.

#[cfg(unix)]
mod host;
mod hub;
mod plugin;

/// Red's lone king is lost, unless it repeats the position by 1-6.
const LOST: &str = "B:WK29,K30,K32:BK1";
/// After these moves from [`LOST`], 1-6 brings a position about for the third time.
const SHUFFLE: &str = "1-6 32-27 6-1 27-32 1-6 32-27 6-1 27-32";
