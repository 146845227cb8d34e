//! Files as each release stored them. Every later release must open them whole, so a fixture is
//! never changed or removed: a new version of a format adds one.

use std::fs;
use std::path::{Path, PathBuf};

use kingmoot::{Analysis, Color, Kind, Network, Position, Stop, Trust, view};
use kingmoot_lab::selfplay::GameReader;
use kingmoot_lessons::progress::{Overview, Progress};
use kingmoot_players::mlp::Model;
use serde_json::{Value, json};

const ENDING: &str = "W:W13,19,K3:B4,5,K22";

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

/// Standard output, from a command that must succeed with no warning.
fn run(arguments: &[&str], input: &str) -> String {
    let (status, out, err) =
        crate::common::run_with_tables("no such folder".as_ref(), arguments, input);
    assert_eq!((status, err.as_str()), (0, ""), "{arguments:?}");
    out
}

/// Whether all that was stored is still there. A later release may add fields.
fn keeps(now: &Value, stored: &Value) -> bool {
    match (now, stored) {
        (Value::Object(now), Value::Object(stored)) => {
            stored.iter().all(|(key, stored)| now.get(key).is_some_and(|now| keeps(now, stored)))
        }
        (Value::Array(now), Value::Array(stored)) => {
            now.len() == stored.len() && now.iter().zip(stored).all(|(now, old)| keeps(now, old))
        }
        _ => now == stored,
    }
}

/// Each fixture of an analysis, with its version.
fn analyses() -> impl Iterator<Item = (u32, Value)> {
    let kinds = ["proof", "judgement", "tables", "classic"].into_iter();
    let read = |version, kind| text(&format!("analysis-{version}-{kind}.json")).parse().unwrap();
    kinds.flat_map(move |kind| [1, 2, 3].map(|version| (version, read(version, kind))))
}

fn analysis(stored: &Value) -> Analysis {
    Analysis::read(stored.to_string().as_bytes()).unwrap()
}

#[test]
fn analyses_open_whole_and_verify() {
    for (_, stored) in analyses() {
        let analysis = analysis(&stored);
        assert!(keeps(&analysis.to_json().parse().unwrap(), &stored), "{}", stored["fen"]);
        let afresh = analysis.reworded().unwrap();
        assert_eq!(analysis.verify().unwrap().sentences, *afresh == analysis);
        assert!(afresh.best == analysis.best && !afresh.spans.is_empty());
    }
}

#[test]
fn books_open() {
    let book = fixture("book-1.kmb");
    assert_eq!(kingmoot::Book::open(&book).unwrap().positions(), 12);
    let opening = ["opening", "--moves", "11-15 23-19", "--json", "--book", book.to_str().unwrap()];
    let best = json!({
        "move": "8-11", "score": 0.04, "games": 132, "red_wins": 26, "draws": 92, "white_wins": 14
    });
    assert!(keeps(&run(&opening, "").parse::<Value>().unwrap()["moves"][0], &best));
}

#[test]
fn a_false_claim_fails_in_every_version() {
    for (version, honest) in analyses() {
        let lies = [
            ("/wording", json!(0)),
            ("/best", honest["moves"][1]["move"].clone()),
            ("/moves/0/witnesses/0/label", json!("pro:wins:1")),
            ("/moves/1/status", json!("chosen")),
            ("/moves/0/witnesses/0/stands", json!(false)),
            ("/spans", json!([{"text": "1-5", "line": ["1-5"]}])),
        ];
        for (pointer, lie) in lies {
            let mut forged = json!(analysis(&honest));
            *forged.pointer_mut(pointer).unwrap() = lie;
            assert!(analysis(&forged).verify().is_err(), "{version} {} {pointer}", honest["fen"]);
        }
    }
}

#[test]
fn a_changed_sentence_is_never_shown_as_checked() {
    for (version, honest) in analyses() {
        for pointer in ["/summary", "/moves/1/why_not", "/moves/0/witnesses/0/text"] {
            let mut forged = honest.clone();
            *forged.pointer_mut(pointer).unwrap() = json!("A lie.");
            let read = analysis(&forged);
            let Ok(verified) = read.verify() else { continue };
            assert!(version < 3 && !verified.sentences);
            let printed = run(&["verify", "-"], &forged.to_string());
            assert!(printed.contains("UNCHECKED"), "{printed}");
            assert!(![view::text(&read), view::dot(&read), printed].concat().contains("A lie"));
        }
    }
}

#[test]
fn networks_give_the_values_that_they_gave() {
    let positions = [Position::START, ENDING.parse().unwrap()];
    let mut evaluate = Network::load(fixture("network-1.safetensors")).unwrap().evaluator();
    assert_eq!(positions.map(|position| evaluate(&position).men()), [0.003, -0.01]);

    let model = Model::load(fixture("mlp-1.safetensors")).unwrap();
    assert_eq!(
        (model.games(), positions.map(|position| model.value(&position))),
        (3, [-0.004454255, -0.22989738])
    );
}

#[test]
fn a_model_of_people_gives_the_probabilities_that_it_gave() {
    // At level 3 it reads no search, which a later release may change.
    let player = format!("human:3,model={}", fixture("human-1.safetensors").display());
    let analysis: Value = run(&["analyze", "--player", &player, "--json"], "").parse().unwrap();
    assert_eq!(analysis["best"], analysis["moves"][0]["move"]);
    assert_eq!(analysis["moves"][0]["probability"], 0.2167442332225242);
}

#[test]
fn trusts_keep_their_values() {
    let trust = Trust::load(fixture("trust-1.json")).unwrap();
    assert_eq!([Kind::NarrowPath, Kind::Develops].map(|kind| trust.of(kind)), [0.0, 0.291]);
    let [now, stored] =
        [trust.to_json(), text("trust-1.json")].map(|json| json.parse::<Value>().unwrap());
    assert!(keeps(&now["trust"], &stored["trust"]));
}

#[test]
fn self_play_games_keep_their_moves_scores_and_results() {
    let games = GameReader::open(&fixture("games-1.bin")).unwrap().map(Result::unwrap);
    let digest: Vec<_> = games
        .map(|game| {
            let last = game.plies.last().unwrap();
            let men: f64 = game.plies.iter().filter_map(|ply| Some(ply.score?.men())).sum();
            let detours = game.plies.iter().filter(|ply| ply.is_detour).count();
            (format!("{} {} {men:.3} {detours}", last.position, last.mv), game.winner)
        })
        .collect();
    assert_eq!(
        digest,
        [
            ("W:W6,11,28,31:B5,23,K25 11-7 0.007 1", Color::White),
            ("B:WK1,K2,K3:BK10,K15,K16,K23 16-11 0.297 0", Color::Red),
            ("W:W5,11,15,17,22:B3,9,K31 22-18 0.807 0", Color::White),
            ("B:WK32:BK16,K19 19-24 99.409 1", Color::Red)
        ]
        .map(|(last, winner)| (last.to_owned(), Some(winner)))
    );
}

#[test]
fn tables_pass_the_audit() {
    let folder = fixture("tables-1");
    let out = run(&["tables", "verify", "--pieces", "3", "--dir", folder.to_str().unwrap()], "");
    assert!(out.contains("3 pieces: all 196032 positions agree"), "{out}");
}

#[test]
fn slices_give_their_conversions() {
    let folder = fixture("slices-1");
    let probe = ["tables", "probe", "W:WK32:BK1,K2", "--json", "--dir", folder.to_str().unwrap()];
    let probed: serde_json::Value = serde_json::from_str(&run(&probe, "")).unwrap();
    assert_eq!((&probed["conversion"], &probed["spoiled"]), (&30.into(), &false.into()));
    assert_eq!(probed["moves"][0]["conversion"], probed["conversion"]);
}

#[test]
fn progress_keeps_every_event() {
    for (name, counts) in
        [("progress-1.json", [1, 1, 1, 1, 3]), ("progress-2.json", [1, 0, 0, 1, 1])]
    {
        let stored = text(name);
        let progress = Progress::read(stored.as_bytes()).unwrap();
        let [now, stored] = [progress.to_json(), stored].map(|text| text.parse::<Value>().unwrap());
        assert!(keeps(&now["events"], &stored["events"]));
        let today = serde_json::from_value(json!({ "now": 0, "offset": 0 })).unwrap();
        let Overview { steps, endings, problems, cards, rating, .. } = progress.overview(today);
        let [steps, endings, problems] = [steps, endings, problems].map(|done| done.0.len());
        assert_eq!([steps, endings, problems, cards.len(), rating.puzzles], counts);
    }
}

#[test]
fn a_match_keeps_its_games() {
    let report: Value = run(&["merge", "-", "--json"], &text("match-1.json")).parse().unwrap();
    assert!(
        keeps(&report, &json!({ "wins": 0, "draws": 6, "losses": 0, "plies": 509 })),
        "{report}"
    );
}

#[test]
fn a_review_replaces_the_notes_of_an_earlier_one_and_keeps_the_players() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("again.pdn");
    for name in ["reviewed-1.pdn", "reviewed-2.pdn"] {
        run(&["review", "-", "--nodes", "20000", "--out", out.to_str().unwrap()], &text(name));
        let again = fs::read_to_string(&out).unwrap();
        for once in
            ["14-18??", "{mine (Kingmoot, blunder", "The turning point. ", "Kingmoot, better"]
        {
            assert_eq!(again.matches(once).count(), 1, "{once} in {again}");
        }
    }
}

#[test]
fn an_unfinished_review_goes_on_under_its_own_terms_and_is_kept_under_others() {
    let game = "[FEN \"B:W22,25,30:B3,4,14\"] 14-18 22x15 *";
    for (name, nodes, is_used) in [
        ("review-1.journal", "20000", true),
        ("review-1.journal", "999", false),
        ("review-2.journal", "999", false),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("a.pdn");
        let journal = out.with_added_extension("kingmoot-review");
        fs::copy(fixture(name), &journal).unwrap();
        let review = ["review", "-", "--json", "--nodes", nodes, "--out", out.to_str().unwrap()];
        let (status, json, err) = crate::common::run_with_tables("none".as_ref(), &review, game);
        assert!(status == 0 && !err.contains("damaged"), "{err}");
        // That release made no spans.
        assert_eq!(json.contains("spans"), !is_used, "{json}");
        let stored = text(name);
        let review = &stored[stored.find('{').unwrap()..];
        assert_eq!(fs::read_to_string(journal).is_ok_and(|kept| kept.ends_with(review)), !is_used);
    }
}

#[test]
fn the_board_opens_its_games_studies_and_models() {
    let folder = tempfile::tempdir().unwrap();
    let mut stored = Vec::new();
    for kind in ["games", "studies", "models"] {
        fs::create_dir(folder.path().join(kind)).unwrap();
        let folders = ["board-1", "board-2"].map(|name| fs::read_dir(fixture(name).join(kind)));
        for file in folders.into_iter().flatten().flatten().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(kind).join(file.file_name())).unwrap();
            if let Some(id) = file.file_name().to_str().unwrap().strip_suffix(".json") {
                let json: Value = fs::read_to_string(file.path()).unwrap().parse().unwrap();
                stored.push((kind, id.to_owned(), json["content"].clone()));
            }
        }
    }
    assert_eq!(stored.len(), 6);

    let server = kingmoot_board::Server::bind(Some(0), Some(folder.path().into())).unwrap();
    let (url, stop) = (server.url(), Stop::new());
    let signal = stop.clone();
    let serving = std::thread::spawn(move || server.run(&signal).unwrap());
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let get = |route: &str| -> Value {
        let mut answer = agent.get(format!("{url}api/{route}")).call().unwrap();
        answer.body_mut().read_to_string().unwrap().parse().unwrap()
    };
    for (kind, id, content) in stored {
        let now = match kind {
            "models" => get(kind)[0]["summary"].take(),
            _ => get(&format!("{kind}/{id}"))["content"].take(),
        };
        assert!(keeps(&now, &content), "{kind}/{id}: {now}");
    }
    stop.raise();
    serving.join().unwrap();
}

#[test]
fn a_newer_version_is_refused_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let with = |name: &str, old: &[u8], new: &[u8]| {
        let bytes = fs::read(fixture(name)).unwrap();
        let place = bytes.windows(old.len()).position(|window| window == old).unwrap();
        [&bytes[..place], new, &bytes[place + old.len()..]].concat()
    };
    // Where it can be, the rest of the file is of a layout that this release has never seen.
    let cases: [(&str, Vec<u8>, &str); _] = [
        ("a", br#"{"version":9}"#.into(), "verify a"),
        (
            "a",
            br#"{"format":"kingmoot-trust","version":9}"#.into(),
            "analyze --player engine,trust=a",
        ),
        ("a", br#"{"format":"kingmoot-match","version":9}"#.into(), "match --out a"),
        ("a", b"kingmoot-games\r\n\x09\0\0\0".into(), "selfplay -n 1 --out a"),
        ("b.pdn.kingmoot-review", b"kingmoot-review 9\n".into(), "review - --out b.pdn"),
        ("1v1-values.kmt", b"KMOOTTBL\x09\0\0\0".into(), "tables build --pieces 2 --dir ."),
        (
            "a",
            with("network-1.safetensors", b"network/1", b"network/9"),
            "analyze --player engine,net=a",
        ),
        (
            "a",
            with("human-1.safetensors", b"human/1", b"human/9"),
            "analyze --player human,model=a",
        ),
        ("a", with("mlp-1.safetensors", b"mlp/1", b"mlp/9"), "analyze --player mlp,model=a"),
    ];
    for (name, bytes, command) in cases {
        fs::write(folder.path().join(name), &bytes).unwrap();
        let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_kingmoot"))
            .current_dir(&folder)
            .args(command.split(' '))
            .output()
            .unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert!(err.contains("format version 9") && err.contains("upgrade Kingmoot"), "{err}");
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes, "{command}");
    }
}
