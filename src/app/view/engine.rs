//! The sheet of one external engine, and that of its log.

use std::path::Path;

use slint::ComponentHandle;

use super::options::Listed;
use crate::app::ui::{EngineAdapter, MainWindow, SettingsAdapter};
use crate::engine::{Program, join_arguments};
use crate::game::Kind;

const PLAY_TAB: i32 = 1;

pub struct Fields {
    pub game: Kind,
    pub name: String,
    pub path: String,
    pub arguments: String,
    pub seconds: u16,
}

pub fn show(window: &MainWindow, program: &Program, is_known: bool) {
    let adapter = window.global::<EngineAdapter>();
    adapter.set_is_known(is_known);
    adapter.set_game(program.game.place());
    adapter.set_name(program.name.as_str().into());
    adapter.set_arguments(join_arguments(&program.arguments).into());
    adapter.set_seconds(program.seconds.into());
    adapter.set_most_seconds((*Program::SECONDS.end()).into());
    show_path(window, &program.path);
}

pub fn show_path(window: &MainWindow, path: &Path) {
    window.global::<EngineAdapter>().set_path(path.display().to_string().into());
    show_verdict(window, "", "");
}

pub fn show_verdict(window: &MainWindow, verdict: &str, log: &str) {
    const LAST_LINES: usize = 8;
    let lines: Vec<&str> = log.lines().collect();
    let adapter = window.global::<EngineAdapter>();
    adapter.set_verdict(verdict.into());
    adapter.set_test_log(lines[lines.len().saturating_sub(LAST_LINES)..].join("\n").into());
}

pub fn show_log(window: &MainWindow, log: &str) {
    window.global::<EngineAdapter>().set_log(log.into());
}

pub fn read(window: &MainWindow) -> Fields {
    let adapter = window.global::<EngineAdapter>();
    Fields {
        game: Listed::at(adapter.get_game()),
        name: adapter.get_name().into(),
        path: adapter.get_path().into(),
        arguments: adapter.get_arguments().into(),
        seconds: adapter.get_seconds().try_into().unwrap_or(*Program::SECONDS.start()),
    }
}

pub fn return_to_settings(window: &MainWindow) {
    window.global::<SettingsAdapter>().set_first_tab(PLAY_TAB);
}
