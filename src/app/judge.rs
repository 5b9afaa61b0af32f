//! The Go network's opinion of the board: the dead stones at a count, and an estimate before it.

use super::state::App;
use super::wording;
use crate::engine::go::network::Network;
use crate::engine::go::{Estimate, Position, dead_stones, estimate};
use crate::game::Illegal;

#[derive(Default)]
pub struct Judge {
    is_estimating: bool,
    /// With the session's revision that it is for. It stays on show until the next one comes.
    estimate: Option<(u64, Estimate)>,
    /// One question is open at a time, however fast the player steps through a game.
    is_busy: bool,
}

impl Judge {
    pub const fn is_estimating(&self) -> bool {
        self.is_estimating
    }

    pub fn estimate(&self) -> Option<&Estimate> {
        self.estimate.as_ref().map(|(_, estimate)| estimate)
    }

    pub fn stop_estimating(&mut self) {
        (self.is_estimating, self.estimate) = (false, None);
    }
}

impl App {
    pub fn toggle_estimate(&mut self) {
        if self.judge.is_estimating {
            self.judge.stop_estimating();
        } else if self.session.shown().counter().is_some() {
            self.judge.is_estimating = self.may_help();
        } else {
            self.refuse(Illegal::NoCount);
        }
    }

    /// Asks whatever the board now calls for.
    pub fn consult_judge(&mut self) {
        if !self.session.can_estimate() {
            self.judge.stop_estimating();
        }
        let revision = self.session.revision();
        let counting = self
            .session
            .play()
            .map(|it| it.table)
            .filter(|it| it.wants_proposal() && self.session.may_propose());
        let is_stale = self.judge.estimate.as_ref().is_none_or(|(of, _)| *of != revision);
        if self.judge.is_busy {
            return;
        }
        if let Some(position) = counting.and_then(|table| Position::of(table.position())) {
            let dead = move |network: &Network| dead_stones(network, &position);
            self.ask_judge(dead, move |app, dead| {
                if app.session.revision() == revision {
                    app.session.propose(dead);
                }
            });
        } else if self.judge.is_estimating
            && is_stale
            && let Some(position) = Position::of(self.session.shown())
        {
            let guess = move |network: &Network| estimate(network, &position);
            self.ask_judge(guess, move |app, estimate| app.estimated(revision, estimate));
        }
    }

    fn ask_judge<T: Send + 'static>(
        &mut self,
        question: impl FnOnce(&Network) -> T + Send + 'static,
        sequel: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.judge.is_busy = true;
        self.in_background(move || {
            let answer = question(&Network::built_in());
            move |app: &mut Self| {
                app.judge.is_busy = false;
                sequel(app, answer);
            }
        });
    }

    fn estimated(&mut self, revision: u64, estimate: Estimate) {
        if !self.judge.is_estimating {
            return;
        }
        let text = wording::estimate(&estimate);
        if self.judge.estimate.replace((revision, estimate)).is_none() {
            self.announce(&text);
        }
    }
}
