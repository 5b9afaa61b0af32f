//! Analysis of whatever is on the board, in rounds that each think twice as long.

use std::sync::{Arc, Mutex, PoisonError};

use tr::tr;

use crate::app::errand::Errand;
use crate::app::session::Session;
use crate::app::state::App;
use crate::app::wording;
use crate::coach::hint::choice_advice;
use crate::coach::move_name;
use crate::engine::analysis::{Analysis, Analyst, Effort, Worth, analyse_opening};
use crate::engine::{Breakdown, cores};
use crate::game::Kind;
use crate::gomoku::opening::Choice;
use crate::protocol::Lineup;

const FIRST_WORK: u32 = 40;
/// After so many, about a minute, the processor gets its rest.
const ROUNDS: u32 = 10;
const CANDIDATES: usize = 5;

#[derive(Default)]
pub struct Live {
    /// The session's revision that the rounds are for, and how many have ended.
    revision: u64,
    rounds: u32,
    found: Option<Analysis>,
    /// The best choice, while an opening rule asks for one.
    advised: Option<Choice>,
    /// Black's. It stays until the next is found, so that the bar does not flicker.
    pub standing: Option<Worth>,
    round: Option<Errand>,
    /// Made on first use, from what the settings then were.
    analyst: Arc<Mutex<Option<Box<dyn Analyst>>>>,
    choice: Option<(Kind, String, Lineup)>,
}

impl Live {
    pub fn current(&self, session: &Session) -> Option<&Analysis> {
        self.found.as_ref().filter(|_| self.revision == session.revision())
    }
}

impl App {
    pub fn toggle_analysis(&mut self) {
        self.coach.live = (self.coach.live.is_none() && self.may_help()).then(Live::default);
    }

    pub(super) fn tend_analysis(&mut self) {
        let Some(mut live) = self.coach.live.take().filter(|_| self.session.drill().is_none())
        else {
            return;
        };
        let choice = (
            self.session.shown().rules().kind(),
            self.settings.coach.engine.clone(),
            self.lineup.get(),
        );
        if live.choice.as_ref() != Some(&choice) {
            live = Live { choice: Some(choice), ..Live::default() };
        }
        if std::mem::replace(&mut live.revision, self.session.revision()) != self.session.revision()
        {
            (live.rounds, live.found, live.round) = (0, None, None);
            live.advised = None;
        }
        // The computer needs the cores for its move.
        let is_busy = self.session.play().is_some_and(|play| play.table.request().is_some());
        if self.is_hidden() || is_busy || self.session.shown_scoring().is_some() {
            live.round = None;
        } else if live.round.is_none() && live.rounds < ROUNDS {
            live.round = self.start_round(&live);
        }
        self.coach.live = Some(live);
    }

    fn start_round(&self, live: &Live) -> Option<Errand> {
        let (position, analyst) = (self.session.shown().clone(), Arc::clone(&live.analyst));
        let (kind, name, lineup) = live.choice.clone()?;
        let (opening, courier) = (self.session.opening_in_force(), self.courier());
        let effort = Effort {
            work: FIRST_WORK << live.rounds,
            breadth: CANDIDATES,
            threads: (cores() - 1).max(1),
        };
        Some(self.errand(move |runner| {
            if let Some(opening) = opening {
                let (analysis, choice) = analyse_opening(&position, &opening, effort, &runner.urge);
                return runner.send(move |app| {
                    app.end_round(Ok(analysis));
                    app.advise_choice(choice);
                });
            }
            let mut analyst = analyst.lock().unwrap_or_else(PoisonError::into_inner);
            if runner.urge.is_cancelled() {
                return;
            }
            let analyst = analyst.get_or_insert_with(|| {
                let (made, fallback) = lineup.analyst(kind, &name);
                if let Some(fallback) = fallback {
                    // It is told even if the board has moved on, since this analyst stays.
                    courier.send(move |app| app.notices.problem(fallback.to_string()));
                }
                made
            });
            let found = analyst.analyse(&position, effort, &runner.urge);
            runner.send(|app| app.end_round(found));
        }))
    }

    /// A choice has no place on the board, so it is put in words whenever it changes.
    fn advise_choice(&mut self, choice: Option<Choice>) {
        let revision = self.session.revision();
        if let Some(live) = &mut self.coach.live
            && let Some(choice) = choice
            && live.revision == revision
            && live.advised.replace(choice) != Some(choice)
        {
            self.notices.advise(choice_advice(choice).into(), self.now);
        }
    }

    fn end_round(&mut self, found: Result<Analysis, Breakdown>) {
        let (position, revision) = (self.session.shown(), self.session.revision());
        let Some(live) = self.coach.live.as_mut().filter(|live| live.revision == revision) else {
            return;
        };
        let analysis = match found {
            Ok(analysis) => analysis,
            Err(breakdown) => {
                let choice = live.choice.as_ref();
                let program = choice.and_then(|(kind, name, lineup)| lineup.program(*kind, name));
                let name = program.map_or("Tengen", |it| &it.name);
                self.notices.problem(tr!("{} cannot analyse: {}.", name, breakdown));
                self.coach.live = None;
                return;
            }
        };
        let standing = analysis.worth.for_black(position.turn());
        let best = analysis.best().map(|best| tr!("Best move: {}", move_name(position, best.at())));
        let is_first = live.standing.replace(standing).is_none();
        let is_final = analysis.candidates.is_empty() && self.session.opening_in_force().is_none();
        live.rounds = if is_final { ROUNDS } else { live.rounds + 1 };
        (live.found, live.round) = (Some(analysis), None);
        self.session.note_help();
        if is_first {
            self.announce(&wording::joined([wording::standing(standing)].into_iter().chain(best)));
        }
    }
}
