//! The static site's door: the service as WebAssembly, which `web/engine/worker.js` runs.
//!
//! **Internal.** This crate may change in any release. `docs/developers/site.md` describes it, and
//! it is empty on every other target.

#![cfg(target_family = "wasm")]

#[cfg(not(target_feature = "simd128"))]
compile_error!("RUSTFLAGS has replaced the flags in .cargo/config.toml, which turn SIMD on");

mod storage;

use std::sync::LazyLock;

use kingmoot::{Book, Stop};
use kingmoot_service::{Answer, Chore, ROUTES, Route, Service};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// A gzip member's header, when it names no file.
const GZIP_HEADER_BYTES: usize = 10;

static SERVICE: LazyLock<Service> =
    LazyLock::new(|| Service::new(storage::Storage, || Some(Book::built_in())));

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn download(name: &str) -> Vec<u8>;
    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;
    fn send(json: &str);
    fn fail(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    kingmoot_data::host::SOURCE.get_or_init(|| built_in);
}

fn built_in(name: &str) -> Vec<u8> {
    let packed = download(name);
    let deflated = packed.get(GZIP_HEADER_BYTES..).unwrap_or_default();
    miniz_oxide::inflate::decompress_to_vec(deflated)
        .unwrap_or_else(|_| panic!("{name} was damaged on its way here"))
}

/// The table of requests, as JSON.
#[wasm_bindgen]
pub fn routes() -> String {
    let row = |(number, route): (usize, &Route)| {
        let Route { method, path, is_job, folders, writes, .. } = route;
        json!({
            "number": number, "method": method, "path": path,
            "isJob": is_job, "folders": folders, "writes": writes,
        })
    };
    Value::from_iter(ROUTES.iter().enumerate().map(row)).to_string()
}

/// Answers a request with its JSON, or with nothing once it has sent a stream.
#[wasm_bindgen]
pub fn answer(route: usize, argument: &str, body: &[u8]) -> Result<Option<String>, String> {
    match ROUTES[route].answer(&SERVICE, argument, body, &Stop::asking(is_stopped)) {
        Ok(Answer::Json(json)) => Ok(Some(json)),
        Ok(Answer::Stream(stream)) => {
            stream(&|json| send(&json));
            Ok(None)
        }
        Err(problem) => Err(problem.to_string()),
    }
}

/// Plays a game of training. It says whether a save is due, or nothing if no run is left.
#[wasm_bindgen]
pub fn train() -> Option<bool> {
    SERVICE.train().map(|chore| chore == Chore::Save)
}

/// Saves the model in training.
#[wasm_bindgen(js_name = saveTraining)]
pub fn save_training() {
    SERVICE.save_training();
}

/// Ends any training, whose last save the browser has refused.
#[wasm_bindgen(js_name = abandonTraining)]
pub fn abandon_training(why: &str) {
    SERVICE.abandon_training(why);
}
