//! One method's place in a race.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use cube::{Cube, Move, format_moves};
use serde::Serialize;
use solver::methods::{MethodError, Milestone};
use solver::tables::Progress;
use solver::{Observer, Solution};
use ts_rs::TS;

use crate::errors::Reader;
use crate::web::allowance::Search;
use crate::web::engine::Engine;
use crate::web::lock;
use crate::web::request::Cancel;

/// A longer plot is thinned to half, which no screen can tell from the whole.
const MAX_POINTS: usize = 400;
/// Some methods end within a blink, so a search is held this long at each point of its plot,
const PAUSE: Duration = Duration::from_millis(50);
/// but for no more than this in all. Its clock stands still meanwhile.
const MAX_PAUSED: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum LaneStatus {
    Preparing,
    Running,
    Solved,
    Stuck,
    Cancelled,
    Failed,
}

#[derive(Serialize, TS)]
struct Plot {
    x: &'static str,
    y: &'static str,
    /// Whether y grows by factors, so that it needs a logarithmic scale.
    logarithmic: bool,
    points: Vec<[u64; 2]>,
}

#[derive(Serialize, TS)]
pub(super) struct Lane {
    pub(super) method: String,
    status: LaneStatus,
    /// What it is doing, or why it ended.
    note: String,
    nodes: u64,
    seconds: f64,
    /// Its answer, or how far it came.
    moves: String,
    length: Option<usize>,
    /// The cube after those moves.
    facelets: String,
    plot: Option<Plot>,
    /// When the search proper began: loading tables is not part of the race.
    #[serde(skip)]
    began: Option<Instant>,
    #[serde(skip)]
    paused: Duration,
    #[serde(skip)]
    pub(super) cancel: Cancel,
}

impl Lane {
    pub(super) fn new(method: String, cube: &Cube, cancel: Cancel) -> Lane {
        Lane {
            method,
            status: LaneStatus::Preparing,
            note: "loading its tables".to_owned(),
            nodes: 0,
            seconds: 0.0,
            moves: String::new(),
            length: None,
            facelets: cube.to_string(),
            plot: None,
            began: None,
            paused: Duration::ZERO,
            cancel,
        }
    }

    pub(super) fn is_live(&self) -> bool {
        matches!(self.status, LaneStatus::Preparing | LaneStatus::Running)
    }

    /// Runs a search on this thread, and keeps `lane` up to date with it.
    pub(super) fn run(lane: &Mutex<Lane>, engine: &Engine, cube: &Cube, search: &Search) {
        let method = lock(lane).method.clone();
        let mut observer = LaneObserver(lane, search);
        let ending =
            engine.prepare(&method, cube.size(), search, &mut observer).and_then(|prepared| {
                search.take_time_queued();
                lock(lane).start();
                engine.solve(&prepared, cube, 1, &mut observer)
            });
        lock(lane).finish(cube, ending);
    }

    fn read_clock(&mut self) {
        if let (LaneStatus::Running, Some(began)) = (self.status, self.began) {
            self.seconds = began.elapsed().saturating_sub(self.paused).as_secs_f64();
        }
    }

    fn start(&mut self) {
        (self.status, self.began) = (LaneStatus::Running, Some(Instant::now()));
        self.note = "searching".to_owned();
    }

    /// Returns whether the plot has grown.
    fn pass(&mut self, milestone: Milestone) -> bool {
        self.note = milestone.to_string();
        let last_x = self.plot.as_ref().and_then(|plot| plot.points.last()).map_or(0, |[x, _]| *x);
        let (x, y, point) = match milestone {
            Milestone::Generation { misplaced, .. } => {
                ("generation", "Stickers wrong", [last_x + 1, misplaced as u64])
            }
            Milestone::Score { moves, score, .. } => {
                self.length = Some(moves);
                ("move", "Pieces right", [moves as u64, score as u64])
            }
            Milestone::Shorter { moves } => {
                self.length = Some(moves);
                ("solution", "Moves", [last_x + 1, moves as u64])
            }
            Milestone::Depth { depth, nodes } => ("depth", "Nodes", [depth as u64, nodes]),
            _ => return false,
        };
        let logarithmic = matches!(milestone, Milestone::Depth { .. });
        let points =
            &mut self.plot.get_or_insert(Plot { x, y, logarithmic, points: Vec::new() }).points;
        if points.len() == MAX_POINTS {
            *points = points.iter().step_by(2).copied().collect();
        }
        points.push(point);
        true
    }

    fn finish(&mut self, cube: &Cube, ending: Result<Solution>) {
        self.read_clock();
        // A length that the search only reported on its way comes with no moves to watch.
        self.length = None;
        (self.status, self.note) = match ending.map_err(anyhow::Error::downcast) {
            Ok(solution) => {
                self.reach(cube, &solution.moves(), solution.nodes);
                (LaneStatus::Solved, String::new())
            }
            Err(Ok(MethodError::Stuck { why, moves, nodes, .. })) => {
                self.reach(cube, &moves, nodes);
                self.length.take_if(|length| *length == 0);
                (LaneStatus::Stuck, why)
            }
            _ if self.cancel.is_requested() => {
                (LaneStatus::Cancelled, "stopped before it gave an answer".to_owned())
            }
            Err(Ok(error)) => (LaneStatus::Failed, Reader::Page.word(error)),
            Err(Err(error)) => (LaneStatus::Failed, Reader::Page.word(error)),
        };
    }

    fn reach(&mut self, cube: &Cube, moves: &[Move], nodes: u64) {
        (self.moves, self.facelets) = (format_moves(moves), cube.after(moves).to_string());
        (self.length, self.nodes) = (Some(moves.len()), nodes);
    }
}

struct LaneObserver<'a>(&'a Mutex<Lane>, &'a Search);

impl LaneObserver<'_> {
    /// Keeps the turns of other pupils' searches off this one's clock.
    fn discount_queueing(&self) {
        let (queued, mut lane) = (self.1.take_time_queued(), lock(self.0));
        lane.began = lane.began.map(|began| began + queued);
    }
}

impl Observer for LaneObserver<'_> {
    fn building(&mut self, progress: Progress) {
        lock(self.0).note = format!("building its tables, once: {} %", progress.percent());
    }

    fn passed(&mut self, milestone: Milestone) {
        let is_plotted = lock(self.0).pass(milestone);
        if is_plotted && lock(self.0).paused < MAX_PAUSED {
            self.1.out_of_turn(|| {
                let before = Instant::now();
                thread::sleep(PAUSE);
                lock(self.0).paused += before.elapsed();
            });
            self.discount_queueing();
        }
    }

    fn keep_going(&mut self, nodes: u64) -> bool {
        let goes_on = self.1.goes_on();
        self.discount_queueing();
        let mut lane = lock(self.0);
        lane.read_clock();
        lane.nodes = nodes;
        goes_on
    }
}
