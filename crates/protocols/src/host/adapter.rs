//! A CheckerBoard plug-in as a Hub engine, for as much of Hub as our host speaks.

use std::io;
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use kingmoot::{Game, Limits, Move, Position};
use kingmoot_rules::quote;

use super::DEFAULT_TIME;
use super::library::Library;
use crate::checkerboard::{
    EXACT_TIME, GAME_TYPE, RESET_HISTORY, color_code, history_command, read_board,
};
use crate::hub::{Allowance, Layout, Message, NO_MOVE, Output, write_move};
use crate::lines::Lines;

const WARM_UP_SECONDS: f64 = 0.01;

/// Serves a plug-in on standard input and output. The process exits as soon as its input closes,
/// so that not even a hung plug-in outlives its host.
pub fn serve_plugin(path: &Path) {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        let _ = Lines::new(io::stdin()).flatten().try_for_each(|line| sender.send(line));
        std::process::exit(0);
    });
    let output = Output::new(io::stdout());
    // The plug-in may have printed half a line of its own.
    let send = |message: Message| output.send(format_args!("\n{message}"));
    let mut adapter = match Adapter::new(path) {
        Ok(adapter) => adapter,
        Err(cause) => return send(Message::error(cause)),
    };
    for message in lines.iter().flat_map(|line| Message::parse(&line)) {
        match adapter.obey(&message) {
            Ok(answer) => answer.into_iter().for_each(send),
            Err(cause) => {
                send(Message::error(cause));
                if message.command == "go" {
                    send(Message::new("done").with("move", NO_MOVE));
                }
            }
        }
    }
}

struct Adapter {
    library: Library,
    game: Game,
    allowance: Allowance,
    /// GuiNN keeps a history of its own, so it must be reset at a game's first move and no other.
    is_new_game: bool,
}

impl Adapter {
    fn new(path: &Path) -> Result<Self, String> {
        let mut library = Library::load(path)?;
        match library.command("get gametype") {
            Some(kind) if !["", GAME_TYPE].contains(&kind.trim()) => {
                Err(format!("it plays game type {}, and English is {GAME_TYPE}", quote(&kind)))
            }
            _ => {
                let allowance = Allowance::new(Limits::time(DEFAULT_TIME));
                Ok(Self { library, game: Game::new(), allowance, is_new_game: true })
            }
        }
    }

    fn obey(&mut self, message: &Message) -> Result<Option<Message>, String> {
        match message.command.as_str() {
            "hub" => return Ok(Some(Message::new("wait"))),
            "ping" => return Ok(Some(Message::new("pong"))),
            "init" => {
                // Plug-ins load their data in their first search, which must not be a timed one.
                self.library.command(&history_command(&Game::new()));
                let info = RESET_HISTORY | EXACT_TIME;
                self.library.get_move(&Position::START, WARM_UP_SECONDS, info);
                return Ok(Some(Message::new("ready")));
            }
            "go" => return Ok(Some(Message::new("done").with("move", write_move(self.go()?)))),
            "set-param" => self.set(message.require("name")?, message.require("value")?)?,
            "new-game" => self.is_new_game = true,
            "pos" => self.game = Layout::default().read_game(message)?,
            "level" => self.allowance.read(message)?,
            _ => {}
        }
        Ok(None)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        // Cake obeys some settings while it says that it did not handle them.
        let reply = self.library.command(&format!("set {name} {value}"));
        let reply = reply.or_else(|| self.library.command(&format!("get {name}")));
        reply.map(drop).ok_or_else(|| format!("it has no option {}", quote(name)))
    }

    /// Plug-ins for English need not describe their move, so the boards are compared.
    fn go(&mut self) -> Result<Move, String> {
        let position = self.game.position();
        let seconds = self.allowance.for_search().time.unwrap_or(DEFAULT_TIME).as_secs_f64();
        let reset = if std::mem::take(&mut self.is_new_game) { RESET_HISTORY } else { 0 };
        self.library.command(&history_command(&self.game));
        let board = self.library.get_move(&position, seconds, reset | EXACT_TIME);
        let after = read_board(&board, color_code(!position.turn()))
            .map_err(|cause| format!("its board after {position} is impossible: {cause}"))?;
        let mv = position.move_to(after);
        mv.ok_or_else(|| format!("no legal move leads from {position} to its board {after}"))
    }
}
