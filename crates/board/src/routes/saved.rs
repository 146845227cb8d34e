//! Saved games, studies and models, and the training that makes a model.

use axum::Json;
use axum::extract::{Path, State};

use super::App;
use crate::jobs::blocking;
use crate::problem::{Body, Problem, Result};
use crate::store::{Document, Entry, Id, ModelCard, Saved, Stamp};
use crate::training::{Course, Training};

pub async fn list<T: Document>(State(app): App) -> Result<Json<Vec<Entry<T::Summary>>>> {
    blocking(move || app.store.list::<T>()).await.map(Json)
}

pub async fn list_models(State(app): App) -> Result<Json<Vec<Entry<ModelCard>>>> {
    blocking(move || app.store.list_models()).await.map(Json)
}

pub async fn load<T: Document>(State(app): App, path: Path<String>) -> Result<Json<Saved<T>>> {
    blocking(move || app.store.load(&id(path)?)).await.map(Json)
}

pub async fn save<T: Document>(
    State(app): App,
    Body(saved): Body<Saved<T>>,
) -> Result<Json<Stamp>> {
    blocking(move || app.store.save(saved.stamp.as_ref(), &saved.content)).await.map(Json)
}

pub async fn delete<T: Document>(State(app): App, path: Path<String>) -> Result<Json<()>> {
    blocking(move || app.store.delete::<T>(&id(path)?)).await.map(Json)
}

pub async fn delete_model(State(app): App, path: Path<String>) -> Result<Json<()>> {
    let delete = move || {
        let id = id(path)?;
        app.trainings.forget(&id);
        app.store.delete::<ModelCard>(&id)
    };
    blocking(delete).await.map(Json)
}

pub async fn training(State(app): App) -> Json<Option<Training>> {
    Json(app.trainings.latest())
}

pub async fn train(State(app): App, Body(course): Body<Course>) -> Result<Json<Training>> {
    blocking(move || app.trainings.start(course, app.store.clone())).await.map(Json)
}

pub async fn stop_training(State(app): App) -> Result<Json<Option<Training>>> {
    let stop = move || {
        app.trainings.stop();
        Ok(app.trainings.latest())
    };
    blocking(stop).await.map(Json)
}

fn id(Path(text): Path<String>) -> Result<Id> {
    text.try_into().map_err(Problem::invalid)
}
