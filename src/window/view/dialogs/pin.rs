use slint::ComponentHandle;

use crate::app::{App, Dialog, DialogInput};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{MainWindow, PinAdapter};

pub fn connect(window: &MainWindow, sender: &Sender) {
    window.global::<PinAdapter>().on_pressed(sending!(sender, |key| press(&key)));
}

pub fn is_open(app: &App) -> bool {
    matches!(app.dialogs().top(), Some(Dialog::Pin(_)))
}

pub fn render(window: &MainWindow, app: &App) {
    let adapter = window.global::<PinAdapter>();
    adapter.set_is_open(is_open(app));
    if let Some(Dialog::Pin(pad)) = app.dialogs().top() {
        adapter.set_title(pad.title().into());
        adapter.set_digits(pad.digits() as i32);
        adapter.set_remark(pad.remark().into());
    }
}

/// Any key but a digit erases one.
fn press(key: &str) -> DialogInput {
    DialogInput::PinKey(key.chars().next().filter(char::is_ascii_digit))
}
