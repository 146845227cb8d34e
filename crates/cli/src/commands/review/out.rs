//! The file of `--out`. Each save writes it afresh from the games and the journal.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use kingmoot::pdn::{Reader, Writer};
use kingmoot::review::Review;
use kingmoot::{Game, Settings, view};
use kingmoot_files::{SaveClock, Target, WriteError, create_beside, is_same_file};
use kingmoot_lab::claim;

use super::input::{Cursor, Input};
use super::journal::Journal;
use crate::arguments::OutPath;
use crate::output;

enum Form {
    /// The input itself. It is read again for each save, so what others add to it meanwhile stays.
    InPlace,
    /// These games of the input.
    Pdn(Cursor, RangeInclusive<usize>),
    Page(Cursor, RangeInclusive<usize>),
}

pub struct Out {
    target: Target,
    form: Form,
    journal: Journal,
    /// Whether a review of only some of the games would replace nothing that is worth more.
    takes_parts: bool,
    /// Whether the journal holds an earlier run's work on games that this one leaves out.
    shares_journal: bool,
    /// Whether a game has ended since the last save.
    has_news: bool,
    clock: SaveClock,
}

impl Out {
    pub fn open(
        out: &OutPath,
        file: &Path,
        only: Option<usize>,
        settings: &Settings,
    ) -> anyhow::Result<(Input, Self)> {
        // Ctrl-C may come while a pipe is read, so nothing that it would leave behind is held.
        let folder = claim(&out.path)?.path().with_file_name("");
        let (input, games) = Input::copy(file, &folder)?;
        let target = claim(&out.path)?;
        let is_piped = file == "-" || !file.is_file();
        let is_in_place = if is_piped {
            comes_from(games.clone(), &target)?
        } else {
            is_same_file(file, &out.path)
        };
        let wanted = only.map_or(1..=usize::MAX, |only| only..=only);
        let form = match (out.is_page, is_in_place) {
            (true, true) => bail!("the page would replace the games in {}", out.path.display()),
            (true, false) => Form::Page(games, wanted),
            (false, true) => Form::InPlace,
            // A pipe may bring the games of the very file that is written, in another form.
            (false, false) if is_piped => Form::Pdn(games, 1..=usize::MAX),
            (false, false) => Form::Pdn(games, wanted),
        };
        let journal = Journal::open(target.path(), settings)?;
        if !journal.is_empty() {
            output::note(format_args!("Going on from {}.", journal.path.display()));
        }
        let takes_parts = is_in_place || !target.exists();
        let (shares_journal, clock) = (only.is_some() && !journal.is_empty(), SaveClock::default());
        Ok((
            input,
            Self { target, form, journal, takes_parts, shares_journal, has_news: false, clock },
        ))
    }

    pub fn earlier(&self, game: &Game) -> Option<Review> {
        self.journal.get(game)
    }

    pub fn keep(&mut self, game: &Game, review: &Review) -> Result<(), WriteError> {
        self.has_news = true;
        self.journal.add(game, review)
    }

    pub fn save_if_due(&mut self) {
        if self.takes_parts && self.has_news {
            self.clock.save_if_due(|| {
                self.has_news = false;
                self.form.save(&mut self.target, &self.journal)
            });
        }
    }

    /// `is_whole` says that no game was left out.
    pub fn finish(mut self, reviewed: usize, is_whole: bool) -> anyhow::Result<()> {
        let name = self.target.name().display().to_string();
        ensure!(reviewed > 0, "no game was reviewed, so {name} was not written");
        let go_on = format!(
            "The finished games are kept in {}: run the same command again to go on",
            self.journal.path.display()
        );
        ensure!(
            is_whole || self.takes_parts,
            "{name} stays as it was until the review is whole. {go_on}"
        );
        if let Err(error) = self.form.save(&mut self.target, &self.journal) {
            bail!("{error}. {go_on}");
        }
        if !is_whole {
            output::note(format_args!(
                "{name} has their notes. Run the same command again to go on."
            ));
        } else if !self.shares_journal {
            self.journal.remove();
        }
        Ok(())
    }
}

/// Whether a pipe brought just what the target holds. Only a part of it must not replace it.
fn comes_from(piped: Cursor, target: &Target) -> anyhow::Result<bool> {
    let Ok(file) = File::open(target.path()) else { return Ok(false) };
    let (name, mut held) = (target.name().display(), BufReader::new(file).bytes());
    let mut length = 0_u64;
    for byte in BufReader::new(piped).bytes() {
        if Some(byte?) != held.next().transpose().with_context(|| format!("cannot read {name}"))? {
            return Ok(false);
        }
        length += 1;
    }
    ensure!(
        length == 0 || held.next().is_none(),
        "the input is only the first {length} bytes of {name}, so writing there would lose the rest"
    );
    Ok(length > 0)
}

impl Form {
    fn save(&self, target: &mut Target, journal: &Journal) -> Result<(), WriteError> {
        match self {
            Self::Pdn(games, wanted) => target
                .replace(|out| write_pdn(&mut Reader::new(games.clone()), wanted, journal, out)),
            Self::Page(games, wanted) => {
                target.replace(|out| write_page(Reader::new(games.clone()), wanted, journal, out))
            }
            Self::InPlace => {
                let games = Cursor::new(target.read().map_err(WriteError::of(target.name()))?);
                let (mut reader, path) = (Reader::new(games.clone()), target.path().to_owned());
                // Windows renames nothing over an open file, so the closure takes it and closes it.
                target.replace(move |out| {
                    write_pdn(&mut reader, &(1..=usize::MAX), journal, out)?;
                    reader
                        .guessed_encoding()
                        .map_or(Ok(()), |guess| keep_original(games, &path, guess))
                })
            }
        }
    }
}

/// A wrong guess at the encoding must not spoil the only copy of a name.
fn keep_original(mut games: Cursor, path: &Path, encoding: &str) -> io::Result<()> {
    let (mut copy, name) = create_beside(path, "original")?;
    io::copy(&mut games, &mut copy)?;
    output::note(format_args!(
        "The file seemed to be {encoding}, and becomes UTF-8. Its old bytes are kept in {}.",
        name.display()
    ));
    copy.sync_all()
}

fn write_pdn(
    games: &mut Reader<Cursor>,
    wanted: &RangeInclusive<usize>,
    journal: &Journal,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = Writer::new(out);
    for number in 1..=*wanted.end() {
        match games.next() {
            None => break,
            Some(Err(error)) if error.game().is_none() => return Err(io::Error::other(error)),
            Some(_) if !wanted.contains(&number) => {}
            Some(Err(_)) => writer.pass_through(games)?,
            Some(Ok(mut record)) => {
                if let Some(review) = journal.get(record.game()) {
                    review.annotate(&mut record);
                    kingmoot_openings::tag_opening(&mut record);
                }
                writer.write(&record)?;
            }
        }
    }
    Ok(())
}

fn write_page(
    games: Reader<Cursor>,
    wanted: &RangeInclusive<usize>,
    journal: &Journal,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut read = Ok(());
    let reviews =
        games.take(*wanted.end()).skip(wanted.start() - 1).filter_map(|game| match game {
            Ok(record) => journal.get(record.game()).map(|review| (record, review)),
            Err(error) if error.game().is_none() => {
                read = Err(io::Error::other(error));
                None
            }
            Err(_) => None,
        });
    view::review_html_parts(reviews).try_for_each(|part| out.write_all(part.as_bytes()))?;
    read
}
