//! Reading and solving a user's problems.

use kingmoot::pdn::GameResult;
use kingmoot::{Color, Engine, Limits, Outlook, Settings};
use kingmoot_lessons::problem::{self, Problem};
use kingmoot_lessons::puzzle::LeftOut;
use kingmoot_lessons::solve::{Solution, solve};

use crate::maker;

fn engine() -> Engine {
    let mut settings = Settings::default();
    settings.hash_megabytes = 8;
    Engine::new(settings)
}

fn read(bytes: &[u8]) -> Vec<Result<Problem, String>> {
    problem::read(bytes).collect()
}

fn posed(fen: &str, result: &str) -> Problem {
    problem::read(format!("[FEN \"{fen}\"] {result}").as_bytes()).next().unwrap().unwrap()
}

fn solved(fen: &str, result: &str, nodes: u64) -> (Option<Outlook>, bool, Option<bool>) {
    let Solution { outlook, proven, agrees, .. } =
        solve(&posed(fen, result), &mut engine(), &Limits::nodes(nodes));
    (outlook, proven, agrees)
}

#[test]
fn a_list_is_read_as_people_save_it() {
    let text = "\u{feff}# Club night\r\nW:W19,27,31:B5,12,17 # A shot\r\n\r\nW:W99:B1\r\nB:W30:BK13,25\r\n";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(text.as_bytes()), read(&wide));
    let read = read(&wide);
    let [Ok(first), Err(error), Ok(last)] = &read[..] else { panic!("{read:?}") };
    assert_eq!([&first.title, &last.title], ["Club night", "Position 3"]);
    assert!(error.starts_with("line 4, "), "{error}");
}

#[test]
fn a_file_is_read_no_further_than_is_asked() {
    let text = "B:W30:B1\n".repeat(500_000);
    let mut rest = text.as_bytes();
    assert_eq!(problem::read(&mut rest).take(5_001).flatten().count(), 5_001);
    assert!(rest.len() > text.len() / 2);
}

#[test]
fn a_record_poses_its_set_up_or_else_its_last_position() {
    let text =
        "[Event \"One\"][FEN \"B:W30:BK13,25\"] 13-9 1-0\n[Black \"A\"][White \"B\"] 11-15 *";
    let [Ok(problem), Ok(game)] = &read(text.as_bytes())[..] else { panic!() };
    assert_eq!(problem.position().to_string(), "B:W30:BK13,25");
    assert_eq!(problem.published, Some(GameResult::Win(Color::Red)));
    assert_eq!(
        (game.position().turn(), game.published, &game.title[..]),
        (Color::White, None, "A – B")
    );
}

#[test]
fn a_result_is_for_a_colour_whoever_moves() {
    let shot = "W:W19,27,31:B5,12,17";
    assert_eq!(solved(shot, "0-1", 2_000_000), (Some(Outlook::Winning), true, Some(true)));
    assert_eq!(solved(shot, "1-0", 2_000_000), (Some(Outlook::Winning), true, Some(false)));
    assert_eq!(solved(shot, "*", 2_000_000), (Some(Outlook::Winning), true, None));
    assert_eq!(solved("W:WK1:BK14,K15", "1-0", 9_000), (Some(Outlook::Losing), true, Some(true)));
    assert_eq!(solved("W:WK1:BK32", "1/2-1/2", 9_000), (Some(Outlook::Level), true, Some(true)));
    assert_eq!(solved("W:W5:B1", "1-0", 9_000), (Some(Outlook::Losing), true, Some(true)));
    assert_eq!(maker().posed(&posed(shot, "1/2-1/2")), Err(LeftOut::Disputed(GameResult::Draw)));
}

#[test]
fn a_judgement_is_not_proven_and_no_answer_is_no_agreement() {
    let paynes_draw = "W:WK22,K26:B13,K14,K15";
    assert_eq!(
        solved(paynes_draw, "1/2-1/2", 4_000_000),
        (Some(Outlook::Level), false, Some(true))
    );
    assert_eq!(solved(paynes_draw, "1/2-1/2", 1).2, None);
    assert_eq!(solved("W:W:B", "1/2-1/2", 9_000), (None, false, None));
}

#[test]
#[ignore = "needs KINGMOOT_PUBLIC_DATA"]
fn the_published_results_of_the_beginners_problems_are_confirmed() {
    let folder = std::path::PathBuf::from(std::env::var_os("KINGMOOT_PUBLIC_DATA").unwrap());
    let problems = read(&std::fs::read(folder.join("beginner.pdn")).unwrap());
    let (mut engine, limits) = (engine(), Limits::nodes(kingmoot_lessons::solve::NODES));
    let agrees = |problem: &&Problem| solve(problem, &mut engine, &limits).agrees == Some(true);
    let confirmed = problems.iter().flatten().filter(agrees).count();
    assert!(problems.len() == 58 && confirmed >= 56, "{confirmed}");
}
