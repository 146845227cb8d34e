//! The finished reviews of a run, kept beside its `--out` until that is whole.
//!
//! A heading, then a line for each game: a checksum, the run, a key and the review as JSON. Runs
//! with other terms or other games may share the file, and each removes only its own lines.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use kingmoot::review::Review;
use kingmoot::{Book, Game, Limits, Settings};
use kingmoot_files::{Format, Refusal, Target, WriteError, create_like};
use kingmoot_rules::counted;

use crate::output;

const ENDING: &str = "kingmoot-review";
const FORMAT: Format = Format { mark: "kingmoot-review ", version: 2 };

pub struct Journal {
    out: PathBuf,
    pub path: PathBuf,
    /// There is none until a game has ended.
    file: Option<File>,
    /// All but the game that a review depends on.
    terms: DefaultHasher,
    /// The terms as release 1.0 keyed them. It had only its own network, and left the book out.
    first_terms: Option<DefaultHasher>,
    /// The terms, and which games were asked for.
    run: u64,
    /// Where the line of each key starts.
    offsets: BTreeMap<u64, u64>,
    /// Where the lines of other runs start.
    others: Vec<u64>,
    /// The keys of the games that this run has come to.
    reached: BTreeSet<u64>,
}

/// A line that its checksum vouches for.
struct Line<'a> {
    run: u64,
    key: u64,
    review: &'a str,
}

/// A number in hexadecimal, and what follows it.
fn field(text: &str) -> Option<(u64, &str)> {
    let (number, rest) = text.split_once(' ')?;
    Some((u64::from_str_radix(number, 16).ok()?, rest))
}

impl<'a> Line<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let (checksum, rest) = field(str::from_utf8(bytes).ok()?.trim_end())?;
        (checksum == u64::from(crc32fast::hash(rest.as_bytes()))).then_some(())?;
        let (run, rest) = field(rest)?;
        field(rest).map(|(key, review)| Self { run, key, review })
    }

    fn text(&self) -> String {
        let rest = format!("{:016x} {:016x} {}", self.run, self.key, self.review);
        format!("{:08x} {rest}\n", crc32fast::hash(rest.as_bytes()))
    }
}

impl Journal {
    /// The caller has claimed `out`, so no other run is using its journal.
    pub fn open(out: &Path, settings: &Settings, choice: impl Hash) -> Result<Self, WriteError> {
        let Settings { limits: Limits { time, nodes, depth, .. }, network, tables, book, .. } =
            settings;
        let mut terms = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), time, nodes, depth).hash(&mut terms);
        (network.checksum(), tables.most_pieces(), book.as_ref().map(Book::checksum))
            .hash(&mut terms);
        let first_terms = book.is_some().then(|| {
            let mut terms = DefaultHasher::new();
            ("1.0.0", time, nodes, depth, tables.most_pieces()).hash(&mut terms);
            terms
        });
        let mut run = terms.clone();
        choice.hash(&mut run);
        let (path, run) = (out.with_added_extension(ENDING), run.finish());
        let (offsets, others, reached) = Default::default();
        let mut journal = Self {
            out: out.into(),
            path,
            file: None,
            terms,
            first_terms,
            run,
            offsets,
            others,
            reached,
        };
        journal.resume().map_err(WriteError::of(&journal.path))?;
        Ok(journal)
    }

    fn resume(&mut self) -> io::Result<()> {
        let file = match File::options().read(true).write(true).open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            file => file?,
        };
        let (mut lines, mut line) = (BufReader::new(&file), Vec::new());
        let mut offset = lines.read_until(b'\n', &mut line)? as u64;
        // A crash cut the heading short.
        if FORMAT.label().as_bytes().starts_with(&line) {
            return fs::remove_file(&self.path);
        }
        match FORMAT.admit_label(&String::from_utf8_lossy(&line)) {
            Ok(1) => return (&file).rewind().and_then(|()| self.migrate(BufReader::new(file))),
            Ok(_) => {}
            Err(Refusal::Newer(newer)) => return Err(io::Error::other(format!("it {newer}"))),
            Err(Refusal::Foreign) => {
                return Err(io::Error::other("it is not the progress of a review: move it away"));
            }
        }
        let (name, mut damaged) = (self.path.display(), 0);
        loop {
            line.clear();
            lines.read_until(b'\n', &mut line)?;
            // So may it have cut the last line.
            if !line.ends_with(b"\n") {
                break;
            }
            match Line::read(&line) {
                Some(Line { run, key, .. }) => {
                    self.offsets.insert(key, offset);
                    self.others.extend((run != self.run).then_some(offset));
                }
                None => damaged += 1,
            }
            offset += line.len() as u64;
        }
        if damaged > 0 {
            let damaged = counted(damaged, "damaged review", "damaged reviews");
            output::warning(format_args!("passing over {damaged} in {name}"));
        }
        if self.offsets.len() > self.others.len() {
            output::note(format_args!("Going on from {name}."));
        }
        file.set_len(offset)?;
        self.file = Some(file);
        Ok(())
    }

    /// Version 1 had a key and a review on each line. Its lines become those of no run.
    fn migrate(&mut self, lines: impl BufRead) -> io::Result<()> {
        let write = move |out: &mut dyn Write| {
            writeln!(out, "{}", FORMAT.label())?;
            for line in lines.split(b'\n') {
                if let Some((key, review)) = str::from_utf8(&line?).ok().and_then(field) {
                    out.write_all(Line { run: 0, key, review }.text().as_bytes())?;
                }
            }
            Ok(())
        };
        Target::claim(&self.path)
            .and_then(|mut target| target.replace(write))
            .map_err(io::Error::other)?;
        self.resume()
    }

    /// Comes to a game, and gives any review of it under the same terms, wherever it then stood.
    pub fn reach(&mut self, game: &Game) -> Option<Review> {
        let own = key(&self.terms, game);
        let first = self.first_terms.as_ref().and_then(|terms| self.offsets.get(&key(terms, game)));
        if let Some(&offset) = first {
            self.others.retain(|&other| other != offset);
            self.offsets.entry(own).or_insert(offset);
        }
        self.reached.insert(own);
        self.get(game)
    }

    /// The review of a game that this run has come to.
    pub fn get(&self, game: &Game) -> Option<Review> {
        let own = self.reached.get(&key(&self.terms, game))?;
        let line = line_at(self.file.as_ref()?, *self.offsets.get(own)?).ok()?;
        let review: Review = serde_json::from_str(Line::read(&line)?.review).ok()?;
        review.moves.iter().map(|reviewed| &reviewed.mv).eq(game.moves()).then_some(review)
    }

    pub fn is_empty(&self) -> bool {
        self.offsets.is_empty()
    }

    pub fn add(&mut self, game: &Game, review: &Review) -> Result<(), WriteError> {
        self.append(key(&self.terms, game), review).map_err(WriteError::of(&self.path))
    }

    fn append(&mut self, key: u64, review: &Review) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let mut file = create_like(&self.path, &self.out)?;
                writeln!(file, "{}", FORMAT.label())?;
                none.insert(file)
            }
        };
        let line = Line { run: self.run, key, review: &serde_json::to_string(review)? };
        let offset = file.seek(SeekFrom::End(0))?;
        file.write_all(line.text().as_bytes())?;
        self.offsets.insert(key, offset);
        Ok(())
    }

    /// Removes this run's lines. Any that stay only spare a later run some work.
    pub fn remove(&mut self) {
        // Windows neither removes an open file nor renames over one, so this closes it first.
        let (Some(file), path, others) = (self.file.take(), &self.path, &self.others) else {
            return;
        };
        if others.is_empty() {
            drop(file);
            let _ = fs::remove_file(path);
            return;
        }
        output::note(format_args!("{} still holds the work of another review.", path.display()));
        let keep = move |out: &mut dyn Write| {
            writeln!(out, "{}", FORMAT.label())?;
            others.iter().try_for_each(|&offset| out.write_all(&line_at(&file, offset)?))
        };
        let _ = Target::claim(path).and_then(|mut target| target.replace(keep));
    }
}

fn key(terms: &DefaultHasher, game: &Game) -> u64 {
    let mut key = terms.clone();
    (game.positions(), game.moves()).hash(&mut key);
    key.finish()
}

fn line_at(mut file: &File, offset: u64) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    BufReader::new(file).read_until(b'\n', &mut line)?;
    Ok(line)
}

#[test]
fn no_flipped_bit_or_cut_gives_another_review() {
    let sound = Line { run: 1, key: 2, review: r#"{"text":"14-18 loses a man."}"# }.text();
    let read = |bytes: &[u8]| Line::read(bytes).map(|line| line.text());
    assert_eq!(read(sound.as_bytes()).as_ref(), Some(&sound));
    for bit in 0..8 * sound.len() {
        let mut flipped = sound.clone().into_bytes();
        flipped[bit / 8] ^= 1 << (bit % 8);
        for bytes in [&flipped, &sound.as_bytes()[..bit / 8]] {
            assert!(read(bytes).is_none_or(|line| line == sound), "{bit}");
        }
    }
}
