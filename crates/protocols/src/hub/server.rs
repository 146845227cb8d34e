//! Kingmoot as a Hub engine.

use std::io::{Read, Write};

use kingmoot::{Game, Settings, Tables};
use kingmoot_rules::{list, quote};

use super::search::{Request, Search, refuse};
use super::{Allowance, Layout, Message, Output};
use crate::lines::{Lines, MOST_BYTES};
use crate::seat::{Knob, Seat};
use crate::think::{Purpose, game_over};
use crate::{NAME, VERSION};

const KNOBS: [(&str, Knob); 5] = [
    ("hash", Knob::HashMegabytes),
    ("threads", Knob::Threads),
    ("level", Knob::Level),
    ("book-ply", Knob::BookPlies),
    ("book-margin", Knob::BookMargin),
];
/// The value of `tables` that stands for those in the usual place.
const FOUND_TABLES: &str = "auto";
const OTHER_PARAMETERS: [&str; 6] = ["book", "book-file", "traps", "tables", "layout", "variant"];
const VARIANT: &str = "english";

/// Answers commands until `quit`, the end of the input, or an answer that nobody hears.
pub fn serve(input: impl Read, output: impl Write + Send + 'static) {
    let mut server = Server {
        output: Output::new(output),
        seat: Seat::default(),
        layout: Layout::default(),
        tables: FOUND_TABLES.into(),
        game: Some(Game::new()),
        allowance: Allowance::new(Settings::default().limits),
        search: None,
    };
    for line in Lines::new(input) {
        let obeyed = match line {
            Ok(line) if Message::command_of(&line) == "quit" => break,
            Ok(line) => server.obey(&line),
            Err(_) => {
                // Only a position could be so long.
                server.game = None;
                Err(format!("a line is longer than {MOST_BYTES} bytes"))
            }
        };
        if let Err(cause) = obeyed {
            server.output.send(Message::error(cause));
        }
        if server.output.is_closed() {
            break;
        }
    }
    server.end_search();
}

struct Server {
    output: Output,
    seat: Seat,
    layout: Layout,
    /// The value of the parameter `tables`.
    tables: String,
    /// A refused position leaves none, since a move for the one before would mislead.
    game: Option<Game>,
    allowance: Allowance,
    search: Option<Search>,
}

impl Server {
    fn obey(&mut self, line: &str) -> Result<(), String> {
        let message = Message::parse(line);
        match Message::command_of(line) {
            "hub" => self.introduce(),
            "set-param" => self.set(&message?)?,
            "init" => {
                let prepared = self.new_game();
                self.output.send("ready");
                prepared?;
            }
            "new-game" => self.new_game()?,
            "pos" => {
                self.game = None;
                self.game = Some(self.layout.read_game(&message?)?);
            }
            "level" => self.allowance.read(&message?)?,
            "go" => {
                self.end_search();
                if let Err(cause) = message.and_then(|message| self.go(&message)) {
                    refuse(&self.output, &cause);
                }
            }
            "ponder-hit" => self.search.iter().for_each(Search::ponder_hit),
            "stop" => self.end_search(),
            "ping" => self.output.send("pong"),
            // The protocol grows by commands that older engines ignore.
            _ => {}
        }
        Ok(())
    }

    fn introduce(&self) {
        let param = |name, value: String, kind| {
            Message::new("param").with("name", name).with("value", value).with("type", kind)
        };
        self.output.send(Message::new("id").with("name", NAME).with("version", VERSION));
        self.output.send(param("variant", VARIANT.into(), "enum").with("values", VARIANT));
        for (name, knob) in KNOBS {
            let (least, most) = knob.range().into_inner();
            let number = param(name, self.seat.get(knob).to_string(), "int");
            self.output.send(number.with("min", least).with("max", most));
        }
        let layouts = format!("{} {}", Layout::Pydraughts, Layout::Standard);
        self.output.send(param("layout", self.layout.to_string(), "enum").with("values", layouts));
        self.output.send(param("tables", self.tables.clone(), "string"));
        self.output.send(param("book", self.seat.uses_book.to_string(), "bool"));
        self.output.send(param("book-file", self.seat.book_name.clone(), "string"));
        let traps = self.seat.get(Knob::Traps) == 1;
        self.output.send(param("traps", traps.to_string(), "bool"));
        self.output.send("wait");
    }

    fn set(&mut self, message: &Message) -> Result<(), String> {
        let (name, value) = (message.require("name")?, message.require("value")?);
        let is_on = || {
            let is_on = value.to_ascii_lowercase().parse::<bool>();
            is_on.map_err(|_| format!("{name} needs true or false, not {}", quote(value)))
        };
        match (name, KNOBS.iter().find(|(known, _)| *known == name)) {
            (_, Some(&(_, knob))) => self.seat.set(knob, name, value),
            ("layout", _) => value.parse().map(|layout| self.layout = layout),
            ("tables", _) => {
                let tables =
                    if value == FOUND_TABLES { Ok(Tables::find()) } else { Tables::named(value) };
                let tables = tables.map_err(|error| error.to_string())?;
                self.seat.change(|settings| settings.tables = tables)?;
                self.tables = value.into();
                Ok(())
            }
            ("book", _) => self.seat.use_book(is_on()?),
            ("traps", _) => self.seat.set(Knob::Traps, name, if is_on()? { "1" } else { "0" }),
            ("book-file", _) => self.seat.choose_book(value),
            ("variant", _) if value == VARIANT => Ok(()),
            ("variant", _) => Err(format!("{NAME} plays only {VARIANT}, not {}", quote(value))),
            _ => {
                let names = KNOBS.map(|(name, _)| name).into_iter().chain(OTHER_PARAMETERS);
                Err(format!("there is no parameter {}: use {}", quote(name), list(names, "or")))
            }
        }
    }

    fn new_game(&mut self) -> Result<(), String> {
        self.end_search();
        let mut engine = self.seat.lend().map_err(|error| error.to_string())?;
        engine.new_game();
        self.seat.take_back(engine);
        Ok(())
    }

    fn go(&mut self, message: &Message) -> Result<(), String> {
        let limits = self.allowance.for_search();
        let game = self.game.clone().ok_or("there is no position, as the last one was refused")?;
        game_over(&game).map_or(Ok(()), Err)?;
        let purpose = if message.has("analyze") { Purpose::Analyze } else { Purpose::Play };
        let request = Request { game, limits, purpose, ponders: message.has("ponder") };
        // Hosts end a game on an error, and play can go on.
        for warning in self.seat.warnings() {
            self.output.send(Message::new("info").with_text("warning", &warning));
        }
        let engine = self.seat.lend_for(&request.game).map_err(|error| error.to_string())?;
        let search = Search::start(engine, request, self.output.clone());
        self.search = Some(search.map_err(|error| format!("cannot start a search: {error}"))?);
        Ok(())
    }

    fn end_search(&mut self) {
        if let Some(engine) = self.search.take().and_then(Search::stop) {
            self.seat.take_back(engine);
        }
    }
}
