//! Reviews a game, then chooses the next move and shows the debate about it.
//!
//! `cargo run --release --example coach [GAMES.pdn]` takes the file's first game.

use std::error::Error;
use std::fs::File;

use kingmoot::pdn::{Reader, Record};
use kingmoot::{Analysis, Engine, Settings, review};

const GAME: &str = "1. 11-15 22-17 2. 15-18 23x14 3. 9x18 24-20 4. 10-14";

fn main() -> Result<(), Box<dyn Error>> {
    let record: Record = match std::env::args_os().nth(1) {
        Some(path) => Reader::new(File::open(path)?).next().ok_or("the file holds no game")??,
        None => GAME.parse()?,
    };
    let mut settings = Settings::default();
    settings.limits = review::default_limits();
    let mut engine = Engine::try_new(settings)?;

    let review = engine.review(record.game(), |_| {});
    for reviewed in review.moves.iter().filter(|reviewed| reviewed.verdict.is_bad()) {
        println!(
            "{}'s {} at ply {}: {}",
            reviewed.side, reviewed.verdict, reviewed.ply, reviewed.text
        );
    }

    match engine.choose_move(record.game()) {
        Some(decision) => println!("\nKingmoot would now play {}.", decision.best),
        None => println!("\nThe game is over."),
    }

    let analysis = engine.analyze(record.game());
    walk(&analysis);
    let saved = Analysis::read(analysis.to_json().as_bytes())?;
    println!("\nFacts checked: {}.", saved.verify()?.facts);
    Ok(())
}

fn walk(analysis: &Analysis) {
    for probe in &analysis.moves {
        println!("\n{}: {}", probe.mv, probe.status);
        for witness in &probe.witnesses {
            let side = if witness.is_for() { "for" } else { "against" };
            println!("  {side} ({}): {}", witness.tier, witness.text);
            if let Some(proof) = witness.proof() {
                println!("    Moves in its proof: {}.", proof.tree.size() + 1);
            }
        }
    }
}
