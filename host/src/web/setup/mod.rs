//! The Set up view: the page's side of a [`Session`], on a brick or on a simulated robot.
//!
//! An open view holds a request to `setup/attend`. When the last of those ends, whatever the view
//! set moving stops, and what it has not saved is undone.

mod camera;
mod connection;
mod orders;
mod rehearsal;
mod state;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use cube::Size;
use robot::call::Call;
use robot::companion::Order as BrickOrder;
use robot::event::{Event, Record};
use robot::link::{Brick, LinkError, Remote};
use robot::setup::{Ports, Session, SetupCall};

use super::allowance::Allowance;
use super::library::Library;
use super::lock;
use super::request::{Reply, blocking};
use super::topics::{Topic, Topics};
use crate::brick::companion::RobotObserver;
use crate::brick::health;
use crate::brick::scan_service::ScanObserver;
use crate::errors::Reader;
use camera::Viewfinder;
pub(crate) use connection::Connection;
pub(super) use orders::Order;
use rehearsal::Rehearsal;
pub(super) use state::SetupState;
use state::{Check, Draft, Plugs};
#[cfg(test)]
pub(super) use {camera::Aim, rehearsal::Scene};

/// How often an open view's ports are read, and its simulated robot drawn.
const PORTS_INTERVAL: Duration = Duration::from_millis(700);
const FRAME: Duration = Duration::from_millis(40);
const STOP_INTERVAL: Duration = Duration::from_millis(30);

enum Robot {
    Real(Connection),
    Simulated(Box<Rehearsal>),
}

pub(super) struct Setup {
    robot: Robot,
    remote: Mutex<Option<Arc<dyn Remote>>>,
    /// It is locked throughout a motion, so a stop does without it.
    session: Mutex<Option<Session>>,
    /// The cube that is in the robot, which outlasts a session.
    size: Mutex<Size>,
    open_views: AtomicUsize,
    is_moving: AtomicBool,
    viewfinder: Viewfinder,
    state: Mutex<SetupState>,
    topic: Topic,
}

impl Setup {
    pub(super) fn of_brick(connection: Connection, topics: &mut Topics) -> Arc<Setup> {
        Self::new(Robot::Real(connection), topics)
    }

    pub(super) fn of_simulator(library: Arc<Library>, topics: &mut Topics) -> Arc<Setup> {
        Self::new(
            Robot::Simulated(Box::new(Rehearsal::new(library, topics.open("rehearsal")))),
            topics,
        )
    }

    fn new(robot: Robot, topics: &mut Topics) -> Arc<Setup> {
        Arc::new(Setup {
            robot,
            remote: Mutex::default(),
            session: Mutex::default(),
            size: Mutex::new(Size::THREE),
            open_views: AtomicUsize::new(0),
            is_moving: AtomicBool::new(false),
            viewfinder: Viewfinder::new(topics.open("aim")),
            state: Mutex::default(),
            topic: topics.open("setup"),
        })
    }

    fn update(&self, change: impl FnOnce(&mut SetupState)) {
        let state = &mut *lock(&self.state);
        change(state);
        if let Robot::Real(connection) = &self.robot {
            state.link = Some(connection.state());
        }
        self.topic.publish(state);
    }

    /// A robot that comes back has dropped its trial, so its session starts anew.
    fn set_remote(&self, remote: Option<Arc<dyn Remote>>) {
        let is_connected = remote.is_some();
        *lock(&self.remote) = remote;
        *lock(&self.session) = None;
        self.update(|state| *state = SetupState { is_connected, ..SetupState::default() });
    }

    /// Reads the ports, and opens a session if there is none for the robot that they show.
    fn refresh(self: &Arc<Self>) -> Result<()> {
        if let Robot::Simulated(rehearsal) = &self.robot {
            rehearsal.switch_on_once(self)?;
        }
        let remote = lock(&self.remote).clone();
        let examined = remote.map_or(Ok(()), |remote| self.examine(&remote));
        self.update(|state| {
            // A robot that is at work refuses, which is no news.
            let trouble = examined.err().filter(|error| !matches!(error, LinkError::Refused(_)));
            state.trouble = trouble.map(|error| Reader::Page.word(error));
        });
        Ok(())
    }

    fn examine(&self, remote: &Arc<dyn Remote>) -> Result<(), LinkError> {
        let check = || {
            let checks = health::checks(&health::status(&**remote)?).map(Check::of);
            self.update(|state| state.checks = checks.into());
            Ok::<_, LinkError>(())
        };
        // Firmware that is too old for the rest can still give its version.
        if lock(&self.state).checks.is_empty() {
            check()?;
        }
        let ports: Ports = remote.call(&Call::Setup(SetupCall::Ports))?;
        let plugs = Some(Plugs::of(&ports));
        if lock(&self.state).plugs.as_ref().is_some_and(|known| Some(known) != plugs.as_ref()) {
            check()?;
        }
        self.update(|state| state.plugs = plugs);
        let Ok(mut session) = self.session.try_lock() else { return Ok(()) };
        if !lock(&self.remote).as_ref().is_some_and(|now| Arc::ptr_eq(now, remote)) {
            return Ok(());
        }
        if session.as_ref().is_none_or(|session| session.profile().kind() != ports.robot) {
            let opened = session.insert(Session::open(remote.clone())?);
            // Another robot may not hold the last one's cube.
            let _ = opened.set_size(*lock(&self.size));
        }
        self.update(|state| state.draft = session.as_ref().map(|it| Draft::of(it, &ports.motors)));
        Ok(())
    }

    /// An order may be between two of its motions, so the stop is repeated until it has ended.
    fn stop(&self) -> Result<()> {
        let Some(remote) = lock(&self.remote).clone() else { return Ok(()) };
        remote.order(BrickOrder::Stop)?;
        while self.is_moving.load(Ordering::SeqCst) {
            thread::sleep(STOP_INTERVAL);
            remote.order(BrickOrder::Stop)?;
        }
        Ok(())
    }

    /// A solve is no jog, and goes on.
    fn leave(&self) -> Result<()> {
        if self.is_moving.load(Ordering::SeqCst) {
            self.stop()?;
        }
        let mut session = lock(&self.session);
        self.update(|state| (state.draft, state.checks) = (None, Vec::new()));
        Ok(session.take().map_or(Ok(()), |mut session| session.discard())?)
    }

    fn follow(&self, record: &Record) {
        if lock(&self.state).run.is_some() || matches!(record.event, Event::Started { .. }) {
            self.update(|state| state.follow(record));
        }
    }
}

impl ScanObserver for Arc<Setup> {}

impl RobotObserver for Arc<Setup> {
    fn connected(&mut self, brick: Option<&Arc<Brick>>) {
        self.set_remote(brick.map(|brick| brick.clone() as _));
    }

    fn event(&mut self, record: &Record) {
        self.follow(record);
    }
}

pub(super) fn routes(setup: Arc<Setup>) -> Router {
    Router::new()
        .route("/setup", post(order))
        .route("/setup/attend", post(attend))
        .route("/setup/aim", post(aim))
        .with_state(setup)
}

async fn order(State(setup): State<Arc<Setup>>, Json(order): Json<Order>) -> Reply {
    blocking(move || setup.execute(order)).await
}

/// Never answers, unless it fails.
async fn attend(State(setup): State<Arc<Setup>>) -> Reply {
    let _view = OpenView::of(setup.clone());
    let draw = async {
        while let Robot::Simulated(rehearsal) = &setup.robot {
            rehearsal.publish();
            tokio::time::sleep(FRAME).await;
        }
        std::future::pending().await
    };
    let refresh = async {
        loop {
            let setup = setup.clone();
            let Json(()) = blocking(move || setup.refresh()).await?;
            tokio::time::sleep(PORTS_INTERVAL).await;
        }
    };
    tokio::select! { reply = draw => reply, reply = refresh => reply }
}

/// Publishes the cameras' pictures until the browser hangs up.
async fn aim(State(setup): State<Arc<Setup>>) -> Reply {
    Allowance::Teacher
        .search(move |search| setup.viewfinder.run(&setup.robot, &search.cancel))
        .await
}

struct OpenView(Arc<Setup>);

impl OpenView {
    fn of(setup: Arc<Setup>) -> Self {
        setup.open_views.fetch_add(1, Ordering::SeqCst);
        Self(setup)
    }
}

impl Drop for OpenView {
    fn drop(&mut self) {
        if self.0.open_views.fetch_sub(1, Ordering::SeqCst) == 1 {
            let setup = self.0.clone();
            thread::spawn(move || setup.leave().inspect_err(|error| log::info!("{error:#}")));
        }
    }
}
