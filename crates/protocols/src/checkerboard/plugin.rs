//! Kingmoot as a CheckerBoard engine, short of the pointers.

use std::ffi::c_int;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use kingmoot::{Analysis, Engine, Game, Kind, Limits, Stop};

use super::commands::{NO_SUCH_OPTION, State};
use super::status::status;
use super::{Board, MoveDetails, RESET_HISTORY, read_board, write_board};
use crate::plain;
use crate::think::{Purpose, Thought, game_over};

/// The host sets a variable and sends no signal, so it must be looked at.
const BETWEEN_LOOKS: Duration = Duration::from_millis(2);
/// CheckerBoard's "infinite" is 8,600,000.
const MOST_SECONDS: f64 = 1e9;

/// The engine behind the exported functions. Commands are answered even while it searches.
#[derive(Default)]
pub struct Plugin(Mutex<State>);

/// The arguments of `getmove`.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// The pieces.
    pub board: Board,
    /// The side to move.
    pub color: c_int,
    /// The time for this move, unless there is a clock.
    pub seconds: f64,
    /// Flags, and the clock's unit.
    pub info: c_int,
    /// The clock.
    pub more_info: c_int,
}

/// What `getmove` gives back.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The board after the move, and the move, unless none was played.
    pub played: Option<(Board, MoveDetails)>,
    /// The text for the status bar.
    pub status: String,
    /// The return value.
    pub claim: Claim,
}

/// A claim may end a match game, so only a proof makes one. CheckerBoard calls draws itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The mover wins.
    Win = 1,
    /// The mover loses.
    Loss = 2,
    /// Nothing is proven.
    Unknown = 3,
}

impl Answer {
    /// No move, and the reason.
    pub fn error(cause: &str) -> Self {
        Self { played: None, status: plain(&format!("error: {cause}")), claim: Claim::Unknown }
    }
}

impl Request {
    /// The time is never exceeded, so the flag for exact time needs no reading.
    fn limits(&self) -> Limits {
        // CheckerBoard puts the clock's unit in bits 2 and 3, and pydraughts in bits 3 and 4.
        let unit = Duration::from_millis(match self.info >> 2 & 0b111 {
            0b000 => {
                let seconds = self.seconds.clamp(0.0, MOST_SECONDS);
                return Limits::time(Duration::try_from_secs_f64(seconds).unwrap_or_default());
            }
            0b001 | 0b100 | 0b101 => 1,
            0b010 => 10,
            _ => 100,
        });
        let clock = self.more_info.cast_unsigned();
        Limits::clock(unit * (clock >> 16), unit * (clock & 0xffff), None)
    }
}

impl Plugin {
    /// The reply to a command, or why it was not handled.
    pub fn command(&self, command: &str) -> Result<String, String> {
        let explain = |cause: String| match cause.as_str() {
            NO_SUCH_OPTION => cause,
            _ => plain(&format!("error: {cause}")),
        };
        self.state().command(command).map_err(explain)
    }

    /// Thinks until the time is up or `play_now` says so, and tells `show` how it stands.
    /// Both are called on the caller's thread alone.
    pub fn get_move(
        &self,
        request: &Request,
        play_now: impl Fn() -> bool,
        show: impl FnMut(&str),
    ) -> Answer {
        self.try_move(request, play_now, show).unwrap_or_else(|cause| Answer::error(&cause))
    }

    fn try_move(
        &self,
        request: &Request,
        play_now: impl Fn() -> bool,
        show: impl FnMut(&str),
    ) -> Result<Answer, String> {
        let asked = Instant::now();
        let position = read_board(&request.board, request.color)?;
        let mut state = self.state();
        let mut game = state.game_at(position, request.info & RESET_HISTORY != 0);
        if let Some(cause) = game_over(&game) {
            return Ok(Answer { claim: Claim::Loss, ..Answer::error(&cause) });
        }
        let (mut engine, purpose) =
            (state.seat.lend_for(&game).map_err(|e| e.to_string())?, state.purpose);
        drop(state);

        let time = (&request.limits(), asked);
        let analysis = watch(&mut engine, &game, purpose, time, play_now, show)?;
        let chosen = &analysis.moves[0];
        game.push(chosen.mv);
        let played = Some((write_board(&game.position()), MoveDetails::new(&position, chosen.mv)));
        let all_lose = analysis.moves.iter().all(|probe| probe.witness(Kind::Loses).is_some());
        let claim = match chosen.witness(Kind::Wins) {
            Some(_) => Claim::Win,
            None if all_lose => Claim::Loss,
            None => Claim::Unknown,
        };
        let mut state = self.state();
        state.seat.take_back(engine);
        state.played = Some(game);
        let warnings = state.seat.warnings().into_iter();
        let warnings = warnings.map(|warning| plain(&format!("warning: {warning} | ")));
        Ok(Answer { played, status: warnings.chain([status(&analysis, purpose)]).collect(), claim })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Thinks on another thread, while this one looks after the host.
fn watch(
    engine: &mut Engine,
    game: &Game,
    purpose: Purpose,
    (limits, asked): (&Limits, Instant),
    play_now: impl Fn() -> bool,
    mut show: impl FnMut(&str),
) -> Result<Analysis, String> {
    let (stop, (sender, previews)) = (&Stop::new(), mpsc::channel());
    let think = move || {
        let mut thought = Thought::new(engine, game, purpose);
        thought.run(limits, asked, stop, |analysis| drop(sender.send(status(analysis, purpose))));
        thought.finish()
    };
    show("thinking");
    thread::scope(|scope| {
        let thinker = thread::Builder::new()
            .spawn_scoped(scope, think)
            .map_err(|error| format!("cannot start a search: {error}"))?;
        loop {
            if play_now() {
                stop.raise();
            }
            match previews.recv_timeout(BETWEEN_LOOKS) {
                Ok(text) => show(&text),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        thinker.join().map_err(|_| "the search failed, which is a fault in Kingmoot".into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(seconds: f64, info: c_int, more_info: u32) -> Option<Duration> {
        let more_info = more_info.cast_signed();
        Request { board: Board::default(), color: 2, seconds, info, more_info }.limits().time
    }

    #[test]
    fn reads_a_clock_in_each_unit() {
        for (code, unit) in [(1, 1), (2, 10), (3, 100), (4, 1), (6, 100)] {
            let [left, increment] = [60_000, 500].map(|count| Duration::from_millis(count * unit));
            let expected = Limits::clock(left, increment, None).time;
            assert_eq!(time(9.0, code << 2 | 3, 60_000 << 16 | 500), expected);
        }
    }

    #[test]
    fn any_number_of_seconds_is_a_time() {
        assert_eq!(time(0.25, 2, 77), Some(Duration::from_millis(250)));
        assert_eq!(time(-1.0, 0, 0), Some(Duration::ZERO));
        assert_eq!(time(f64::NAN, 0, 0), Some(Duration::ZERO));
        assert_eq!(time(f64::INFINITY, 0, 0), Some(Duration::from_secs_f64(MOST_SECONDS)));
    }
}
