//! Grades, and their forms.

use kingmoot::pdn::{Note, Record};
use kingmoot::review::{ReviewedMove, Verdict};
use kingmoot::{Point, view};

use crate::{engine, game, games_in_progress};

const NOTED: &str = "[Black \"<b>Ann</b>\"] [FEN \"B:W22,25,30:B3,4,14\"] \
    1. 14-18 {mine <script>} (1. 3-7! {also mine}) 22x15! *";

fn graded(fen: &str, history: &str, mv: &str) -> ReviewedMove {
    engine(200_000).review_move(&game(fen, history), mv.parse().unwrap()).unwrap()
}

#[test]
fn a_blunder_gets_its_refutation_and_a_better_move() {
    let reviewed = graded("B:W22,25,30:B3,4,14", "", "14-18");
    assert_eq!(reviewed.verdict, Verdict::Blunder);
    assert!(matches!(reviewed.claim, Some(Point::Pieces { change: -1, .. })), "{reviewed:?}");
    assert_eq!(reviewed.refutation[0].to_string(), "22x15");
    assert_eq!(reviewed.better_line.first().copied(), reviewed.better);
    assert!(reviewed.better.is_some() && reviewed.expected < 0.2);
}

#[test]
fn a_slower_win_is_no_blunder() {
    let reviewed = graded("B:WK29:BK18,K19", "", "19-16");
    assert_eq!(reviewed.verdict, Verdict::Good);
    assert!(reviewed.score.unwrap().plies_to_end() > reviewed.best_score.unwrap().plies_to_end());
}

#[test]
fn a_forced_move_is_never_blamed() {
    assert_eq!(graded("W:WK29:BK22", "", "29-25").verdict, Verdict::Forced);
}

#[test]
fn the_engines_own_choice_is_never_blamed() {
    for game in games_in_progress(250).iter().filter(|game| game.position().can_move()) {
        for mv in [
            engine(1_500).analyze(game).best.unwrap(),
            engine(1_500).choose_move(game).unwrap().best,
        ] {
            assert!(engine(1_500).review_move(game, mv).unwrap().verdict <= Verdict::Good);
        }
    }
}

#[test]
fn annotating_keeps_the_users_notes_and_replaces_only_ours() {
    let annotated = |text: &str, nodes| {
        let mut record: Record = text.parse().unwrap();
        engine(nodes).review(record.game(), |_| {}).annotate(&mut record);
        record.to_string()
    };
    let once = annotated(NOTED, 50_000);
    for kept in
        ["14-18??", "{mine <script>}", "(Kingmoot, blunder ??: ", "3-7! {also mine}", "22x15!"]
    {
        assert!(once.replace('\n', " ").contains(kept), "{kept} in {once}");
    }
    assert_eq!(annotated(&annotated(NOTED, 5_000), 50_000), once);

    let marked = annotated(&annotated(&NOTED.replace("14-18", "14-18!?"), 50_000), 50_000);
    assert!(marked.contains("14-18!?") && !marked.contains("??"), "{marked}");

    let mut extended: Record = once.parse().unwrap();
    let Some(Note::Variation(line)) =
        extended.main_line.notes_mut(1).iter_mut().find(|note| note.variation().is_some())
    else {
        panic!("{once}")
    };
    line.play(line.game().position().legal_moves()[0]).unwrap();
    assert_eq!(annotated(&extended.to_string(), 50_000), extended.to_string());

    // As CheckerBoard saves a review of release 1.0.
    let saved = NOTED.replace("14-18", "14-18 {{[%kingmoot better]} 1. 3-8 30-26}");
    assert_eq!(annotated(&saved, 50_000), once);
}

#[test]
fn names_and_comments_stay_text_in_the_page() {
    let record: Record = NOTED.parse().unwrap();
    let review = engine(50_000).review(record.game(), |_| {});
    let page = view::review_html([(&record, &review)]);
    assert!(page.contains("&lt;b&gt;Ann") && page.contains("mine &lt;script&gt;"));
    assert!(!page.contains("<script") && !page.contains("<b>") && !page.contains("http://"));
}
