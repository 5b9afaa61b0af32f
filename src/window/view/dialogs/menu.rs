//! The menu for fingers and screen readers. It offers only what can be done now.

use slint::ComponentHandle;
use tr::tr;

use crate::app::{App, Command};
use crate::window::ui::{MainWindow, Overlay, TouchAdapter};
use crate::window::view::commands::{allows, to_markup};
use crate::window::view::rows::{model, offer};

pub fn show(window: &MainWindow, app: &App) -> Overlay {
    let situation = app.situation();
    let (mode, study) = (situation.mode, situation.study());
    let (is_studying, is_desktop) = (study.is_some(), app.environment().device.is_none());
    let title = |command: Command| command.title(situation);
    let estimate = if situation.is_estimating { tr!("Hide estimate") } else { tr!("Estimate") };
    let review = if situation.is_reviewing() { tr!("Close review") } else { tr!("Review") };
    // A tile has less room than a menu's title needs. Some commands have a button in the panel.
    let tiles = [
        (Command::NewGame, tr!("New game"), true),
        (Command::Leave, tr!("Leave"), true),
        (Command::Library, tr!("Library"), true),
        (Command::Settings, tr!("Settings"), true),
        (Command::TogglePause, title(Command::TogglePause), true),
        (Command::MoveNow, title(Command::MoveNow), true),
        (Command::Redo, title(Command::Redo), true),
        (Command::Undo, title(Command::Undo), is_studying),
        (Command::ToggleEstimate, estimate, true),
        (Command::Hint, title(Command::Hint), true),
        (Command::ToggleAnalysis, title(Command::ToggleAnalysis), true),
        (Command::ToggleReview, review, true),
        (Command::Learn, tr!("Learn"), true),
        (Command::SolveFile, tr!("Solve"), study.is_some_and(|it| !it.is_played())),
        (Command::StartCount, title(Command::StartCount), true),
        (Command::OfferDraw, title(Command::OfferDraw), true),
        (Command::Resign, tr!("Resign"), true),
        (
            Command::ToggleStudy,
            if is_studying { title(Command::ToggleStudy) } else { tr!("Study") },
            true,
        ),
        (Command::PlayOn, tr!("Play on"), is_studying),
        (Command::Pass, title(Command::Pass), is_studying),
        (Command::Promote, tr!("Main line"), true),
        (Command::DeleteBranch, title(Command::DeleteBranch), true),
        (Command::GameInfo, tr!("Information"), is_studying),
        (Command::ListGames, tr!("Games"), true),
        (Command::Openings, tr!("Openings"), mode.setup().rules.is_renju()),
        (Command::BringBack, tr!("Previous game"), true),
        (Command::Open, tr!("Open"), true),
        (Command::Save, title(Command::Save), mode.game().save_path().is_some()),
        (Command::SaveAs, title(Command::SaveAs), true),
        (Command::ExportDiagram, tr!("Diagram"), true),
        (Command::Rotate, title(Command::Rotate), true),
        (Command::Mirror, title(Command::Mirror), true),
        (Command::CopySgf, title(Command::CopySgf), is_desktop),
        (Command::Paste, title(Command::Paste), is_desktop),
        (Command::ToggleFullScreen, title(Command::ToggleFullScreen), is_desktop),
        (Command::Shortcuts, tr!("Shortcuts"), is_desktop),
        (Command::About, title(Command::About), true),
        (Command::PowerOff, tr!("Power off"), true),
    ];
    let shown =
        tiles.into_iter().filter(|(command, _, is_wanted)| *is_wanted && allows(app, *command));
    let offers = shown.map(|(command, label, _)| offer(label, to_markup(command)));
    window.global::<TouchAdapter>().set_menu(model(offers));
    Overlay::Menu
}
