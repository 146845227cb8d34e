//! Closed pipes, a home folder that cannot be used, and the wish for no colour.

use std::io::{BufRead, BufReader, PipeWriter, Write, pipe};
use std::process::{Command, Output, Stdio};

const GAME: &str = "[FEN \"B:W22,25,30:B3,4,14\"] 1. 14-18 22x15 *";

/// Each command that prints and needs no file, with its input.
const COMMANDS: [(&str, &str); 13] = [
    ("--help", ""),
    ("analyze --nodes 999", ""),
    ("analyze --nodes 999 --json", ""),
    ("analyze --player mlp", ""),
    ("review - --nodes 999", GAME),
    ("pdn check - --json", GAME),
    ("pdn format -", GAME),
    ("match --red random", ""),
    ("eval --player random -n 2 --minimax-depths 1", ""),
    ("tables probe B:W30:BK13,25", ""),
    ("hub", "hub\nlevel nodes=99\ngo think\n"),
    ("perft 3", ""),
    ("completions bash", ""),
];

fn kingmoot(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kingmoot"));
    command.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.env_remove("KINGMOOT_TABLES").env_remove("XDG_DATA_HOME").env_remove("NO_COLOR");
    command
}

fn finish(command: &mut Command, input: &str) -> Output {
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn closed_pipe() -> PipeWriter {
    pipe().unwrap().1
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for (arguments, input) in COMMANDS {
        let output = finish(kingmoot(arguments).stdout(closed_pipe()), input);
        let err = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !err.contains("error"), "{arguments}: {err}");
    }
    let unheard = finish(kingmoot("analyze nonsense").stderr(closed_pipe()), "");
    assert_eq!(unheard.status.code(), Some(1));
}

#[cfg(unix)]
#[test]
fn a_small_stack_is_enough() {
    let nested = format!("11-15 {}{}", "(11-15 ".repeat(256), ")".repeat(256));
    for (arguments, input) in COMMANDS.into_iter().chain([("pdn format -", &*nested)]) {
        let mut shell = Command::new("sh");
        let line = format!("ulimit -s 512 && exec \"$0\" {arguments}");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_kingmoot")]).stdout(Stdio::null());
        assert!(finish(&mut shell, input).status.success(), "{arguments}");
    }
}

#[test]
fn no_color_outranks_a_wish_for_colour() {
    for arguments in ["analyze nonsense", "--no-such-option"] {
        let mut command = kingmoot(arguments);
        assert!(finish(command.env("CLICOLOR_FORCE", "1"), "").stderr.contains(&0x1b));
        assert!(!finish(command.env("NO_COLOR", "1"), "").stderr.contains(&0x1b));
    }
}

/// Nobody can make a folder below a file, whereas permissions would not stop root.
#[cfg(unix)]
#[test]
fn all_but_saving_works_with_a_home_that_cannot_be_used() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let home = file.path().join("home");
    for (arguments, input) in COMMANDS {
        let output = finish(kingmoot(arguments).env("HOME", &home), input);
        assert!(output.status.success() && !output.stdout.is_empty(), "{arguments}: {output:?}");
    }
    let build = finish(kingmoot("tables build --pieces 2").env("HOME", &home), "");
    assert!(String::from_utf8_lossy(&build.stderr).contains("error: cannot write"), "{build:?}");

    let mut board = kingmoot("play --port 0 --no-open").env("HOME", &home).spawn().unwrap();
    let first_line = |stream: &mut dyn std::io::Read| BufReader::new(stream).lines().next();
    let url = first_line(board.stdout.as_mut().unwrap()).unwrap().unwrap();
    let warning = first_line(board.stderr.as_mut().unwrap()).unwrap().unwrap();
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let models = agent.get(format!("{url}api/models")).call();
    let models = models.and_then(|mut answer| answer.body_mut().read_to_string());
    board.kill().unwrap();
    board.wait().unwrap();
    assert!(warning.contains("Nothing will be saved"), "{warning}");
    assert_eq!(models.unwrap(), "[]");
}
