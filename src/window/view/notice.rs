//! The notice beside the board, and the bar that says that the game is not saved.

use slint::ComponentHandle;
use tr::tr;

use super::rows::offer;
use crate::app::notices::{Doubt, Hint, Notice, Remedy};
use crate::app::{App, wording};
use crate::window::ui::{Command, MainWindow, NoticeAdapter, Shell};

pub fn render(window: &MainWindow, app: &App) {
    // A game's panel has a place of its own for the estimate.
    let estimate = app.coach().estimate_to_tell().filter(|_| app.mode().study().is_some());
    let estimate = estimate.map(|it| Hint::from(wording::estimate(it)));
    let request = app.unseen_request().map(|text| Hint::offering(text, Remedy::Grant));
    let urgent = request.or_else(|| covered_clock(app).map(Hint::from));
    let notice = urgent.as_ref().map(Notice::Hint).or(app.notices().shown());
    show_notice(window, notice.or(estimate.as_ref().map(Notice::Hint)));
    window
        .global::<Shell>()
        .set_unsaved(app.unsaved().map(wording::unsaved).unwrap_or_default().into());
}

/// For when a dialog covers the clocks of a network game, which do not stop for it.
fn covered_clock(app: &App) -> Option<String> {
    let play =
        app.mode().play().filter(|it| app.is_modal() && it.is_networked() && it.awaits_move())?;
    let clock = play.table().clock(play.table().stone_of(play.table().on_the_clock()?));
    clock.left().map(|_| tr!("Your clock is running: {}", wording::time(clock.face())))
}

fn show_notice(window: &MainWindow, notice: Option<Notice>) {
    let adapter = window.global::<NoticeAdapter>();
    adapter.set_is_problem(matches!(notice, Some(Notice::Problem(_) | Notice::EngineError(..))));
    let (text, offered) = match notice {
        Some(Notice::Hint(hint)) => (
            hint.advice.text.clone(),
            hint.remedy.map(|remedy| match remedy {
                Remedy::UndoDeletion => offer(tr!("Undo the deletion"), Command::Undo),
                Remedy::EditCopy => offer(tr!("Edit a copy"), Command::EditCopy),
                Remedy::ShowMove => offer(tr!("Show the move"), Command::Hint),
                Remedy::ShowAnswer => offer(tr!("Show the answer"), Command::Hint),
                Remedy::Grant => offer(tr!("Accept"), Command::Grant),
                Remedy::SolveFile => offer(tr!("Solve them"), Command::SolveFile),
            }),
        ),
        Some(Notice::GameSetup(Doubt::LooksLikeGomoku)) => (
            tr!("This record is marked as Go, but its moves look like Gomoku."),
            Some(offer(tr!("Switch to Gomoku"), Command::TakeAsGomoku)),
        ),
        Some(Notice::GameSetup(Doubt::AssumedRules)) => (
            tr!("This record states no rules, so Freestyle is assumed."),
            Some(offer(tr!("Switch to Renju"), Command::TakeAsRenju)),
        ),
        Some(Notice::Encoding(text)) => {
            (text.into(), Some(offer(tr!("Choose the encoding…"), Command::ChooseEncoding)))
        }
        Some(Notice::Problem(text)) => (text.into(), None),
        Some(Notice::EngineError(text, has_log)) => {
            (text.into(), has_log.then(|| offer(tr!("Show its log"), Command::ShowLog)))
        }
        Some(Notice::GameKept(text)) => {
            (text.into(), Some(offer(tr!("Bring it back"), Command::BringBack)))
        }
        None => (String::new(), None),
    };
    adapter.set_text(text.into());
    adapter.set_offer(offered.unwrap_or_default());
}
