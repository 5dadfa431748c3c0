//! The Race view: several methods on one cube, a thread each. Every tab of a device sees the same race.

mod lane;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, ensure};
use axum::extract::State;
use axum::routing::post;
use axum::{Extension, Json, Router};
use cube::Cube;
use serde::{Deserialize, Serialize};
use tokio::task::JoinHandle;
use ts_rs::TS;

use super::allowance::Allowance;
use super::colours::Scheme;
use super::engine::Engine;
use super::lock;
use super::painting::Painting;
use super::request::Reply;
use super::topics::Topic;
use crate::system::failure::Code;
use lane::Lane;

/// How often the figures of a running race are sent.
const REPORT_EVERY: Duration = Duration::from_millis(100);

struct Race {
    engine: Arc<Engine>,
    lanes: Mutex<Vec<Arc<Mutex<Lane>>>>,
    reporter: Mutex<Option<JoinHandle<()>>>,
    topic: Topic,
}

/// The topic `race`.
#[derive(Serialize, TS)]
pub(super) struct RaceState<'a> {
    size: usize,
    facelets: String,
    scheme: Scheme,
    lanes: Vec<&'a Lane>,
}

pub(super) fn routes(engine: Arc<Engine>, topic: Topic) -> Router {
    let race = Race { engine, lanes: Mutex::default(), reporter: Mutex::default(), topic };
    Router::new()
        .route("/race/start", post(start))
        .route("/race/cancel", post(cancel))
        .with_state(Arc::new(race))
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(super) struct StartRequest {
    facelets: String,
    scheme: Option<Scheme>,
    methods: Vec<String>,
}

async fn start(
    State(race): State<Arc<Race>>,
    Extension(allowance): Extension<Allowance>,
    Json(request): Json<StartRequest>,
) -> Reply {
    Ok(Json(race.start(request, &allowance)?))
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(super) struct CancelRequest {
    /// All of them, if absent.
    method: Option<String>,
}

async fn cancel(State(race): State<Arc<Race>>, Json(request): Json<CancelRequest>) -> Reply {
    for lane in lock(&race.lanes).iter().map(|lane| lock(lane)) {
        if request.method.as_ref().is_none_or(|method| *method == lane.method) {
            lane.cancel.request();
        }
    }
    Ok(Json(()))
}

impl Race {
    fn start(
        &self,
        StartRequest { facelets, scheme, methods }: StartRequest,
        allowance: &Allowance,
    ) -> Result<()> {
        allowance.admit(&methods)?;
        let Painting { cube, scheme } = Painting::read(&facelets, scheme)?.legal()?;
        let mut lanes = lock(&self.lanes);
        let running = lanes.iter().any(|lane| lock(lane).is_live());
        ensure!(
            !running,
            Code::Busy.error("a race is running", "cancel it, or wait for it to end")
        );
        let searches = methods.iter().map(|_| allowance.lane()).collect::<Result<Vec<_>>>()?;

        lanes.clear();
        for (method, search) in methods.into_iter().zip(searches) {
            let lane = Arc::new(Mutex::new(Lane::new(method, &cube, search.cancel.clone())));
            let (engine, cube) = (self.engine.clone(), cube.clone());
            lanes.push(lane.clone());
            std::thread::spawn(move || Lane::run(&lane, &engine, &cube, &search));
        }
        let reporter = tokio::spawn(report(cube, scheme, lanes.clone(), self.topic.clone()));
        lock(&self.reporter).replace(reporter).inspect(|last_race| last_race.abort());
        Ok(())
    }
}

async fn report(cube: Cube, scheme: Scheme, lanes: Vec<Arc<Mutex<Lane>>>, topic: Topic) {
    let publish = || {
        let lanes: Vec<_> = lanes.iter().map(|lane| lock(lane)).collect();
        topic.publish(&RaceState {
            size: cube.size().get(),
            facelets: cube.to_string(),
            scheme,
            lanes: lanes.iter().map(|lane| &**lane).collect(),
        });
        lanes.iter().any(|lane| lane.is_live())
    };
    while publish() {
        tokio::time::sleep(REPORT_EVERY).await;
    }
}
