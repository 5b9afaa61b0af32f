use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Breakdown, Opponent, Urge};
use crate::game::{Action, Request};

#[derive(Debug)]
pub struct Reply {
    pub generation: u64,
    pub action: Result<Action, Breakdown>,
}

/// An opponent on a thread of its own, with at most one open question.
pub struct Worker {
    jobs: Option<mpsc::Sender<Option<Job>>>,
    thread: Option<JoinHandle<()>>,
    open: Option<Question>,
}

struct Job {
    request: Request,
    urge: Arc<Urge>,
    reply: mpsc::Sender<Reply>,
}

struct Question {
    generation: u64,
    urge: Arc<Urge>,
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
        let (jobs, inbox) = mpsc::channel::<Option<Job>>();
        let thread = thread::spawn(move || {
            for job in inbox {
                let Some(Job { request, urge, reply }) = job else {
                    opponent.rest();
                    continue;
                };
                if urge.is_cancelled() {
                    continue;
                }
                let due = Instant::now() + pace.min(request.share_of_clock() / 4);
                let action = opponent.answer(&request, &urge);
                while !urge.is_hurried()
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
        let urge = Arc::new(Urge::default());
        let (sender, reply) = mpsc::channel();
        let job = Job { request, urge: Arc::clone(&urge), reply: sender };
        if self.jobs.as_ref().is_some_and(|jobs| jobs.send(Some(job)).is_ok()) {
            self.open = Some(Question { generation, urge, reply });
        }
    }

    pub const fn is_busy(&self) -> bool {
        self.open.is_some()
    }

    /// Asks for the best answer so far.
    pub fn hurry(&self) {
        if let (Some(open), Some(thread)) = (&self.open, &self.thread) {
            open.urge.hurry();
            thread.thread().unpark();
        }
    }

    pub fn cancel(&mut self) {
        if let Some(open) = &self.open {
            open.urge.cancel();
        }
        self.hurry();
        self.open = None;
    }

    /// Also lets other programs end.
    pub fn rest(&mut self) {
        self.cancel();
        if let Some(jobs) = &self.jobs {
            _ = jobs.send(None);
        }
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
        fn answer(&mut self, _: &Request, urge: &Urge) -> Result<Action, Breakdown> {
            while !urge.is_hurried() {
                thread::yield_now();
            }
            Ok(Action::Pass)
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
        assert!(worker.take_reply().is_none());
        worker.hurry();

        let reply = woken.iter().find_map(|()| worker.take_reply());
        assert!(matches!(reply, Some(Reply { generation: 7, action: Ok(Action::Pass) })));
    }
}
