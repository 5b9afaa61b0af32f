//! A hint that was asked for: first a clue, then the move.

use tr::tr;

use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::mode::Mode;
use crate::app::notices::{Hint, Remedy};
use crate::board::Point;
use crate::coach::Advice;
use crate::coach::hint::Hints;
use crate::game::Position;

pub struct Hinter {
    /// The board's revision that the hint is for.
    revision: u64,
    search: Option<Job<Option<Hints>>>,
    /// The full answer, set once the clue has been shown.
    answer: Option<Advice>,
}

impl Hinter {
    pub fn start(mode: &Mode, cx: &mut Context) -> Self {
        let question = mode.drill().map(|drill| drill.attempt().question().clone());
        let (position, opening) = (mode.shown().clone(), mode.shown_opening().cloned());
        let threads = cx.environment.limits.threads;
        let search = cx.jobs.spawn(move |stop| match question {
            Some(question) => question.tip(threads, stop).map(|tip| tip.hints(&position)),
            None => Hints::find(&position, opening.as_ref(), threads, stop),
        });
        cx.hint(tr!("Looking for a hint…"));
        Self { revision: cx.board_revision(), search: Some(search), answer: None }
    }

    pub const fn is_current(&self, cx: &Context) -> bool {
        self.revision == cx.board_revision()
    }

    /// Tells whether there is one yet.
    pub fn give_answer(&self, mode: &Mode, cx: &mut Context) -> bool {
        if let Some(answer) = &self.answer {
            advise(answer.clone().into(), mode.shown(), cx);
        }
        self.answer.is_some()
    }

    pub fn poll(&mut self, mode: &Mode, cx: &mut Context) {
        match jobs::finished(&mut self.search) {
            Some(Some(Hints { clue, answer })) => {
                let remedy = answer.point.map_or(Remedy::ShowAnswer, |_| Remedy::ShowMove);
                self.answer = Some(answer);
                advise(Hint { advice: clue, remedy: Some(remedy) }, mode.shown(), cx);
            }
            Some(None) => cx.hint(tr!("There is no move to give a hint for")),
            None => {}
        }
    }
}

/// Shows a hint, and announces it with the points that it marks.
fn advise(hint: Hint, position: &Position, cx: &mut Context) {
    let advice = &hint.advice;
    let ends = |row: &[Point]| {
        let [from, to] = [*row.first()?, *row.last()?].map(|end| position.name(end));
        Some(tr!("From {} to {}.", from, to))
    };
    let rows = advice.area.iter().map(|it| &it[..]).chain(advice.rows.iter().map(Vec::as_slice));
    let places = rows.filter_map(ends).chain(advice.stones.iter().map(|&it| position.name(it)));
    cx.announce(places.fold(advice.text.clone(), |text, place| format!("{text} {place}")));
    cx.advise(hint);
}
