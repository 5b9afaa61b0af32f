//! Finding the problems in an opened file, to offer them or to start them.

use tr::tr;

use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::notices::{Hint, Remedy};
use crate::app::puzzle_set::{PuzzleSet, PuzzleSource};
use crate::app::request::Request;
use crate::coach::puzzle::{self, Puzzle};
use crate::game::Study;

pub struct ProblemSearch {
    /// Each problem comes with the index of its game.
    job: Option<Job<Vec<(usize, Puzzle)>>>,
    /// Whether the player asked to solve the problems. Otherwise they are only offered.
    was_asked_for: bool,
}

impl ProblemSearch {
    pub fn start(study: &Study, was_asked_for: bool, cx: &Context) -> Self {
        let games = study.games().to_vec();
        let job = Some(cx.jobs.spawn(move |_| puzzle::from_games(&games).collect()));
        Self { job, was_asked_for }
    }

    pub fn poll(&mut self, study: &Study, cx: &mut Context) -> Option<Request> {
        let problems = jobs::finished(&mut self.job)?;
        match (self.was_asked_for, problems.len()) {
            (true, 0) => cx.hint(tr!("This record holds no problem with an answer")),
            (true, _) => {
                let shown = study.game();
                let from = problems.iter().position(|(game, _)| *game >= shown).unwrap_or(0);
                let puzzles: Vec<_> = problems.into_iter().map(|(_, puzzle)| puzzle).collect();
                let set = PuzzleSet::new(PuzzleSource::File(String::new()), puzzles);
                return Some(Request::StartPuzzles(set.at_unsolved(from, cx.progress())));
            }
            (false, count @ 1..) if cx.notices.can_offer() => {
                cx.advise(Hint::offering(
                    tr!("Problems in this file: {}", count),
                    Remedy::SolveFile,
                ));
            }
            (false, _) => {}
        }
        None
    }
}
