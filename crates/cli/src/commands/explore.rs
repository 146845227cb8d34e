//! `kingmoot explore`

use std::fmt::Write;
use std::path::PathBuf;

use kingmoot::pdn::Record;
use kingmoot::{Game, Position};
use kingmoot_openings::{Found, FoundMove, Results, title_of};
use kingmoot_rules::counted;

use crate::arguments::PositionArgs;
use crate::games::{Games, tolerate_bad_games};
use crate::output;

/// The bad games whose faults are shown, so that the answer does not drown in them.
const MOST_FAULTS: usize = 10;

/// Find a position in a file of games: the games that reach it, and how each move fared
///
/// Games are found by position, so the order of their moves does not matter. A bad game is
/// reported, keeps its number, and costs no other.
#[derive(clap::Args)]
pub struct Args {
    /// The PDN file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    position: PositionArgs,
    /// How many of the games to list with their players. JSON has the numbers of them all
    #[arg(long, value_name = "N", default_value_t = 10)]
    list: usize,
    /// Print the games' numbers and the moves as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Explored<'a> {
    fen: Position,
    games: &'a [u32],
    moves: Vec<FoundMove>,
    bad_games: Vec<u32>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let game = self.position.game()?;
        let (mut games, mut found) = (Games::open(&self.file)?, Found::new(game.position()));
        let (mut listed, mut bad_games) = (Vec::new(), Vec::new());
        while let Some(record) = games.skip()? {
            let number = u32::try_from(games.total)?;
            let record = match record {
                Ok(record) => record,
                Err(error) => {
                    bad_games.push(number);
                    if bad_games.len() <= MOST_FAULTS {
                        output::warning(format_args!("{}: {error}", games.name));
                    }
                    continue;
                }
            };
            if found.add(number, record.game(), record.result()) && listed.len() < self.list {
                listed.push(format!("{number:>7}  {}", heading(&record)));
            }
        }
        let (name, total, bad) = (&games.name, games.total, bad_games.len());
        tolerate_bad_games(name, bad, total)?;
        if self.json {
            let (fen, moves) = (game.position(), found.moves());
            output::json(&Explored { fen, games: &found.games, moves, bad_games })
        } else {
            output::line(text(&game, &found, total - bad, &listed)?)
        }
    }
}

fn text(
    game: &Game,
    found: &Found,
    good_games: usize,
    listed: &[String],
) -> anyhow::Result<String> {
    let mut text = title_of(game).map_or(String::new(), |title| title + "\n");
    let (reached, all) = (found.games.len(), counted(good_games, "game", "games"));
    write!(text, "{} is reached in {reached} of {all}.", game.position())?;
    if reached == 0 {
        return Ok(text);
    }
    let mut rows: Vec<_> =
        found.moves().iter().map(|found| (found.mv.to_string(), found.results)).collect();
    rows.push(("All".into(), found.results));
    let width = rows.iter().map(|(label, _)| label.len()).fold("Move".len(), usize::max);
    write!(text, "\n\n{:width$}    Games  Red wins    Draws  White wins", "Move")?;
    for (label, Results { games, red_wins, draws, white_wins }) in rows {
        write!(text, "\n{label:width$} {games:>8} {red_wins:>9} {draws:>8} {white_wins:>11}")?;
    }
    if !listed.is_empty() {
        write!(text, "\n\n   Game  Result\n{}", listed.join("\n"))?;
        if reached > listed.len() {
            write!(
                text,
                "\nand {} more: `--list {reached}` shows them all",
                reached - listed.len()
            )?;
        }
    }
    Ok(text)
}

fn heading(record: &Record) -> String {
    let tag = |name| record.tags.get(name).filter(|value| !matches!(*value, "" | "?"));
    let (red, white) = (tag("Black"), tag("White"));
    let players =
        red.or(white).map(|_| format!("{} - {}", red.unwrap_or("?"), white.unwrap_or("?")));
    let parts: Vec<&str> =
        [players.as_deref(), tag("Event"), tag("Date")].into_iter().flatten().collect();
    // A tag must keep to its line.
    let line =
        format!("{:7}  {}", record.result(), parts.join(", ").replace(char::is_control, " "));
    line.trim_end().into()
}
