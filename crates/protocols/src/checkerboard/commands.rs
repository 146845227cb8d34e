//! `enginecommand`, and what it leaves for the next search.

use std::path::PathBuf;

use kingmoot::{Game, Position, Tables};
use kingmoot_rules::quote;

use super::GAME_TYPE;
use crate::seat::{Knob, Seat};
use crate::think::Purpose;
use crate::{NAME, VERSION, plain, recent_history};

const KNOBS: [(&str, Knob); 4] = [
    ("hashsize", Knob::HashMegabytes),
    ("searchthreads", Knob::Threads),
    ("level", Knob::Level),
    ("traps", Knob::Traps),
];

/// CheckerBoard's "all kinds of moves", "good moves" and "best moves", each with its margin in
/// hundredths of a man.
const BOOK_CHOICES: [(&str, &str); 3] = [("1", "10"), ("2", "3"), ("3", "0")];

/// The reply on which CheckerBoard greys out a control.
pub(super) const NO_SUCH_OPTION: &str = "?";

/// Everything that lasts from one call to the next.
#[derive(Default)]
pub(super) struct State {
    pub seat: Seat,
    pub purpose: Purpose,
    /// Either setting turns the tables off, until it is itself changed again.
    tables_are_disabled: bool,
    allows_no_pieces: bool,
    /// The folder of tables, if the host has named one.
    folder: Option<PathBuf>,
    /// The game as the host has told it, for the next search.
    told: Option<Game>,
    /// The game up to our last move, for hosts that tell none.
    pub played: Option<Game>,
}

impl State {
    pub fn command(&mut self, command: &str) -> Result<String, String> {
        let (verb, rest) = first_word(command);
        let (name, value) = first_word(rest);
        let name = name.to_ascii_lowercase();
        let knob = KNOBS.iter().find(|(known, _)| *known == name).map(|&(_, knob)| knob);
        let unknown = || format!("{NAME} has no command {}", quote(command));
        match (verb.to_ascii_lowercase().as_str(), name.as_str()) {
            ("name", "") => Ok(format!("{NAME} {VERSION}")),
            ("about", "") => Ok(format!(
                "{NAME} {VERSION}\n\nAn English draughts engine that chooses every move by debate.\n\
                 The status bar gives the deciding reason."
            )),
            // CheckerBoard then says that there is no help file.
            ("help", "") => Ok(String::new()),
            ("get", "protocolversion") => Ok("2".into()),
            ("get", "gametype") => Ok(GAME_TYPE.into()),
            ("get", "cpus") => {
                Ok(std::thread::available_parallelism().map_or(1, usize::from).to_string())
            }
            ("get", "allscores") => Ok(u8::from(self.purpose == Purpose::Analyze).to_string()),
            ("get", "book") => {
                let margin = self.seat.get(Knob::BookMargin).to_string();
                let choice =
                    BOOK_CHOICES.iter().find(|&&(_, own)| own == margin && self.seat.uses_book);
                Ok(choice.map_or("0", |&(number, _)| number).into())
            }
            ("get", "bookfile") => Ok(self.seat.book_name.clone()),
            ("get", "enable_wld") => Ok(u8::from(self.seat.table_pieces() > 0).to_string()),
            ("get", "max_dbpieces") => Ok(self.seat.table_pieces().to_string()),
            // CheckerBoard offers its More Options, such as threads, only if this is answered.
            ("get", "dbpath") => {
                let folder = self.folder.clone().or_else(Tables::default_folder);
                // It sends the path back, so no letter of it may be lost.
                Ok(folder.unwrap_or_default().to_string_lossy().into())
            }
            ("get", "dbmbytes") => Err(NO_SUCH_OPTION.into()),
            // CheckerBoard may send this anyway, and shows any reply in a message box.
            ("set", "dbmbytes") => Ok(String::new()),
            ("set", "check_wld_dir") => {
                let tables = Tables::open(value).map_err(|error| error.to_string())?;
                Ok(plain(&match tables.problems().first() {
                    Some(problem) => problem.warning(),
                    None if tables.has_files() => {
                        format!("{NAME}'s tables here reach {} pieces.", tables.most_pieces())
                    }
                    None => format!(
                        "No tables of {NAME}'s are here. `kingmoot tables build` makes them."
                    ),
                }))
            }
            ("get", _) => knob.map(|knob| self.seat.get(knob).to_string()).ok_or_else(unknown),
            ("set", "gamehist") => {
                self.told = None;
                self.told = Some(read_history(value)?);
                Ok("gamehist is set".into())
            }
            ("set", _) => {
                match (name.as_str(), value) {
                    _ if let Some(knob) = knob => self.seat.set(knob, &name, value)?,
                    ("allscores", "0") => self.purpose = Purpose::Play,
                    ("allscores", "1") => self.purpose = Purpose::Analyze,
                    ("enable_wld", "0" | "1") => {
                        self.tables_are_disabled = value == "0";
                        self.choose_tables()?;
                    }
                    ("allscores" | "enable_wld", _) => return Err(format!("{name} needs 0 or 1")),
                    ("dbpath", _) => {
                        let folder = (!value.is_empty()).then(|| value.into());
                        open_tables(folder.as_ref())?;
                        self.folder = folder;
                        self.choose_tables()?;
                    }
                    ("max_dbpieces", _) => self.limit_pieces(value)?,
                    ("gametype", GAME_TYPE) => {}
                    ("gametype", _) => return Err(format!("{NAME} plays only English draughts")),
                    ("book", "0") => self.seat.use_book(false)?,
                    ("book", _) => {
                        let choice = BOOK_CHOICES.iter().find(|&&(number, _)| number == value);
                        let (_, margin) = choice.ok_or("book needs 0, 1, 2 or 3")?;
                        self.seat.set(Knob::BookMargin, &name, margin)?;
                        self.seat.use_book(true)?;
                    }
                    ("bookfile", _) => self.seat.choose_book(value)?,
                    _ => return Err(unknown()),
                }
                Ok(plain(&format!("{name} is {value}")))
            }
            _ => Err(unknown()),
        }
    }

    fn limit_pieces(&mut self, value: &str) -> Result<(), String> {
        let all = open_tables(self.folder.as_ref());
        let is_all_or_none =
            |&most: &u32| most == 0 || all.is_ok_and(|all| most >= all.most_pieces());
        let Some(most) = value.parse().ok().filter(is_all_or_none) else {
            return Err(format!("{NAME} uses all of its own tables, or none with enable_wld 0"));
        };
        self.allows_no_pieces = most == 0;
        self.choose_tables()
    }

    fn choose_tables(&mut self) -> Result<(), String> {
        let is_off = self.tables_are_disabled || self.allows_no_pieces;
        let tables = if is_off { Tables::none() } else { open_tables(self.folder.as_ref())? };
        self.seat.change(|settings| settings.tables = tables)
    }

    /// The game that leads to a position, as far as it is known.
    pub fn game_at(&mut self, position: Position, is_reset: bool) -> Game {
        let told = self.told.take().filter(|game| game.position() == position);
        let played = self.played.take().filter(|_| !is_reset).and_then(|mut game| {
            let before = game.position();
            if before != position {
                game.push(before.move_to(position)?);
            }
            Some(game)
        });
        told.or(played).unwrap_or_else(|| Game::from_position(position))
    }
}

fn open_tables(folder: Option<&PathBuf>) -> Result<Tables, String> {
    folder.map_or_else(|| Ok(Tables::find()), Tables::open).map_err(|error| error.to_string())
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

fn read_history(text: &str) -> Result<Game, String> {
    let (fen, moves) = first_word(text);
    let mut game = Game::from_position(fen.parse::<Position>().map_err(|error| error.to_string())?);
    for text in moves.split_whitespace() {
        game.push(game.position().parse_move(text).map_err(|error| error.to_string())?);
    }
    Ok(game)
}

/// The command that tells a plug-in a game.
pub fn history_command(game: &Game) -> String {
    let (start, moves) = recent_history(game);
    moves.iter().fold(format!("set gamehist {start}"), |command, mv| format!("{command} {mv}"))
}
