//! No signal, kill or other program makes a command lose a user's work.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::time::Duration;

use kingmoot::Game;
use kingmoot::pdn::{Reader, Record};
use serde_json::Value;

/// Their JSON overfills a pipe, so a review cannot end while nobody reads it.
const GAMES: usize = 60;
const REVIEW: &str = "review club.pdn --nodes 300 --json --jobs 1";

pub struct Desk(tempfile::TempDir);

impl Desk {
    /// A folder that holds `club.pdn`: different games, with errors in them.
    pub fn new() -> Self {
        let game = |number: usize| {
            let mut game = Game::new();
            for ply in 0..16 {
                let legal = game.position().legal_moves();
                game.play(legal[(number / (1 + 6 * (ply % 2)) + ply / 2) % legal.len()]).unwrap();
            }
            // They have every tag that a review adds, so a run that goes on reads the same tags.
            format!(
                "[Round \"{number}\"]\n[Black \"No {number}\"]\n[Opening \"Club\"]\n{}\n",
                Record::from(game)
            )
        };
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("club.pdn", (0..GAMES).map(game).collect::<String>());
        desk
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn names(&self) -> String {
        let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
        let mut names: Vec<_> = fs::read_dir(&self.0).unwrap().flat_map(name).collect();
        names.sort();
        names.join(" ")
    }

    /// Runs a shell's line, in which `$0` is the program.
    pub fn spawn(&self, line: &str) -> Child {
        let mut shell = Command::new("sh");
        shell.args(["-c", line, env!("CARGO_BIN_EXE_kingmoot")]).current_dir(&self.0);
        shell.env("KINGMOOT_TABLES", self.0.path());
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn shell(&self, line: &str) -> (Option<i32>, String, String) {
        ending(self.spawn(line).wait_with_output().unwrap())
    }

    pub fn run(&self, arguments: &str) -> (Option<i32>, String, String) {
        self.shell(&format!("exec \"$0\" {arguments}"))
    }

    /// A review that has finished its first game.
    fn begin(&self, out: &str) -> Running {
        let mut child = self.spawn(&format!("exec \"$0\" {REVIEW} --out {out}"));
        let mut printed = BufReader::new(child.stdout.take().unwrap());
        assert!(!printed.fill_buf().unwrap().is_empty());
        Running { child, printed }
    }

    pub fn wait_for(&self, is_ready: impl Fn(&Self) -> bool) {
        assert!((0..6000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            is_ready(self)
        }));
    }
}

struct Running {
    child: Child,
    printed: BufReader<ChildStdout>,
}

impl Running {
    fn finish(mut self) -> (Option<i32>, String, String) {
        let mut stdout = Vec::new();
        self.printed.read_to_end(&mut stdout).unwrap();
        ending(Output { stdout, ..self.child.wait_with_output().unwrap() })
    }
}

fn ending(output: Output) -> (Option<i32>, String, String) {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("kill").args([name, &child.id().to_string()]).status().unwrap().success());
}

fn count_games(text: &str) -> usize {
    Reader::new(text.as_bytes()).map(Result::unwrap).count()
}

#[test]
fn a_review_that_is_cut_goes_on_to_what_an_uncut_one_gives_on_any_number_of_jobs() {
    let uncut = Desk::new();
    let (status, json, _) = uncut.run("review club.pdn --nodes 300 --json --jobs 3 --out club.pdn");
    assert_eq!((status, uncut.names().as_str()), (Some(0), "club.pdn"));

    for (name, status) in [("-KILL", None), ("-INT", Some(0)), ("-TERM", Some(143))] {
        let desk = Desk::new();
        let review = desk.begin("club.pdn");
        signal(&review.child, name);
        let (ended, printed, err) = review.finish();
        assert_eq!((ended, count_games(&desk.read("club.pdn"))), (status, GAMES), "{err}");
        if status.is_some() {
            let printed: Value = printed.parse().unwrap();
            let done = printed["games"].as_array().unwrap().len();
            assert!(err.contains(&format!("Reviewed {done} of {GAMES} games")), "{err}");
            assert_eq!(printed["finished"], false);
        }
        let (status, again, err) = desk.run(&format!("{REVIEW} --out club.pdn"));
        assert!(status == Some(0) && err.contains("Going on") && again == json, "{err}");
        assert_eq!((desk.read("club.pdn"), desk.names()), (uncut.read("club.pdn"), uncut.names()));
    }
}

#[test]
fn a_finished_game_is_used_again_only_if_it_is_sound_and_has_the_same_terms() {
    const JOURNAL: &str = "out.pdn.kingmoot-review";
    let desk = Desk::new();
    let review = desk.begin("out.pdn");
    signal(&review.child, "-KILL");
    review.finish();
    // Only the journal can give this text.
    let journal = desk.read(JOURNAL);
    let (heading, line) = (journal.lines().next().unwrap(), journal.lines().nth(1).unwrap());
    let (checksum, rest) = line.split_once(' ').unwrap();
    let rest = rest.replacen("\"text\":\"", "\"text\":\"Kept. ", 1);
    let sound = format!("{heading}\n{:08x} {rest}\n", crc32fast::hash(rest.as_bytes()));
    let altered = format!("{heading}\n{checksum} {rest}\n");
    for (journal, more, is_used, left) in [
        (&sound, "--player 'No 0'", true, Some(&sound)),
        (&sound, "--game 1 --book off", false, Some(&sound)),
        (&altered, "--game 1", false, None),
        (&format!("{sound}0123 {{\"mov"), "", true, None),
    ] {
        desk.write(JOURNAL, journal);
        let (status, json, err) = desk.run(&format!("{REVIEW} --out out.pdn {more}"));
        assert_eq!((status, json.contains("Kept. ")), (Some(0), is_used), "{more}: {err}");
        assert_eq!(err.contains("damaged"), *journal == altered, "{err}");
        assert_eq!(desk.names().contains(JOURNAL).then(|| desk.read(JOURNAL)).as_ref(), left);
    }
}

#[test]
fn a_game_added_during_a_review_stays_and_a_second_review_is_refused() {
    let desk = Desk::new();
    let review = desk.begin("club.pdn");
    desk.write("club.pdn", format!("[Event \"Added\"] 11-15 *\n{}", desk.read("club.pdn")));
    let (status, _, err) = desk.run(&format!("{REVIEW} --out club.pdn"));
    assert!(status == Some(1) && err.contains("another run of Kingmoot is writing it"), "{err}");
    assert_eq!(review.finish().0, Some(0));
    let both = desk.read("club.pdn");
    assert!(both.starts_with("[Event \"Added\"]") && both.contains("Kingmoot, better"));
    assert_eq!(count_games(&both), GAMES + 1);
}

#[test]
fn an_older_result_stays_until_the_new_one_is_whole() {
    for name in ["page.html", "notes.pdn"] {
        let desk = Desk::new();
        desk.write(name, "the old one");
        let review = desk.begin(name);
        signal(&review.child, "-INT");
        let (status, _, err) = review.finish();
        assert!(status == Some(1) && err.contains("stays as it was"), "{err}");
        assert_eq!(desk.read(name), "the old one");

        let review = desk.begin(name);
        desk.write(name, "someone else's");
        assert!(review.finish().2.contains("another program has changed it"));
        assert_eq!(desk.read(name), "someone else's");
    }
}

#[test]
fn a_cut_input_never_replaces_a_file() {
    let desk = Desk::new();
    let whole = desk.read("club.pdn");
    let half = &whole[..whole.find("[Round \"30\"]").unwrap()];
    for interrupts in [false, true] {
        let mut review = desk.spawn("exec \"$0\" review - --nodes 300 --out club.pdn");
        review.stdin.as_mut().unwrap().write_all(half.as_bytes()).unwrap();
        if interrupts {
            signal(&review, "-TERM");
        }
        let (status, _, err) = ending(review.wait_with_output().unwrap());
        assert!(status != Some(0) && (interrupts || err.contains("would lose the rest")), "{err}");
        assert_eq!(desk.read("club.pdn"), whole);
    }
    assert_eq!(desk.run("review - --nodes 300 --game 2 --out club.pdn < club.pdn").0, Some(0));
    assert_eq!(count_games(&desk.read("club.pdn")), GAMES);
}

#[test]
fn a_file_in_a_code_page_keeps_its_names_and_its_old_bytes() {
    let desk = Desk::new();
    let windows_1251 = b"[Black \"\xc8\xe2\xe0\xed\xee\xe2\"] 11-15 *";
    desk.write("club.pdn", windows_1251);
    assert_eq!(desk.run(&format!("{REVIEW} --out club.pdn")).0, Some(0));
    assert!(desk.read("club.pdn").starts_with("[Black \"Иванов\"]"));
    assert_eq!(desk.bytes("club.pdn.original"), windows_1251);
}

#[test]
fn two_matches_cannot_share_a_file() {
    let desk = Desk::new();
    let arguments = "match --red random -n 9000000 --out match.json";
    let mut first = desk.spawn(&format!("exec \"$0\" {arguments}"));
    desk.wait_for(|desk| desk.names().contains("match.json"));
    let (status, _, err) = desk.run(arguments);
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(status == Some(1) && err.contains("another run of Kingmoot is writing it"), "{err}");
}

#[test]
fn an_ignored_hang_up_stays_ignored_and_a_cut_run_says_so() {
    let desk = Desk::new();
    let size = |desk: &Desk| desk.0.path().join("games").metadata().map_or(0, |file| file.len());
    let selfplay = desk.spawn("trap '' HUP; exec \"$0\" selfplay --nodes 99 --jobs 1 --out games");
    desk.wait_for(|desk| size(desk) > 0);
    signal(&selfplay, "-HUP");
    let before = size(&desk);
    desk.wait_for(|desk| size(desk) > before + 2000);
    signal(&selfplay, "-TERM");
    let (status, _, err) = ending(selfplay.wait_with_output().unwrap());
    assert!(status == Some(143) && err.contains("interrupted"), "{err}");
}
