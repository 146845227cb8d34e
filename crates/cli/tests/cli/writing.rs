//! Every command that writes a file, against each of its inputs and against an interruption.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read};

use crate::keeping::Desk;

const WRITERS: [&str; 3] = ["--out", "--pdn", "--log"];
/// What the help calls a value that is no file. Any other must have its place among the inputs.
const NO_FILES: &str = "N S D R B H T K/N LO,HI LO-HI D,... SHARE,… FEN MOVES NAME OPENING";
const SPECS: &str = "engine,net=@ engine,trust=@ engine,book=@ engine,tables=. human,model=@ mlp,model=@ \
    cb:@ hub:@ \"hub:python3\t@\"";

/// What becomes of an input that `--out` names too. Any other output always refuses.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    Refused,
    /// So is a pipe that comes from it.
    Stream,
    Spec,
    /// A folder of tables.
    Tables,
    /// This file is brought up to date.
    Updated(&'static str),
}
use Input::{Refused, Spec, Stream, Tables, Updated};

/// What an interruption leaves of a file that was there.
enum Cut {
    /// It stays. Once the first text has been said, the file of the second ending has the work.
    Stays(&'static str, &'static str),
    /// It is what these arguments made, and the work is added to it.
    Grows(&'static str),
    /// The work is too short to cut: it is this one as it was, or all is done.
    Whole(&'static str),
}
use Cut::{Grows, Stays, Whole};

struct Case {
    command: &'static str,
    /// Each input's name in the help, and short work that reads it as `@`.
    inputs: &'static [(&'static str, &'static str, Input)],
    /// Long work that writes `@`, for each output.
    cuts: &'static [(&'static str, Cut)],
}

#[rustfmt::skip]
const CASES: [Case; 14] = [
    Case { command: "review", inputs: &[
        ("FILE", "@ --nodes 9 --game 1", Updated("club.pdn")), ("--book", "club.pdn --book @", Refused),
    ], cuts: &[("club.pdn --nodes 999999999 --out @", Stays("", ""))] },
    Case { command: "puzzles", inputs: &[("--from", "--from @", Stream)],
        cuts: &[("--from problems --out @", Stays("is left out", ".part"))] },
    Case { command: "diagram", inputs: &[], cuts: &[("W:W19:B5 --out @", Whole("club.pdn"))] },
    Case { command: "prepare", inputs: &[("--book", "68 --book @", Refused)],
        cuts: &[("68 --nodes 999999999 --out @", Stays("", ""))] },
    Case { command: "book build", inputs: &[
        ("--from", "-n 1 --nodes 9 --moves 11-15 --from @", Updated("book-1.kmb")),
        ("--games", "--games @", Stream), ("--tables", "--tables .", Tables),
    ], cuts: &[("-n 9999999 --nodes 99 --out @", Grows("-n 1 --nodes 9 --moves 11-15"))] },
    Case { command: "book merge", inputs: &[("BOOK", "@", Updated("book-1.kmb"))],
        cuts: &[("book-1.kmb --out @", Whole("book-1.kmb"))] },
    Case { command: "match", inputs: &[
        ("--red", "--red @", Spec), ("--white", "--white @", Spec), ("--openings", "--openings @", Stream),
    ], cuts: &[
        ("--red minimax:4 -n 99999 --pdn @", Stays("", "")),
        ("--red minimax:4 -n 99999 --out @", Grows("--red minimax:4")),
    ] },
    Case { command: "merge", inputs: &[("FILE", "@", Updated("match-1.json"))], cuts: &[
        ("match-1.json --out @", Whole("match-1.json")), ("match-1.json --pdn @", Whole("club.pdn")),
    ] },
    Case { command: "eval", inputs: &[("--player", "--player @", Spec)],
        cuts: &[("--player minimax:8 -n 48 --pdn @", Stays("", ""))] },
    Case { command: "selfplay", inputs: &[("--net", "--net @", Refused), ("--tables", "--tables .", Tables)],
        cuts: &[("-n 9999999 --nodes 9 --out @", Grows("-n 1 --nodes 9"))] },
    Case { command: "train human", inputs: &[("GAMES", "@", Stream)],
        cuts: &[("club.pdn --epochs 1000 --out @", Stays("", ""))] },
    Case { command: "train mlp", inputs: &[("--from", "-n 1 --from @", Updated("mlp-1.safetensors"))], cuts: &[
        ("-n 9999999 --out @", Stays("", ".part")), ("-n 9999999 --log @ --out new", Stays("", ".part")),
        ("-n 9999999 --from @ --out @", Grows("-n 0")),
    ] },
    Case { command: "train net", inputs: &[
        ("GAMES", "@", Refused), ("--from", "games-1.bin --epochs 1 --from @", Updated("network-1.safetensors")),
    ], cuts: &[("games-1.bin --epochs 9999999 --out @", Stays("epoch 1 of", ".part"))] },
    Case { command: "train trust", inputs: &[("GAMES", "@", Refused)],
        cuts: &[("$(yes games-1.bin | head -n 500) --out @", Stays("", ""))] },
];

#[test]
fn no_command_replaces_an_input_or_puts_a_part_in_place_of_a_whole() {
    let desk = Desk::new();
    for name in
        "book-1.kmb games-1.bin match-1.json mlp-1.safetensors network-1.safetensors".split(' ')
    {
        desk.write(name, std::fs::read(crate::formats::fixture(name)).unwrap());
    }
    // The notes on these overfill a pipe, so the search cannot end while nobody reads them.
    desk.write("problems", "W:W19,27,31:B5,12,17\n".to_owned() + &"B:W10,32:B6\n".repeat(5000));

    let mut commands = vec![String::new()];
    let mut covered = 0;
    while let Some(command) = commands.pop() {
        let help = desk.run(&format!("{command} -h")).1;
        let inner = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let inner =
            inner.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
        let inner = inner.filter_map(|line| line.split_whitespace().next());
        commands
            .extend(inner.filter(|name| *name != "help").map(|name| format!("{command} {name}")));

        let (writers, inputs): (BTreeSet<_>, BTreeSet<_>) =
            files_in(&help).partition(|name| WRITERS.contains(name));
        if !writers.is_empty() {
            let case = CASES.iter().find(|case| case.command == command.trim());
            let case = case.unwrap_or_else(|| panic!("{command} has no case"));
            assert_eq!(inputs, case.inputs.iter().map(|input| input.0).collect(), "{command}");
            for writer in &writers {
                assert!(
                    case.cuts.iter().any(|cut| cut.0.contains(&format!("{writer} @"))),
                    "{command}"
                );
                // `train mlp` cannot do without `--out`.
                let needed = if *writer == "--log" { "--out new" } else { "" };
                case.inputs
                    .iter()
                    .for_each(|input| clash(&desk, &format!("{command} {needed}"), writer, input));
            }
            case.cuts.iter().for_each(|(work, cut)| interrupt(&desk, case.command, work, cut));
            covered += 1;
        }
    }
    assert_eq!(covered, CASES.len());
}

/// The arguments in a help whose values may be files.
fn files_in(help: &str) -> impl Iterator<Item = &str> {
    help.lines().filter_map(|line| {
        let usage = line.strip_prefix("  ")?.trim_start().split("  ").next()?;
        let (option, value) = usage.split_once(['<', '['])?;
        let value = value.split(['>', ']']).next()?;
        let is_listed = line.find(usage)? <= 6 && (option.is_empty() || option.starts_with('-'));
        let is_file = is_listed && !NO_FILES.split(' ').any(|plain| plain == value);
        is_file.then(|| option.split_whitespace().last().unwrap_or(value))
    })
}

/// Names an input as the output too, by another path.
fn clash(desk: &Desk, command: &str, writer: &str, &(_, work, input): &(&str, &str, Input)) {
    let refuse = |held: &[u8], before: &str, work: &str| {
        desk.write("x.pdn", held);
        let line =
            format!("{before} \"$0\" {command} {} {writer} ./x.pdn", work.replace('@', "x.pdn"));
        let (status, _, err) = desk.shell(&line);
        let is_named = err.contains("would replace") || err.contains("not a file made by");
        assert!(status == Some(1) && is_named, "{line}: {err}");
        assert_eq!(desk.bytes("x.pdn"), held, "{line}");
    };
    let games = desk.bytes("club.pdn");
    let table = std::fs::read(crate::formats::fixture("tables-1/1v1-values.kmt")).unwrap();
    match input {
        Updated(name) if writer == "--out" => {
            desk.write("x.pdn", desk.bytes(name));
            let (status, _, err) =
                desk.run(&format!("{command} {} --out ./x.pdn", work.replace('@', "x.pdn")));
            assert!(
                status == Some(0) && desk.bytes("x.pdn").len() >= desk.bytes(name).len(),
                "{command}: {err}"
            );
        }
        Refused | Updated(_) => refuse(&games, "", work),
        Tables => refuse(&table, "", work),
        Spec => SPECS.split(' ').for_each(|spec| {
            let held = if spec.contains("tables") { &table } else { &games };
            refuse(held, "", &work.replace('@', spec));
        }),
        Stream => {
            refuse(&games, "", work);
            // A book is refused for not being one.
            if !command.contains("book") {
                refuse(&games, "<x.pdn", &work.replace('@', "-"));
                refuse(&games, "head -n 9 x.pdn |", &work.replace('@', "/dev/stdin"));
            }
        }
    }
}

/// Signals twice, as `timeout` does.
fn interrupt(desk: &Desk, command: &str, work: &str, cut: &Cut) {
    let name = if command == "diagram" { "y.svg" } else { "y.pdn" };
    desk.shell("rm -f y.* .y.*");
    let line = format!("{command} {}", work.replace('@', name));
    let mut whole = None;
    match cut {
        Stays(..) => desk.write(name, "the old one"),
        Grows(first) => assert_eq!(desk.run(&format!("{command} {first} --out {name}")).0, Some(0)),
        Whole(old) => {
            desk.write(name, desk.bytes(old));
            assert_eq!(desk.run(&line).0, Some(0), "{line}");
            whole = Some(desk.bytes(name));
            desk.write(name, desk.bytes(old));
        }
    }
    let old = desk.bytes(name);
    let mut child = desk.spawn(&format!("exec \"$0\" {line}"));
    let (mut said, mut err) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    match cut {
        Whole(_) => {}
        Stays(cue, _) if !cue.is_empty() => {
            while !err.contains(cue) {
                assert!(said.read_line(&mut err).unwrap() > 0, "{line}: {err}");
            }
        }
        _ if command == "selfplay" => desk.wait_for(|desk| desk.bytes(name) != old),
        _ => desk.wait_for(|desk| desk.names().contains(&format!(".{name}.kingmoot-draft"))),
    }
    desk.shell(&format!("kill {0}; kill {0}", child.id()));
    said.read_to_string(&mut err).unwrap();
    let (status, now) = (child.wait_with_output().unwrap().status.code(), desk.bytes(name));
    match cut {
        Whole(_) => return assert!(now == old || Some(now) == whole, "{line}"),
        Stays(_, kept) => {
            assert!(now == old && !desk.bytes(&format!("{name}{kept}")).is_empty(), "{line}")
        }
        Grows(_) => assert!(now.len() >= old.len() && !err.contains("error"), "{line}: {err}"),
    }
    assert!(status == Some(143) && err.contains("was interrupted"), "{line}: {err}");
    assert!(!desk.names().contains("draft"), "{line}");
}

#[test]
fn a_file_cannot_command_the_terminal_and_json_keeps_its_text() {
    let desk = Desk::new();
    desk.write(
        "a",
        "[Event \"a\u{9b}31m\"]\n11-15 {\u{9d}} *\n\n[Event \"\u{1b}[2J\u{9b}\"]\n11-17 \u{9b} *\n",
    );
    for line in [
        "pdn format a",
        "pdn check a --json",
        "review a --nodes 9",
        "solve a --nodes 9",
        "explore a",
    ] {
        let (_, out, err) = desk.run(line);
        assert!(!(out + &err).contains(|c: char| c.is_control() && c != '\n'), "{line}");
    }
    let json = desk.run("review a --nodes 9 --json").1;
    assert!(!json.contains('\u{9b}'));
    assert_eq!(
        json.parse::<serde_json::Value>().unwrap()["games"][0]["tags"]["Event"],
        "a\u{9b}31m"
    );
}

#[test]
fn a_lack_of_room_is_a_failure_to_write() {
    let desk = Desk::new();
    for work in
        ["review club.pdn --out a.pdn", "selfplay --out a", "puzzles --out a.pdn", "perft 1 >b"]
    {
        let (status, _, err) =
            desk.shell(&format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {work}"));
        assert!(status == Some(1) && err.starts_with("error: cannot write"), "{work}: {err}");
    }
}

#[test]
fn puzzles_read_no_more_of_a_file_than_they_need() {
    let (status, out, _) =
        Desk::new().shell("yes W:W19,27,31:B5,12,17 | \"$0\" puzzles --from - -n 1 --jobs 1");
    assert!(status == Some(0) && out.contains("19-16"), "{out}");
}
