//! The `kingmoot` program: it reads the command line, and each command calls a library.

mod arguments;
mod commands;
mod console;
mod games;
mod gate;
mod interrupt;
mod output;
mod progress;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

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
    let given = Kingmoot::command().try_get_matches_from(wild::args_os());
    let (command, given) =
        match given.and_then(|given| Ok((Kingmoot::from_arg_matches(&given)?, given))) {
            Ok((Kingmoot { command }, given)) => (command.unwrap_or_default(), given),
            // A file that is dropped on the program ends here.
            Err(usage) if usage.use_stderr() => {
                let _ = usage.print();
                console::keep_open();
                return ExitCode::from(2);
            }
            Err(help) => help.exit(),
        };
    let is_board = matches!(command, commands::Command::Play(_));
    let ran = gate::check(&given).and_then(|()| command.run());
    // A signal is how the board is meant to end.
    let signalled = if is_board { None } else { interrupt::report() };
    let mut status = ExitCode::SUCCESS;
    // A closed pipe is no failure: a reader such as `head` has seen enough.
    for error in [ran.err(), gate::close().err()]
        .into_iter()
        .flatten()
        .filter(|error| !output::is_closed_pipe(error))
    {
        output::error(format_args!("{error:#}"));
        if is_board {
            console::keep_open();
        }
        status = ExitCode::FAILURE;
    }
    signalled.unwrap_or(status)
}
