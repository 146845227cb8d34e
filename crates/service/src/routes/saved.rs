//! Saved games, studies and models, and the training that makes a model.

use crate::problem::{Problem, Result};
use crate::route::Call;
use crate::store::{Document, Entry, Id, ModelCard, Saved, Stamp};
use crate::training::{Course, Training};

pub fn list<T: Document>(call: &Call) -> Result<Vec<Entry<T::Summary>>> {
    call.library.list::<T>()
}

pub fn load<T: Document>(call: &Call) -> Result<Saved<T>> {
    call.library.load(&id(call)?)
}

pub fn save<T: Document>(call: &Call, saved: Saved<T>) -> Result<Stamp> {
    call.library.save(saved.stamp.as_ref(), &saved.content)
}

pub fn delete<T: Document>(call: &Call) -> Result<()> {
    call.library.delete::<T>(&id(call)?)
}

pub fn delete_model(call: &Call) -> Result<()> {
    call.trainings.forget(&id(call)?);
    delete::<ModelCard>(call)
}

pub fn replace_collection(call: &Call, file: &[u8]) -> Result<Id> {
    call.collections.replace(&call.library, &id(call)?, file)
}

pub fn training(call: &Call) -> Result<Option<Training>> {
    Ok(call.trainings.latest())
}

pub fn train(call: &Call, course: Course) -> Result<Training> {
    call.trainings.start(course, &call.library)
}

pub fn stop_training(call: &Call) -> Result<Option<Training>> {
    call.stop_training();
    training(call)
}

fn id(call: &Call) -> Result<Id> {
    call.argument.to_owned().try_into().map_err(Problem::invalid)
}
