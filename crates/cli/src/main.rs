//! The `kingmoot` program: it reads the command line, and each command calls a library.

mod arguments;
mod commands;
mod console;
mod games;
mod interrupt;
mod output;
mod problems;
mod progress;

use std::process::ExitCode;

use clap::Parser;

const CLOSING_HELP: &str = "\
Exit status: 0 if done, 1 if the input is wrong or a check failed, 2 if the usage is wrong, \
129 or 143 if SIGHUP or SIGTERM cut the work short.

Environment: KINGMOOT_TABLES names the folder of endgame tables, and NO_COLOR turns colour off.";

/// An English draughts (American checkers) engine that chooses every move by debate.
#[derive(Parser)]
#[command(name = "kingmoot", version, after_long_help = CLOSING_HELP)]
struct Kingmoot {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    // Windows' shells leave wildcards to the program.
    let command = match Kingmoot::try_parse_from(wild::args_os()) {
        Ok(given) => given.command.unwrap_or_default(),
        // A file that is dropped on the program ends here.
        Err(usage) if usage.use_stderr() => {
            let _ = usage.print();
            console::keep_open();
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let is_board = matches!(command, commands::Command::Play(_));
    let status = match command.run() {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen enough.
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(format_args!("{error:#}"));
            if is_board {
                console::keep_open();
            }
            ExitCode::FAILURE
        }
    };
    // A signal is how the board is meant to end.
    interrupt::exit_code().filter(|_| !is_board).unwrap_or(status)
}
