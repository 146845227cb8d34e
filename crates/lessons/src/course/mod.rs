//! The two courses: the first steps, and the endings to master.

mod ending;
mod endings;
mod exercise;
mod five_pieces;
mod opponent;
mod referee;
mod slip;
mod steps;
mod value;

use kingmoot::Position;
use serde::Serialize;
use ts_rs::TS;

pub(crate) use ending::Ending;
pub(crate) use exercise::Exercise;
pub(crate) use steps::is_finished;
pub use value::Value;

/// A lesson of a course, for a list.
#[derive(Serialize, TS)]
pub struct Chapter {
    /// Its name in an address and in the pupil's progress, which never changes.
    pub name: &'static str,
    /// Its heading.
    pub title: &'static str,
    /// What it is about, in a few words.
    pub summary: String,
    /// The position of each of its exercises.
    #[ts(type = "string[]")]
    pub boards: Vec<Position>,
}

/// The first steps, in order.
pub fn steps() -> Vec<Chapter> {
    steps::ALL.iter().map(exercise::Step::chapter).collect()
}

/// The endings, in order.
pub fn endings() -> Vec<Chapter> {
    endings::ALL.iter().map(Ending::chapter).collect()
}

fn position(fen: &str) -> Position {
    fen.parse().expect("the tests read every board of the courses")
}
