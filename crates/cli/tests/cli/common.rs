//! Running the program.

use std::path::Path;

use assert_cmd::Command;

/// The exit status, standard output and standard error.
pub fn run_with_tables(folder: &Path, arguments: &[&str], input: &str) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_kingmoot"))
        .env("KINGMOOT_TABLES", folder)
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
