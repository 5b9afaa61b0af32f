//! Work on other threads. Dropping a [`Job`] cancels it, so no stale result can arrive.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crate::engine::StopSignal;
use crate::language::Language;

/// How long a thread waits for more work before it ends.
const IDLE_LIFE: Duration = Duration::from_secs(10);

/// Asks for an update of the app, from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

type Task = Box<dyn FnOnce() + Send>;

/// A pool of threads. It grows when all are busy, since a job may wait for a stalled drive.
pub struct Jobs {
    pool: Arc<Pool>,
    wake: Wake,
}

#[derive(Default)]
struct Pool {
    queue: Mutex<Queue>,
    has_work: Condvar,
}

#[derive(Default)]
struct Queue {
    tasks: VecDeque<Task>,
    threads: usize,
    idle_threads: usize,
}

#[must_use = "dropping a job cancels it"]
pub struct Job<T> {
    stop: Arc<StopSignal>,
    results: mpsc::Receiver<T>,
}

impl Jobs {
    pub fn new(wake: Wake) -> Self {
        Self { pool: Arc::default(), wake }
    }

    /// Runs `work` on the pool, with the caller's language selected.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&StopSignal) -> T + Send + 'static,
    ) -> Job<T> {
        self.stream(|stop, send| send(work(stop)))
    }

    /// For work that has several results, such as its progress.
    pub fn stream<T: Send + 'static>(
        &self,
        work: impl FnOnce(&StopSignal, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Job<T> {
        let (sender, results) = mpsc::channel();
        let job = Job { stop: Arc::default(), results };
        let (stop, wake) = (Arc::clone(&job.stop), Arc::clone(&self.wake));
        let language = Language::selected();
        self.run(Box::new(move || {
            language.select();
            work(&stop, &|result| {
                if sender.send(result).is_ok() {
                    wake();
                }
            });
        }));
        job
    }

    /// Whether any work is queued or running.
    pub fn is_busy(&self) -> bool {
        let queue = self.pool.lock();
        !queue.tasks.is_empty() || queue.threads > queue.idle_threads
    }

    fn run(&self, task: Task) {
        let mut queue = self.pool.lock();
        queue.tasks.push_back(task);
        if queue.tasks.len() > queue.idle_threads {
            queue.threads += 1;
            let pool = Arc::clone(&self.pool);
            thread::spawn(move || pool.serve());
        }
        self.pool.has_work.notify_one();
    }
}

impl Pool {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self) {
        while let Some(task) = self.next_task() {
            task();
        }
    }

    fn next_task(&self) -> Option<Task> {
        let mut queue = self.lock();
        queue.idle_threads += 1;
        let waited = self.has_work.wait_timeout_while(queue, IDLE_LIFE, |it| it.tasks.is_empty());
        let (mut queue, _) = waited.unwrap_or_else(PoisonError::into_inner);
        queue.idle_threads -= 1;
        let task = queue.tasks.pop_front();
        queue.threads -= usize::from(task.is_none());
        task
    }
}

impl<T> Job<T> {
    /// The next result that has arrived.
    pub fn take(&self) -> Option<T> {
        self.results.try_recv().ok()
    }

    /// Blocks until the next result arrives.
    pub fn wait(&self) -> Option<T> {
        self.results.recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

/// The result of a job that has only one. The slot is emptied once that has come.
pub fn finished<T>(slot: &mut Option<Job<T>>) -> Option<T> {
    let result = slot.as_ref()?.take()?;
    *slot = None;
    Some(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jobs() -> (Jobs, mpsc::Receiver<()>) {
        let (wake, woken) = mpsc::channel();
        (Jobs::new(Arc::new(move || _ = wake.send(()))), woken)
    }

    #[test]
    fn a_job_that_waits_holds_up_no_other() {
        let (jobs, woken) = jobs();
        let (release, released) = mpsc::channel::<()>();
        let waiting = jobs.spawn(move |_| released.recv().is_err());
        let quick = jobs.spawn(|_| 7);
        woken.recv().unwrap();
        assert_eq!((quick.take(), waiting.take()), (Some(7), None));
        drop(release);
        woken.recv().unwrap();
        assert_eq!(waiting.take(), Some(true));
    }

    #[test]
    fn dropping_a_job_stops_its_work() {
        let (stopped, has_stopped) = mpsc::channel();
        drop(jobs().0.spawn(move |stop| {
            while !stop.is_cancelled() {
                thread::yield_now();
            }
            stopped.send(())
        }));
        has_stopped.recv().unwrap();
    }
}
