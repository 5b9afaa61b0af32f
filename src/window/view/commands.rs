//! Commands as the markup names them, and the keys that give them.

use slint::ComponentHandle;
use slint::platform::Key;

use crate::app::{App, Command, convert_command};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{self, Keystroke, MainWindow, Offer, Shell};

const NAMED_KEYS: [(Key, &str); 17] = [
    (Key::Return, "Return"),
    (Key::Delete, "Delete"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
    (Key::UpArrow, "UpArrow"),
    (Key::DownArrow, "DownArrow"),
    (Key::F1, "F1"),
    (Key::F2, "F2"),
    (Key::F3, "F3"),
    (Key::F5, "F5"),
    (Key::F6, "F6"),
    (Key::F7, "F7"),
    (Key::F9, "F9"),
    (Key::F10, "F10"),
    (Key::F11, "F11"),
];

pub fn connect(window: &MainWindow, sender: &Sender) {
    let shell = window.global::<Shell>();
    shell.on_run(sending!(sender, |command| from_markup(command)));
    shell.on_keys_of(|command| keys_label(from_markup(command)).into());
    let sender = sender.clone();
    // An unavailable command is given all the same, so that the player hears why it is refused.
    shell.on_key_pressed(move |stroke| {
        let Some(command) = Command::for_chord(&chord(&stroke)) else { return false };
        let Some(keys) = command.keys() else { return false };
        let is_taken = sender.read(|app| app.takes_keys_of(command)) == Some(true)
            && !(keys.yields_to_text && stroke.typing);
        if is_taken && (keys.repeats || !stroke.repeat) {
            sender.send(command);
        }
        is_taken
    });
}

pub const fn to_markup(command: Command) -> ui::Command {
    convert_command!(command, Command => ui::Command)
}

pub fn keys_label(command: Command) -> String {
    command.keys().map(|keys| keys.label()).unwrap_or_default()
}

/// Whether a button for the command should look available. A dialog dims the panel anyway.
pub fn allows(app: &App, command: Command) -> bool {
    command.check(app.situation(), false).is_ok()
}

pub fn button(app: &App, label: String, command: Command) -> Offer {
    Offer { label: label.into(), command: to_markup(command), idle: !allows(app, command) }
}

/// A button with the command's own label.
pub fn labelled(app: &App, command: Command) -> Offer {
    button(app, command.label(app.situation()), command)
}

const fn from_markup(command: ui::Command) -> Command {
    convert_command!(command, ui::Command => Command)
}

/// The keystroke as the table of commands spells it.
fn chord(stroke: &Keystroke) -> String {
    let named = NAMED_KEYS.iter().find(|(key, _)| stroke.text.starts_with(char::from(*key)));
    let key = match named {
        Some((_, name)) => (*name).to_owned(),
        None => stroke.text.to_uppercase().replace(',', "Comma"),
    };
    let modifiers = [(stroke.control, "Control+"), (stroke.alt, "Alt+"), (stroke.shift, "Shift+")];
    let held = modifiers.into_iter().filter_map(|(is_held, name)| is_held.then_some(name));
    held.chain([key.as_str()]).collect()
}
