//! Every passage equals its spans, and every move in it carries a legal line that holds it.

use kingmoot::{Analysis, Book, Color, Game, Kind, Move, Position, Span, Step, view};

use crate::{classic, engine, game, games_in_progress, probe};

pub fn passed(position: Position) -> Position {
    let side = if position.turn() == Color::Red { "W" } else { "B" };
    format!("{side}{}", &position.to_string()[1..]).parse().unwrap()
}

#[track_caller]
fn check_passage(start: Position, text: &str, spans: &[Span]) {
    assert_eq!(spans.iter().map(|span| span.text.as_str()).collect::<String>(), text);
    assert!(text.ends_with('.') && !text.contains(" .") && !text.contains('`'), "{start}: {text}");
    for span in spans {
        let words = || span.text.split([' ', ',', '.', ':']).map(str::parse::<Move>);
        if span.line.is_empty() {
            assert!(words().all(|word| word.is_err()), "{start}: {}", span.text);
            continue;
        }
        let quoted: Vec<Step> = words().map(|word| Step::Move(word.unwrap())).collect();
        assert!(span.line.windows(quoted.len()).any(|run| run == quoted), "{start}: {span:?}");
        span.line.iter().fold(start, |position, step| match *step {
            Step::Pass => passed(position),
            Step::Move(mv) => {
                assert!(position.legal_moves().contains(&mv), "{start}: {span:?}");
                position.after(mv)
            }
        });
    }
}

pub fn check(analysis: &Analysis) {
    let start = analysis.position;
    check_passage(start, &analysis.summary, &analysis.spans);
    for (rank, probe) in analysis.moves.iter().enumerate() {
        assert_eq!(probe.why_not.is_none(), rank == 0);
        probe.why_not.iter().for_each(|text| check_passage(start, text, &probe.spans));
        for witness in &probe.witnesses {
            check_passage(start, &witness.text, &witness.spans);
            assert_eq!(witness.spans[0].line, [Step::Move(probe.mv)]);
            assert!(!witness.squares.is_empty() && !witness.title.is_empty());
        }
    }
}

fn lines(spans: &[Span]) -> Vec<String> {
    let text = |span: &Span| span.line.iter().map(Step::to_string).collect::<Vec<_>>().join(" ");
    spans.iter().map(text).filter(|line| !line.is_empty()).collect()
}

#[test]
fn play_classic_and_reviews_have_their_lines() {
    let (games, mut player, mut classic) = (games_in_progress(200), engine(2_000), classic());
    for game in &games {
        check(&classic.analyze(game));
        player.choose_move(game).iter().for_each(|decision| check(&decision.analysis));
    }
    let finished = games.iter().filter(|game| game.outcome().is_some());
    let moves: Vec<_> = finished.flat_map(|game| player.review(game, |_| {}).moves).collect();
    assert!(moves.iter().any(|reviewed| reviewed.verdict.is_bad()));
    moves
        .iter()
        .for_each(|reviewed| check_passage(reviewed.position, &reviewed.text, &reviewed.spans));
}

#[test]
fn a_refutation_carries_its_own_line_and_not_another_sentences() {
    let analysis = engine(300_000)
        .analyze(&game("B:W16,17,20,21,22,24,26,27,28,31:B1,3,5,6,7,8,10,13,14,15", ""));
    assert!(lines(&probe(&analysis, "5-9").spans)[1].starts_with("5-9 "));
}

#[test]
fn a_threat_holds_its_pass() {
    let analysis = engine(300_000)
        .analyze(&game("B:W17,19,20,21,25,26,27,28,29,31:B1,2,3,5,8,10,11,12,14,18", ""));
    let threat = probe(&analysis, "5-9").witness(Kind::Threatens).unwrap();
    assert_eq!(lines(&threat.spans), ["5-9", "5-9 pass 18-22 25x18 14x23x32"]);

    let analysis = engine(300_000).analyze(&game("B:WK3,21,28,31:B4,8,16,19", ""));
    assert!(lines(&analysis.spans).contains(&"pass 3x12".into()), "{}", analysis.summary);
}

#[test]
fn a_review_quotes_its_lines_as_far_as_their_point() {
    let start = game("B:W18,19,21,22,23,24,25,27,29,32:B2,3,5,6,8,9,10,12,13,20", "");
    let reviewed = engine(800_000).review_move(&start, "10-14".parse().unwrap()).unwrap();
    let line = [&[reviewed.mv], &reviewed.refutation[..]].concat();
    assert_eq!(reviewed.claim.as_ref().unwrap().line(), line);
    assert!(lines(&reviewed.spans).contains(&kingmoot::lines::text(&line)));
    assert!((2..=6).contains(&reviewed.better_line.len()), "{:?}", reviewed.better_line);
}

#[test]
fn a_page_gives_each_quoted_move_its_line() {
    let start = game("B:W22,25,30:B3,4,14", "14-18 22x15");
    let review = engine(50_000).review(&start, |_| {});
    let page = view::review_html([(&start.into(), &review)]);
    assert!(page.contains(r#"data-line="14-18 22x15""#), "{page}");
}

#[test]
fn every_trap_of_a_preparation_has_a_reason_and_every_line_says_why_it_stops() {
    let (book, opening): (_, Game) = (Book::built_in(), game("", "10-14 22-18 12-16"));
    let prepared = engine(5_000).prepare(&opening, &book).unwrap();
    let mut traps = 0;
    for (position, pitfall) in &prepared.pitfalls {
        for trap in pitfall.failures.iter().filter(|failure| failure.trap.is_some()) {
            let reason = trap.reason.as_ref().unwrap();
            check_passage(*position, &reason.to_string(), reason.spans());
            traps += 1;
        }
    }
    assert!(traps > 0);
    for line in prepared.sides.iter().flat_map(|(_, lines)| lines) {
        assert_eq!(line.leaves_book, !book.contains(&line.game.position()));
    }
}
