use std::time::Duration;

use kingmoot::Game;
use kingmoot_players::Player;
use kingmoot_protocols::host::{Foreign, ForeignPlayer};

/// A Hub engine in shell script, which runs `on_go` when it is asked for a move.
fn engine(on_go: &str) -> Foreign {
    let script = format!(
        "while read line; do case $line in \
         hub) echo param name=book; echo wait;; init) echo ready;; ping) echo pong;; \
         pos*) position=$line;; go*) {on_go};; esac; done"
    );
    Foreign::hub(&format!("sh -c {}", shell_words::quote(&script))).unwrap()
}

/// The forfeit, which must come again from a restarted engine.
fn forfeit(engine: Foreign) -> String {
    let mut player = ForeignPlayer::start(engine).unwrap();
    let [first, second] = [(); 2].map(|()| {
        player.new_game(None).unwrap();
        player.choose_move(&Game::new()).unwrap_err().0
    });
    assert_eq!(first, second);
    first
}

#[test]
fn hears_a_move_through_chatter() {
    let chatty = engine(r#"echo 'info "'; printf '\377\n'; echo hm >&2; echo done move=11-15"#);
    let mut player = ForeignPlayer::start(chatty).unwrap();
    assert_eq!(player.choose_move(&Game::new()).unwrap().to_string(), "11-15");
}

#[test]
fn sends_the_moves_since_the_last_that_cannot_be_undone() {
    let mut game = Game::from_position("B:WK32:BK1,3".parse().unwrap());
    for text in ["3-7", "32-28", "1-5"] {
        game.play(text.parse().unwrap()).unwrap();
    }
    let mut player = ForeignPlayer::start(engine("echo $position >&2; exit")).unwrap();
    let told = "saying: pos pos=BBeeeeeeeeeeeeeeeeeeeeeeeeweeeeeW moves=\"32-28 1-5\"";
    let cause = player.choose_move(&game).unwrap_err().0;
    assert!(cause.ends_with(told), "{cause}");
}

#[test]
fn each_failure_is_a_forfeit_with_its_reason() {
    let failures = [
        ("echo out of memory >&2; exit 3", "crashed (exit status: 3)"),
        ("echo out of memory >&2; exit 3", "saying: out of memory"),
        ("kill -KILL $$", "SIGKILL"),
        ("exit", "exited before it answered go"),
        ("yes info depth=1", "flooded its output"),
        ("cat /dev/zero", "flooded its output"),
        ("echo done move=11-18", "played \"11-18\", which is not legal in B:W21,"),
        ("echo error message=lost; echo done", "gave no move, saying: lost"),
    ];
    for (on_go, reason) in failures {
        let cause = forfeit(engine(on_go));
        assert!(cause.contains(reason), "{on_go}: {cause}");
    }
}

#[test]
fn a_hung_engine_forfeits() {
    let mut hung = engine("sleep 600");
    hung.timeout = Some(Duration::from_secs(1));
    assert_eq!(forfeit(hung), "did not answer go within 1 s");
}

#[test]
fn an_engine_that_dies_at_its_start_forfeits_each_game() {
    let mut player = ForeignPlayer::start(Foreign::hub("false").unwrap()).unwrap();
    for _ in 0..2 {
        assert!(player.new_game(None).unwrap_err().0.ends_with("before it answered hub"));
    }
}

#[test]
fn the_users_own_mistakes_are_errors() {
    let error = |engine| ForeignPlayer::start(engine).err().unwrap().to_string();
    assert!(error(Foreign::hub("./no-such-engine").unwrap()).starts_with("cannot run ./no-such"));
    let mut misspelt = engine("exit");
    misspelt.options.push(("boook".into(), "false".into()));
    assert_eq!(error(misspelt), "has no option \"boook\": it offers \"book\"");
    assert!(Foreign::hub("engine 'hub").is_err() && Foreign::plugin("no-such.dll").is_err());
}
