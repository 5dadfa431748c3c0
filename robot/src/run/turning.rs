//! Making the moves as the search hands them over.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use calibration::{Palette, Rgb};
use cube::{Cube, Move, Size, Symmetry, format_moves, scramble_moves};
use solver::Stage;

use super::lookout::Lookout;
use super::search::SearchThread;
use super::{Run, pattern};
use crate::event::{self, Event, Job, State};
use crate::halt::{Attempt, Halt};
use crate::planner::{PlannedMove, Planner, Pose};

/// A cube so near to solved can also fit a camera that is mounted another way.
const MAX_AMBIGUOUS_MOVES: usize = 2;

/// The moves that are known and not yet made, with their plan.
struct Queue {
    planner: Arc<Planner>,
    pose: Pose,
    /// Each with its phase's caption.
    moves: VecDeque<(Move, &'static str)>,
    plan: VecDeque<PlannedMove>,
    made: usize,
}

/// How making the moves ended.
pub(super) enum Turned {
    /// The job needed none.
    Nothing,
    /// The robot has seen enough to know that the job is done.
    Confirmed,
    /// The cube should be this, but only a look at all six faces can tell.
    Unseen(Cube),
    /// A glance has shown that it is not this, as it should be by now.
    Astray(Cube),
}

impl Run<'_, '_> {
    /// Does the job to `cube`, which was read from `colours` and lies as `orientation` says.
    pub(super) fn turn(
        &mut self,
        mut cube: Cube,
        colours: &[Rgb],
        orientation: Symmetry,
        trusts_glances: bool,
    ) -> Attempt<Turned> {
        let (size, mechanism) = (cube.size(), self.mechanism());
        self.profile.admit(size)?;
        let abilities = mechanism.abilities(size)?;
        let planner = Arc::new(self.brick.watch_during(|| Planner::new(abilities, size))?);
        let palette = trusts_glances.then(|| Palette::new(&cube, colours));
        let mut lookout =
            palette.map(|it| Lookout::new(mechanism, &planner, it, cube.rotated(orientation)));
        let (planner, pose) = (planner.clone(), planner.pose(orientation));
        let mut queue = Queue { planner, pose, moves: [].into(), plan: [].into(), made: 0 };
        let mut search = self.start_search(&cube, colours, &mut queue)?;
        self.brick.stage = event::Stage::Solve;
        self.brick.handlings.clear();
        loop {
            if let Some(search) = &mut search {
                self.take_stages(search, &mut queue)?;
            }
            let is_complete = search.as_ref().is_none_or(SearchThread::is_over);
            let Some(turn) = self.make_move(size, &mut queue, is_complete, &mut lookout)? else {
                break;
            };
            cube.apply(turn);
            let (notation, facelets) = (turn.to_string(), cube.to_string());
            self.brick.emit(Event::Turned { notation, facelets });
            if let Some(lookout) = &mut lookout
                && !lookout.is_on_track(self.brick)?
            {
                return Ok(Turned::Astray(cube));
            }
            mechanism.after_move(self.brick, queue.made)?;
        }
        let is_confirmed = match &mut lookout {
            Some(lookout) if queue.made > MAX_AMBIGUOUS_MOVES => {
                lookout.confirm(self.brick, queue.pose)?
            }
            _ => false,
        };
        mechanism.rest(self.brick)?;
        Ok(match queue.made {
            0 => Turned::Nothing,
            _ if is_confirmed => Turned::Confirmed,
            _ => Turned::Unseen(cube),
        })
    }

    /// Makes the next move, if there is one.
    fn make_move(
        &mut self,
        size: Size,
        queue: &mut Queue,
        is_complete: bool,
        lookout: &mut Option<Lookout>,
    ) -> Attempt<Option<Move>> {
        let milliseconds_left: u32 = queue.plan.iter().map(|planned| planned.milliseconds).sum();
        let Some(((turn, caption), planned)) = queue.moves.pop_front().zip(queue.plan.pop_front())
        else {
            return Ok(None);
        };
        if queue.made == 0 {
            self.brick.enter(State::Turning);
        }
        self.brick.emit(Event::Turning {
            notation: turn.to_string(),
            number: queue.made + 1,
            known: queue.made + 1 + queue.moves.len(),
            complete: is_complete,
            caption: caption.into(),
            seconds_left: self.brick.expected_ms(milliseconds_left).div_ceil(1000),
        });
        // The cube comes down past the camera for every change of axis.
        let on_this_axis = queue.moves.iter().take_while(|it| it.0.face.axis() == turn.face.axis());
        let until_next_pass = 1 + on_this_axis.count();
        for &action in &planned.actions {
            self.mechanism().perform(self.brick, size, action)?;
            if let Some(lookout) = lookout {
                lookout.pass(self.brick, queue.made, until_next_pass)?;
            }
        }
        (queue.pose, queue.made) = (planned.after, queue.made + 1);
        Ok(Some(turn))
    }

    /// Starts the search that the job needs. A scramble needs none, and is queued at once.
    fn start_search(
        &mut self,
        cube: &Cube,
        colours: &[Rgb],
        queue: &mut Queue,
    ) -> Attempt<Option<SearchThread>> {
        let size = cube.size();
        let (problem, search) = match self.job {
            Job::Solve => (cube.clone(), self.search.clone()),
            Job::Pattern { name } => {
                self.brick.watch_during(|| pattern::problem(name, cube, colours, self.search))??
            }
            &Job::Scramble { seed } => {
                let (name, caption) = ("scramble", "Mix the cube up");
                let (moves, stickers) =
                    (scramble_moves(size, seed), (0..size.stickers()).collect());
                self.enqueue(Stage { name, caption, moves, nodes: 0, stickers }, queue)?;
                return Ok(None);
            }
        };
        self.brick.enter(State::Thinking);
        self.brick.watch_during(|| search.check(size))??;
        let planning = (queue.planner.clone(), queue.pose);
        Ok(Some(SearchThread::start(self.brick, search, problem, planning)?))
    }

    /// Queues the stages found so far, and waits if that leaves no move to make.
    fn take_stages(&mut self, search: &mut SearchThread, queue: &mut Queue) -> Attempt {
        let began = self.brick.now();
        let mut waited = Duration::ZERO;
        loop {
            while let Some(stage) = search.take_stage(self.brick)? {
                self.enqueue(stage, queue)?;
                // Planning a long queue takes a brick 30 ms, and stages come several at once.
                self.brick.watch()?;
            }
            if search.is_over() || !queue.moves.is_empty() {
                break;
            }
            self.brick.tick()?;
            waited = self.brick.now() - began;
        }
        if !waited.is_zero() {
            let waited_ms = waited.as_millis() as u64;
            self.brick.emit(Event::Waited { waited_ms, after_moves: queue.made });
        }
        Ok(())
    }

    /// Adds a stage, and plans the whole queue afresh: how a move is best made depends on the next.
    fn enqueue(&mut self, stage: Stage, queue: &mut Queue) -> Attempt {
        let Stage { name, caption, moves, nodes, stickers } = stage;
        queue.moves.extend(moves.iter().map(|&turn| (turn, caption)));
        let queued: Vec<Move> = queue.moves.iter().map(|&(turn, _)| turn).collect();
        let moves = format_moves(&moves);
        let plan = queue
            .planner
            .plan(queue.pose, &queued)
            .ok_or_else(|| Halt::Unplannable(moves.clone()))?;
        queue.plan = plan.into();
        let (name, caption) = (name.into(), caption.into());
        self.brick.emit(Event::Phase { name, caption, moves, nodes, stickers });
        Ok(())
    }
}
