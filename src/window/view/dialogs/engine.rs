//! The sheet of one external engine, and that of its log.

use slint::ComponentHandle;

use crate::app::DialogInput;
use crate::app::dialog::engine::{EngineEditor, EngineInput};
use crate::engine::Program;
use crate::game::GameKind;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{EngineAdapter, MainWindow, Overlay};
use crate::window::view::options::Indexed;

/// How many lines of a failed test's log are shown.
const LAST_LINES: usize = 8;

pub fn connect(window: &MainWindow, sender: &Sender) {
    let adapter = window.global::<EngineAdapter>();
    let input = DialogInput::Engine;
    adapter.on_choose_game(sending!(sender, |game| input(EngineInput::Game(Indexed::at(game)))));
    adapter.on_name_typed(sending!(sender, |text| input(EngineInput::Name(text.into()))));
    adapter.on_path_typed(sending!(sender, |text| input(EngineInput::Path(text.into()))));
    adapter.on_arguments_typed(sending!(sender, |text| input(EngineInput::Arguments(text.into()))));
    adapter.on_choose_seconds(sending!(sender, |count| input(EngineInput::Seconds(count as u16))));
    adapter.on_browse(sending!(sender, || input(EngineInput::Browse)));
    adapter.on_network_typed(sending!(sender, |text| input(EngineInput::Network(text.into()))));
    adapter.on_browse_network(sending!(sender, || input(EngineInput::BrowseNetwork)));
    adapter.on_test(sending!(sender, || input(EngineInput::Test)));
    adapter.on_keep(sending!(sender, || input(EngineInput::Keep)));
    adapter.on_remove(sending!(sender, || input(EngineInput::Remove)));
    adapter.set_max_seconds((*Program::SECONDS.end()).into());
}

pub fn render(window: &MainWindow, editor: &EngineEditor) -> Overlay {
    let (adapter, form) = (window.global::<EngineAdapter>(), editor.form());
    adapter.set_is_known(editor.is_known());
    adapter.set_game(form.game.index());
    adapter.set_is_go(form.game == GameKind::Go);
    adapter.set_name(form.name.as_str().into());
    adapter.set_path(form.path.as_str().into());
    adapter.set_arguments(form.arguments.as_str().into());
    adapter.set_has_network(form.network().is_some());
    adapter.set_network(form.network().unwrap_or_default().into());
    adapter.set_seconds(form.seconds.into());
    let lines: Vec<&str> = editor.log().lines().collect();
    adapter.set_verdict(editor.verdict().into());
    adapter.set_test_log(lines[lines.len().saturating_sub(LAST_LINES)..].join("\n").into());
    Overlay::Engine
}

pub fn show_log(window: &MainWindow, log: &str) -> Overlay {
    window.global::<EngineAdapter>().set_log(log.into());
    Overlay::Log
}
