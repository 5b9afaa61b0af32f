//! The dialogs that ask one thing, and the PIN's pad.

use slint::{ComponentHandle, SharedString};
use tr::tr;

use crate::app::{App, Dialog, DialogInput};
use crate::board::Stone;
use crate::language::io_cause;
use crate::store::file_name;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{Command, MainWindow, PinAdapter, Question, Shell};
use crate::window::view::rows::offer;

pub fn connect(window: &MainWindow, sender: &Sender) {
    let pressed = sending!(sender, |key| DialogInput::PinKey(digit(key)));
    window.global::<PinAdapter>().on_pressed(pressed);
}

pub fn render(window: &MainWindow, app: &App) {
    let (shell, adapter) = (window.global::<Shell>(), window.global::<PinAdapter>());
    shell.set_question(question(app));
    shell.set_asks_pin(matches!(app.dialogs().top(), Some(Dialog::Pin(..))));
    if let Some(Dialog::Pin(pad, _)) = app.dialogs().top() {
        adapter.set_title(pad.title().into());
        adapter.set_digits(pad.digits() as i32);
        adapter.set_remark(pad.remark().into());
    }
}

fn digit(key: SharedString) -> Option<char> {
    key.chars().next().filter(char::is_ascii_digit)
}

fn question(app: &App) -> Question {
    let Some(dialog) = app.dialogs().shown() else { return Question::default() };
    let resigns =
        |stone| if stone == Stone::Black { Command::BlackResigns } else { Command::WhiteResigns };
    let (title, yes, no) = match (dialog, app.mode().setup().opponent()) {
        (Dialog::AskResign, Some(opponent)) => (
            tr!("Resign this game?"),
            offer(tr!("Yes, resign"), resigns(opponent.other())),
            offer(tr!("Keep playing"), Command::CloseOverlay),
        ),
        // Friends share the window, so it has to ask which of them resigns.
        (Dialog::AskResign, None) => (
            tr!("Who resigns?"),
            offer(tr!("White resigns"), resigns(Stone::White)),
            offer(tr!("Black resigns"), resigns(Stone::Black)),
        ),
        (Dialog::AskLeave(_), _) => (
            tr!("Leave the network game?"),
            offer(tr!("Yes, leave"), Command::Leave),
            offer(tr!("Keep playing"), Command::CloseOverlay),
        ),
        (Dialog::AskPowerOff, _) => (
            tr!("Power off?"),
            offer(tr!("Yes, power off"), Command::PowerOff),
            offer(tr!("Cancel"), Command::CloseOverlay),
        ),
        (Dialog::AskQuit, _) => (
            tr!("Quit without saving?"),
            offer(tr!("Quit anyway"), Command::QuitUnsaved),
            offer(tr!("Save as…"), Command::SaveAs),
        ),
        (Dialog::ScreenTrial(trial), _) => (
            tr!("Keep this screen?"),
            offer(tr!("Keep"), Command::KeepScreen),
            offer(tr!("Go back ({})", trial.seconds_left(app.now())), Command::CloseOverlay),
        ),
        _ => return Question::default(),
    };
    let ends_program = matches!(dialog, Dialog::AskQuit | Dialog::AskPowerOff);
    let detail = app.unsaved().filter(|_| ends_program).map(|failure| {
        tr!(
            "Cannot save {}: {}. The latest moves and changes would be lost.",
            file_name(&failure.path),
            io_cause(&failure.error)
        )
    });
    Question { title: title.into(), detail: detail.unwrap_or_default().into(), yes, no }
}
