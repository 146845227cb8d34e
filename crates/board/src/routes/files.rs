//! PDN in and out. Files travel in the body, so no request names a path.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use kingmoot::pdn::{self, Reader, Record};
use serde::Serialize;
use ts_rs::TS;

use super::App;
use super::rules::Text;
use crate::jobs::blocking;
use crate::limits;
use crate::problem::{Body, Checked, Problem, Result};
use crate::standing::{Diagram, Ply};
use crate::store::Heading;
use crate::study::Study;

/// One game of a file.
#[derive(Serialize, TS)]
pub struct FileGame {
    heading: Heading,
    /// The game as clean PDN, or why it cannot be read.
    pdn: Checked<String>,
    /// What had to be guessed or repaired.
    warnings: Vec<String>,
}

/// A study's start and each of its moves, to draw.
#[derive(Serialize, TS)]
pub struct Tree {
    start: Diagram,
    plies: Vec<Ply>,
}

pub async fn list(
    State(app): App,
    file: std::result::Result<Bytes, BytesRejection>,
) -> Result<Json<Vec<FileGame>>> {
    let file = file.map_err(|_| Problem::too_large("a PDN file", limits::FILE_BYTES))?;
    let read = move |stop: kingmoot::Stop| {
        let (mut reader, mut games) = (Reader::new(&file[..]), Vec::new());
        while let Some(record) = reader.next().filter(|_| !stop.is_raised()) {
            if games.len() == limits::FILE_GAMES {
                let most = limits::FILE_GAMES;
                return Err(Problem::invalid(format!("a PDN file may hold at most {most} games")));
            }
            let tags = record.as_ref().map_or_else(pdn::Error::tags, |record| &record.tags);
            games.push(FileGame {
                heading: Heading::from_tags(|name| tags.get(name)),
                pdn: record.map(|record| record.to_string()).into(),
                warnings: reader.warnings().iter().map(ToString::to_string).collect(),
            });
        }
        Ok(games)
    };
    app.jobs.run(read).await.map(Json)
}

pub async fn read(Body(Text { text }): Body<Text>) -> Result<Json<Study>> {
    let read = move || Ok(Study::from_record(&text.parse::<Record>().map_err(Problem::invalid)?));
    blocking(read).await.map(Json)
}

pub async fn write(Body(study): Body<Study>) -> Result<Json<String>> {
    blocking(move || Ok(study.record()?.to_string())).await.map(Json)
}

pub async fn tree(Body(study): Body<Study>) -> Result<Json<Tree>> {
    Ok(Json(Tree { start: study.start.into(), plies: study.plies()? }))
}
