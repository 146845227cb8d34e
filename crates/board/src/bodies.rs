//! The bodies of requests, which share one allowance of memory.
//!
//! When it runs out, the upload that has been silent longest is dropped. So one that has stalled
//! never holds up another request, and one that is only slow has no deadline to meet.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use futures_util::StreamExt;
use kingmoot_service::{Body, limits};
use serde::de::IgnoredAny;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

use crate::failure::{Failure, Result};

const DROPPED: &str = "this upload was dropped to make room for another: send it again";
const BUSY: &str = "Kingmoot is busy with other large files: try again shortly";

pub struct Bodies {
    /// A permit for each byte.
    room: Arc<Semaphore>,
    /// The uploads under way, the longest silent first.
    arriving: Mutex<VecDeque<Weak<Upload>>>,
}

/// It is emptied if it is dropped for another's sake.
type Upload = Mutex<Option<Held>>;

struct Held {
    bytes: Vec<u8>,
    room: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Default for Bodies {
    fn default() -> Self {
        Self::new(limits::HELD_BYTES)
    }
}

impl Bodies {
    fn new(bytes: usize) -> Self {
        Self { room: Arc::new(Semaphore::new(bytes)), arriving: <_>::default() }
    }

    /// A request's body, which keeps its room until it is dropped.
    pub async fn read(&self, kind: Body, request: Request) -> Result<Bytes> {
        if kind == Body::None {
            return Ok(Bytes::new());
        }
        let (head, body) = request.into_parts();
        let bytes = Bytes::from_owner(self.receive(kind, body).await?);
        if kind == Body::Json {
            let request = Request::from_parts(head, bytes.clone().into());
            let checked = Json::<IgnoredAny>::from_request(request, &()).await;
            let _ = checked.map_err(|why| Failure::new(why.status(), why.body_text()))?;
        }
        Ok(bytes)
    }

    async fn receive(&self, kind: Body, body: axum::body::Body) -> Result<Held> {
        let dropped = || Failure::new(StatusCode::REQUEST_TIMEOUT, DROPPED);
        let empty = Held { bytes: Vec::new(), room: self.make_room(0).await? };
        let upload = Arc::new(Mutex::new(Some(empty)));
        let (mut chunks, own) = (body.into_data_stream(), Arc::downgrade(&upload));
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(|why| Failure::new(StatusCode::BAD_REQUEST, why))?;
            let mut held = upload.lock().await.take().ok_or_else(dropped)?;
            if held.bytes.len() + chunk.len() > kind.most_bytes() {
                return Err(kind.too_large().into());
            }
            held.room.merge(self.make_room(chunk.len()).await?);
            held.bytes.extend_from_slice(&chunk);
            *upload.lock().await = Some(held);
            let mut arriving = self.arriving.lock().await;
            arriving.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&own));
            arriving.push_back(own.clone());
        }
        upload.lock().await.take().ok_or_else(dropped)
    }

    async fn make_room(&self, bytes: usize) -> Result<OwnedSemaphorePermit> {
        loop {
            if let Ok(room) = self.room.clone().try_acquire_many_owned(bytes as u32) {
                return Ok(room);
            }
            let stalest = self.arriving.lock().await.pop_front();
            let stalest =
                stalest.ok_or_else(|| Failure::new(StatusCode::TOO_MANY_REQUESTS, BUSY))?;
            if let Some(upload) = stalest.upgrade() {
                *upload.lock().await = None;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;
    use futures_util::{FutureExt, stream};
    use tokio::sync::mpsc;

    use super::*;

    const FILE: Body = Body::File("a file", 100);

    /// The length of a body that has been read, or the status of its refusal.
    fn outcome(read: Option<Result<Bytes>>) -> std::result::Result<usize, u16> {
        let status = |failure: Failure| failure.into_response().status().as_u16();
        read.expect("it need not wait").map(|bytes| bytes.len()).map_err(status)
    }

    #[test]
    fn stalled_uploads_give_way_and_whole_ones_keep_their_room() {
        let bodies = Bodies::new(100);
        let stall = |_| {
            let (sender, mut chunks) = mpsc::unbounded_channel::<std::io::Result<Vec<u8>>>();
            let body =
                axum::body::Body::from_stream(stream::poll_fn(move |cx| chunks.poll_recv(cx)));
            let mut reading = Box::pin(bodies.read(FILE, Request::new(body)));
            sender.send(Ok(vec![0; 30])).unwrap();
            assert!((&mut reading).now_or_never().is_none());
            (sender, reading)
        };
        let stalled: Vec<_> = (0..8).map(stall).collect();
        assert_eq!(bodies.room.available_permits(), 10);

        let send = |bytes| bodies.read(FILE, Request::new(vec![0; bytes].into())).now_or_never();
        let whole = send(60);
        let finish = |(sender, reading): (_, std::pin::Pin<Box<_>>)| {
            drop(sender);
            outcome(FutureExt::now_or_never(reading))
        };
        let ends: Vec<_> = stalled.into_iter().map(finish).collect();
        assert_eq!(ends, [vec![Err(408); 7], vec![Ok(30)]].concat());
        assert_eq!(outcome(send(41)), Err(429));
        assert_eq!(outcome(whole), Ok(60));
        assert_eq!([outcome(send(100)), outcome(send(101))], [Ok(100), Err(413)]);
    }
}
