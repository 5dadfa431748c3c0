//! The classroom page's server. docs/routes.md lists its routes.
//!
//! Orders come in as POSTs, and state goes out through `topics`. Each view of the page has one
//! module here: `robot`, `play` (the Cube view), `race`, `lookup`, `scan`, `history` and `setup`. Types that derive
//! `TS` are the JSON that crosses, and `typescript` writes them out for the page. `class` serves some
//! of the same views to pupils' devices.

mod allowance;
mod animation;
mod assets;
mod browser;
mod class;
mod colours;
mod engine;
mod guard;
mod history;
mod library;
mod lookup;
mod painting;
mod pictures;
mod play;
mod race;
mod request;
mod robot;
mod scan;
mod setup;
mod topics;
mod turns;
#[cfg(test)]
mod typescript;

use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use ::robot::event::Record;
use anyhow::{Context, Result, anyhow};
use axum::routing::get;
use axum::{Extension, Router, middleware};

use self::allowance::Allowance;
use self::class::Class;
use self::engine::Engine;
use self::library::Library;
use self::robot::{Driver, Real, Recorded, Simulated};
use self::scan::Scanner;
use self::setup::Setup;
use self::topics::Topics;
use crate::brick::companion::RobotObserver;
use crate::brick::controller::Controller;
use crate::brick::history::History;
use crate::scanning::profiles::ProfileInUse;
use crate::system::{folders, lock};

pub(crate) use self::browser::{PageArgs, Shown};
pub(crate) use self::scan::{CameraSource, SharedCamera};
pub(crate) use self::setup::Connection;

/// CUBE on a telephone's keys. A steady address keeps bookmarks and the page's settings.
const USUAL_PORT: u16 = 2823;

/// Who is asking, which is known from the listener that a request came to.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Teacher,
    Pupil,
}

/// A page whose port is open, and which has yet to be given a robot and served.
pub(crate) struct Page {
    listener: TcpListener,
    port: u16,
    library: Arc<Library>,
    engine: Arc<Engine>,
    class: Option<Arc<Class>>,
    scanner: Arc<Scanner>,
    topics: Topics,
    api: Router,
}

impl Page {
    /// With no port in `args` it takes the usual one if that is free. `seed` picks the scrambles.
    pub(crate) fn open(
        args: &PageArgs,
        seed: Option<u64>,
        source: CameraSource,
        profile: ProfileInUse,
    ) -> Result<Page> {
        let choices = args.port.map_or([USUAL_PORT, 0], |port| [port; 2]);
        let addresses = choices.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
        let listener = TcpListener::bind(&addresses[..]).map_err(|error| {
            let port = choices[0];
            anyhow!("cannot serve the page on port {port}: {error}; choose another, or 0 for any")
        })?;
        let port = listener.local_addr()?.port();
        let mut topics = Topics::default();
        let class = args.class.map(|address| Class::open(address, &mut topics)).transpose()?;
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let library = Library::open(folders::tables()?, seed, topics.open("library"))?;
        let engine = Arc::new(Engine::new(library.clone()));
        let scanner = Arc::new(Scanner::new(source, profile, &mut topics));
        let api = play::routes(engine.clone())
            .merge(race::routes(engine.clone(), topics.open("race")))
            .merge(lookup::routes(library.clone()))
            .merge(scan::routes(scanner.clone()));
        Ok(Page { listener, port, library, engine, class, scanner, topics, api })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Prints the link that pupils join by, if there is a class.
    pub(crate) fn announce_class(&self) {
        match self.class.as_ref().map(|class| class.link()) {
            Some(Some(link)) => {
                outln!("{link}");
                note!("Pupils join at {link}, which the page's Class view shows as a QR code.");
            }
            Some(None) => note!("No pupil can join yet; connect this computer to their network."),
            None => {}
        }
    }

    /// Serves the page with a simulated robot until the process ends.
    pub(crate) fn serve_simulator(mut self) -> Result<()> {
        let controller = Controller::new(History::of_the_demo()?, None);
        let driver = Simulated::new(self.library.clone(), controller.clone(), &mut self.topics);
        let setup = Setup::of_simulator(self.library.clone(), &mut self.topics);
        self.serve(Arc::new(driver), controller, setup)
    }

    /// Serves the page with a recorded robot until the process ends.
    pub(crate) fn serve_recording(mut self, records: Vec<Record>) -> Result<()> {
        let driver = Recorded::new(records, &mut self.topics);
        let setup = Setup::of_simulator(self.library.clone(), &mut self.topics);
        self.serve(Arc::new(driver), Controller::new(History::of_the_demo()?, None), setup)
    }

    /// Serves the page on a thread of its own, and returns what is to be told of the brick.
    pub(crate) fn accompany(
        mut self,
        controller: Arc<Controller>,
        connection: Connection,
    ) -> [Box<dyn RobotObserver>; 2] {
        let real = Real::new(
            self.library.clone(),
            self.scanner.clone(),
            controller.clone(),
            &mut self.topics,
        );
        let driver = Arc::new(real.clone());
        let setup = Setup::of_brick(connection, &mut self.topics);
        let observers: [Box<dyn RobotObserver>; 2] = [Box::new(real), Box::new(setup.clone())];
        std::thread::spawn(move || {
            self.serve(driver, controller, setup).inspect_err(|error| log::error!("{error:#}"))
        });
        observers
    }

    fn serve(
        self,
        driver: Arc<dyn Driver>,
        controller: Arc<Controller>,
        setup: Arc<Setup>,
    ) -> Result<()> {
        let Page { listener, port, engine, class, topics, mut api, .. } = self;
        if let Some(class) = class {
            api = api.merge(class.serve(engine, &topics)?);
        }
        let api = api.merge(history::routes(controller)).merge(setup::routes(setup));
        let events = get(move || async move { topics.events(std::future::pending()) });
        let router = assets::routes(Role::Teacher)
            .nest("/api", api.merge(robot::routes(driver)).route("/events", events));
        let router = request::bounded(router, Role::Teacher)
            .layer(Extension(Allowance::Teacher))
            .layer(middleware::from_fn_with_state(port, guard::admit_teacher));
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime
            .block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
            })
            .context("the page's server stopped; start it again")
    }
}
