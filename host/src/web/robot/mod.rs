//! The Robot view: what the page may ask of a robot, and the three things that can be one.

mod feed;
mod mechanism;
mod panel;
mod perception;
mod progress;
mod real;
mod recorded;
mod simulated;

use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use robot::hardware::Button;
use robot::profile::{Pace, RobotKind};
use serde::Deserialize;
use ts_rs::TS;

use super::colours::Scheme;
use super::request::{Reply, blocking};

#[cfg(test)]
pub(super) use {feed::Run, mechanism::Motion, panel::PanelState, perception::Perception};

pub(super) use mechanism::{Pose, RIM};
pub(super) use progress::Progress;
pub(super) use real::Real;
pub(super) use recorded::Recorded;
pub(super) use simulated::Simulated;

const SPEEDS: RangeInclusive<f64> = 0.1..=1000.0;

/// The controls of the Robot view.
#[derive(Deserialize, TS)]
#[serde(tag = "order", rename_all = "lowercase")]
#[ts(rename = "RobotOrder")]
pub(super) enum Order {
    Start,
    Stop,
    Scramble {
        #[ts(type = "RobotKind")]
        robot: RobotKind,
        size: usize,
        /// Only this many turns, as by hand.
        #[ts(optional)]
        turns: Option<usize>,
    },
    Jam,
    Pause {
        paused: bool,
    },
    Speed {
        speed: f64,
    },
    /// Starts a run whose scan will be refused.
    Misread,
    /// Never stops a run, so that a press that comes late cannot undo another.
    Press {
        #[ts(type = "Key")]
        key: Button,
    },
    Pace {
        #[ts(type = "Pace")]
        pace: Pace,
    },
    Repeat {
        rounds: u32,
    },
    Rescue {
        facelets: String,
    },
    /// Turns the cube that is in the robot into this one.
    Make {
        facelets: String,
        #[ts(optional)]
        scheme: Option<Scheme>,
    },
}

pub(super) fn check_speed(speed: f64) -> Result<()> {
    let (least, most) = SPEEDS.into_inner();
    ensure!(SPEEDS.contains(&speed), "{speed} is out of range; use {least} to {most}");
    Ok(())
}

pub(super) trait Driver: Send + Sync {
    fn execute(&self, order: Order) -> Result<()>;
}

pub(super) fn routes(driver: Arc<dyn Driver>) -> Router {
    Router::new().route("/robot", post(order)).with_state(driver)
}

async fn order(State(driver): State<Arc<dyn Driver>>, Json(order): Json<Order>) -> Reply {
    blocking(move || {
        if let Order::Speed { speed } = order {
            check_speed(speed)?;
        }
        driver.execute(order)
    })
    .await
}
