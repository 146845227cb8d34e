//! The one pool of workers: tasks on several threads, with results in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

use kingmoot_search::Stop;

/// So many tasks are taken ahead for each worker: a long one then seldom holds up the others, and
/// memory does not grow with the number of tasks.
const TASKS_AHEAD: usize = 32;

/// Runs `work` for each task, on a thread for each worker, and hands the results to `take` in
/// the tasks' order, so the outcome does not depend on how many threads there are.
///
/// Once `stop` is raised no new work starts, and all that was started is still handed over.
/// If `take` breaks, the rest is dropped and its value returned.
pub fn in_order<T: Send, W: Send, R: Send, B>(
    tasks: impl Iterator<Item = T>,
    workers: Vec<W>,
    stop: &Stop,
    work: impl Fn(&mut W, T) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (queue, queued) = mpsc::channel::<(T, mpsc::SyncSender<R>)>();
    let queued = Mutex::new(queued);
    // The stop is looked at under the lock, so the tasks that were started have no gap.
    let next = || queued.lock().ok()?.iter().find(|_| !stop.is_raised());
    let (next, work) = (&next, &work);
    thread::scope(move |scope| {
        let mut ahead = 0;
        for mut worker in workers {
            let started = thread::Builder::new().spawn_scoped(scope, move || {
                while next().is_some_and(|(task, done)| done.send(work(&mut worker, task)).is_ok())
                {
                }
            });
            match started {
                Ok(_) => ahead += TASKS_AHEAD,
                Err(error) => assert!(ahead > 0, "the system refuses every thread: {error}"),
            }
        }
        let (mut tasks, mut results) = (tasks.fuse(), VecDeque::new());
        loop {
            while results.len() < ahead
                && !stop.is_raised()
                && let Some(task) = tasks.next()
            {
                let (done, result) = mpsc::sync_channel(1);
                queue.send((task, done)).expect("the queue outlives the threads");
                results.push_back(result);
            }
            // A task gives no result after a stop, or after a panic, which the scope passes on.
            match results.pop_front().and_then(|result| result.recv().ok()) {
                Some(result) => take(result)?,
                None => return ControlFlow::Continue(()),
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_tasks_are_taken_only_as_needed_and_a_stop_leaves_no_gap() {
        let (stop, mut taken, mut results) = (Stop::new(), 0, Vec::new());
        let tasks = (0..).inspect(|_| taken += 1);
        let take = |result| {
            results.push(result);
            if result == 500 {
                stop.raise();
            }
            ControlFlow::<()>::Continue(())
        };
        let _ = in_order(tasks, vec![(); 3], &stop, |(), task| task, take);
        assert!(results.len() > 500 && results.iter().copied().eq(0..results.len()));
        assert_eq!(taken, 500 + 3 * TASKS_AHEAD);
    }
}
