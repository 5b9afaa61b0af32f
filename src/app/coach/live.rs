//! Analysis of whatever is on the board, in rounds that each think twice as long.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use tr::tr;

use super::scope::AnalysisScope;
use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::mode::Mode;
use crate::app::wording;
use crate::coach::hint::choice_advice;
use crate::coach::move_name;
use crate::engine::analysis::{Analysis, Analyst, Analysts, Effort, Evaluation, analyse_opening};
use crate::engine::query::Answer;
use crate::engine::{EngineError, Fallback};
use crate::game::GameKind;
use crate::gomoku::opening::Choice;
use crate::protocol::AnalystChoice;

const FIRST_WORK: u32 = 40;
/// Analysis stops after this many rounds, about a minute.
const ROUNDS: u32 = 10;
const CANDIDATES_IN_PLAY: usize = 5;
const CANDIDATES_IN_STUDY: usize = 10;

#[derive(Default)]
pub struct LiveAnalysis {
    /// Another game or another choice in the settings restarts the analysis.
    source: Option<(GameKind, AnalystChoice)>,
    engine: Arc<Mutex<Engine>>,
    /// Black's evaluation, kept until the next is found so that the bar does not flicker.
    standing: Option<Evaluation>,
    search: Search,
}

/// The analyst that all rounds share. The first round creates it, since that may block.
#[derive(Default)]
struct Engine {
    analyst: Option<Box<dyn Analyst>>,
    /// A fallback still to be reported. It is kept here since its round may be cancelled.
    fallback: Option<Fallback>,
}

/// The rounds for one position and one scope.
#[derive(Default)]
struct Search {
    revision: u64,
    scope: AnalysisScope,
    rounds_done: u32,
    found: Option<Round>,
    round: Option<Job<Result<Round, EngineError>>>,
}

pub struct Round {
    pub analysis: Analysis,
    /// Whether more rounds would change nothing.
    pub is_final: bool,
    pub nodes_per_second: f64,
    /// The best choice, while an opening rule asks for one.
    choice: Option<Choice>,
}

impl Search {
    const fn next_work(&self) -> u32 {
        FIRST_WORK << self.rounds_done
    }

    fn may_go_on(&self, cx: &Context) -> bool {
        let max_work = cx.environment.limits.nodes;
        self.rounds_done < ROUNDS
            && !self.found.as_ref().is_some_and(|it| it.is_final)
            && max_work.is_none_or(|max| u64::from(self.next_work()) <= max)
    }
}

impl LiveAnalysis {
    pub const fn standing(&self) -> Option<Evaluation> {
        self.standing
    }

    /// The last round that has ended for the position on the board.
    pub const fn found(&self) -> Option<&Round> {
        self.search.found.as_ref()
    }

    pub const fn is_searching(&self) -> bool {
        self.search.round.is_some()
    }

    /// The name of the engine or the network. Tengen by itself, which answers all queries, has none.
    pub fn analyst(&self) -> Option<String> {
        self.source.as_ref().filter(|_| self.search.scope.query.is_none())?.1.name()
    }

    /// Tells whether a round has just ended.
    pub fn poll(
        &mut self,
        mode: &Mode,
        scope: &AnalysisScope,
        is_hidden: bool,
        cx: &mut Context,
    ) -> Result<bool, EngineError> {
        let rules = mode.shown().rules();
        // The Gomocup protocol cannot keep a search to an area.
        let needs_tengen = rules.kind() == GameKind::Gomoku && scope.restriction.area.is_some();
        let source =
            (rules.kind(), if needs_tengen { AnalystChoice::Builtin } else { cx.analyst(rules) });
        if self.source.as_ref() != Some(&source) {
            *self = Self { source: Some(source.clone()), ..Self::default() };
        }
        if self.search.revision != cx.board_revision() || self.search.scope != *scope {
            let (revision, scope) = (cx.board_revision(), scope.clone());
            self.search = Search { revision, scope, ..Search::default() };
        }
        let round = jobs::finished(&mut self.search.round).transpose()?;
        let has_ended = round.is_some();
        if let Some(round) = round {
            self.end_round(round, mode, cx);
        }
        // The computer needs the cores for its move.
        let is_busy = mode.play().is_some_and(|play| play.table().request().is_some());
        if is_hidden || is_busy || mode.shown_scoring().is_some() || scope.is_choosing_area() {
            self.search.round = None;
        } else if self.search.round.is_none() && self.search.may_go_on(cx) {
            self.search.round = Some(self.start_round(source.1, mode, cx));
        }
        Ok(has_ended)
    }

    fn start_round(
        &self,
        choice: AnalystChoice,
        mode: &Mode,
        cx: &Context,
    ) -> Job<Result<Round, EngineError>> {
        let (position, opening) = (mode.shown().clone(), mode.shown_opening().cloned());
        let effort = Effort {
            work: self.search.next_work(),
            breadth: if mode.study().is_some() { CANDIDATES_IN_STUDY } else { CANDIDATES_IN_PLAY },
            threads: (cx.environment.limits.threads - 1).max(1),
        };
        let (engine, scope) = (Arc::clone(&self.engine), self.search.scope.clone());
        cx.jobs.stream(move |stop, send| {
            let started = Instant::now();
            let round = |Answer { analysis, is_final }, choice| {
                let nodes_per_second = analysis.nodes as f64 / started.elapsed().as_secs_f64();
                Round { analysis, is_final, nodes_per_second, choice }
            };
            if let Some(query) = scope.query {
                return send(Ok(round(query.answer(&position, effort, stop), None)));
            }
            if let Some(opening) = opening {
                let (analysis, choice) = analyse_opening(&position, &opening, effort, stop);
                return send(Ok(round(Answer { analysis, is_final: false }, choice)));
            }
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            if stop.is_cancelled() {
                return;
            }
            let found =
                engine.analyst(&choice).analyse(&position, effort, &scope.restriction, stop);
            drop(engine);
            send(
                found.map(|it| round(Answer { is_final: it.best().is_none(), analysis: it }, None)),
            );
        })
    }

    fn end_round(&mut self, round: Round, mode: &Mode, cx: &mut Context) {
        let (position, analysis) = (mode.shown(), &round.analysis);
        if let Some(fallback) = self.engine.try_lock().ok().and_then(|mut it| it.fallback.take()) {
            cx.notices.problem(fallback.to_string());
        }
        let scope = &self.search.scope;
        let is_proof =
            scope.query.is_some_and(|it| it.is_proof()) && analysis.evaluation.five.is_some();
        let standing =
            (scope.is_whole() || is_proof).then(|| analysis.evaluation.for_black(position.turn()));
        if let (None, Some(standing)) = (std::mem::replace(&mut self.standing, standing), standing)
        {
            let best = analysis.best().map(|it| tr!("Best move: {}", move_name(position, it.at())));
            cx.announce(wording::joined([wording::standing(standing)].into_iter().chain(best)));
        }
        // A choice has no place on the board, so it is put in words whenever it changes.
        if let Some(choice) = round.choice
            && self.found().and_then(|it| it.choice) != Some(choice)
        {
            cx.advise(choice_advice(choice));
        }
        self.search.rounds_done += 1;
        self.search.found = Some(round);
    }
}

impl Engine {
    fn analyst(&mut self, choice: &AnalystChoice) -> &mut Box<dyn Analyst> {
        self.analyst.get_or_insert_with(|| {
            let started = choice.start().map_err(|fallback| self.fallback = Some(fallback));
            started.unwrap_or(Analysts::Builtin).into_one()
        })
    }
}
