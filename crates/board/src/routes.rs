//! The service's requests as routes under `/api/`, and the few that only a server has.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{Method, StatusCode};
use axum::response::Response;
use axum::routing::{MethodFilter, delete, get, on};
use axum::{Json, Router, middleware};
use kingmoot_service::{Problem, ROUTES, Route, Service};
use serde_json::{Value, json};

use crate::bodies::Bodies;
use crate::failure::{Failure, Result};
use crate::guard::guard;
use crate::jobs::{Jobs, blocking};
use crate::page;
use crate::tables::{TableFolder, TableOffer};
use crate::trainer::Trainer;

/// What outlives a request.
pub struct Shared {
    pub service: Arc<Service>,
    pub bodies: Bodies,
    pub jobs: Jobs,
    pub trainer: Trainer,
    pub tables: Arc<TableFolder>,
}

type App = State<Arc<Shared>>;

pub fn router(shared: Arc<Shared>, port: u16) -> Router {
    let add = |router: Router<_>, route: &'static Route| {
        let method = route.method.parse::<Method>().ok().and_then(|own| own.try_into().ok());
        let method: MethodFilter = method.expect("a route's method is one of HTTP's");
        let handler = move |app, argument, request| answer(route, app, argument, request);
        router.route(&format!("/api/{}", route.path), on(method, handler))
    };
    (ROUTES.iter().fold(Router::new(), add))
        .route("/api/status", get(status))
        .route("/api/tables", delete(stop_tables))
        .route("/api/tables/{pieces}", get(offer_tables).post(build_tables))
        .fallback(get(page::file).fallback(wrong_method))
        .method_not_allowed_fallback(wrong_method)
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn_with_state(port, guard))
        .with_state(shared)
}

async fn answer(
    route: &'static Route,
    State(app): App,
    argument: Option<Path<String>>,
    request: Request,
) -> Result<Response> {
    let (body, shared) = (app.bodies.read(route.body, request).await?, app.clone());
    let Path(argument) = argument.unwrap_or(Path(String::new()));
    let work = move |stop: &_| {
        let answer = route.answer(&shared.service, &argument, &body, stop);
        shared.trainer.wake();
        answer
    };
    app.jobs.answer(route.is_job, work).await
}

async fn wrong_method(method: Method) -> Failure {
    Failure::new(StatusCode::METHOD_NOT_ALLOWED, format!("there is no {method} route here"))
}

async fn status(State(app): App) -> Json<Value> {
    Json(json!({ "version": env!("CARGO_PKG_VERSION"), "jobs": app.jobs.running() }))
}

async fn offer_tables(State(app): App, path: Path<String>) -> Result<Json<TableOffer>> {
    blocking(move || app.tables.offer(pieces(path)?)).await.map(Json)
}

async fn build_tables(State(app): App, path: Path<String>) -> Result<Json<()>> {
    blocking(move || app.tables.start(pieces(path)?)).await.map(Json)
}

async fn stop_tables(State(app): App) -> Result<Json<()>> {
    let stop = move || {
        app.tables.stop();
        Ok(())
    };
    blocking(stop).await.map(Json)
}

fn pieces(Path(text): Path<String>) -> kingmoot_service::Result<u32> {
    text.parse().map_err(|_| Problem::invalid("the pieces must be a number"))
}
