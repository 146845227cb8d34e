//! Whole pages of books, newspapers and forums.

use kingmoot_pdn::{Mark, Note, Reader, Record, WarningKind};
use kingmoot_rules::Game;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{comments, format, games, moves, read, record, refusal, warnings};

const FOUR: &str = "11-15 23-19 8-11 22-17";
const EIGHT: &str = "9-14 22-18 5-9 24-20 11-16 20x11 8x15x22 25x18";

/// Each game as its name, its plies and its result, or `bad`.
fn contents(page: &str) -> String {
    let entry = |game: &Record| {
        let name = game.tags.get("Event").unwrap_or("-");
        format!("{name}/{}/{}", game.main_line.plies(), game.result())
    };
    let entries = |text: &str| -> Vec<String> {
        read(text).iter().map(|game| game.as_ref().map_or("bad".into(), entry)).collect()
    };
    let found = entries(page);
    assert_eq!(entries(&page.replace('\n', " \r\n")), found, "{page}");
    if !found.contains(&"bad".into()) {
        assert_eq!(entries(&format(page)), found, "{page}");
    }
    found.join(" | ")
}

#[track_caller]
fn check<const N: usize>(read: fn(&str) -> String, pages: [(&str, &str); N]) {
    let page = |text: &str| text.replace('@', FOUR).replace('&', "9-14 22-17 6-9 17-13");
    let misread = pages.iter().filter_map(|&(text, meant)| {
        let found = read(&page(text));
        (found != meant).then(|| format!("{text:?} is {found:?}, not {meant:?}\n"))
    });
    let misread: String = misread.collect();
    assert!(misread.is_empty(), "{misread}");
}

#[test]
fn a_heading_or_a_result_in_words_parts_games() {
    let two = "Game 1/4/1/2-1/2 | Game 2/2/0-1";
    check(
        contents,
        [
            ("Game 1\n@. Drawn.\n\nGame 2\n&. White wins.", "Game 1/4/1/2-1/2 | Game 2/4/0-1"),
            ("Game 1\n@ Drawn\nGame 2\n9-13 22-18 W. W.", two),
            ("Game 1: @, and drawn.\nGame 2: 9-13 22-18, and White wins.", two),
            ("**Game 1**\n\n@\n\nDrawn\n\n---\n\n**Game 2**\n\n9-13 22-18\n\nRed resigns", two),
            ("# Game 1\n@ Draw agreed.\n\nA dull game.\n\n# Game 2\nA v B\n\n9-13 22-18 0-1", two),
            ("Game 1\n@\nResult: 1/2-1/2\n\nGame 2\n9-13 22-18\nResult: 0-1", two),
            ("Game 1\nDrawn\n@\n\nGame 2\n0-1\n9-13 22-18", two),
            ("Game 1\n@. A fine game. Drawn.\n\n17\n\nGame 2\n9-13 22-18 (White won)", two),
            ("Game 1\n@. Drawn.\n\nGame 2\n9-14 25-22. White wins.", "Game 1/4/1/2-1/2 | bad"),
            ("Game 1\n11-15 23-19 8-11\n\n@\nRed wins in 40 moves.", "Game 1/4/1-0"),
            ("11-15 23-19 8-11\n\n11-15 23-19 9-14", "-/3/* | -/3/*"),
            ("@ Black wins.\n9-13 22-18 WW", "-/4/1-0 | -/2/0-1"),
            ("@\n\nGAME No. 12.\n9-13 22-18", "-/4/* | GAME No. 12./2/*"),
            ("Game 7. @\nGame 8. 9-13 22-18", "Game 7./4/* | Game 8./2/*"),
            ("First game\n@\nSecond game\n9-13 22-18", "First game/4/* | Second game/2/*"),
            ("Laird\n@ Smith wins.\n\nThe last try\n9-13\n22-18", "Laird/4/* | The last try/2/*"),
            (
                "Ann v Bob, 1-0\n@\n\nBob v Ann (Drawn)\n11-15 22-18",
                "Ann v Bob, 1-0/4/1-0 | Bob v Ann (Drawn)/2/1/2-1/2",
            ),
            ("My book\n\nGame 1\n@ White wins a man.", "Game 1/4/*"),
            ("@\n11-15 22-18 15x22 25x18\n11-16 24-20 16-19 23x16", "-/4/* | -/4/* | -/4/*"),
            ("Dyke: 11-15 22-17 15-19\nCross: 11-15 23-18", "-/3/* | -/2/*"),
            (
                "Game 1\n11-15 23-20 Drawn\n\nGame 2\n11-17 Drawn\n\nGame 3\n@",
                "bad | bad | Game 3/4/*",
            ),
            ("Game 1: 11-15 23-20 8-11\nGame 2: @ 4-9\nGame 3: @", "bad | bad | Game 3/4/*"),
            (
                "Game 1\n11-15 8-11\n23-19 22-17\nDrawn\n\nGame 2\n9-13 10-15\n22-18 25-22",
                "Game 1/4/1/2-1/2 | Game 2/4/*",
            ),
            ("Game 1\n[Black \"a\"]\n@\n\nGame 2\n[Black \"b\"]\n9-13", "Game 1/4/* | Game 2/1/*"),
        ],
    );
    let file =
        read(format!("{FOUR} Drawn.\nSmith v Jones\n\nA dull game.\n\nGame 2\nBy post\n9-13"));
    let [Ok(first), Ok(second)] = &file[..] else { panic!("{file:?}") };
    assert_eq!(comments(first, 4), ["Drawn.\nSmith v Jones", "A dull game."]);
    assert_eq!(comments(second, 0), ["By post"]);
    assert_eq!(warnings(&format!("Game 1\n{FOUR}. Drawn.")), []);
}

#[test]
fn a_heading_may_quote_the_ballot() {
    for heading in [
        "Game 3 (11-15 23-19 8-11)",
        "Game 3. Ballot: 11-15, 23-19, 8-11",
        "Game 3\nOpening 11-15 23-19 8-11.",
        "Game 3: 11-15 23-19 8-11\nSmith v Jones",
        "11-15 23-19 8-11 Old Fourteenth",
        "Old Fourteenth (11-15 23-19 8-11 22-17 4-8)",
        "The 11-15 23-19 opening",
        "Played for the county cup on the ballot of 11-15 23-19 8-11",
    ] {
        for game in [FOUR, "1. 11-15 23-19\n2. 8-11 22-17", "[Black \"a\"]\n11-15 23-19 8-11 22-17"]
        {
            for (above, between) in [("\n", " Drawn.\n\n"), ("\n\n", " 1-0\n\n")] {
                let page = format!("{heading}{above}{game}{between}").repeat(2);
                assert_eq!(games(&page), [FOUR; 2], "{page}");
            }
        }
    }
}

#[test]
fn terms_are_a_problems_published_result() {
    let page =
        |text: &str| contents(&text.replace('<', "B:W30:BK13,25").replace('>', "W:WK1:BK32"));
    let two = "Problem 1/0/1-0 | Problem 2/0/1/2-1/2";
    check(
        page,
        [
            (
                "First problem. Red to play and win\n<\n\nSecond problem. White to play and draw\n>",
                "First problem. Red to play and win/0/1-0 | Second problem. White to play and draw/0/1/2-1/2",
            ),
            ("Problem 1\nBlack to move and win.\n<\nProblem 2\nTo play and draw\n>", two),
            ("Problem 1\n<\nRed to play and win\nProblem 2\n>\nWhite to draw", two),
            (
                "Problem 1\n\n<\n\nRed plays and wins.\n\nProblem 2\n\n>\n\nWhite to play, Red to draw.",
                two,
            ),
            ("Problem 1: < Red to win\nProblem 2: > White to play and draw", two),
            (
                "Problem 1\n[FEN \"<\"]\nRed to play and win\n\nProblem 2\n[FEN \">\"]\n{x} 1/2-1/2",
                two,
            ),
            ("<\nRed to win\n>\nWhite to draw\n", "Red to win/0/1-0 | White to draw/0/1/2-1/2"),
            (
                "Gems\n\n<\n\nRed to win\n\n>\n\nWhite to draw\n",
                "Gems/0/1-0 | White to draw/0/1/2-1/2",
            ),
            (
                "1. < Red to play, White wins\n2. > White to play. What result?",
                "Red to play, White wins/0/0-1 | -/0/*",
            ),
            ("No. 4\n<\nRed to play and win a man", "No. 4/0/*"),
            (
                "No. 4\n<\nSolution: 25-29, 30-26, 13-17. Red wins.\n\nNo. 5\n>\n1-6*",
                "No. 4/3/1-0 | No. 5/1/*",
            ),
            (
                "No. 4\n<\nSolution: 25-28 30-26\n\nNo. 5\n>\n\nGame 1\n@",
                "bad | No. 5/0/* | Game 1/4/*",
            ),
            ("[Result \"0-1\"]\n[FEN \"<\"]\nRed to play and win", "-/0/0-1"),
            ("[FEN \"<\"]\n{Red to play and win} *", "-/0/*"),
        ],
    );
}

#[test]
fn a_star_marks_an_only_move() {
    for text in [
        "1. 10-15 21-17 2. *11-16 23-18",
        "1. 10-15 21-17 2.*11-16 23-18 *",
        "1. 10-15 21-17\n2. * 11-16 23-18",
        "10-15, 21-17, *11-16, 23-18",
        "10-15\n21-17\n*11-16\n23-18",
        "10-15 21-17 11-16 * 23-18",
        "10-15 21-17 11-16*\n\n23-18",
        "10-15 21-17 11-16 * forced 23-18",
    ] {
        let game = record(text);
        assert_eq!(moves(&game), "10-15 21-17 11-16 23-18", "{text}");
        let is_starred = |ply| game.main_line.notes(ply).contains(&Note::Mark(Mark::FORCED));
        assert_eq!([1, 2, 3, 4].map(is_starred), [false, false, true, false], "{text}");
    }
    assert_eq!(games("11-15 23-19 * 2. 8-11 * 9-13 22-18"), ["11-15 23-19 8-11", "9-13 22-18"]);
}

#[test]
fn moves_in_a_sentence_are_played_only_if_the_game_needs_them() {
    for prose in [
        "Some prefer 25-22 at this point.",
        "Red could now try 11-15, but he has other ideas.",
        "Also good is 12-16 28-24",
        "11-15 is the usual reply.",
        "25-22 11-16 would have been even.",
        "Better was 2... 25-22 3. 11-16 (or 11-15).",
        "If 3. 11-15 then 18x11, and White wins.",
        "The old masters, from Anderson on, all preferred\n25-22 here, and met 11-16 with 24-20 or with\n24-19 8-11 28-24.",
        "Some prefer\n25-22 here.",
        "White wins most games from here (see Game 12, pages 3-4)!",
    ] {
        for (before, after) in [
            ("1. 9-14 22-18\n2. 5-9 24-20\n\n", "\n\n3. 11-16 20x11\n4. 8x22 25x18"),
            ("1. 9-14 22-18 2. 5-9 24-20\n", "\n3. 11-16 20x11 4. 8x22 25x18"),
            ("1. 9-14 22-18 2. 5-9 24-20. ", " 3. 11-16 20x11 4. 8x22 25x18"),
            ("9-14 22-18 5-9 24-20\n\n", "\n\n11-16 20x11 8x22 25x18"),
        ] {
            let page = format!("{before}{prose}{after}");
            assert_eq!(games(&page), [EIGHT], "{page}");
            let game = record(&page);
            assert_eq!((comments(&game, 4), game.result().to_string()), (vec![prose], "*".into()));
        }
    }
    for aside in
        ["\n9-14 25-22 gives an even game.\n", "22-18 loses a man.", "Or:\n22-18 15x22\n27-23"]
    {
        let page = format!("1. 11-15 23-19\n2. 8-11 22-17\n{aside}\n3. 4-8");
        assert_eq!(games(&page), [format!("{FOUR} 4-8")], "{page}");
    }
    for told in [
        "I opened 11-15, he replied 23-19, and after 8-11 came 22-17.",
        "Red: 11-15\nWhite: 23-19\nRed: 8-11\nWhite: 22-17",
        "11-15 the best\n23-19 Usual\n8-11 is sound\n22-17 forms the Old Fourteenth",
        "11-15 23-19\n\nWhite could have tried 22-18, and Red went on with 8-11.\n\n22-17",
        "1. 11-15 23-19 better is 22-18 2. 8-11 22-17 rather than 27-23",
        "11-15 23-19\nThe game went on: 8-11 22-17.",
        "11-15 23-19 8-11 22-17\n\nRed does well with 9-14 here.",
        "11-15 23-19 8-11 22-17 Drawn.\n\nVariation:\n27-23 4-8\n9-14 22-17",
    ] {
        assert_eq!(games(told), [FOUR], "{told}");
    }
    for slip in [
        "11-15 23-19 good 8-12 22-17",
        "Red: 11-15\nWhite: 23-20\nRed: 8-11",
        "11-15 best\n23-20 usual\n8-11",
    ] {
        assert!(refusal(slip).contains("is not legal"), "{slip}");
    }
}

#[test]
fn a_letter_may_stand_before_its_move() {
    for page in [
        "11-15 23-19 A-8-11 22-17\n\nA-9-14 is sound.",
        "11-15\n23-19\nA-8-11\n22-17\nA-9-14 is sound.",
    ] {
        let game = record(page);
        assert_eq!((&*moves(&game), comments(&game, 3)), (FOUR, vec!["A-9-14 is sound."]));
    }
    assert_eq!(games(&format!("{FOUR}\n\nA-8-11 is best.")), [FOUR]);
}

#[test]
fn a_bad_variation_costs_only_itself() {
    let page = "11-15 23-19\n(22-18 9-13) 8-11 (9-14 (9-15) 22-17) 22-17";
    let mut reader = Reader::new(page.as_bytes());
    let game = reader.next().unwrap().unwrap();
    assert_eq!((&*moves(&game), comments(&game, 2)), (FOUR, vec!["(22-18 9-13)"]));
    assert_eq!(game.main_line.notes(3)[0].variation().unwrap().plies(), 2);
    let [first, _] = reader.warnings() else { panic!("{:?}", reader.warnings()) };
    assert!(matches!(first.kind, WarningKind::BadVariation(_)) && first.line == 2);
    assert!(first.to_string().contains("15x22 is compulsory"));
}

#[test]
fn named_squares_in_a_fen_may_be_another_games() {
    let fen = "W:Wc3,e3,Kh2:Bb6,d6,f6";
    for text in [fen.into(), format!("[FEN \"{fen}\"]")] {
        assert_eq!(warnings(&text), [WarningKind::NamedSquares]);
    }
    for text in [format!("[GameType \"21\"] [FEN \"{fen}\"]"), "[FEN \"B:W30:B4:H1:F1\"]".into()] {
        assert!(!warnings(&text).contains(&WarningKind::NamedSquares), "{text}");
    }
}

const HEADINGS: [&str; 6] =
    ["Game #\n", "GAME No. #.\n\n", "Game #: ", "Ann v Bob\n", "Game # (~)\nPlayed by post\n", ""];
const ENDINGS: [(&str, &str); 6] = [
    (". Drawn.", "1/2-1/2"),
    ("\nWhite wins", "0-1"),
    (", and Red won.", "1-0"),
    (" 0-1", "0-1"),
    (" B. W.\n\nA fine game.", "1-0"),
    ("", "*"),
];
const REMARKS: [&str; 4] =
    ["\n\nSome prefer ~ here.\n\n", "\nA quiet move.\n", "\n\n~ is also good.\n\n", "* "];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_book_of_any_games_reads_back(
        (heading, is_numbered, row) in (prop::sample::select(&HEADINGS[..]), any::<bool>(), 1..12_usize),
        book in prop::collection::vec((prop::collection::vec(any::<u8>(), 12..40), prop::sample::select(&ENDINGS[..])), 1..6),
    ) {
        let (mut page, mut meant) = (String::new(), Vec::new());
        for (number, (choices, (ending, result))) in book.into_iter().enumerate() {
            let (mut game, mut text) = (Game::default(), String::new());
            for (ply, choice) in choices.into_iter().map(usize::from).enumerate() {
                let legal = game.position().legal_moves();
                let Some(&mv) = legal.get(choice % legal.len().max(1)) else { break };
                let remark = REMARKS.get(choice / 8).filter(|_| ply > 3);
                let space = if ply % row == 0 { "\n" } else { " " };
                if ply > 0 {
                    text += &remark.unwrap_or(&space).replace('~', &legal[0].to_string());
                }
                if is_numbered && ply % 2 == 0 {
                    text += &format!("{}. ", ply / 2 + 1);
                }
                text += &mv.to_string();
                game.play(mv).unwrap();
            }
            let ballot = format!("{} {}", game.moves()[0], game.moves()[1]);
            page += &heading.replace('#', &(number + 1).to_string()).replace('~', &ballot);
            page += &format!("{text}{ending}\n\n");
            meant.push(Ok((game, result.to_owned())));
        }
        let entry = |game: Record| (game.game().clone(), game.result().to_string());
        let found = read(&page).into_iter().map(|game| game.map(entry).map_err(|error| error.to_string()));
        prop_assert_eq!(found.collect::<Vec<_>>(), meant, "{}", page);
    }
}
