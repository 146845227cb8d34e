//! The types of requests and answers, in TypeScript for the page.

use kingmoot_lessons::{card, course, lesson, progress};
use ts_rs::{Config, TS};

use crate::routes::{files, learn, review};
use crate::{
    collections, draw, explorer, openings, problem, seat, standing, store, study, training,
};

macro_rules! declarations {
    ($($name:ty),* $(,)?) => {
        vec![$(declaration::<$name>()),*]
    };
}

/// One type, with its comment.
pub fn declaration<T: TS>() -> String {
    format!(
        "{}{}\n",
        T::docs().unwrap_or_default(),
        T::decl(&Config::new().with_large_int("number"))
    )
}

/// The types of the JSON of `analyze` and `review`.
pub fn library_declarations() -> Vec<String> {
    use kingmoot::*;
    declarations![
        Color,
        Square,
        Move,
        Position,
        Outcome,
        Termination,
        Claim,
        Proof,
        ProofTree,
        Score,
        argue::Opinion,
        argue::Label,
        argue::Polarity,
        opening::Results,
        Outlook,
        Tactic,
        KnownEnding,
        Step,
        Span,
        Label,
        Tier,
        Value,
        Question,
        Point,
        Evidence,
        Witness,
        Reason,
        Status,
        Bound,
        Evaluation,
        Probe,
        Layer,
        NodeKind,
        Node,
        Edge,
        Graph,
        SearchReport,
        Advice,
        Analysis,
        review::Verdict,
        review::ReviewedMove,
        review::Review
    ]
}

/// Every type of the service.
pub fn declarations() -> Vec<String> {
    declarations![
        problem::Checked<()>,
        standing::Line,
        standing::Diagram,
        standing::Ply,
        standing::Ending,
        standing::Standing,
        standing::Known,
        seat::Seat,
        seat::Reply,
        draw::DrawAnswer,
        openings::Deck,
        openings::Opening,
        collections::CollectionCard,
        collections::Fingerprint,
        crate::routes::explorer::Source,
        explorer::Exploration,
        explorer::ExploredMove,
        explorer::BookVerdict,
        explorer::ExploredGame,
        explorer::Refutation,
        explorer::Prepared,
        review::ReviewNews,
        study::Study,
        study::StudyMove,
        files::FileGame,
        files::Tree,
        store::Id,
        store::Stamp,
        store::Saved<()>,
        store::Entry<()>,
        store::PlayedGame,
        store::Entrant,
        store::PlayedMove,
        store::Heading,
        store::GameSummary,
        store::ModelCard,
        store::Point,
        store::Imported,
        crate::link::Link,
        training::Course,
        training::Student,
        training::Training,
        learn::Syllabus,
        learn::ThemeEntry,
        learn::FileProblem,
        learn::ProgressNews,
        course::Chapter,
        lesson::Lesson,
        lesson::Task,
        lesson::Mark,
        lesson::Ruling,
        card::Card,
        progress::Event,
        progress::Deed,
        progress::Grade,
        progress::Today,
        progress::Overview,
        progress::Finished,
        progress::DueCard,
        progress::Rating,
        progress::Rated,
        progress::ThemeRecord,
    ]
}
