//! What the writer prints, and editing a record.

use kingmoot_pdn::{GameResult, Line, Mark, Note, Record, read_moves};
use kingmoot_rules::{Color, Game, Position};

use crate::{CLUB, comments, format, record};

#[test]
fn clean_text_is_left_alone() {
    assert_eq!(format(CLUB), CLUB);
}

#[test]
fn loose_text_becomes_standard() {
    assert_eq!(
        format("% old\n[event \"a\"] [fen \"W:B9,4:W30,24.\"]\n1. 24x19 09-14(!) 2. 30-26 2-0"),
        "[Event \"a\"]\n[FEN \"W:W24,30:B4,9\"]\n[Result \"1-0\"]\n[GameType \"21,B,8,8,N1,0\"]\n\n\
         {old} 1... 24-19 2. 9-14! 30-26 *\n\n"
    );
}

#[test]
fn a_game_becomes_a_record_and_comes_back() {
    let game = read_moves("B:W17,25:B13".parse().unwrap(), "13x29").unwrap();
    let written = Record::from(game.clone());
    assert_eq!(written.result(), GameResult::Win(Color::Red));
    assert_eq!(Game::from(record(&written.to_string())), game);

    let end = Record::new(game.position()).to_string();
    assert!(end.contains("[FEN \"W:W:BK29\"]"));
    assert_eq!(record(&end).game().start(), game.position());
}

#[test]
fn users_text_never_becomes_structure() {
    let mut game = record("11-15 23-19");
    game.tags.set("Event", "a\"] [Site \"b\\\n} *");
    game.tags.set("1 odd\"]", "");
    game.main_line.notes_mut(1).push(Note::Comment("a} 22-18 {b".into()));
    game.main_line.notes_mut(2).push(Note::Comment("{ ) *".into()));
    let back = record(&game.to_string());
    assert_eq!(back.tags.get("Event"), Some("a\"] [Site \"b\\ } *"));
    assert_eq!((back.tags.get("Site"), back.tags.get("X1_odd__")), (None, Some("")));
    assert_eq!((comments(&back, 1), comments(&back, 2)), (vec!["a｝ 22-18 ｛b"], vec!["{ ) *"]));
    assert_eq!(back.game(), game.game());
}

#[test]
fn editing_keeps_what_is_not_replaced() {
    let mut line = record("11-15! $14 {mine} 23-19? (22-18) 8-11 {gone}").main_line;
    line.set_mark(1, Some(Mark::BLUNDER));
    line.set_mark(2, None);
    line.truncate(2);
    assert!(line.play("1-5".parse().unwrap()).is_err());
    line.play("9-14".parse().unwrap()).unwrap();
    line.notes_mut(3).push(Note::Variation(Line::new(Position::START)));
    assert_eq!(
        record(&line.to_string()).main_line.to_string().replace('\n', " "),
        format!(
            "1. 11-15?? $14 {{mine}} 23-19 (1... 22-18) 2. 9-14 (/FEN \"{}\"/)",
            Position::START
        )
    );
}

#[test]
fn a_reviews_reason_is_written_where_checkerboard_keeps_it_and_no_note_of_the_users_yields() {
    let ours = "{[%kingmoot mistake ?] Bad (very).} ({[%kingmoot better]} 9-13)";
    let (reason, line) = ("(Kingmoot, mistake ?: Bad (very).)", "({Kingmoot, better} 1. 9-13)");
    for (own, written) in [
        ("", format!("{line} {{{reason}}}")),
        ("{a} {b}", format!("{{a}} {line} {{b {reason}}}")),
        ("(9-14)", format!("{line} {{{reason}}} (1. 9-14)")),
        ("(9-14 {c})", format!("(1. 9-14 {{c}}) {line} {{{reason}}}")),
    ] {
        let game = record(&format!("11-15? {own} {ours}"));
        let text = game.main_line.to_string();
        assert_eq!(text.replace('\n', " "), format!("1. 11-15? {written}"));
        assert_eq!(comments(&record(&text), 1), comments(&game, 1));
        assert_eq!(record(&text).main_line.to_string(), text);
    }
    let twice = record(&format!("11-15 {{a (Kingmoot, good: b {reason}}}")).to_string();
    assert_eq!(record(&twice).to_string(), twice);
    let typed_around = record(&format!("11-15 {{before {reason} after}}"));
    assert_eq!(comments(&typed_around, 1), ["before after", "[%kingmoot mistake ?] Bad (very)."]);
}
