//! Links and the file of a user's work, through the routes that both doors use.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use kingmoot::Stop;
use kingmoot_service::{Answer, ROUTES, Result, Service, Store};
use serde_json::{Value, json};

#[derive(Default)]
struct Memory(Mutex<BTreeMap<String, Vec<u8>>>);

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

/// The answer to a request that must not fail.
fn ask(service: &Service, name: &str, body: &[u8]) -> Value {
    let route =
        ROUTES.iter().find(|route| Some((route.method, route.path)) == name.split_once(' '));
    match route.unwrap().answer(service, "", body, &Stop::new()).unwrap() {
        Answer::Json(json) => json.parse().unwrap(),
        Answer::Stream(_) => unreachable!("none of these is a stream"),
    }
}

/// A link on each line.
pub fn links(input: &[u8]) -> bool {
    let service = Service::new(Memory::default(), || None);
    let ask = |name, body: &Value| ask(&service, name, body.to_string().as_bytes());
    let read = |text: &Value| ask("POST link/read", &json!({ "text": text }))["accepted"].take();
    let is_read = |line: &str| {
        let link = read(&line.into());
        if link["kind"] == "game" {
            ask("POST tree", &link["study"]);
        }
        if !link.is_null()
            && let Some(written) = ask("POST link/write", &link).get("accepted")
        {
            let again = read(written);
            assert!(["kind", "fen", "ply"].iter().all(|key| again[key] == link[key]), "{written}");
        }
        !link.is_null()
    };
    String::from_utf8_lossy(input).lines().filter(|line| !is_read(line)).count() == 0
}

pub fn work(input: &[u8]) -> bool {
    // Right checksums let a changed file get further in.
    let mended = serde_json::from_slice::<Value>(input).ok().and_then(|mut work| {
        for file in work.get_mut("files")?.as_array_mut()? {
            if let Some(text) = file["text"].as_str() {
                file["crc32"] = crc32fast::hash(text.as_bytes()).into();
            }
        }
        Some(work.to_string())
    });
    let service = Service::new(Memory::default(), || None);
    let import = |file: &[u8]| ask(&service, "POST work/import", file)["accepted"].take();
    let input = mended.as_ref().map_or(input, String::as_bytes);
    if import(input).is_null() {
        return false;
    }
    for list in ["GET games", "GET studies", "GET models", "GET collections"] {
        let entries = ask(&service, list, b"");
        assert!(entries.as_array().unwrap().iter().all(|entry| entry["error"].is_null()));
    }
    let exported = ask(&service, "POST work/export", b"{}");
    for again in [import(input), import(exported.as_str().unwrap().as_bytes())] {
        let kinds = ["games", "studies", "models", "collections", "events"];
        assert!(kinds.iter().all(|kind| again[kind] == 0), "{again}");
    }
    true
}
