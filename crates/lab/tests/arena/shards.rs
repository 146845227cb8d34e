use std::fs;
use std::path::{Path, PathBuf};

use kingmoot::Tables;
use kingmoot_lab::Shard;
use kingmoot_lab::matches::{self, Event, Files, Match, MatchReport, SavedMatch};
use kingmoot_lab::selfplay::{self, Selfplay};
use kingmoot_players::mlp::{Inputs, Model};
use kingmoot_search::{Network, Stop};

use crate::{claim, out, pdn, plan, play, play_into, two_move_plan};

fn shards(count: u32) -> impl Iterator<Item = Shard> {
    (1..=count).rev().map(move |number| format!("{number}/{count}").parse().unwrap())
}

/// Each part has been through its JSON report.
fn parts(plan: &Match, count: u32) -> Vec<(String, SavedMatch)> {
    let part = |shard: Shard| {
        let json = serde_json::to_vec(&play(&Match { shard: Some(shard), ..plan.clone() }));
        (shard.to_string(), SavedMatch::read("a shard", &json.unwrap()[..]).unwrap().remove(0))
    };
    shards(count).map(part).collect()
}

fn untimed(report: MatchReport) -> MatchReport {
    MatchReport { time: Default::default(), ..report }
}

fn interrupted(plan: &Match, files: Files, games: usize) -> MatchReport {
    let stop = Stop::new();
    let interrupt = |event: Event| {
        if matches!(event, Event::Game(report) if report.games.len() == games) {
            stop.raise();
        }
    };
    plan.run(files, &stop, interrupt).unwrap().0
}

#[test]
fn shards_of_a_match_merge_into_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, merged] = ["whole.pdn", "merged.pdn"].map(|name| folder.path().join(name));
    let plans = [
        Match { games: Some(21), seed: 5, ply_cap: 60, ..two_move_plan("random", "minimax:1") },
        Match { games: Some(7), ..plan("random", "random") },
        Match { games: Some(2), ..plan("minimax:1", "minimax:2") },
        Match { games: Some(110), ..two_move_plan("minimax:1", "minimax:2") },
        Match { sprt: "0,100".parse().ok(), ..two_move_plan("minimax:3", "random") },
    ];
    for (plan, count) in plans.iter().flat_map(|plan| [(plan, 1), (plan, 3)]) {
        let (report, saved) =
            matches::merge(&parts(plan, count), pdn(&mut claim(&merged))).unwrap();
        saved.unwrap();
        let one_run = play_into(plan, pdn(&mut claim(&whole)));
        assert_eq!(untimed(report), untimed(one_run));
        assert_eq!(fs::read(&merged).unwrap(), fs::read(&whole).unwrap());
    }
}

#[test]
fn a_match_goes_on_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let plans = [two_move_plan("minimax:2", "random"), plan("minimax:2", "random")];
    for (number, plan) in plans.into_iter().enumerate() {
        let plan = Match { games: Some(30), jobs: Some(3), ..plan };
        let kept = &mut claim(&folder.path().join(number.to_string()));
        interrupted(&Match { games: Some(20), ..plan.clone() }, out(kept), 5);
        let resumed = play_into(&plan, out(kept));
        assert_eq!(untimed(resumed.clone()), untimed(play(&plan)));
        // Even the times agree, so no game was played again.
        assert_eq!(play_into(&plan, out(kept)), resumed);
        let error = Match { seed: 1, ..plan }.run(out(kept), &Stop::new(), |_| {}).unwrap_err();
        assert!(error.to_string().contains("begun with another --seed"), "{error}");
    }
}

#[test]
fn a_merge_names_what_does_not_fit() {
    let plan = Match { games: Some(12), ..two_move_plan("random", "random") };
    let [third, second, first] = &parts(&plan, 3)[..] else { panic!() };
    let other_seed = &parts(&Match { seed: 1, ..plan.clone() }, 3)[0];
    let stop = Stop::new();
    stop.raise();
    let unplayed =
        Match { shard: shards(3).next(), ..plan.clone() }.run(Files::default(), &stop, |_| {});
    let unplayed = &("3/3".into(), unplayed.unwrap().0.saved.unwrap());
    let cases = [
        (vec![first, third], "the shard 2/3 is missing"),
        (vec![first, second, first], "the shard 1/3 is given twice"),
        (vec![first, second, other_seed], "differ in their --seed"),
        (vec![first, second, unplayed], "the shard 3/3 lacks game 5"),
    ];
    for (parts, cause) in cases {
        let parts: Vec<_> = parts.into_iter().cloned().collect();
        let error = matches::merge(&parts, Files::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_changed_file_is_refused() {
    let plan = Match { shard: Some(Shard::WHOLE), ..plan("random", "random") };
    let json = serde_json::to_string(&play(&plan)).unwrap();
    let changes = [
        ("\"version\":1", "\"version\":2", "upgrade Kingmoot"),
        ("\"moves\":\"", "\"moves\":\"1-5 ", "game 1 is damaged"),
        ("\"saved\"", "\"lost\"", "was not made by"),
        ("\"color\":\"red\"", "\"color\":\"white\"", "game 1 is damaged"),
        ("\"ply_cap\":2000", "\"ply_cap\":3", "game 1 is damaged"),
        ("\"games\":1,", "\"games\":18446744073709551615,", "at most 10000000 games"),
        ("\"sprt\":null", "\"sprt\":{\"low\":9,\"high\":0}", "the lower first"),
    ];
    for (old, new, cause) in changes {
        let error = SavedMatch::read("x", json.replace(old, new).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(SavedMatch::read("x", std::io::repeat(0)).is_err());
}

#[test]
fn a_match_does_not_go_on_with_another_model() {
    let folder = tempfile::tempdir().unwrap();
    let [model, kept] = ["model", "out"].map(|name| folder.path().join(name));
    let run = |seed| {
        fs::write(&model, Model::untrained(Inputs::Board, 1, seed).to_bytes()).unwrap();
        let plan = plan(&format!("mlp:1,model={}", model.display()), "minimax:1");
        plan.run(out(&mut claim(&kept)), &Stop::new(), |_| {}).map(drop)
    };
    assert!(run(1).is_ok() && run(1).is_ok());
    assert!(run(2).unwrap_err().to_string().contains("another network, trusts or model"));
}

#[test]
fn an_unfinished_match_is_merged_as_far_as_it_got() {
    let plan = Match { games: Some(4), ..two_move_plan("random", "random") };
    let json = serde_json::to_string(&parts(&plan, 1)[0].1).unwrap();
    let longer = SavedMatch::read("x", json.replace("\"games\":4,", "\"games\":8,").as_bytes());
    let (report, _) =
        matches::merge(&[("x".into(), longer.unwrap().remove(0))], Files::default()).unwrap();
    assert!(report.interrupted && report.games == play(&plan).games);
}

#[test]
fn a_merge_never_reports_the_games_of_another_run() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("out");
    let plan = Match { games: Some(2), ..two_move_plan("random", "random") };
    // As players with clocks do, these make other moves under the same terms.
    let other = serde_json::to_string(&parts(&Match { seed: 1, ..plan.clone() }, 1)[0].1).unwrap();
    fs::write(&kept, other.replace("\"seed\":1", "\"seed\":0")).unwrap();
    let error = matches::merge(&parts(&plan, 2), out(&mut claim(&kept))).unwrap_err().to_string();
    assert!(error.contains("its game 1 is not the shards'"), "{error}");
}

fn self_play(folder: &Path, shard: Shard, games: u64) -> PathBuf {
    let path = folder.join(shard.to_string().replace('/', "-of-"));
    let plan = Selfplay {
        games,
        seed: 3,
        nodes: 50,
        network: Network::embedded(),
        tables: Tables::none(),
        jobs: 2,
        shard,
    };
    plan.run(&path, &Stop::new(), |_| {}).unwrap();
    path
}

#[test]
fn shards_of_self_play_resume_and_merge_into_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, out) = (folder.path(), &folder.path().join("merged"));
    let play_all = |games| shards(3).map(|shard| self_play(folder, shard, games)).collect();
    let files: Vec<PathBuf> = play_all(2);
    assert_eq!(selfplay::merge(&files, out).unwrap().games, 2);

    self_play(folder, shards(3).last().unwrap(), 11);
    let error = selfplay::merge(&files, out).unwrap_err().to_string();
    assert!(error.contains("the shard 3/3") && error.contains("is behind"), "{error}");

    assert_eq!(selfplay::merge(&play_all(11), out).unwrap().games, 11);
    assert_eq!(fs::read(out).unwrap(), fs::read(self_play(folder, Shard::WHOLE, 11)).unwrap());
    let error = selfplay::merge(&files, &files[0]).unwrap_err().to_string();
    assert!(error.contains("begun with --seed 3 --nodes 50 --shard 3/3"), "{error}");
}
