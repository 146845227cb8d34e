//! The host's side of a Hub dialogue.

use std::process::Command;

use kingmoot::{Game, Move};
use kingmoot_players::{Forfeit, Player, Repeatability};
use kingmoot_rules::{list, quote};

use super::process::{Process, saying};
use super::{Foreign, StartError};
use crate::hub::{Allowance, Message, NO_MOVE, read_move};

/// Another engine at the board. After a forfeit it is ended, and started again for the next game.
pub struct ForeignPlayer {
    engine: Foreign,
    state: State,
}

enum State {
    Running(Process),
    /// Its first start went wrong, which costs it the first game.
    Failed(Forfeit),
    Stopped,
}

impl ForeignPlayer {
    /// Starts an engine. It is an error if the program cannot be run or refuses its options.
    pub fn start(engine: Foreign) -> Result<Self, StartError> {
        let state = start(&engine)?.map_or_else(State::Failed, State::Running);
        Ok(Self { engine, state })
    }

    /// Only an engine that has done as asked is kept running.
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Process, &Foreign) -> Result<T, Forfeit>,
    ) -> Result<T, Forfeit> {
        let mut process = match std::mem::replace(&mut self.state, State::Stopped) {
            State::Running(process) => process,
            State::Failed(cause) => return Err(cause),
            State::Stopped => start(&self.engine).map_err(|error| Forfeit(error.0))??,
        };
        process.discard_output();
        let answer = question(&mut process, &self.engine)?;
        self.state = State::Running(process);
        Ok(answer)
    }
}

impl Player for ForeignPlayer {
    fn new_game(&mut self, _seed: Option<u64>) -> Result<(), Forfeit> {
        self.ask(|process, engine| {
            // The ping keeps the time for clearing its memory off its first move.
            process.send("new-game\nping");
            let is_pong = |line: &str| (Message::command_of(line) == "pong").then_some(());
            process.answer("ping", engine.patience(), is_pong)
        })
    }

    fn choose_move(&mut self, game: &Game) -> Result<Move, Forfeit> {
        self.ask(|process, engine| {
            let level = Allowance::write(&engine.move_limits());
            process.send(format_args!("{}\n{level}\ngo think", engine.layout.write_game(game)));
            let mut complaint = String::new();
            let done = process.answer("go", engine.patience(), |line| {
                if let Some(message) = error_message(line) {
                    complaint = message;
                }
                (Message::command_of(line) == "done").then(|| Message::parse(line).ok())
            })?;
            let text = done.as_ref().and_then(|done| done.get("move"));
            let text = text
                .filter(|&text| text != NO_MOVE)
                .ok_or_else(|| Forfeit(format!("gave no move{}", saying(&complaint))))?;
            let position = game.position();
            read_move(&position, text).map_err(|_| {
                Forfeit(format!("played {}, which is not legal in {position}", quote(text)))
            })
        })
    }

    fn repeatability(&self) -> Repeatability {
        Repeatability::Never
    }
}

impl Drop for ForeignPlayer {
    fn drop(&mut self) {
        if let State::Running(process) = &mut self.state {
            process.send("quit");
            process.dismiss();
        }
    }
}

/// The outer error is the user's to mend, and the inner one is the engine's own failure.
fn start(engine: &Foreign) -> Result<Result<Process, Forfeit>, StartError> {
    let mut command = Command::new(&engine.program);
    command.args(&engine.arguments);
    let mut process = Process::spawn(command)
        .map_err(|error| StartError(format!("cannot run {}: {error}", engine.program.display())))?;
    let mut declared = Vec::new();
    for (asked, awaited) in [("hub", "wait"), ("init", "ready")] {
        if asked == "init" {
            set_options(&mut process, engine, &declared)?;
        }
        process.send(asked);
        let refusal = process.answer(asked, engine.patience(), |line| {
            let param = Message::parse(line).ok().filter(|message| message.command == "param");
            declared.extend(param.and_then(|param| param.get("name").map(String::from)));
            error_message(line).map(Some).or((Message::command_of(line) == awaited).then_some(None))
        });
        match refusal {
            Ok(None) => {}
            Ok(Some(words)) => return Err(StartError(format!("cannot start{}", saying(&words)))),
            Err(failure) => return Ok(Err(failure)),
        }
    }
    Ok(Ok(process))
}

fn set_options(
    process: &mut Process,
    engine: &Foreign,
    declared: &[String],
) -> Result<(), StartError> {
    for (name, value) in &engine.options {
        // Engines may ignore an option that they lack, which would hide a slip of the pen.
        if !declared.is_empty() && !declared.contains(name) {
            let (name, declared) = (quote(name), list(declared.iter().map(|n| quote(n)), "and"));
            return Err(StartError(format!("has no option {name}: it offers {declared}")));
        }
        process.send(Message::new("set-param").with("name", name).with("value", value));
    }
    Ok(())
}

fn error_message(line: &str) -> Option<String> {
    (Message::command_of(line) == "error").then(|| {
        let message = Message::parse(line).ok();
        message.as_ref().and_then(|message| message.get("message")).unwrap_or(line).into()
    })
}
