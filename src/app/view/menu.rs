//! The menu for fingers and screen readers. It offers only what can be done now.

use slint::ComponentHandle;
use tr::tr;

use super::{model, offer};
use crate::app::session::Session;
use crate::app::ui::{
    Command, MainWindow, ReviewAdapter, Shell, SideAdapter, StudyAdapter, TouchAdapter,
};

/// What lies outside the game.
pub struct Surroundings {
    pub may_power_off: bool,
    pub is_desktop: bool,
}

pub fn show(window: &MainWindow, session: &Session, around: &Surroundings) {
    let (side, panel) = (window.global::<SideAdapter>(), window.global::<StudyAdapter>());
    let (play, study) = (side.get_available(), panel.get_possible());
    let (record, way_back) = (session.study(), panel.get_way_back());
    let pause = if side.get_paused() { tr!("Resume") } else { tr!("Pause") };
    let shell = window.global::<Shell>();
    let estimate = if shell.get_is_estimating() { tr!("Hide estimate") } else { tr!("Estimate") };
    let has_game = session.drill().is_none();
    let may_stray = !session.is_contested();
    let analysis = if shell.get_is_analysing() { tr!("Stop analysis") } else { tr!("Analyse") };
    let review = if window.global::<ReviewAdapter>().get_active() {
        tr!("Close review")
    } else {
        tr!("Review")
    };
    let offers = [
        (true, tr!("New game"), Command::NewGame),
        (session.standing().is_some(), tr!("Leave"), Command::AskLeave),
        (true, tr!("Library"), Command::Library),
        (true, tr!("Settings"), Command::Settings),
        (play.pause, pause, Command::TogglePause),
        (play.move_now, tr!("Move now"), Command::MoveNow),
        (play.redo || record.is_some_and(|it| it.can_redo()), tr!("Redo"), Command::Redo),
        (record.is_some_and(|it| it.can_undo()), tr!("Undo the edit"), Command::Undo),
        (shell.get_can_estimate(), estimate, Command::ToggleEstimate),
        (shell.get_takes_hint(), tr!("Hint"), Command::Hint),
        (has_game, analysis, Command::ToggleAnalysis),
        (has_game && may_stray, review, Command::ToggleReview),
        (may_stray, tr!("Learn"), Command::Learn),
        (record.is_some_and(|it| !it.is_played()), tr!("Solve"), Command::SolveFile),
        (play.count, tr!("Count now"), Command::StartCount),
        (play.draw, tr!("Offer a draw"), Command::OfferDraw),
        (play.resign, tr!("Resign"), Command::Resign),
        (session.play().is_some() && may_stray, tr!("Study"), Command::ToggleStudy),
        (!way_back.is_empty(), way_back.into(), Command::ToggleStudy),
        (study.play_on, tr!("Play on"), Command::PlayOn),
        (study.pass, tr!("Pass"), Command::Pass),
        (study.promote, tr!("Main line"), Command::Promote),
        (study.delete, tr!("Delete from here"), Command::DeleteBranch),
        (record.is_some(), tr!("Information"), Command::GameInfo),
        (record.is_some_and(|it| it.games().len() > 1), tr!("Games"), Command::ListGames),
        (session.terms().rules.is_renju(), tr!("Openings"), Command::Openings),
        (session.has_previous(), tr!("Previous game"), Command::BringBack),
        (true, tr!("Open"), Command::Open),
        (has_game && session.game().save_path().is_some(), tr!("Save"), Command::Save),
        (has_game, tr!("Save as…"), Command::SaveAs),
        (has_game, tr!("Diagram"), Command::ExportDiagram),
        (true, tr!("Rotate"), Command::Rotate),
        (true, tr!("Mirror"), Command::Mirror),
        (has_game && around.is_desktop, tr!("Copy as SGF"), Command::CopySgf),
        (around.is_desktop, tr!("Paste a game"), Command::Paste),
        (around.is_desktop, tr!("Full screen"), Command::ToggleFullScreen),
        (around.is_desktop, tr!("Shortcuts"), Command::Shortcuts),
        (true, tr!("About Tengen"), Command::About),
        (around.may_power_off, tr!("Power off"), Command::AskPowerOff),
    ];
    let offers =
        offers.into_iter().filter(|it| it.0).map(|(_, label, command)| offer(label, command));
    window.global::<TouchAdapter>().set_menu(model(offers));
}
