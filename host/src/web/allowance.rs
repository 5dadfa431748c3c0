//! How much of the computer a request may use. Each listener gives every request an [`Allowance`].

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use anyhow::{Result, ensure};
use solver::methods;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::lock;
use super::request::{Cancel, Reply, blocking};
use super::turns::{Length, Share, Turns};
use crate::system::failure::Code;

/// Enough for a race of every method, with some to spare for other tabs.
const MAX_SEARCHES: usize = 12;

static SEARCHES: LazyLock<Arc<Semaphore>> = LazyLock::new(|| Semaphore::new(MAX_SEARCHES).into());

/// Each of these gives up within seconds, and all their tables together fit in 400 MB.
pub(super) const PUPILS_METHODS: [&str; 9] = [
    "robot",
    "two-phase",
    "thistlethwaite",
    "genetic",
    "greedy",
    "sandwich",
    "oriented",
    "brute-force",
    "beginner",
];

#[derive(Clone)]
pub(super) enum Allowance {
    /// Work starts at once, on any core.
    Teacher,
    /// Work waits for the device's turn at a core.
    Pupil(Arc<Share>, Length),
}

impl Allowance {
    /// Runs work that cannot be cancelled off the server's thread.
    pub(super) async fn work<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let turns = self.first_turn().await;
        blocking(move || {
            let _turns = turns;
            work()
        })
        .await
    }

    /// Runs slow work off the server's thread, and cancels it if the browser hangs up.
    pub(super) async fn search<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Search) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let permit = self.permit().await?;
        Search::new(Some(permit), self.first_turn().await).run(work).await
    }

    /// The same for work that begins with `Engine::prepare`, which queues for the first turn.
    pub(super) async fn solve<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Search) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        Search::new(Some(self.permit().await?), self.turns()).run(work).await
    }

    /// Leave for one lane of a race. A pupil has as many as [`Allowance::admit`] lets through.
    pub(super) fn lane(&self) -> Result<Search> {
        let permit = matches!(self, Allowance::Teacher).then(teachers_permit).transpose()?;
        Ok(Search::new(permit, self.turns()))
    }

    /// Refuses methods that may not be run together.
    pub(super) fn admit(&self, names: &[String]) -> Result<()> {
        let Allowance::Pupil(..) = self else { return Ok(()) };
        let mut admitted = HashSet::new();
        for name in names {
            let name = methods::find(name)?.name;
            ensure!(
                PUPILS_METHODS.contains(&name),
                Code::Forbidden.error(
                    format!("{name} needs the whole computer, so only the teacher can run it"),
                    "choose another method"
                )
            );
            ensure!(
                admitted.insert(name),
                Code::Usage.error(format!("{name} is in the race twice"), "enter it once")
            );
        }
        Ok(())
    }

    async fn permit(&self) -> Result<OwnedSemaphorePermit> {
        match self {
            Allowance::Teacher => teachers_permit(),
            Allowance::Pupil(share, _) => Ok(share.searches.clone().acquire_owned().await?),
        }
    }

    fn turns(&self) -> Option<Turns> {
        let Allowance::Pupil(share, length) = self else { return None };
        Some(Turns::new(share, *length))
    }

    async fn first_turn(&self) -> Option<Turns> {
        let mut turns = self.turns()?;
        turns.take().await;
        Some(turns)
    }
}

fn teachers_permit() -> Result<OwnedSemaphorePermit> {
    let cause = format!("{MAX_SEARCHES} searches are running already");
    let permit = SEARCHES.clone().try_acquire_owned();
    Ok(permit.map_err(|_| Code::Busy.error(cause, "cancel one, or wait for it to end"))?)
}

/// Leave to run one search, until it is dropped.
pub(super) struct Search {
    pub(super) cancel: Cancel,
    turns: Option<Mutex<Turns>>,
    _permit: Option<OwnedSemaphorePermit>,
}

impl Search {
    fn new(permit: Option<OwnedSemaphorePermit>, turns: Option<Turns>) -> Search {
        Search { cancel: Cancel::default(), turns: turns.map(Mutex::new), _permit: permit }
    }

    async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Search) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        struct CancelOnDrop(Cancel);
        impl Drop for CancelOnDrop {
            fn drop(&mut self) {
                self.0.request();
            }
        }
        let _on_hang_up = CancelOnDrop(self.cancel.clone());
        blocking(move || work(&self)).await
    }

    /// How many threads it may use, where 0 is one for each core.
    pub(super) fn threads(&self) -> usize {
        usize::from(self.turns.is_some())
    }

    /// Lets others have a turn if this one is over, and says whether to go on.
    pub(super) fn goes_on(&self) -> bool {
        let Some(mut turns) = self.turns.as_ref().map(lock) else {
            return !self.cancel.is_requested();
        };
        // Out of turn it is building tables, which a pupil must not be able to restart for ever.
        !turns.has_core() || (!self.cancel.is_requested() && turns.give_way())
    }

    /// Leaves the core to others during something that may sleep or wait for a lock.
    pub(super) fn out_of_turn<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.turns.iter().for_each(|turns| lock(turns).leave());
        let result = wait();
        self.turns.iter().for_each(|turns| lock(turns).wait());
        result
    }

    /// How long it has queued for turns since this was last asked.
    pub(super) fn take_time_queued(&self) -> Duration {
        self.turns.as_ref().map_or(Duration::ZERO, |turns| std::mem::take(&mut lock(turns).queued))
    }
}

impl solver::Observer for &Search {
    fn keep_going(&mut self, _: u64) -> bool {
        self.goes_on()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;

    use super::*;
    use crate::web::turns::Cores;

    fn endless(search: &Search) -> Result<()> {
        while search.goes_on() {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    #[tokio::test]
    async fn searches_are_counted_and_end_when_the_browser_hangs_up() {
        let request = || tokio::spawn(async { Allowance::Teacher.search(endless).await });
        let requests = [(); MAX_SEARCHES].map(|()| request());
        while SEARCHES.available_permits() > 0 {
            tokio::task::yield_now().await;
        }
        assert!(teachers_permit().unwrap_err().to_string().contains("cancel one"));
        requests.iter().for_each(|request| request.abort());
        assert!(SEARCHES.acquire_many(MAX_SEARCHES as u32).await.is_ok());
    }

    #[tokio::test]
    async fn pupils_endless_searches_share_one_core_and_let_other_work_through() {
        static RUNNING: AtomicUsize = AtomicUsize::new(0);
        static BEGUN: AtomicUsize = AtomicUsize::new(0);
        let use_core = || {
            let others = RUNNING.fetch_add(1, Ordering::SeqCst);
            (0..10_000).for_each(|_| std::hint::spin_loop());
            RUNNING.fetch_sub(1, Ordering::SeqCst);
            ensure!(others == 0, "two have the core");
            Ok(())
        };
        let cores = Cores::new(1);
        let [greedy, modest] = [(); 2].map(|()| Arc::new(Share::new(cores.clone())));
        let requests = [(); 5].map(|()| {
            let allowance = Allowance::Pupil(greedy.clone(), Length::Brief);
            let search = move |search: &Search| {
                BEGUN.fetch_add(1, Ordering::SeqCst);
                while search.goes_on() {
                    use_core()?;
                }
                Ok(())
            };
            tokio::spawn(async move { allowance.search(search).await.is_ok() })
        });
        while BEGUN.load(Ordering::SeqCst) < 2 {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        for length in [Length::Brief, Length::Long, Length::Brief] {
            assert!(Allowance::Pupil(modest.clone(), length).work(use_core).await.is_ok());
        }
        assert_eq!(BEGUN.load(Ordering::SeqCst), 2);
        greedy.ended.request();
        for request in requests {
            assert!(request.await.unwrap());
        }
    }
}
