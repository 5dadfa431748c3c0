//! The search, on a thread of its own, so that the robot turns while it thinks.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use cube::{Cube, Move, Size};
use solver::{Effort, Observer, Solution, Solver, Stage};

use crate::brick::{Brick, TICK};
use crate::event::Trouble;
use crate::halt::{Attempt, Halt};
use crate::planner::{Arrival, Planner, Pose};
use crate::profile::{Profile, RobotKind};

/// For sizes up to these, the nodes that a search may spend for each millisecond of planned turning.
/// A real kernel manages more, and real turning takes longer than planned: docs/figures/witnesses.md.
const PACES: [(usize, u64); 4] = [(3, 200), (4, 300), (5, 200), (usize::MAX, 150)];
/// What the plan allows for a quick move.
const MOVE_MS: u64 = 3000;
/// Searching any longer for the first move would save less time than it takes.
const OPENING_NODES: u64 = 400_000;

/// Where the robot's moves come from.
pub trait Search: Send + Sync {
    /// Refuses a size whose tables are missing, outdated or cut short, before any move is made.
    fn check(&self, size: Size) -> Result<(), Trouble>;
    /// Whether this size was installed at all, however its tables may have fared since.
    fn is_installed(&self, _size: Size) -> bool {
        true
    }
    /// Solves the cube, and commits every stage to `observer`.
    fn solve(&self, cube: &Cube, observer: &mut dyn Observer) -> Result<Solution, Trouble>;
}

/// The brick's own search, on the tables in this folder.
#[derive(Clone, Debug)]
pub struct Tables(pub PathBuf);

impl Search for Tables {
    fn check(&self, size: Size) -> Result<(), Trouble> {
        solver::tables::check(&self.0, size, Effort::Brick)
            .map_err(|error| Trouble::from_search(&error))
    }

    /// Sizes share tables, so only those that no other shipped size reads can tell.
    fn is_installed(&self, size: Size) -> bool {
        let files = |size| solver::tables::files(size, Effort::Brick);
        let others = Profile::shipped(RobotKind::Crane).sizes().into_iter();
        let shared: Vec<_> = others.filter(|&other| other != size).flat_map(files).collect();
        files(size).iter().any(|file| !shared.contains(file) && self.0.join(file).exists())
    }

    fn solve(&self, cube: &Cube, observer: &mut dyn Observer) -> Result<Solution, Trouble> {
        let solver = Solver::new(&self.0, Effort::Brick);
        solver.solve_with(cube, observer).map_err(|error| Trouble::from_search(&error))
    }
}

/// The next stage, or the end of the search; and the nodes searched by then.
type Report = (Result<Option<Stage>, Trouble>, u64);

/// The robot's end of a search. Dropping it cancels the search.
pub(super) struct SearchThread {
    inbox: Receiver<Report>,
    /// A report that a brick would not have had yet.
    early: Option<Report>,
    cancelled: Arc<AtomicBool>,
    began: Duration,
    is_over: bool,
}

impl SearchThread {
    /// Starts a search that ranks its candidates by the robot's time from `pose`.
    pub(super) fn start(
        brick: &Brick,
        search: Arc<dyn Search>,
        cube: Cube,
        (planner, pose): (Arc<Planner>, Pose),
    ) -> Attempt<Self> {
        let (outbox, inbox) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let arrivals = Planner::start(pose);
        let mut reporter = Reporter {
            outbox,
            cancelled: cancelled.clone(),
            planner,
            arrivals,
            pace: pace(cube.size()),
            nodes: 0,
            busy_until: None,
        };
        let work = move || {
            let solution = search.solve(&cube, &mut reporter);
            reporter.nodes = reporter.nodes.max(solution.as_ref().map_or(0, |found| found.nodes));
            reporter.send(solution.map(|_| None));
        };
        thread::Builder::new()
            .name("search".into())
            .spawn(work)
            .map_err(|error| Halt::NoSearchThread(error.to_string()))?;
        Ok(Self { inbox, early: None, cancelled, began: brick.now(), is_over: false })
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }

    /// The next stage, if the search has found it by now.
    ///
    /// A simulated clock stands still until the next report has come, and then knows when a brick
    /// would have had it. That makes a simulated run the same on every machine.
    pub(super) fn take_stage(&mut self, brick: &mut Brick) -> Attempt<Option<Stage>> {
        let is_simulated = brick.hardware.clock.search_time(0).is_some();
        while self.early.is_none() && !self.is_over {
            match self.inbox.recv_timeout(if is_simulated { TICK } else { Duration::ZERO }) {
                Ok(report) => self.early = Some(report),
                Err(RecvTimeoutError::Timeout) if is_simulated => brick.watch()?,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(Halt::SearchDied),
            }
        }
        let is_due = |(_, nodes): &mut Report| {
            let took = brick.hardware.clock.search_time(*nodes);
            self.began + took.unwrap_or_default() <= brick.now()
        };
        let Some((stage, _)) = self.early.take_if(is_due) else { return Ok(None) };
        self.is_over = !matches!(stage, Ok(Some(_)));
        Ok(stage?)
    }
}

impl Drop for SearchThread {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

fn pace(size: Size) -> u64 {
    PACES.into_iter().find(|&(largest, _)| size.get() <= largest).map_or(0, |(_, pace)| pace)
}

/// The search's end.
struct Reporter {
    outbox: Sender<Report>,
    cancelled: Arc<AtomicBool>,
    planner: Arc<Planner>,
    /// Where the committed stages can leave the robot.
    arrivals: Vec<Arrival>,
    /// Nodes a millisecond.
    pace: u64,
    nodes: u64,
    /// The count of nodes at which the robot will run out of moves, once it has had any.
    busy_until: Option<u64>,
}

impl Reporter {
    fn send(&self, stage: Result<Option<Stage>, Trouble>) {
        if self.outbox.send((stage, self.nodes)).is_err() {
            log::debug!("the run ended before its search");
        }
    }
}

impl Observer for Reporter {
    fn committed(&mut self, stage: &Stage) {
        let turning = u64::from(self.cost(&stage.moves).unwrap_or(0)) * self.pace;
        self.busy_until =
            Some(self.busy_until.unwrap_or(0).max(self.nodes).saturating_add(turning));
        self.arrivals = self.planner.after(&self.arrivals, &stage.moves);
        self.send(Ok(Some(stage.clone())));
    }

    fn keep_going(&mut self, nodes: u64) -> bool {
        self.nodes = nodes;
        !self.cancelled.load(Ordering::Relaxed)
    }

    fn cost(&mut self, moves: &[Move]) -> Option<u32> {
        let (_, before) = self.planner.finish(&self.arrivals)?;
        let (_, after) = self.planner.finish(&self.planner.after(&self.arrivals, moves))?;
        Some(after.saturating_sub(before))
    }

    /// Reckoned from the plan and not the clock, so that a cube always gets the same moves.
    fn spare_nodes(&mut self) -> u64 {
        self.busy_until.unwrap_or(OPENING_NODES).saturating_sub(self.nodes)
    }

    fn nodes_a_move(&mut self) -> Option<u64> {
        Some(MOVE_MS * self.pace)
    }
}
