use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{EngineError, Fallback, Opponent, StopSignal, share_for_answer};
use crate::game::{Action, Request};

#[derive(Debug)]
pub struct Reply {
    pub generation: u64,
    pub action: Result<Action, EngineError>,
}

/// An opponent on a thread of its own, with at most one open question.
pub struct Worker {
    jobs: Option<mpsc::Sender<Option<Job>>>,
    thread: Option<JoinHandle<()>>,
    open: Option<Question>,
    fallbacks: mpsc::Receiver<Fallback>,
}

struct Job {
    request: Request,
    signal: Arc<StopSignal>,
    is_prepared: Arc<AtomicBool>,
    reply: mpsc::Sender<Reply>,
}

struct Question {
    generation: u64,
    signal: Arc<StopSignal>,
    is_prepared: Arc<AtomicBool>,
    /// Each question has its own channel, so the reply to a cancelled one has nowhere to go.
    reply: mpsc::Receiver<Reply>,
}

impl Worker {
    /// No reply comes sooner than `pace` says, so that the player can tell it from their own move.
    /// `wake` is called when one is ready for [`Worker::take_reply`], and when preparing has ended.
    pub fn spawn(
        mut opponent: impl Opponent + 'static,
        pace: impl Fn(&Request) -> Duration + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let (jobs, inbox) = mpsc::channel::<Option<Job>>();
        let (fallback_sender, fallbacks) = mpsc::channel();
        let thread = thread::spawn(move || {
            for job in inbox {
                let Some(Job { request, signal, is_prepared, reply }) = job else {
                    opponent.rest();
                    continue;
                };
                if signal.is_cancelled() {
                    continue;
                }
                let due = Instant::now() + pace(&request).min(share_for_answer(&request) / 4);
                let action = opponent.prepare(&request, &signal).and_then(|fallback| {
                    if let Some(fallback) = fallback {
                        _ = fallback_sender.send(fallback);
                    }
                    is_prepared.store(true, Relaxed);
                    wake();
                    opponent.answer(&request, &signal)
                });
                while !signal.is_hurried()
                    && let Some(rest) = due.checked_duration_since(Instant::now())
                {
                    thread::park_timeout(rest);
                }
                if reply.send(Reply { generation: request.generation, action }).is_ok() {
                    wake();
                }
            }
        });
        Self { jobs: Some(jobs), thread: Some(thread), open: None, fallbacks }
    }

    /// Makes `request` the open question, unless it already is.
    pub fn ask(&mut self, request: Request) {
        let generation = request.generation;
        if self.open.as_ref().is_some_and(|open| open.generation == generation) {
            return;
        }
        self.cancel();
        let (signal, is_prepared) = (Arc::default(), Arc::default());
        let (sender, reply) = mpsc::channel();
        let job = Job {
            request,
            signal: Arc::clone(&signal),
            is_prepared: Arc::clone(&is_prepared),
            reply: sender,
        };
        if self.jobs.as_ref().is_some_and(|jobs| jobs.send(Some(job)).is_ok()) {
            self.open = Some(Question { generation, signal, is_prepared, reply });
        }
    }

    pub const fn is_busy(&self) -> bool {
        self.open.is_some()
    }

    /// Whether the opponent is still getting ready for the open question. Its clock should wait.
    pub fn is_preparing(&self) -> bool {
        self.open.as_ref().is_some_and(|open| !open.is_prepared.load(Relaxed))
    }

    /// What the player should be told of the opponent's network.
    pub fn take_fallback(&self) -> Option<Fallback> {
        self.fallbacks.try_recv().ok()
    }

    /// Asks for the best answer so far.
    pub fn hurry(&self) {
        if let (Some(open), Some(thread)) = (&self.open, &self.thread) {
            open.signal.hurry();
            thread.thread().unpark();
        }
    }

    pub fn cancel(&mut self) {
        if let Some(open) = &self.open {
            open.signal.cancel();
        }
        self.hurry();
        self.open = None;
    }

    /// Cancels the open question, and lets external engines exit.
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
    use crate::engine::go::network::NetworkError;
    use crate::game::{GameSetup, Level, Player, Table};

    /// Thinks until it is stopped.
    struct Ponderer;

    impl Opponent for Ponderer {
        fn answer(&mut self, _: &Request, signal: &StopSignal) -> Result<Action, EngineError> {
            while !signal.is_hurried() {
                thread::yield_now();
            }
            Ok(Action::Pass)
        }
    }

    /// Is ready once it is sent a message, and then thinks until it is stopped.
    struct SlowStarter(mpsc::Receiver<()>);

    impl Opponent for SlowStarter {
        fn prepare(
            &mut self,
            _: &Request,
            _: &StopSignal,
        ) -> Result<Option<Fallback>, EngineError> {
            self.0.recv().unwrap();
            Ok(Some(Fallback { path: "own.bin".into(), error: NetworkError::Foreign }))
        }

        fn answer(
            &mut self,
            request: &Request,
            signal: &StopSignal,
        ) -> Result<Action, EngineError> {
            Ponderer.answer(request, signal)
        }
    }

    fn first_request() -> Request {
        let mut setup = GameSetup::default();
        setup.players.black = Player::computer(Level::STRONGEST);
        Table::new(setup).request().unwrap()
    }

    #[test]
    fn preparing_lasts_from_the_question_until_the_thought_begins() {
        let ((wake, woken), (finish, finished)) = (mpsc::channel(), mpsc::channel());
        let mut worker =
            Worker::spawn(SlowStarter(finished), |_| Duration::ZERO, move || _ = wake.send(()));
        assert!(!worker.is_preparing());
        worker.ask(first_request());
        assert!(worker.is_preparing());

        finish.send(()).unwrap();
        woken.recv().unwrap();
        assert!(!worker.is_preparing() && worker.take_reply().is_none());
        assert!(worker.take_fallback().is_some() && worker.take_fallback().is_none());
    }

    #[test]
    fn a_new_question_cancels_the_old_and_hurry_ends_the_thought() {
        let request = first_request();
        let (wake, woken) = mpsc::channel();
        let mut worker =
            Worker::spawn(Ponderer, |_| Duration::from_secs(3600), move || _ = wake.send(()));

        worker.ask(request.clone());
        worker.ask(Request { generation: 7, ..request });
        assert!(worker.take_reply().is_none());
        worker.hurry();

        let reply = woken.iter().find_map(|()| worker.take_reply());
        assert!(matches!(reply, Some(Reply { generation: 7, action: Ok(Action::Pass) })));
    }
}
