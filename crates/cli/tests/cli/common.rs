//! Running the program.

use std::path::Path;

use assert_cmd::Command;

/// The exit status, standard output, and standard error less the progress that a slow machine adds.
pub fn run_with_tables(folder: &Path, arguments: &[&str], input: &str) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_kingmoot"))
        .env("KINGMOOT_TABLES", folder)
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let err = text(output.stderr).split_inclusive('\n').filter(|line| !is_progress(line)).collect();
    (output.status.code().unwrap(), text(output.stdout), err)
}

fn is_progress(line: &str) -> bool {
    line.split_once("% ").is_some_and(|(percent, _)| percent.parse::<u8>().is_ok())
}
