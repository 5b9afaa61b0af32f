//! The sheet of one external engine, and that of its log.

use slint::ComponentHandle;

use crate::app::DialogInput;
use crate::app::dialog::engine::{EngineEditor, EngineForm, EngineInput};
use crate::engine::Program;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{EngineAdapter, MainWindow};
use crate::window::view::options::Indexed;

/// How many lines of a failed test's log are shown.
const LAST_LINES: usize = 8;

pub fn connect(window: &MainWindow, sender: &Sender) {
    let adapter = window.global::<EngineAdapter>();
    let send = |input| {
        sending!(sender, window, |_, window| Some(DialogInput::Engine(input, read(window))))
    };
    adapter.on_edited(send(EngineInput::Edited));
    adapter.on_browse(send(EngineInput::Browse));
    adapter.on_test(send(EngineInput::Test));
    adapter.on_keep(send(EngineInput::Keep));
    adapter.on_remove(send(EngineInput::Remove));
    adapter.set_most_seconds((*Program::SECONDS.end()).into());
}

pub fn render(window: &MainWindow, editor: &EngineEditor, is_new: bool) {
    let (adapter, form) = (window.global::<EngineAdapter>(), editor.form());
    if is_new {
        adapter.set_is_known(editor.is_known());
        adapter.set_game(form.game.index());
        adapter.set_name(form.name.as_str().into());
        adapter.set_path(form.path.as_str().into());
        adapter.set_arguments(form.arguments.as_str().into());
        adapter.set_seconds(form.seconds.into());
    }
    let lines: Vec<&str> = editor.log().lines().collect();
    adapter.set_verdict(editor.verdict().into());
    adapter.set_test_log(lines[lines.len().saturating_sub(LAST_LINES)..].join("\n").into());
}

pub fn show_log(window: &MainWindow, log: &str) {
    window.global::<EngineAdapter>().set_log(log.into());
}

fn read(window: &MainWindow) -> EngineForm {
    let adapter = window.global::<EngineAdapter>();
    EngineForm {
        game: Indexed::at(adapter.get_game()),
        name: adapter.get_name().into(),
        path: adapter.get_path().into(),
        arguments: adapter.get_arguments().into(),
        seconds: adapter.get_seconds().try_into().unwrap_or(*Program::SECONDS.start()),
    }
}
