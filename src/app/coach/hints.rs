//! Hints that are asked for, and warnings that are not.

use tr::tr;

use crate::app::errand::Errand;
use crate::app::notices::{Hint, Remedy};
use crate::app::session::Session;
use crate::app::state::App;
use crate::board::Point;
use crate::coach::hint::{Advice, Danger, Tip};
use crate::coach::puzzle::Stage;
use crate::engine::cores;

pub struct Hinting {
    pub revision: u64,
    /// Its clue has been shown.
    tip: Option<Tip>,
    _search: Errand,
}

impl Session {
    /// Whether the person at the window could make a move that a hint might be about.
    pub fn takes_hint(&self) -> bool {
        let is_open = match (self.drill(), self.play()) {
            (Some(drill), _) => matches!(drill.attempt.stage(), Stage::Open),
            (_, Some(play)) => {
                play.is_replaying() || (play.awaits_move() && play.table.opening().is_none())
            }
            _ => true,
        };
        is_open && self.shown().outcome().is_none() && self.shown().handicap_left() == 0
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
            let answer = hinting.tip.as_ref().map(|tip| tip.answer(self.session.shown()));
            return answer.into_iter().for_each(|advice| self.advise(advice, None));
        }
        self.session.note_help();
        let question = self.session.with_drill(|drill| {
            drill.attempt.note_hint();
            drill.attempt.question().clone()
        });
        self.keep_score();
        let position = self.session.shown().clone();
        let search = self.errand(move |runner| {
            let tip = match question {
                Some(question) => question.tip(cores(), &runner.urge),
                None => Tip::find(&position, cores(), &runner.urge),
            };
            runner.send(|app| app.take_tip(tip));
        });
        self.coach.hinting =
            Some(Hinting { revision: self.session.revision(), tip: None, _search: search });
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

    fn take_tip(&mut self, tip: Option<Tip>) {
        let revision = self.session.revision();
        let Some(hinting) = self.coach.hinting.as_mut().filter(|it| it.revision == revision) else {
            return;
        };
        hinting.tip.clone_from(&tip);
        match tip {
            Some(tip) => self.advise(tip.clue(self.session.shown()), Some(Remedy::ShowMove)),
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
