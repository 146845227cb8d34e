//! Every route. `docs/reference/server.md` describes them.

pub mod explorer;
pub mod files;
pub mod learn;
mod openings;
pub mod review;
pub mod rules;
mod saved;
mod tables;
mod thinking;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{Method, StatusCode};
use axum::routing::{delete, get, post};
use axum::{Json, Router, middleware};
use kingmoot::Book;
use serde_json::{Value, json};

use crate::collections::{CollectionCard, Collections};
use crate::guard::guard;
use crate::jobs::Jobs;

use crate::problem::Problem;
use crate::store::{PlayedGame, Store};
use crate::study::Study;
use crate::tables::TableBuilds;
use crate::training::Trainings;
use crate::{limits, page};

/// What outlives a request.
pub struct Shared {
    pub store: Arc<Store>,
    pub jobs: Jobs,
    pub trainings: Trainings,
    pub tables: TableBuilds,
    pub collections: Collections,
    pub book: Option<Book>,
}

type App = State<Arc<Shared>>;

pub fn router(shared: Arc<Shared>, port: u16) -> Router {
    let file_limit = DefaultBodyLimit::max(limits::FILE_BYTES);
    let collection_limit = DefaultBodyLimit::max(limits::COLLECTION_BYTES);
    Router::new()
        .route("/api/status", get(status))
        .route("/api/position", post(rules::position))
        .route("/api/move", post(rules::typed_move))
        .route("/api/fen", post(rules::fen))
        .route("/api/openings", get(openings::three_move_deck))
        .route("/api/ballots", get(openings::ballots))
        .route("/api/deal", post(openings::deal))
        .route("/api/explorer", post(explorer::explore))
        .route("/api/explorer/game", post(explorer::game))
        .route("/api/refutation", post(explorer::refutation))
        .route("/api/preparation", post(explorer::prepare))
        .route("/api/collections", get(saved::list::<CollectionCard>))
        .route("/api/collections/{id}", delete(saved::delete::<CollectionCard>))
        .route(
            "/api/collections/named/{name}",
            post(explorer::add_collection).layer(collection_limit),
        )
        .route("/api/reply", post(thinking::reply))
        .route("/api/draw", post(thinking::draw))
        .route("/api/analysis", post(thinking::analysis))
        .route("/api/verdict", post(review::verdict))
        .route("/api/review", post(review::review))
        .route("/api/story", post(review::story))
        .route("/api/tree", post(files::tree))
        .route("/api/pdn/list", post(files::list).layer(file_limit))
        .route("/api/pdn/read", post(files::read))
        .route("/api/pdn/write", post(files::write))
        .route("/api/pdn/export", post(files::export))
        .route("/api/games", get(saved::list::<PlayedGame>).post(saved::save::<PlayedGame>))
        .route(
            "/api/games/{id}",
            get(saved::load::<PlayedGame>).delete(saved::delete::<PlayedGame>),
        )
        .route("/api/studies", get(saved::list::<Study>).post(saved::save::<Study>))
        .route("/api/studies/{id}", get(saved::load::<Study>).delete(saved::delete::<Study>))
        .route("/api/models", get(saved::list_models))
        .route("/api/models/{id}", delete(saved::delete_model))
        .route(
            "/api/training",
            get(saved::training).post(saved::train).delete(saved::stop_training),
        )
        .route("/api/learn/syllabus", get(learn::syllabus))
        .route("/api/learn/task", post(learn::task))
        .route("/api/learn/try", post(learn::judge))
        .route("/api/learn/hints", post(learn::hints))
        .route("/api/learn/puzzle", post(learn::next_puzzle))
        .route(
            "/api/learn/problems",
            post(learn::problems).layer(DefaultBodyLimit::max(limits::PROBLEM_BYTES)),
        )
        .route("/api/learn/problem", post(learn::problem))
        .route("/api/learn/progress", post(learn::progress))
        .route("/api/learn/export", post(learn::export))
        .route("/api/learn/import", post(learn::import).layer(file_limit))
        .route("/api/tables", delete(tables::stop))
        .route("/api/tables/{pieces}", get(tables::offer).post(tables::build))
        .fallback(get(page::file).fallback(wrong_method))
        .method_not_allowed_fallback(wrong_method)
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
        .layer(middleware::from_fn_with_state(port, guard))
        .with_state(shared)
}

async fn wrong_method(method: Method) -> Problem {
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, format!("there is no {method} route here"))
}

async fn status(State(app): App) -> Json<Value> {
    Json(json!({ "version": env!("CARGO_PKG_VERSION"), "jobs": app.jobs.running() }))
}
