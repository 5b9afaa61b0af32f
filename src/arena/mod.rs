//! Matches between two engines: each opening is played twice, with the colours exchanged.

mod archive;
mod contestant;
mod openings;
mod play;
mod standing;
mod suspension;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, mpsc};
use std::thread;

use archive::Archive;
pub use contestant::Contestant;
pub use openings::Openings;
pub use play::Report;
pub use standing::{Sprt, SprtVerdict, Standing, elo};

use crate::board::{Point, Size};
use crate::engine::{EngineError, SearchLimits};
use crate::game::{Record, Rules};
use crate::language::io_cause;

pub struct Match {
    pub contestants: [Contestant; 2],
    pub rules: Rules,
    pub size: Size,
    /// For each contestant. Only their times may differ.
    pub search_limits: [SearchLimits; 2],
    /// A game that lasts longer is drawn.
    pub longest: Option<usize>,
    pub openings: Openings,
    pub seed: u64,
    pub pairs: usize,
    pub sprt: Option<Sprt>,
    pub concurrency: usize,
    /// Where the games are kept, and found again by a match that is resumed.
    pub folder: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot use {}: {}", .0.display(), io_cause(.1))]
    File(PathBuf, io::Error),
    #[error("cannot use {}: {}", .0.display(), .1)]
    Content(PathBuf, String),
    #[error("cannot play {}: {}{}{}", .0, .1, if .1.log.is_empty() { "" } else { "\n" }, .1.log)]
    Engine(String, EngineError),
}

impl Match {
    /// Plays the missing games, and calls `watch` with each report and the standing after it.
    pub fn play(&self, mut watch: impl FnMut(&Report, &Standing)) -> Result<Standing, Error> {
        let archive =
            self.folder.as_deref().map(|folder| Archive::open(folder, self)).transpose()?;
        let mut reports = archive
            .as_ref()
            .map_or_else(|| Ok(BTreeMap::new()), |it| it.reports(2 * self.pairs))?;
        let is_decided = |standing: &Standing| {
            self.sprt.is_some_and(|sprt| standing.verdict(sprt) != SprtVerdict::Open)
        };
        let mut standing = Standing::of(&reports);
        let missing: Vec<usize> =
            (0..2 * self.pairs).filter(|game| !reports.contains_key(game)).collect();
        if missing.is_empty() || is_decided(&standing) {
            return Ok(standing);
        }
        self.contestants
            .iter()
            .try_for_each(|contestant| contestant.test(self.size, self.rules))?;

        let (missing, is_over) = (Mutex::new(missing.into_iter()), AtomicBool::new(false));
        // Levelling an opening can cost more than its games, so it is done once for both.
        let openings: Vec<OnceLock<Vec<Point>>> =
            (0..self.pairs).map(|_| OnceLock::new()).collect();
        let play = |game: usize| {
            let opening = openings[game / 2].get_or_init(|| self.opening(game / 2));
            loop {
                let ((report, record), was_suspended) =
                    suspension::watch(|| play::play(self, game, opening));
                // Replay a game forfeited while the process was suspended: no engine could answer.
                if !was_suspended || report.forfeit.is_none() {
                    return (report, record);
                }
            }
        };
        let next = || missing.lock().ok()?.next().filter(|_| !is_over.load(Relaxed));
        thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for _ in 0..self.concurrency {
                let sender = sender.clone();
                let mut results = std::iter::from_fn(next).map(play);
                scope.spawn(move || results.all(|result| sender.send(result).is_ok()));
            }
            drop(sender);
            // Games that end after the verdict must not change it, now or on resuming.
            for (report, record) in finished.into_iter().take_while(|_| !is_over.load(Relaxed)) {
                if let Some(archive) = &archive {
                    archive.keep(&report, record)?;
                }
                standing.add(&report, reports.get(&(report.game ^ 1)));
                watch(&report, &standing);
                reports.insert(report.game, report);
                is_over.store(is_decided(&standing), Relaxed);
            }
            Ok(())
        })?;
        Ok(standing)
    }

    /// Plays one game, and writes no file. The first contestant has Black in the even ones.
    pub fn play_one(&self, game: usize) -> (Report, Record) {
        play::play(self, game, &self.opening(game / 2))
    }

    fn opening(&self, pair: usize) -> Vec<Point> {
        self.openings.stones(pair, self.size, self.rules, self.seed_for(pair))
    }

    const fn seed_for(&self, number: usize) -> u64 {
        (self.seed << 32).wrapping_add(self.seed).wrapping_add(number as u64)
    }
}
