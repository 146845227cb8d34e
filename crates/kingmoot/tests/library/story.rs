//! A game reviewed as a whole: one value for each position, the turning point, and the story.

use kingmoot::pdn::{Reader, Record};
use kingmoot::review::{Review, Verdict, default_limits};
use kingmoot::{Color, Engine, Limits, Stop, view};

use crate::{engine, game, games_in_progress};

fn reviewed(text: &str, nodes: u64) -> (Record, Review) {
    let record: Record = text.parse().unwrap();
    let review = engine(nodes).review(record.game(), |_| {});
    (record, review)
}

fn default_engine() -> Engine {
    engine(default_limits().nodes.unwrap())
}

/// The chart moves by just what each move gives away, and after the turning point one side stays
/// behind.
fn assert_consistent(review: &Review) {
    for pair in review.moves.windows(2) {
        let (before, reviewed) = (&pair[0], &pair[1]);
        let fall = before.expected - reviewed.expected;
        let fall = if reviewed.side == Color::Red { fall } else { -fall };
        assert!((fall - reviewed.loss).abs() < 1e-9, "{reviewed:?}");
        assert!(reviewed.verdict > Verdict::Best || reviewed.loss == 0.0, "{reviewed:?}");
    }
    let last = review.moves.last().unwrap();
    if let Some(ply) = review.turning_point.filter(|_| last.score.unwrap().men().abs() >= 0.3) {
        let turning = &review.moves[ply - 1];
        assert!(turning.verdict.is_bad());
        for later in &review.moves[ply - 1..] {
            let sign = if later.side == turning.side { 1.0 } else { -1.0 };
            assert!(sign * later.score.unwrap().men() <= -0.3, "{later:?}");
        }
    }
}

#[test]
fn the_chart_the_grades_and_the_turning_point_agree() {
    let games = games_in_progress(1_500);
    let won = games.iter().filter(|game| game.outcome().is_some_and(|end| end.winner.is_some()));
    let reviews: Vec<Review> = won.map(|game| engine(3_000).review(game, |_| {})).collect();
    assert!(reviews.len() >= 5 && reviews.iter().all(|review| review.turning_point.is_some()));
    reviews.iter().for_each(assert_consistent);
}

#[test]
fn a_ballot_is_named_and_never_graded_but_a_barred_one_is_graded() {
    let (record, review) = reviewed("10-14 22-18 12-16 24-20", 30_000);
    let openings: Vec<_> = review.moves.iter().map(|mv| mv.opening.as_deref()).collect();
    assert_eq!(openings, [Some("White Doctor"), Some("White Doctor"), Some("White Doctor"), None]);
    assert!(review.moves[..3].iter().all(|mv| mv.verdict == Verdict::Good && mv.loss == 0.0));
    assert!(view::review_text(&record, &review).contains("2. 12-16                ballot"));
    assert_consistent(&review);

    let coached = engine(30_000).review_move(&game("", "9-13 24-19"), "5-9".parse().unwrap());
    assert_eq!(coached.unwrap().opening.unwrap(), "Ballot 23");

    let (_, review) = reviewed("9-13 21-17 10-14 17x10", 30_000);
    assert!(review.moves.iter().all(|mv| mv.opening.is_none()));
}

#[test]
fn a_side_that_is_behind_is_still_blamed_for_giving_a_man_away() {
    let (_, review) =
        reviewed("[FEN \"B:W21,22,25,28,29,30,31,32:B1,2,3,4,7,12,14\"] 14-18 22x15", 200_000);
    assert_eq!((review.moves[0].verdict, review.turning_point), (Verdict::Mistake, Some(1)));
}

#[test]
fn text_page_and_pdn_tell_the_same_story() {
    let (mut record, review) = reviewed("[FEN \"B:W22,25,30:B3,4,14\"] 14-18 22x15 0-1", 30_000);
    let told = review.story(&record).unwrap();
    let forms = [view::review_text(&record, &review), view::review_html([(&record, &review)])];
    review.annotate(&mut record);
    review.annotate(&mut record);
    for form in forms.into_iter().chain([record.to_string()]) {
        assert_eq!(form.replace('\n', " ").matches(&told).count(), 1, "{form}");
    }
}

#[test]
fn a_stopped_review_says_how_far_it_got_and_claims_nothing_of_the_rest() {
    let record: Record = "11-15 22-18 15x22 25x18 10-14 29-25 14-17 21x14 0-1".parse().unwrap();
    let stoppable = || {
        let (mut engine, mut limits, stop) = (engine(1), Limits::nodes(5_000), Stop::new());
        limits.stop = Some(stop.clone());
        engine.set_limits(limits);
        (engine, stop)
    };
    let (mut reviewer, stop) = stoppable();
    let review = reviewer.review(record.game(), |mv| {
        if mv.ply == 7 {
            stop.raise();
        }
    });
    assert_eq!((review.moves.len(), review.turning_point, review.story(&record)), (7, None, None));
    assert!(view::review_text(&record, &review).contains("stopped with 7 of the 8 moves graded"));

    let ((mut reviewer, stop), mut plies) = (stoppable(), Vec::new());
    let review = reviewer.review_backwards(record.game(), |mv| {
        plies.push(mv.ply);
        stop.raise();
    });
    assert_eq!((plies, review.moves.len()), (vec![8], 0));
}

#[test]
fn the_draw_rules_hold_far_into_a_long_game() {
    let review =
        engine(300).review(&game("B:WK32:BK1,K3", &"1-5 32-28 5-1 28-32 ".repeat(60)), |_| {});
    assert!(review.moves[7].text.contains("the same position has stood three times"));
    assert!(review.moves[239].text.contains("forty moves each"));
    assert!(review.moves[7..].iter().all(|mv| mv.expected == 0.5));
}

/// Stretches of Marion Tinsley's games, each with the ply that lost it.
#[test]
#[ignore = "slow"]
fn the_turning_point_of_a_master_game_is_the_move_that_lost_it() {
    for (fen, moves, ply) in [
        (
            "B:W14,20,25,30,31,32:B5,6,7,8,12,18",
            "8-11 30-26 11-15 25-21 6-9 21-17 15-19 17-13 18-23 13x6 23x30 20-16",
            3,
        ),
        (
            "B:W17,21,23,25,27,28,29,30,31,32:B1,2,3,5,6,8,10,14,15,16",
            "8-11 25-22 16-20 17-13 5-9 28-24 3-8 22-17 15-18 29-25 8-12 30-26 11-15 32-28",
            3,
        ),
        (
            "B:W11,13,17,21,22,23,31,32:B2,4,6,8,9,10,12,24",
            "8x15 23-18 12-16 18x11 10-15 32-27 16-20 27-23 24-27 31x24 20x27 23-18 27-31 17-14",
            3,
        ),
        (
            "W:W15,21,23,25,26,28,31,32:B2,3,4,6,9,12,14,19",
            "23x16 12x19 32-27 4-8 25-22 14-18 22-17 18-22 17-13 22-25 26-22",
            3,
        ),
        ("B:WK9,11,19,20,23:B12,14,K22,K26", "14-17 9-13 17-21 11-7", 3),
    ] {
        let review = default_engine().review(&game(fen, moves), |_| {});
        assert_eq!(review.turning_point, Some(ply), "{fen}");
        assert_consistent(&review);
    }
}

#[test]
fn the_chart_of_a_master_game_moves_only_on_a_move_that_had_a_better_rival() {
    for (fen, moves) in [
        (
            "W:W13,17,19,20,21,24,31,32:B4,5,6,8,10,12,14,15",
            "20-16 15-18 32-28 18-22 13-9 6x13 19-15 12x19 15x6 14-18 24x15",
        ),
        (
            "B:W10,21,22,25,26,29,31:B2,3,8,9,13,19,20",
            "19-24 10-6 24-27 31x24 20x27 6-1 27-31 1-6 8-12 6-1 12-16",
        ),
    ] {
        let review = engine(50_000).review(&game(fen, moves), |_| {});
        assert!(review.moves.iter().any(|mv| mv.verdict.is_bad()), "{fen}");
        assert_consistent(&review);
    }
}

/// Games by their number in `tinsley.pdn`. Only the rest of each shows that its move loses.
#[test]
#[ignore = "needs the public data"]
fn master_games_that_slide_away_blame_the_move_that_lost() {
    let path = std::env::var("KINGMOOT_PUBLIC_DATA").unwrap() + "/tinsley.pdn";
    let records: Vec<_> = Reader::new(std::fs::File::open(path).unwrap()).collect();
    for (number, ply) in [(7, 29), (655, 13)] {
        let review = default_engine().review(records[number - 1].as_ref().unwrap().game(), |_| {});
        assert_eq!(review.turning_point, Some(ply), "game {number}");
        assert!(review.moves[ply - 1].verdict >= Verdict::Mistake, "game {number}");
        assert_consistent(&review);
    }
}

#[test]
fn a_retry_takes_the_reviews_word_and_measures_other_moves_against_it() {
    let start = game("B:W14,20,25,26,31,32:B5,6,7,11,12,18", "");
    let blamed = engine(100_000).review_move(&start, "18-23".parse().unwrap()).unwrap();
    // So small a limit sees nothing for itself.
    let retry = |mv, nodes| engine(nodes).retry_move(&start, mv, &blamed).unwrap();
    assert_eq!(retry(blamed.mv, 1), blamed);
    assert_eq!(retry(blamed.better.unwrap(), 1).verdict, Verdict::Best);
    let other = retry("18-22".parse().unwrap(), 100_000);
    assert!(other.verdict.is_bad() && other.better == blamed.better, "{other:?}");
}

#[test]
fn of_two_moves_that_crown_neither_is_praised_for_it() {
    let start = game("W:W8,21,25,26,27,28,30:B2,5,9,13,15,18,19", "");
    let blamed = engine(200_000).review_move(&start, "8-3".parse().unwrap()).unwrap();
    assert_eq!(blamed.better.unwrap().to_string(), "8-4");
    assert!(
        blamed.refutation.contains(&"2-7".parse().unwrap())
            && !blamed.text.contains("8-4 makes a king"),
        "{blamed:?}"
    );
    assert!(blamed.claim.unwrap().is_consequence());
}
