//! Links and the file of a user's work, through the routes that both doors use.

use kingmoot_service::Service;
use serde_json::{Value, json};

use crate::memory::{Memory, ask};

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
        let kinds = ["games", "studies", "models", "collections", "events", "updated"];
        assert!(kinds.iter().all(|kind| again[kind] == 0), "{again}");
    }
    true
}
