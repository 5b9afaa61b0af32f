//! Hints that are asked for, and warnings that are not.

use tr::tr;

use crate::app::errand::Errand;
use crate::app::notices::{Hint, Remedy};
use crate::app::session::Session;
use crate::app::state::App;
use crate::board::Point;
use crate::coach::hint::{Advice, Danger, Hints};
use crate::coach::puzzle::Stage;
use crate::engine::cores;
use crate::gomoku::opening::Opening;

pub struct Hinting {
    pub revision: u64,
    /// There is one once the clue has been shown.
    answer: Option<Advice>,
    _search: Errand,
}

impl Session {
    /// Whether the person at the window could make a move or a choice that a hint might be about.
    pub fn takes_hint(&self) -> bool {
        let is_open = match (self.drill(), self.play()) {
            (Some(drill), _) => matches!(drill.attempt.stage(), Stage::Open),
            (_, Some(play)) => play.is_replaying() || play.awaits_move(),
            _ => true,
        };
        is_open && self.shown().outcome().is_none() && self.shown().handicap_left() == 0
    }

    /// The opening rule that hints and analysis must keep to.
    pub(super) fn opening_in_force(&self) -> Option<Opening> {
        self.play()?.shown_opening().cloned()
    }
}

impl App {
    /// The first call gives a clue, and the second the move.
    pub fn give_hint(&mut self) {
        if !self.may_help() {
            return;
        }
        if !self.session.takes_hint() {
            return self.notices.hint(tr!("There is no move to give a hint for"), self.now);
        }
        if let Some(hinting) = &self.coach.hinting {
            if let Some(answer) = hinting.answer.clone() {
                self.advise(answer, None);
            }
            return;
        }
        self.session.note_help();
        let question = self.session.with_drill(|drill| {
            drill.attempt.note_hint();
            drill.attempt.question().clone()
        });
        self.keep_score();
        let (position, opening) = (self.session.shown().clone(), self.session.opening_in_force());
        let search = self.errand(move |runner| {
            let hints = match question {
                Some(question) => {
                    question.tip(cores(), &runner.urge).map(|tip| tip.hints(&position))
                }
                None => Hints::find(&position, opening.as_ref(), cores(), &runner.urge),
            };
            runner.send(|app| app.take_hints(hints));
        });
        self.coach.hinting =
            Some(Hinting { revision: self.session.revision(), answer: None, _search: search });
        self.notices.hint(tr!("Looking for a hint…"), self.now);
    }

    pub fn warn_of_danger(&mut self) {
        let is_wanted = self.settings.coach.warnings && self.session.allows_help();
        let play = self.session.play().filter(|play| is_wanted && play.awaits_move());
        if let Some(danger) = play.and_then(|play| Danger::of(play.shown())) {
            self.session.note_help();
            // The notice speaks for itself, after the move that has just been announced.
            self.notices.advise(Hint { advice: danger.advice(), remedy: None }, self.now);
        }
    }

    fn take_hints(&mut self, hints: Option<Hints>) {
        let revision = self.session.revision();
        let Some(hinting) = self.coach.hinting.as_mut().filter(|it| it.revision == revision) else {
            return;
        };
        match hints {
            Some(Hints { clue, answer }) => {
                hinting.answer = Some(answer);
                self.advise(clue, Some(Remedy::ShowMove));
            }
            None => self.notices.hint(tr!("There is no move to give a hint for"), self.now),
        }
    }

    fn advise(&mut self, advice: Advice, remedy: Option<Remedy>) {
        let position = self.session.shown();
        let ends = |row: &[Point]| {
            let [from, to] = [*row.first()?, *row.last()?].map(|end| position.name(end));
            Some(tr!("From {} to {}.", from, to))
        };
        let rows =
            advice.area.iter().map(|it| &it[..]).chain(advice.rows.iter().map(Vec::as_slice));
        let places = rows.filter_map(ends).chain(advice.stones.iter().map(|&it| position.name(it)));
        self.announce(&places.fold(advice.text.clone(), |text, place| format!("{text} {place}")));
        self.notices.advise(Hint { advice, remedy }, self.now);
    }
}
