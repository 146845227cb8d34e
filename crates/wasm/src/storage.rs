//! The browser's storage, as the service's store. `web/engine/files.js` keeps it.

use std::any::Any;
use std::time::Duration;

use kingmoot_service::{Problem, Result, Store};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn list(folder: &str) -> Vec<String>;
    #[wasm_bindgen(js_name = savedAt)]
    fn saved_at(path: &str) -> f64;
    #[wasm_bindgen(catch)]
    fn read(path: &str) -> std::result::Result<Option<Vec<u8>>, JsValue>;
    fn write(path: &str, bytes: Vec<u8>);
    fn remove(path: &str);
    #[wasm_bindgen(js_name = whyUnreadable)]
    fn why_unreadable() -> Option<String>;
    #[wasm_bindgen(js_name = whyUnwritable)]
    fn why_unwritable() -> Option<String>;
}

pub struct Storage;

impl Store for Storage {
    fn list(&self, folder: &str) -> Result<Vec<(String, Duration)>> {
        unless(why_unreadable())?;
        let dated = |name: String| {
            let milliseconds = saved_at(&format!("{folder}/{name}"));
            (name, Duration::from_millis(milliseconds as u64))
        };
        Ok(list(folder).into_iter().map(dated).collect())
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        unless(why_unreadable())?;
        read(path).map_err(|_| Problem::internal(format!("cannot read {}", self.describe(path))))
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        self.lock().map(|_| write(path, bytes.into()))
    }

    fn remove(&self, path: &str) -> Result<()> {
        self.lock().map(|_| remove(path))
    }

    /// The request runs inside a transaction, which holds off the other tabs already.
    fn lock(&self) -> Result<Box<dyn Any>> {
        unless(why_unwritable())?;
        Ok(Box::new(()))
    }

    fn describe(&self, path: &str) -> String {
        format!("this browser's {path}")
    }
}

fn unless(failure: Option<String>) -> Result<()> {
    failure.map_or(Ok(()), |why| Err(Problem::internal(why)))
}
