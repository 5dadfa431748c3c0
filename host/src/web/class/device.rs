//! One pupil's browser, with a Race and a Scan of its own, and all that it may ask.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use tokio::sync::{Mutex, Semaphore, watch};
use tower::ServiceExt;

use super::queue::{self, Queue};
use crate::system::failure::Code;
use crate::web::allowance::Allowance;
use crate::web::engine::Engine;
use crate::web::request::Refusal;
use crate::web::scan::{self, Scanner};
use crate::web::topics::Topics;
use crate::web::turns::{Cores, Length, Share};
use crate::web::{lock, lookup, play, race};

const PHOTO_ROUTE: &str = "/api/scan/photo";

/// Every other route is the teacher's. Work on pictures cannot give way, so it is long at once.
const ROUTES: &[(&str, Length)] = &[
    ("/api/events", Length::Brief),
    ("/api/class/send", Length::Brief),
    ("/api/film", Length::Brief),
    ("/api/load", Length::Brief),
    ("/api/scramble", Length::Brief),
    ("/api/solve", Length::Brief),
    ("/api/steps", Length::Brief),
    ("/api/lookup", Length::Brief),
    ("/api/race/start", Length::Brief),
    ("/api/race/cancel", Length::Brief),
    ("/api/scan", Length::Long),
    (PHOTO_ROUTE, Length::Long),
    ("/api/scan/sample", Length::Long),
    ("/api/scan/stages", Length::Long),
];

/// More than a browser makes at once.
const MAX_REQUESTS: usize = 8;
/// A further stream of events ends the oldest, which may have died with the Wi-Fi.
const MAX_STREAMS: u64 = 3;

/// What all devices share.
pub(super) struct Commons {
    pub(super) engine: Arc<Engine>,
    pub(super) cores: Cores,
    pub(super) queue: Arc<Queue>,
    pub(super) topics: Topics,
}

pub(super) struct Device {
    router: Router,
    share: Arc<Share>,
    requests: Semaphore,
    /// A photo is not read from the network until the last one has been dealt with.
    upload: Mutex<()>,
    /// Counts the streams of events that have been opened. Each open one watches it.
    streams: watch::Sender<u64>,
    last_seen: LastSeen,
}

/// When the device last asked anything, or watched. Each stream holds a copy until it ends.
#[derive(Clone)]
struct LastSeen(Arc<std::sync::Mutex<Instant>>);

impl LastSeen {
    fn renew(&self) {
        *lock(&self.0) = Instant::now();
    }
}

impl Drop for LastSeen {
    fn drop(&mut self) {
        self.renew();
    }
}

impl Device {
    pub(super) fn new(Commons { engine, cores, queue, topics }: &Commons) -> Device {
        let mut topics = topics.clone();
        let api = play::routes(engine.clone())
            .merge(race::routes(engine.clone(), topics.open("race")))
            .merge(lookup::routes(engine.library.clone()))
            .merge(scan::routes(Arc::new(Scanner::of_pupil(&mut topics))))
            .merge(queue::routes(queue.clone()));
        let streams = watch::Sender::new(0_u64);
        let last_seen = LastSeen(Arc::new(Instant::now().into()));
        let (counter, watcher) = (streams.clone(), last_seen.clone());
        let events = get(move || async move {
            counter.send_modify(|count| *count = count.saturating_add(1));
            let (last, mut count) = (*counter.borrow(), counter.subscribe());
            topics.events(async move {
                let _watcher = watcher;
                let _ = count.wait_for(|&now| now >= last.saturating_add(MAX_STREAMS)).await;
            })
        });
        Device {
            router: Router::new().nest("/api", api.route("/events", events)),
            share: Arc::new(Share::new(cores.clone())),
            requests: Semaphore::new(MAX_REQUESTS),
            upload: Mutex::default(),
            streams,
            last_seen,
        }
    }

    pub(super) async fn answer(&self, mut request: Request) -> Result<Response, Refusal> {
        let Some(&(path, length)) = ROUTES.iter().find(|it| it.0 == request.uri().path()) else {
            let cause = "only the teacher's computer may do that";
            return Err(Code::Forbidden.error(cause, "ask your teacher").into());
        };
        let _place = self.requests.try_acquire().map_err(|_| {
            let cause = format!("this device has {MAX_REQUESTS} requests waiting");
            let failure = Code::Busy.error(cause, "wait for their answers");
            Refusal::with_status(StatusCode::TOO_MANY_REQUESTS, failure)
        })?;
        let _upload = if path == PHOTO_ROUTE { Some(self.upload.lock().await) } else { None };
        request.extensions_mut().insert(Allowance::Pupil(self.share.clone(), length));
        Ok(self.router.clone().oneshot(request).await?)
    }

    pub(super) fn note_request(&self) {
        self.last_seen.renew();
    }

    /// For how long its page has been off its screen.
    pub(super) fn absence(&self) -> Duration {
        let is_watching = self.streams.receiver_count() > 0;
        if is_watching { Duration::ZERO } else { lock(&self.last_seen.0).elapsed() }
    }

    /// Ends its searches and its streams.
    pub(super) fn dismiss(&self) {
        self.share.ended.request();
        self.streams.send_replace(u64::MAX);
    }
}
