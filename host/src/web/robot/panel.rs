//! The controls that a real robot and a simulated one share, and the topic `panel` that shows them.

use std::sync::Arc;

use anyhow::{Result, bail};
use calibration::Rgb;
use cube::{Cube, Symmetry};
use robot::call::Call;
use robot::companion::Order as BrickOrder;
use robot::event::Job;
use robot::profile::Pace;
use serde::Serialize;
use ts_rs::TS;

use super::Order;
use super::feed::Feed;
use crate::brick::controller::{ControlState, Controller, Series};
use crate::scanning::ScanResult;
use crate::web::colours::Scheme;
use crate::web::library::Library;
use crate::web::painting::Painting;
use crate::web::play;
use crate::web::topics::Topics;

/// The topic `panel`.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(in crate::web) struct PanelState {
    /// Without one, the robot takes only Go, Scramble and Stop.
    #[ts(type = "Pace | null")]
    pace: Option<Pace>,
    series: Option<SeriesState>,
    rescue: Option<RefusedScan>,
    history_changes: u32,
}

#[derive(Serialize, TS)]
struct SeriesState {
    rounds: u32,
    solved: u32,
    running: bool,
    summary: String,
    interruption: Option<String>,
}

/// A scan for the user to correct.
#[derive(Serialize, TS)]
struct RefusedScan {
    readings: Vec<Rgb>,
    /// What they seem to show.
    facelets: String,
    scheme: Scheme,
    doubtful: Vec<usize>,
}

impl PanelState {
    fn of(state: &ControlState) -> PanelState {
        let series = |series: &Series| SeriesState {
            rounds: series.rounds,
            solved: series.solved(),
            running: series.job().is_some(),
            summary: series.to_string(),
            interruption: series.interruption.clone(),
        };
        let rescue = |scan: &ScanResult| RefusedScan {
            readings: scan.readings.colours().to_vec(),
            facelets: scan.best_guess().cube.to_string(),
            scheme: Scheme::of(scan.best_guess()),
            doubtful: scan.doubtful().to_vec(),
        };
        PanelState {
            pace: state.pace,
            series: state.series.as_ref().map(series),
            rescue: state.refused.as_ref().map(rescue),
            history_changes: state.history_changes,
        }
    }
}

#[derive(Clone)]
pub(super) struct Panel {
    pub(super) feed: Feed,
    pub(super) controller: Arc<Controller>,
    pub(super) library: Arc<Library>,
}

impl Panel {
    pub(super) fn publish(&self, topics: &mut Topics) {
        let (topic, feed) = (topics.open("panel"), self.feed.clone());
        self.controller.watch(move |state| {
            state.pace.into_iter().for_each(|pace| feed.set_pace(pace));
            state.profile.iter().for_each(|profile| feed.set_profile(profile));
            topic.publish(&PanelState::of(state));
        });
    }

    pub(super) fn execute(&self, order: Order) -> Result<()> {
        let Panel { controller, library, .. } = self;
        let start = |job| Ok(controller.remote()?.order(BrickOrder::Start(job)).map(drop)?);
        match order {
            Order::Start => start(Job::Solve),
            Order::Scramble { turns: None, .. } => start(Job::Scramble { seed: library.seed() }),
            Order::Stop => controller.stop(),
            Order::Press { key } => Ok(controller.remote()?.call(&Call::Press { key })?),
            Order::Pace { pace } => controller.set_pace(pace),
            Order::Repeat { rounds } => controller.repeat(rounds, library.seed()),
            Order::Rescue { facelets } => self.rescue(&facelets),
            Order::Make { facelets, scheme } => {
                let Painting { cube, scheme } = Painting::read(&facelets, scheme)?.legal()?;
                start(Job::Pattern { name: white_up(scheme.in_western(&cube)).to_string() })
            }
            Order::Scramble { .. } => {
                bail!("a real robot makes only whole scrambles; give the cube a few turns by hand")
            }
            Order::Jam | Order::Pause { .. } | Order::Misread | Order::Speed { .. } => {
                bail!("only a simulated robot can do that; run `cuber demo` for one")
            }
        }
    }

    /// The brick checks the cube too, but cannot call its colours by name.
    fn rescue(&self, facelets: &str) -> Result<()> {
        let cube = play::painted(facelets)?;
        let scheme = self.controller.refused(|scan| Scheme::of(scan.best_guess()))?;
        let cube = Painting { cube, scheme }.legal()?.cube;
        self.feed.expect_rescue(true);
        self.controller.rescue(&cube).inspect_err(|_| self.feed.expect_rescue(false))
    }
}

/// The cube held so that reading its facelets renames no colour.
fn white_up(cube: Cube) -> Cube {
    let mut ways = Symmetry::rotations().map(|rotation| cube.rotated(rotation));
    ways.find(|held| held.upright().as_ref() == Some(held)).unwrap_or(cube)
}
