//! Where the large built-in files come from: the networks, the book and the endgame tables.
//!
//! **Internal.** This crate may change in any release.
//!
//! A program holds them. WebAssembly asks its host for each when it is first used, so that a game
//! can start before they have all been downloaded.

/// The bytes of a built-in file, as `include_bytes!` names it. Keep the result, since in
/// WebAssembly each use makes a copy that is never freed.
#[cfg(not(target_family = "wasm"))]
#[macro_export]
macro_rules! built_in {
    ($path:expr) => {
        include_bytes!($path).as_slice()
    };
}

/// The bytes of a built-in file, from the host.
#[cfg(target_family = "wasm")]
#[macro_export]
macro_rules! built_in {
    ($path:expr) => {
        $crate::host::fetch($path)
    };
}

/// The host of a WebAssembly build.
#[cfg(target_family = "wasm")]
pub mod host {
    use std::sync::OnceLock;

    /// Gives a file's bytes, by its name with no folder.
    pub static SOURCE: OnceLock<fn(&str) -> Vec<u8>> = OnceLock::new();

    #[doc(hidden)]
    pub fn fetch(path: &str) -> &'static [u8] {
        let name = path.rsplit_once('/').map_or(path, |(_, name)| name);
        SOURCE.get().expect("the host sets the source first")(name).leak()
    }
}
