//! The public library, used as a program would use it.

mod book;
mod claims;
mod coaching;
mod debate;
mod draw_rules;
mod endings;
mod figures;
mod forgeries;
mod known_endings;
mod review;
mod spans;
mod story;
mod traps;
mod verify;
mod wording;

use kingmoot::{
    Analysis, Debater, Engine, Game, Kind, Limits, Move, Position, Probe, Reason, Settings, Tables,
    Witness, pdn,
};

fn game(fen: &str, moves: &str) -> Game {
    let start = if fen.is_empty() { Position::START } else { fen.parse().unwrap() };
    pdn::read_moves(start, moves).unwrap()
}

fn engine(nodes: u64) -> Engine {
    let mut settings = Settings::default();
    settings.limits = Limits::nodes(nodes);
    Engine::new(settings)
}

fn without_tables(nodes: u64) -> Engine {
    let mut settings = engine(nodes).settings().clone();
    settings.tables = Tables::none();
    Engine::new(settings)
}

fn classic() -> Engine {
    let mut settings = Settings::default();
    settings.debater =
        Debater::Classic { graded: Default::default(), selector: Default::default() };
    Engine::new(settings)
}

fn analyze(fen: &str, moves: &str) -> Analysis {
    engine(100_000).analyze(&game(fen, moves))
}

fn probe<'a>(analysis: &'a Analysis, mv: &str) -> &'a Probe {
    analysis.probe(mv.parse().unwrap()).unwrap()
}

/// The witness of a kind that a passage rests on.
#[track_caller]
fn cited<'a>(analysis: &'a Analysis, reasons: &[Reason], kind: Kind) -> &'a Witness {
    let mut all = reasons.iter().map(|&reason| analysis.witness(reason).unwrap());
    let Some(found) = all.find(|witness| witness.kind() == kind) else {
        panic!("no {kind}: {}", kingmoot::view::text(analysis))
    };
    found
}

/// The moves of a witness's claim.
fn line(witness: &Witness) -> String {
    kingmoot::lines::text(witness.claim.as_ref().unwrap().line())
}

/// Every position of seeded games, with its history. One move in five is a careless one, so that
/// the games hold shots, wins and losses.
fn games_in_progress(count: usize) -> Vec<Game> {
    let (mut player, mut games, mut game) = (engine(300), Vec::new(), Game::new());
    while games.len() < count {
        let position = game.position();
        let (moves, chance) =
            (position.legal_moves(), (position.key() >> 40) as usize + games.len());
        let careless = moves[chance / 5 % moves.len()];
        let mv = if chance.is_multiple_of(5) {
            careless
        } else {
            player.choose_move(&game).unwrap().best
        };
        game.play(mv).unwrap();
        games.push(game.clone());
        if game.outcome().is_some() {
            game = Game::new();
        }
    }
    games
}

struct Solved {
    fen: &'static str,
    value: &'static str,
    plies: u32,
    keeping: Vec<Move>,
}

fn solved_endings() -> impl Iterator<Item = Solved> {
    include_str!("../data/endgames.tsv").lines().skip(1).map(|row| {
        let fields: Vec<&str> = row.split('\t').collect();
        let keeping = fields[3]
            .split([' ', ','])
            .filter(|mv| !mv.is_empty())
            .map(|mv| mv.parse().unwrap())
            .collect();
        Solved { fen: fields[0], value: fields[1], plies: fields[2].parse().unwrap(), keeping }
    })
}

/// A program that shares these between threads must go on compiling.
#[test]
fn an_engine_and_its_results_cross_threads() {
    fn shared<T: Send + Sync + 'static>(value: T) -> T {
        std::thread::spawn(|| value).join().unwrap()
    }
    let (mut engine, game) = shared((engine(500), game("", "11-15")));
    let review = engine.review(&game, |_| {});
    let (analysis, review, _) = shared((engine.analyze(&game), review, pdn::Record::from(game)));
    assert_eq!((analysis.moves.len(), review.moves.len()), (7, 1));
}
