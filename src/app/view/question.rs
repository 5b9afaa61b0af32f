//! The dialogs that ask one thing, and the PIN's pad.

use slint::ComponentHandle;
use tr::tr;

use super::{Scene, offer};
use crate::app::ui::{Command, MainWindow, Overlay, PinAdapter, Question, Shell};
use crate::board::Stone;
use crate::language::io_cause;

pub fn show(window: &MainWindow, scene: &Scene) {
    window.global::<Shell>().set_question(question(scene));
    let (pad, (title, digits)) =
        (window.global::<PinAdapter>(), scene.lock.prompt().unwrap_or_default());
    pad.set_title(title.into());
    pad.set_digits(digits as i32);
    pad.set_remark(scene.lock.remark.as_str().into());
    window.global::<Shell>().set_asks_pin(scene.lock.is_asking());
}

fn question(scene: &Scene) -> Question {
    let resigns =
        |stone| if stone == Stone::Black { Command::BlackResigns } else { Command::WhiteResigns };
    let (title, yes, no) = match (scene.overlay, scene.session.terms().opponent()) {
        (Overlay::Resign, Some(opponent)) => (
            tr!("Resign this game?"),
            offer(tr!("Yes, resign"), resigns(opponent.other())),
            offer(tr!("Keep playing"), Command::CloseOverlay),
        ),
        // Friends share the window, so it has to ask which of them resigns.
        (Overlay::Resign, None) => (
            tr!("Who resigns?"),
            offer(tr!("White resigns"), resigns(Stone::White)),
            offer(tr!("Black resigns"), resigns(Stone::Black)),
        ),
        (Overlay::Leave, _) => (
            tr!("Leave the network game?"),
            offer(tr!("Yes, leave"), Command::Leave),
            offer(tr!("Keep playing"), Command::CloseOverlay),
        ),
        (Overlay::PowerOff, _) => (
            tr!("Power off?"),
            offer(tr!("Yes, power off"), Command::PowerOff),
            offer(tr!("Cancel"), Command::CloseOverlay),
        ),
        (Overlay::Unsaved, _) => (
            tr!("Quit without saving?"),
            offer(tr!("Quit anyway"), Command::QuitUnsaved),
            offer(tr!("Save as…"), Command::SaveAs),
        ),
        (Overlay::Trial, _) => (
            tr!("Keep this screen?"),
            offer(tr!("Keep"), Command::KeepScreen),
            offer(tr!("Go back ({})", scene.trial_seconds), Command::CloseOverlay),
        ),
        _ => return Question::default(),
    };
    let ends_program = matches!(scene.overlay, Overlay::Unsaved | Overlay::PowerOff);
    let detail = scene.unsaved.filter(|_| ends_program).map(|failure| {
        tr!("The latest moves and changes would be lost, because {}.", io_cause(&failure.error))
    });
    Question { title: title.into(), detail: detail.unwrap_or_default().into(), yes, no }
}
