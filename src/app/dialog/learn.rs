//! The Learn place: the course, the puzzles, and the list of one set.

use std::collections::BTreeMap;

use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::learn::{self, ProblemSets, Selection, TopicProgress};
use crate::app::puzzle_set::{LearnState, LearnTab, PuzzleSet};
use crate::app::request::{Reply, Request};
use crate::coach::puzzle::Topic;
use crate::game::ProfileId;
use crate::rating::{Pool, PuzzleRatings};
use crate::store::Progress;

/// How many puzzles a page of a list shows.
pub const PAGE_SIZE: usize = 24;

pub struct LearnPage {
    state: LearnState,
    ratings: PuzzleRatings,
    topics: BTreeMap<Topic, TopicProgress>,
    everyone: Vec<(ProfileId, Progress)>,
    problem_sets: ProblemSets,
    search: Option<Job<ProblemSets>>,
    revision: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum LearnInput {
    Pool(Pool),
    Tab(LearnTab),
    /// Starts those puzzles, or lists them if they are a topic's.
    Select(Selection),
    /// Lists a teacher's set, by its index.
    ListSet(usize),
    TurnPage(isize),
    /// Starts the listed set at the puzzle with this index.
    Pick(usize),
}

impl LearnPage {
    pub(in crate::app) fn open(state: LearnState, cx: &mut Context) -> Self {
        let (folder, drives) = (cx.store.home().problems(), (cx.environment.drives)());
        Self {
            ratings: cx.puzzle_ratings(state.pool),
            topics: learn::topics(state.pool, cx.progress()),
            everyone: cx.everyones_progress(),
            problem_sets: ProblemSets::default(),
            search: Some(
                cx.jobs.spawn(move |stop| learn::find_problem_sets(&folder, &drives, stop)),
            ),
            revision: 0,
            state,
        }
    }

    pub const fn state(&self) -> &LearnState {
        &self.state
    }

    pub const fn ratings(&self) -> &PuzzleRatings {
        &self.ratings
    }

    /// The topics, the one that most wants practice first.
    pub fn topics(&self) -> Vec<(Topic, &TopicProgress)> {
        let mut topics: Vec<_> = self.topics.iter().map(|(&topic, it)| (topic, it)).collect();
        topics.sort_by(|a, b| b.1.need().total_cmp(&a.1.need()));
        topics
    }

    pub fn everyone(&self) -> &[(ProfileId, Progress)] {
        &self.everyone
    }

    /// The teacher's sets of the game that is shown.
    pub fn sets(&self) -> Vec<&PuzzleSet> {
        let kind = self.state.pool.kind();
        let fits = |set: &&PuzzleSet| set.puzzles.iter().any(|it| it.setup().rules.kind() == kind);
        self.problem_sets.sets.iter().filter(fits).collect()
    }

    pub fn refused_files(&self) -> &[(String, String)] {
        &self.problem_sets.refused
    }

    /// Changes with what the page shows.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// Tells whether a list was open.
    pub(in crate::app) fn close_list(&mut self) -> bool {
        self.revision += 1;
        self.state.list.take().is_some()
    }

    pub(super) fn update(&mut self, input: LearnInput, cx: &mut Context) -> Reply {
        self.revision += 1;
        match input {
            LearnInput::Pool(pool) => {
                self.state.pool = pool;
                self.ratings = cx.puzzle_ratings(pool);
                self.topics = learn::topics(pool, cx.progress());
            }
            LearnInput::Tab(tab) => self.state.tab = tab,
            LearnInput::Select(topic @ Selection::Topic(_)) => {
                self.state.list = Some(topic.puzzles(self.state.pool, cx));
            }
            LearnInput::Select(selection) => {
                return self.start(selection.puzzles(self.state.pool, cx));
            }
            LearnInput::ListSet(index) => {
                let set = self.sets().get(index).map(|&it| it.clone());
                self.state.list = set.map(|it| it.at_unsolved(0, cx.progress()));
            }
            LearnInput::TurnPage(pages) => {
                if let Some(list) = &mut self.state.list {
                    let page = (list.first / PAGE_SIZE).saturating_add_signed(pages);
                    list.first = (page * PAGE_SIZE).min(list.puzzles.len().saturating_sub(1));
                }
            }
            LearnInput::Pick(first) => {
                if let Some(list) = self.state.list.clone() {
                    return self.start(PuzzleSet { first, ..list });
                }
            }
        }
        Reply::Stay(None)
    }

    pub(super) fn poll(&mut self) {
        if let Some(found) = jobs::finished(&mut self.search) {
            self.revision += u64::from(!found.sets.is_empty() || !found.refused.is_empty());
            self.problem_sets = found;
        }
    }

    fn start(&self, set: PuzzleSet) -> Reply {
        if set.first >= set.puzzles.len() {
            return Reply::Stay(None);
        }
        let origin = Some(Box::new(self.state.clone()));
        Reply::close(Request::StartPuzzles(PuzzleSet { origin, ..set }))
    }
}
