//! Work on many threads, answers in order, in constant memory.

use std::sync::{Mutex, mpsc};
use std::thread;

/// How far each thread may run ahead of a slow job whose answer is due first.
const JOBS_AHEAD: usize = 32;

/// Delivers the answer to each job as soon as it and all before it are done, even while `jobs`
/// is waiting for the next.
pub(super) fn in_order<Job: Send, Answer: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Answer + Sync,
    deliver: impl FnMut(Answer),
) {
    // Whoever takes a job queues a promise of its answer under the same lock, which keeps order.
    let (promises, promised) = mpsc::sync_channel(threads * JOBS_AHEAD);
    let jobs = Mutex::new(jobs.fuse());
    thread::scope(|scope| {
        for promises in vec![promises; threads] {
            let (jobs, work) = (&jobs, &work);
            let take = move || {
                let mut jobs = jobs.lock().ok()?;
                let job = jobs.next()?;
                let (answer, promise) = mpsc::sync_channel(1);
                promises.send(promise).ok().map(|()| (job, answer))
            };
            scope
                .spawn(move || while take().is_some_and(|(job, to)| to.send(work(job)).is_ok()) {});
        }
        promised.into_iter().map_while(|promise| promise.recv().ok()).for_each(deliver);
    });
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn answers_keep_their_order_and_reading_stays_just_ahead() {
        let read = AtomicUsize::new(0);
        let jobs = (0..5000).inspect(|_| _ = read.fetch_add(1, SeqCst));
        let mut delivered = 0;
        let check = |answer| {
            assert_eq!(answer, 2 * delivered);
            delivered += 1;
            assert!(read.load(SeqCst) <= delivered + 4 * JOBS_AHEAD + 1);
        };
        in_order(jobs, 4, |job| 2 * job, check);
        assert_eq!(delivered, 5000);
    }
}
