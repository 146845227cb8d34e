//! The routes, through a real server on a free port.

mod exploring;
mod files;
mod learning;
mod linking;
#[path = "../../../../fuzz/src/memory.rs"]
mod memory;
mod moving;
mod playing;
mod pupil;
mod safety;
mod saving;
mod thinking;
mod trips;

use std::path::Path;
use std::thread::JoinHandle;
use std::time::Duration;

use kingmoot::Stop;
use kingmoot_board::Server;
use serde_json::{Value, json};
use ureq::http::{Request, Response};

const START: &str = "B:W21-32:B1-12";

struct Board {
    url: String,
    stop: Stop,
    thread: Option<JoinHandle<()>>,
    own_folder: Option<tempfile::TempDir>,
}

impl Board {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut board = Self::in_folder(folder.path());
        board.own_folder = Some(folder);
        board
    }

    fn in_folder(data: &Path) -> Self {
        let (server, stop) = (Server::bind(Some(0), Some(data.into())).unwrap(), Stop::new());
        let server = server.with_book(Some(kingmoot::Book::built_in()));
        let (url, signal) = (server.url(), stop.clone());
        let thread = Some(std::thread::spawn(move || server.run(&signal).unwrap()));
        Self { url, stop, thread, own_folder: None }
    }

    /// Sends a request such as `GET api/games`, and leaves the answer's body unread.
    fn send(&self, route: &str, headers: &[(&str, &str)], body: &[u8]) -> Response<ureq::Body> {
        let (method, path) = route.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build();
        config.new_agent().run(request.body(body).unwrap()).unwrap()
    }

    fn open(&self, route: &str, body: &Value) -> Response<ureq::Body> {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.send(route, &[("content-type", "application/json")], body.as_bytes())
    }

    #[track_caller]
    fn ask(&self, route: &str, body: Value) -> Value {
        let (status, answer) = read(self.open(route, &body));
        assert_eq!(status, 200, "{answer}");
        answer
    }

    /// Every value of a stream.
    fn stream(&self, route: &str, body: Value) -> Vec<Value> {
        let text = self.open(route, &body).body_mut().read_to_string().unwrap();
        text.lines().map(|line| line.parse().unwrap()).collect()
    }

    #[track_caller]
    fn assert_refuses(&self, route: &str, body: Value, status: u16, cause: &str) {
        let (given, answer) = read(self.open(route, &body));
        let is_named = answer["error"].as_str().is_some_and(|error| error.contains(cause));
        assert!(given == status && is_named, "{route}: {given} {answer}");
    }

    /// Asks until the answer is the one wanted. It gives up only if the server hangs.
    fn wait_for(&self, route: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let ask = |_| {
            std::thread::sleep(Duration::from_millis(20));
            self.ask(route, Value::Null)
        };
        (0..1000).map(ask).find(is_wanted).unwrap_or_else(|| panic!("{route} never changed"))
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        self.stop.raise();
        self.thread.take().unwrap().join().unwrap();
    }
}

fn read(mut response: Response<ureq::Body>) -> (u16, Value) {
    let text = response.body_mut().read_to_string().unwrap();
    (response.status().as_u16(), serde_json::from_str(&text).unwrap_or(Value::String(text)))
}

fn line(start: &str, moves: &str) -> Value {
    json!({ "start": start, "moves": moves.split_whitespace().collect::<Vec<_>>() })
}
