//! One kind of request: its name, what it needs of a door, and the function that answers it.

use std::ops::Deref;

use kingmoot::Stop;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::problem::{Fault, Problem, Result};
use crate::{Service, limits};

/// A line of [`ROUTES`](crate::ROUTES).
pub struct Route {
    /// `GET`, `POST` or `DELETE`.
    pub method: &'static str,
    /// It may end in one `{argument}`.
    pub path: &'static str,
    /// What it is sent.
    pub body: Body,
    /// Whether it may take long, and so is kept from holding up the others.
    pub is_job: bool,
    /// The folders of the store that it uses. A browser loads them before the call.
    pub folders: &'static [&'static str],
    /// Whether it may change them.
    pub writes: bool,
    handler: Box<Handler>,
}

type Handler = dyn Fn(&Call, &[u8]) -> Result<Answer> + Send + Sync;

/// What a request carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Body {
    /// Nothing.
    None,
    /// JSON.
    Json,
    /// A user's file: what to call it, and the most bytes that it may hold.
    File(&'static str, usize),
}

/// What a request gets.
pub enum Answer {
    /// One value.
    Json(String),
    /// Work still to be done, which sends a value at a time.
    Stream(Box<Streamer>),
}

type Streamer = dyn FnOnce(&dyn Fn(String)) + Send;

/// The service as one request sees it.
pub struct Call<'a> {
    service: &'a Service,
    /// Raised when nobody wants the answer any more.
    pub stop: &'a Stop,
    /// The end of the path, if the route leaves that open.
    pub argument: &'a str,
}

impl Deref for Call<'_> {
    type Target = Service;

    fn deref(&self) -> &Service {
        self.service
    }
}

impl Body {
    /// Its limit.
    pub fn most_bytes(self) -> usize {
        if let Self::File(_, most) = self { most } else { limits::BODY_BYTES }
    }

    /// The refusal of one that passes its limit.
    pub fn too_large(self) -> Problem {
        let what = if let Self::File(what, _) = self { what } else { "a request" };
        let message = format!("{what} may hold at most {} MiB", self.most_bytes() >> 20);
        Problem::new(Fault::TooLarge, message)
    }
}

impl Route {
    /// Answers a request.
    pub fn answer(
        &self,
        service: &Service,
        argument: &str,
        body: &[u8],
        stop: &Stop,
    ) -> Result<Answer> {
        if body.len() > self.body.most_bytes() {
            return Err(self.body.too_large());
        }
        (self.handler)(&Call { service, stop, argument }, body)
    }

    pub(crate) fn plain<Out: Serialize + 'static>(
        name: &'static str,
        handler: fn(&Call) -> Result<Out>,
    ) -> Self {
        Self::new(name, Body::None, Box::new(move |call, _| whole(handler(call))))
    }

    pub(crate) fn json<In: DeserializeOwned + 'static, Out: Serialize + 'static>(
        name: &'static str,
        handler: fn(&Call, In) -> Result<Out>,
    ) -> Self {
        Self::new(name, Body::Json, Box::new(move |call, body| whole(handler(call, parse(body)?))))
    }

    pub(crate) fn file<Out: Serialize + 'static>(
        name: &'static str,
        (what, most_bytes): (&'static str, usize),
        handler: fn(&Call, &[u8]) -> Result<Out>,
    ) -> Self {
        let body = Body::File(what, most_bytes);
        Self::new(name, body, Box::new(move |call, file| whole(handler(call, file))))
    }

    /// A job whose handler checks the request, and returns [`Answer::stream`].
    pub(crate) fn stream<In: DeserializeOwned + 'static>(
        name: &'static str,
        handler: fn(&Call, In) -> Result<Answer>,
    ) -> Self {
        Self::new(name, Body::Json, Box::new(move |call, body| handler(call, parse(body)?))).job()
    }

    pub(crate) fn job(self) -> Self {
        Self { is_job: true, ..self }
    }

    pub(crate) fn reading(self, folders: &'static [&'static str]) -> Self {
        Self { folders, ..self }
    }

    pub(crate) fn writing(self, folders: &'static [&'static str]) -> Self {
        Self { folders, writes: true, ..self }
    }

    fn new(name: &'static str, body: Body, handler: Box<Handler>) -> Self {
        let (method, path) = name.split_once(' ').expect("a name is a method and a path");
        Self { method, path, body, is_job: false, folders: &[], writes: false, handler }
    }
}

impl Answer {
    pub(crate) fn stream<T: Serialize>(work: impl FnOnce(&dyn Fn(&T)) + Send + 'static) -> Self {
        Self::Stream(Box::new(|send| work(&|item| send(json(item)))))
    }
}

fn whole(answer: Result<impl Serialize>) -> Result<Answer> {
    answer.map(|value| Answer::Json(json(&value)))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers are plain data")
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let mut json = serde_json::Deserializer::from_slice(body);
    serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let fault = if error.inner().is_data() { Fault::Invalid } else { Fault::Malformed };
        Problem::new(fault, format!("the request cannot be read: {error}"))
    })
}
