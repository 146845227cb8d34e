//! The service over a store in memory. The board's tests use it too.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kingmoot::Stop;
use kingmoot_service::{Answer, ROUTES, Result, Service, Store};
use serde_json::Value;

#[derive(Clone, Default)]
pub struct Memory(pub Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl Store for Memory {
    fn list(&self, folder: &str) -> Result<Vec<(String, Duration)>> {
        let name = |path: &String| Some(path.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        Ok(self
            .0
            .lock()
            .unwrap()
            .keys()
            .filter_map(name)
            .map(|name| (name, Duration::ZERO))
            .collect())
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.lock().unwrap().get(path).cloned())
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        assert!(path.split('/').count() == 2 && !path.contains(".."), "{path}");
        self.0.lock().unwrap().insert(path.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, path: &str) -> Result<()> {
        panic!("an import has removed {path}")
    }

    fn lock(&self) -> Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn describe(&self, path: &str) -> String {
        path.into()
    }
}

/// The answer to a request that must not fail. Any argument follows the route's name after a `=`.
pub fn ask(service: &Service, name: &str, body: &[u8]) -> Value {
    let (name, argument) = name.split_once('=').unwrap_or((name, ""));
    let route =
        ROUTES.iter().find(|route| Some((route.method, route.path)) == name.split_once(' '));
    match route.unwrap().answer(service, argument, body, &Stop::new()).unwrap() {
        Answer::Json(json) => json.parse().unwrap(),
        Answer::Stream(_) => unreachable!("none of these is a stream"),
    }
}
