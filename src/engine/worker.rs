use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Opponent;
use crate::game::{Action, Request};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply {
    pub generation: u64,
    pub action: Action,
}

/// An opponent on a thread of its own, with at most one open question.
pub struct Worker {
    jobs: Option<mpsc::Sender<Job>>,
    thread: Option<JoinHandle<()>>,
    open: Option<Question>,
}

struct Job {
    request: Request,
    stop: Arc<AtomicBool>,
    reply: mpsc::Sender<Reply>,
}

struct Question {
    generation: u64,
    stop: Arc<AtomicBool>,
    /// Each question has its own channel, so the reply to a cancelled one has nowhere to go.
    reply: mpsc::Receiver<Reply>,
}

impl Worker {
    /// No reply comes sooner than `pace`, so that the player can tell it from their own move.
    /// `wake` is called when one is ready for [`Worker::take_reply`].
    pub fn spawn(
        mut opponent: impl Opponent + 'static,
        pace: Duration,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let (jobs, inbox) = mpsc::channel::<Job>();
        let thread = thread::spawn(move || {
            for Job { request, stop, reply } in inbox {
                let due = Instant::now() + pace.min(request.clock.share_for_move() / 4);
                let action = opponent.answer(&request, &stop);
                while !stop.load(Ordering::Relaxed)
                    && let Some(rest) = due.checked_duration_since(Instant::now())
                {
                    thread::park_timeout(rest);
                }
                if reply.send(Reply { generation: request.generation, action }).is_ok() {
                    wake();
                }
            }
        });
        Self { jobs: Some(jobs), thread: Some(thread), open: None }
    }

    /// Makes this the open question, unless it already is.
    pub fn ask(&mut self, request: Request) {
        let generation = request.generation;
        if self.open.as_ref().is_some_and(|open| open.generation == generation) {
            return;
        }
        self.cancel();
        let stop = Arc::new(AtomicBool::new(false));
        let (sender, reply) = mpsc::channel();
        let job = Job { request, stop: Arc::clone(&stop), reply: sender };
        if self.jobs.as_ref().is_some_and(|jobs| jobs.send(job).is_ok()) {
            self.open = Some(Question { generation, stop, reply });
        }
    }

    pub const fn is_busy(&self) -> bool {
        self.open.is_some()
    }

    /// Asks for the best answer so far.
    pub fn hurry(&self) {
        if let (Some(open), Some(thread)) = (&self.open, &self.thread) {
            open.stop.store(true, Ordering::Relaxed);
            thread.thread().unpark();
        }
    }

    pub fn cancel(&mut self) {
        self.hurry();
        self.open = None;
    }

    pub fn take_reply(&mut self) -> Option<Reply> {
        let reply = self.open.as_ref()?.reply.try_recv().ok()?;
        self.open = None;
        Some(reply)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
        self.jobs = None;
        if let Some(thread) = self.thread.take() {
            // A panic on the thread has already been printed.
            _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Level, Player, Table, Terms};

    /// Thinks until it is stopped.
    struct Ponderer;

    impl Opponent for Ponderer {
        fn answer(&mut self, _: &Request, stop: &AtomicBool) -> Action {
            while !stop.load(Ordering::Relaxed) {
                thread::yield_now();
            }
            Action::Pass
        }
    }

    #[test]
    fn a_new_question_cancels_the_old_and_hurry_ends_the_thought() {
        let mut terms = Terms::default();
        terms.players.black = Player::computer(Level::STRONGEST);
        let request = Table::new(terms).request().unwrap();
        let (wake, woken) = mpsc::channel();
        let mut worker =
            Worker::spawn(Ponderer, Duration::from_secs(3600), move || _ = wake.send(()));

        worker.ask(request.clone());
        worker.ask(Request { generation: 7, ..request });
        assert_eq!(worker.take_reply(), None);
        worker.hurry();

        let reply = woken.iter().find_map(|()| worker.take_reply());
        assert_eq!(reply, Some(Reply { generation: 7, action: Action::Pass }));
    }
}
