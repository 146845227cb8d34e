//! The file of `--out`. Each save writes it afresh from the games and the journal.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, bail, ensure};
use kingmoot::pdn::{Reader, Writer};
use kingmoot::{Settings, view};
use kingmoot_files::{SaveClock, Target, WriteError, create_beside, is_same_file};

use super::Args;
use super::input::{Cursor, Input};
use super::journal::Journal;
use super::reviewer::lock;
use crate::gate::{self, Claim};
use crate::output;

enum Form {
    /// The input itself. It is read again for each save, so what others add to it meanwhile stays.
    InPlace,
    /// These games of the input.
    Pdn(Cursor, RangeInclusive<usize>),
    Page(Cursor, RangeInclusive<usize>),
}

pub struct Out {
    target: Claim,
    form: Form,
    pub journal: Arc<Mutex<Journal>>,
    /// Whether a review of only some of the games would replace nothing that is worth more.
    takes_parts: bool,
    clock: SaveClock,
}

impl Out {
    pub fn open(
        out: &gate::Out,
        args: &Args,
        input: &Input,
        settings: &Settings,
    ) -> anyhow::Result<Self> {
        let Args { file, game: only, player, .. } = args;
        let (target, games) = (out.claim()?, input.cursor().expect("the input has been copied"));
        let is_piped = gate::is_pipe(file);
        let is_in_place = if is_piped {
            comes_from(games.clone(), &target)?
        } else {
            is_same_file(file, target.path())
        };
        let wanted = only.map_or(1..=usize::MAX, |only| only..=only);
        let form = match (out.is_page(), is_in_place) {
            (true, true) => {
                bail!("the page would replace the games in {}", target.name().display())
            }
            (true, false) => Form::Page(games, wanted),
            (false, true) => Form::InPlace,
            // A pipe may bring the games of the very file that is written, in another form.
            (false, false) if is_piped => Form::Pdn(games, 1..=usize::MAX),
            (false, false) => Form::Pdn(games, wanted),
        };
        let source = file.canonicalize().ok().filter(|_| !is_piped);
        let journal = Journal::open(target.path(), settings, (source, only, player))?;
        let (takes_parts, clock) = (is_in_place || !target.exists(), SaveClock::default());
        Ok(Self { target, form, journal: Arc::new(journal.into()), takes_parts, clock })
    }

    pub fn save_if_due(&mut self) {
        if self.takes_parts && !lock(&self.journal).is_empty() {
            self.clock.save_if_due(|| self.form.save(&mut self.target, &lock(&self.journal)));
        }
    }

    /// `is_whole` says that no game was left out.
    pub fn finish(mut self, reviewed: usize, is_whole: bool) -> anyhow::Result<()> {
        let name = self.target.name().display().to_string();
        let mut journal = lock(&self.journal);
        ensure!(reviewed > 0, "no game was reviewed, so {name} was not written");
        let go_on = format!(
            "The finished games are kept in {}: run the same command again to go on",
            journal.path.display()
        );
        ensure!(
            is_whole || self.takes_parts,
            "{name} stays as it was until the review is whole. {go_on}"
        );
        if let Err(error) = self.form.save(&mut self.target, &journal) {
            bail!("{error}. {go_on}");
        }
        if !is_whole {
            output::note(format_args!(
                "{name} has their notes. Run the same command again to go on."
            ));
        } else {
            journal.remove();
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
