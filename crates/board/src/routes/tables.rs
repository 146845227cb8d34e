//! The offer to build endgame tables.

use axum::Json;
use axum::extract::{Path, State};

use super::App;
use crate::jobs::blocking;
use crate::problem::{Problem, Result};
use crate::tables::TableOffer;

pub async fn offer(State(app): App, path: Path<String>) -> Result<Json<TableOffer>> {
    blocking(move || app.tables.offer(pieces(path)?)).await.map(Json)
}

pub async fn build(State(app): App, path: Path<String>) -> Result<Json<()>> {
    blocking(move || app.tables.start(pieces(path)?)).await.map(Json)
}

pub async fn stop(State(app): App) -> Result<Json<()>> {
    let stop = move || {
        app.tables.stop();
        Ok(())
    };
    blocking(stop).await.map(Json)
}

fn pieces(Path(text): Path<String>) -> Result<u32> {
    text.parse().map_err(|_| Problem::invalid("the pieces must be a number"))
}
