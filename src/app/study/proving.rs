//! Marking a record's proved wins and losses, on another thread.

use tr::tr;

use crate::app::context::Context;
use crate::app::jobs::Job;
use crate::coach::proved;
use crate::game::{Annotation, Study};

pub struct Proving {
    job: Job<Vec<Annotation>>,
    /// The game and the version whose nodes the marks are for.
    began_at: (usize, u64),
}

impl Proving {
    pub fn start(study: &Study, cx: &Context) -> Self {
        let (record, setup) = (study.record().clone(), study.setup().clone());
        let job = cx.jobs.spawn(move |stop| proved::carry_up(&record, &setup, stop));
        Self { job, began_at: (study.game(), study.version()) }
    }

    /// The new marks once they have come, or why they cannot be used.
    pub fn take(&self, study: &Study) -> Option<Result<Vec<Annotation>, String>> {
        let marks = self.job.take()?;
        Some(match self.began_at == (study.game(), study.version()) {
            true => Ok(marks),
            false => Err(tr!("The record has changed meanwhile, so nothing was marked")),
        })
    }
}
