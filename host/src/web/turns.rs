//! Pupils' work takes turns at the processor, so that no device can starve another, or the robot.
//!
//! A turn is a place in a few queues, each first come, first served. A device has one place for
//! brief work and one for long, however much it asks for. Long work leaves one core free, and
//! gives way after each [`TURN`]. A search counts as long once it has had [`BRIEF`].

use std::sync::Arc;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::request::Cancel;

/// About as long as the work on one photo, which cannot give way and would else crowd searches out.
const TURN: Duration = Duration::from_millis(200);
/// Of the processor's time, not the clock's, so that a busy computer does not make all work long.
const BRIEF: Duration = Duration::from_millis(200);
/// Of one device, besides its race. Each holds its memory between turns.
const MAX_SEARCHES: usize = 2;

/// How long some work is expected to take.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    Brief,
    Long,
}

/// The queues that the whole class shares.
#[derive(Clone)]
pub(super) struct Cores {
    all: Arc<Semaphore>,
    long: Arc<Semaphore>,
}

impl Cores {
    pub(super) fn new(count: usize) -> Cores {
        let long = count.saturating_sub(1).max(1);
        Cores { all: Semaphore::new(count).into(), long: Semaphore::new(long).into() }
    }
}

/// One device's share of the cores.
pub(super) struct Share {
    cores: Cores,
    brief: Arc<Semaphore>,
    long: Arc<Semaphore>,
    pub(super) searches: Arc<Semaphore>,
    /// Ends all its searches.
    pub(super) ended: Cancel,
}

impl Share {
    pub(super) fn new(cores: Cores) -> Share {
        let [brief, long, searches] = [1, 1, MAX_SEARCHES].map(|it| Semaphore::new(it).into());
        Share { cores, brief, long, searches, ended: Cancel::default() }
    }
}

/// The turns of one piece of work.
pub(super) struct Turns {
    share: Arc<Share>,
    length: Length,
    runtime: Handle,
    /// When the present turn began, and its places in the queues.
    turn: Option<(Instant, Vec<OwnedSemaphorePermit>)>,
    /// The time that the search's thread had used when it began.
    began: Option<Duration>,
    pub(super) queued: Duration,
}

impl Turns {
    pub(super) fn new(share: &Arc<Share>, length: Length) -> Turns {
        let (share, runtime) = (share.clone(), Handle::current());
        Turns { share, length, runtime, turn: None, began: None, queued: Duration::ZERO }
    }

    pub(super) async fn take(&mut self) {
        let Share { cores, brief, long, .. } = &*self.share;
        let queues: &[_] = match self.length {
            Length::Brief => &[brief, &cores.all],
            Length::Long => &[long, &cores.long, &cores.all],
        };
        let (asked, mut places) = (Instant::now(), Vec::new());
        for &queue in queues {
            places.extend(queue.clone().acquire_owned().await);
        }
        self.queued += asked.elapsed();
        self.turn = Some((Instant::now(), places));
    }

    /// As [`Turns::take`], for a thread of the work's own.
    pub(super) fn wait(&mut self) {
        self.runtime.clone().block_on(self.take());
    }

    pub(super) fn leave(&mut self) {
        self.turn = None;
    }

    pub(super) fn has_core(&self) -> bool {
        self.turn.is_some()
    }

    /// Queues again if this turn is over. Returns whether the device is still in the class.
    pub(super) fn give_way(&mut self) -> bool {
        let is_over = match self.length {
            Length::Brief => {
                let used = ThreadTime::now().as_duration();
                used >= *self.began.get_or_insert(used) + BRIEF
            }
            Length::Long => self.turn.as_ref().is_some_and(|(taken, _)| taken.elapsed() >= TURN),
        };
        if is_over {
            self.length = Length::Long;
            self.leave();
            self.wait();
        }
        !self.share.ended.is_requested()
    }
}
