//! Analysis of whatever is on the board, in rounds that each think twice as long.

use std::sync::{Arc, Mutex, PoisonError};

use tr::tr;

use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::mode::Mode;
use crate::app::wording;
use crate::coach::hint::choice_advice;
use crate::coach::move_name;
use crate::engine::analysis::{Analysis, Analyst, Effort, Evaluation, analyse_opening};
use crate::engine::{EngineError, Fallback};
use crate::game::GameKind;
use crate::gomoku::opening::Choice;
use crate::protocol::EngineConfig;

const FIRST_WORK: u32 = 40;
/// Analysis stops after this many rounds, about a minute.
const ROUNDS: u32 = 10;
const CANDIDATES: usize = 5;

#[derive(Default)]
pub struct LiveAnalysis {
    /// The settings that the analyst was made from. Changing them restarts the analysis.
    source: Option<AnalystSource>,
    engine: Arc<Mutex<Engine>>,
    /// Black's evaluation, kept until the next is found so that the bar does not flicker.
    standing: Option<Evaluation>,
    search: Search,
}

#[derive(Clone, PartialEq)]
struct AnalystSource {
    kind: GameKind,
    name: String,
    engine_config: EngineConfig,
}

/// The analyst that all rounds share. The first round creates it, since that may block.
#[derive(Default)]
struct Engine {
    analyst: Option<Box<dyn Analyst>>,
    /// A fallback still to be reported. It is kept here since its round may be cancelled.
    fallback: Option<Fallback>,
}

/// The rounds for one position.
#[derive(Default)]
struct Search {
    revision: u64,
    rounds_done: u32,
    found: Option<Analysis>,
    /// The best choice, while an opening rule asks for one.
    choice: Option<Choice>,
    round: Option<Job<Round>>,
}

type Round = Result<(Analysis, Option<Choice>), EngineError>;

impl Search {
    const fn next_work(&self) -> u32 {
        FIRST_WORK << self.rounds_done
    }

    fn may_go_on(&self, cx: &Context) -> bool {
        let max_work = cx.environment.limits.nodes;
        self.rounds_done < ROUNDS && max_work.is_none_or(|max| u64::from(self.next_work()) <= max)
    }
}

impl LiveAnalysis {
    pub const fn standing(&self) -> Option<Evaluation> {
        self.standing
    }

    pub const fn analysis(&self) -> Option<&Analysis> {
        self.search.found.as_ref()
    }

    /// Tells whether a round has just ended, or else why the analysis cannot go on.
    pub fn poll(&mut self, mode: &Mode, is_hidden: bool, cx: &mut Context) -> Result<bool, String> {
        let source = AnalystSource {
            kind: mode.shown().rules().kind(),
            // No other engine knows Capture Go.
            name: if mode.shown().rules().is_capture_go() {
                String::new()
            } else {
                cx.settings().coach.engine.clone()
            },
            engine_config: cx.engine_config(),
        };
        if self.source.as_ref() != Some(&source) {
            *self = Self { source: Some(source.clone()), ..Self::default() };
        }
        if self.search.revision != cx.board_revision() {
            self.search = Search { revision: cx.board_revision(), ..Search::default() };
        }
        let round = jobs::finished(&mut self.search.round).transpose().map_err(|engine_error| {
            let name = source
                .engine_config
                .program(source.kind, &source.name)
                .map_or("Tengen", |it| &it.name);
            tr!("{} cannot analyse: {}.", name, engine_error)
        })?;
        let has_ended = round.is_some();
        if let Some((analysis, choice)) = round {
            self.end_round(analysis, choice, mode, cx);
        }
        // The computer needs the cores for its move.
        let is_busy = mode.play().is_some_and(|play| play.table().request().is_some());
        if is_hidden || is_busy || mode.shown_scoring().is_some() {
            self.search.round = None;
        } else if self.search.round.is_none() && self.search.may_go_on(cx) {
            self.search.round = Some(self.start_round(source, mode, cx));
        }
        Ok(has_ended)
    }

    fn start_round(&self, source: AnalystSource, mode: &Mode, cx: &Context) -> Job<Round> {
        let (position, opening) = (mode.shown().clone(), mode.shown_opening().cloned());
        let effort = Effort {
            work: self.search.next_work(),
            breadth: CANDIDATES,
            threads: (cx.environment.limits.threads - 1).max(1),
        };
        let engine = Arc::clone(&self.engine);
        cx.jobs.stream(move |stop, send| {
            if let Some(opening) = opening {
                return send(Ok(analyse_opening(&position, &opening, effort, stop)));
            }
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            if stop.is_cancelled() {
                return;
            }
            let Engine { analyst, fallback } = &mut *engine;
            let analyst = analyst.get_or_insert_with(|| {
                let made;
                (made, *fallback) = source.engine_config.analyst(source.kind, &source.name);
                made
            });
            let found = analyst.analyse(&position, effort, stop);
            drop(engine);
            send(found.map(|analysis| (analysis, None)));
        })
    }

    fn end_round(
        &mut self,
        analysis: Analysis,
        choice: Option<Choice>,
        mode: &Mode,
        cx: &mut Context,
    ) {
        let position = mode.shown();
        if let Some(fallback) = self.engine.try_lock().ok().and_then(|mut it| it.fallback.take()) {
            cx.notices.problem(fallback.to_string());
        }
        let standing = analysis.evaluation.for_black(position.turn());
        if self.standing.replace(standing).is_none() {
            let best = analysis.best().map(|it| tr!("Best move: {}", move_name(position, it.at())));
            cx.announce(wording::joined([wording::standing(standing)].into_iter().chain(best)));
        }
        // A choice has no place on the board, so it is put in words whenever it changes.
        if let Some(choice) = choice
            && self.search.choice.replace(choice) != Some(choice)
        {
            cx.advise(choice_advice(choice));
        }
        let is_final = analysis.candidates.is_empty() && mode.shown_opening().is_none();
        self.search.rounds_done = if is_final { ROUNDS } else { self.search.rounds_done + 1 };
        self.search.found = Some(analysis);
    }
}
