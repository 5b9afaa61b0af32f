//! An estimate of the score in Go, which follows the board.

use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::mode::Mode;
use crate::app::wording;
use crate::engine::go::network::Network;
use crate::engine::go::{self, Estimate};

#[derive(Default)]
pub struct Estimator {
    /// The latest estimate, shown until the next one arrives.
    estimate: Option<Estimate>,
    /// The board's revision that was last asked about.
    revision: Option<u64>,
    /// Only one job runs at a time, however fast the player steps through a game.
    job: Option<Job<Estimate>>,
}

impl Estimator {
    pub const fn estimate(&self) -> Option<&Estimate> {
        self.estimate.as_ref()
    }

    pub fn poll(&mut self, mode: &Mode, cx: &mut Context) {
        if let Some(estimate) = jobs::finished(&mut self.job) {
            if self.estimate.is_none() {
                cx.announce(wording::estimate(&estimate));
            }
            self.estimate = Some(estimate);
        }
        if self.job.is_none()
            && self.revision != Some(cx.board_revision())
            && let Some(position) = go::Position::of(mode.shown())
        {
            self.revision = Some(cx.board_revision());
            self.job = Some(cx.jobs.spawn(move |_| go::estimate(&Network::built_in(), &position)));
        }
    }
}
