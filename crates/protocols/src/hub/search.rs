//! A search on a thread of its own, so that commands are still read.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use kingmoot::{Analysis, Engine, Game, Limits, Stop};

use super::notation::write_moves;
use super::{Message, NO_MOVE, Output, write_move};
use crate::think::{Purpose, Thought, expected_line};

/// What a `go` asks for.
pub struct Request {
    pub game: Game,
    pub limits: Limits,
    pub purpose: Purpose,
    /// Whether the clock waits for `ponder-hit`.
    pub ponders: bool,
}

/// A search that answers with exactly one `done`.
pub struct Search {
    thread: JoinHandle<Option<Engine>>,
    stop: Stop,
    stop_pondering: Stop,
    /// It carries the moment when the clock starts.
    hit: Sender<Instant>,
}

impl Search {
    pub fn start(mut engine: Engine, request: Request, output: Output) -> std::io::Result<Self> {
        let (stop, stop_pondering, (hit, hits)) = (Stop::new(), Stop::new(), mpsc::channel());
        let (stops, asked) = ([stop.clone(), stop_pondering.clone()], Instant::now());
        let thread = thread::Builder::new().spawn(move || {
            let think = || think(&mut engine, &request, asked, &stops, &hits, &output);
            let Ok(analysis) = catch_unwind(AssertUnwindSafe(think)) else {
                refuse(&output, "the search failed, which is a fault in Kingmoot");
                return None;
            };
            output.send(info(&analysis));
            output.send(done(&analysis));
            Some(engine)
        })?;
        Ok(Self { thread, stop, stop_pondering, hit })
    }

    pub fn ponder_hit(&self) {
        self.stop_pondering.raise();
        // A search that has ended no longer listens.
        let _ = self.hit.send(Instant::now());
    }

    /// Ends the search, waits for its answer, and returns the engine unless it failed.
    pub fn stop(self) -> Option<Engine> {
        self.stop.raise();
        self.stop_pondering.raise();
        drop(self.hit);
        self.thread.join().ok().flatten()
    }
}

/// Answers a `go` that cannot be searched.
pub fn refuse(output: &Output, cause: &str) {
    output.send(Message::error(cause));
    output.send(Message::new("done").with("move", NO_MOVE));
}

fn think(
    engine: &mut Engine,
    request: &Request,
    asked: Instant,
    [stop, stop_pondering]: &[Stop; 2],
    hits: &Receiver<Instant>,
    output: &Output,
) -> Analysis {
    let preview = |analysis: &Analysis| output.send(info(analysis));
    let mut thought = Thought::new(engine, &request.game, request.purpose);
    let mut clock_start = Some(asked);
    if request.ponders {
        let mut untimed = request.limits.clone();
        untimed.time = None;
        thought.run(&untimed, asked, stop_pondering, preview);
        clock_start = hits.recv().ok();
    }
    if let Some(since) = clock_start {
        thought.run(&request.limits, since, stop, preview);
    }
    thought.finish()
}

fn info(analysis: &Analysis) -> Message {
    let search = &analysis.search;
    let mut message = Message::new("info").with("depth", search.depth);
    if let Some(score) = search.score {
        message = message.with("score", score.men());
    }
    let millions_a_second = search.nodes as f64 / search.seconds.max(1e-6) / 1e6;
    message
        .with("nodes", search.nodes)
        .with("time", format_args!("{:.3}", search.seconds))
        .with("nps", format_args!("{millions_a_second:.1}"))
        .with("pv", write_moves(expected_line(analysis)))
        .with_text("reason", &analysis.summary)
}

fn done(analysis: &Analysis) -> Message {
    let moves = ["move", "ponder"].into_iter().zip(expected_line(analysis));
    moves.fold(Message::new("done"), |message, (name, &mv)| message.with(name, write_move(mv)))
}
