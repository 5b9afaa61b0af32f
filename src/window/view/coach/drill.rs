//! The panel of a puzzle or a lesson.

use slint::ComponentHandle;
use tr::tr;

use crate::app::learn::Drill;
use crate::app::wording;
use crate::app::{App, PuzzleSource};
use crate::board::Stone;
use crate::coach::puzzle::{Goal, Stage};
use crate::game::Move;
use crate::window::ui::{Command, DrillAdapter, MainWindow, Offer, Tone};
use crate::window::view::rows::{Edition, Rows, changed, connected, edition, offer, sync};

/// The most characters shown of a problem's text, which may be of any length.
const MAX_TEXT_LENGTH: usize = 1000;

pub struct DrillView {
    offers: Rows<Offer>,
    shown: Option<Edition>,
}

impl DrillView {
    pub fn new(window: &MainWindow) -> Self {
        Self {
            offers: connected(|rows| window.global::<DrillAdapter>().set_offers(rows)),
            shown: None,
        }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let (mode, edition) = (app.mode(), edition(app));
        let adapter = window.global::<DrillAdapter>();
        adapter.set_active(mode.drill().is_some());
        let Some(drill) = mode.drill().filter(|_| changed(&mut self.shown, edition)) else {
            return;
        };
        let (attempt, (number, count)) = (drill.attempt(), drill.progress());
        let turn = attempt.question().position.turn();
        let place = (count > 1).then(|| tr!("{} of {}", number, count));
        adapter.set_title(drill.source().title().into());
        adapter.set_place(place.unwrap_or_default().into());
        adapter.set_has_previous(number > 1);
        adapter.set_black(turn == Stone::Black);
        adapter.set_turn(wording::turn(turn).into());
        let puzzle = attempt.puzzle();
        let is_go_lesson = puzzle.is_scripted() && attempt.shown().go_scoring().is_some();
        let needs_rules = puzzle.goal().target().is_none() && !is_go_lesson;
        let rules = needs_rules.then(|| wording::rules(puzzle.setup().rules));
        adapter.set_rules(rules.unwrap_or_default().into());
        let cut = |text: &str| text.chars().take(MAX_TEXT_LENGTH).collect::<String>().into();
        adapter.set_task(cut(&attempt.task()));
        adapter.set_remark(cut(&drill.remark()));
        adapter.set_outcome(drill.outcome().into());
        adapter.set_tone(if attempt.stage() == Stage::Solved { Tone::Best } else { Tone::Worst });
        let (primary, others) = offers(drill);
        adapter.set_primary(primary);
        sync(&self.offers, others);
    }
}

fn offers(drill: &Drill) -> (Offer, Vec<Offer>) {
    let attempt = drill.attempt();
    let next = match drill.source() {
        PuzzleSource::Review => tr!("Back to the review"),
        _ if drill.is_last() => tr!("Finish"),
        _ if attempt.stage() == Stage::Solved => tr!("Next"),
        _ => tr!("Skip"),
    };
    let (next, again) = (offer(next, Command::Next), offer(tr!("Try again"), Command::TryAgain));
    let may_pass = attempt.shown().go_scoring().is_some()
        && match attempt.puzzle().goal() {
            Goal::OneOf(answers) => answers.contains(&Move::Pass),
            goal => matches!(goal, Goal::Better(_) | Goal::Answers),
        };
    match attempt.stage() {
        Stage::Solved => (next, vec![again]),
        Stage::Failed => (again, vec![next]),
        Stage::Open | Stage::Judging => {
            let pass = may_pass.then(|| offer(tr!("Pass"), Command::Pass));
            let skip = (*drill.source() != PuzzleSource::Review).then_some(next);
            (
                Offer::default(),
                [offer(tr!("Hint"), Command::Hint)].into_iter().chain(pass).chain(skip).collect(),
            )
        }
    }
}
