//! `kingmoot prepare`

use anyhow::{Context, bail, ensure};
use kingmoot::{Engine, Game, Limits, Position, Settings, Tables, pdn, preparation, view};
use kingmoot_openings::{Ballot, named};
use kingmoot_rules::{counted, list, quote};

use crate::arguments::{self, BookArgs};
use crate::gate::Out;
use crate::{interrupt, output};

/// Prepare an opening: the main lines for both sides, the only moves and the traps
#[derive(clap::Args)]
pub struct Args {
    /// A ballot's number, an opening's name, its moves or a FEN: 68, "White Doctor", "10-14 22-18 12-16"
    #[arg(required = true, value_name = "OPENING")]
    opening: Vec<String>,
    /// A page to print, if it ends in .html, or a PDN file [default: PDN on standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<Out>,
    #[command(flatten)]
    book: BookArgs,
    /// The nodes searched for each reason
    #[arg(long, value_name = "N", default_value_t = preparation::NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let game = read_opening(self.opening.join(" ").trim())?;
        let book = self.book.open()?.context("there is no book to prepare from")?;
        let target = self.out.as_ref().map(Out::claim).transpose()?;
        let mut settings = Settings::default();
        (settings.limits, settings.tables) = (Limits::nodes(self.nodes), Tables::find());
        let stop = interrupt::stop_on_ctrl_c()?;
        settings.limits.stop = Some(stop.clone());
        let prepared = Engine::try_new(settings)?.prepare(&game, &book);
        ensure!(!stop.is_raised(), "the preparation is not whole, so nothing is written");
        let prepared = prepared?;
        let Some(mut target) = target else { return output::line(prepared.to_pdn().trim_end()) };

        let is_page = self.out.as_ref().is_some_and(Out::is_page);
        let text = if is_page { view::preparation_html(&prepared) } else { prepared.to_pdn() };
        target.write(text.as_bytes())?;
        let lines: usize = prepared.sides.iter().map(|(_, lines)| lines.len()).sum();
        output::note(format_args!(
            "{}: {} and {} written to {}",
            prepared.title(),
            counted(lines, "line", "lines"),
            counted(prepared.key_positions.len(), "key position", "key positions"),
            target.name().display(),
        ));
        Ok(())
    }
}

fn read_opening(text: &str) -> anyhow::Result<Game> {
    let ballots = Ballot::all();
    if let Ok(number) = text
        .to_lowercase()
        .trim_start_matches("ballot")
        .trim_start_matches([' ', '#'])
        .parse::<u64>()
    {
        let ballot = ballots.iter().find(|ballot| u64::from(ballot.number) == number);
        let missing =
            || format!("there is no ballot {number}: they go from 1 to {}", ballots.len());
        return Ok(ballot.with_context(missing)?.game.clone());
    }
    match &named(text)[..] {
        [only] => Ok(only.clone()),
        [] if !text.contains(|c: char| c.is_ascii_digit()) => {
            bail!("no opening is called {}: give a ballot's number, or its moves", quote(text))
        }
        [] if text.starts_with(char::is_alphabetic) && text.contains(':') => {
            Ok(Game::from_position(arguments::position(Some(text))?))
        }
        [] => Ok(pdn::read_moves(Position::START, text)?),
        several => {
            let moves = |game: &Game| {
                quote(&game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
            };
            let choices: Vec<_> = several.iter().map(moves).collect();
            bail!(
                "{} names more than one opening: give the moves {}",
                quote(text),
                list(&choices, "or")
            )
        }
    }
}

#[test]
fn an_opening_is_read_by_its_number_its_name_or_its_moves() {
    for text in ["68", "ballot 68", "white doctor", "10-14, 22-18, 12-16."] {
        assert_eq!(read_opening(text).unwrap(), Ballot::all()[67].game, "{text}");
    }
}
