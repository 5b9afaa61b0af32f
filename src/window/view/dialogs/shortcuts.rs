//! The list of keys, in the order of the menus.

use slint::ComponentHandle;
use tr::tr;

use crate::app::dialog::menu::MenuKind;
use crate::app::menus::{self, Target};
use crate::app::{App, Command};
use crate::window::ui::{MainWindow, Overlay, ShortcutGroup, ShortcutRow, ShortcutsAdapter};
use crate::window::view::rows::model;

pub fn show(window: &MainWindow, app: &App) -> Overlay {
    let of_command =
        |command: Command| Some(row(command.title(app.situation()), command.keys()?.label()));
    let board = [
        row(tr!("Move the cursor"), "← ↑ → ↓".into()),
        row(tr!("Place a stone"), tr!("Enter or Space")),
        row(tr!("In a record: moves and variations"), "← → ↑ ↓".into()),
        row(tr!("In a record: move the cursor"), "Shift+← ↑ → ↓".into()),
        row(tr!("Next control"), "Tab".into()),
        row(tr!("Close"), "Esc".into()),
    ];
    let others =
        [Command::TakeOffer, Command::Menu, Command::More].into_iter().filter_map(of_command);
    let board =
        ShortcutGroup { title: tr!("Board").into(), rows: model(board.into_iter().chain(others)) };
    let of_menu = |kind: &MenuKind| ShortcutGroup {
        title: menus::title(kind).into(),
        rows: model(commands(kind, app).into_iter().filter_map(of_command)),
    };
    let groups = [board].into_iter().chain(MenuKind::BAR.iter().map(of_menu));
    window.global::<ShortcutsAdapter>().set_groups(model(groups));
    Overlay::Shortcuts
}

fn commands(kind: &MenuKind, app: &App) -> Vec<Command> {
    let of_item = |item: menus::Item| match &item.target {
        // Its last item only leads to Settings.
        Target::Submenu(MenuKind::BoardSize) => Vec::new(),
        Target::Submenu(submenu) => commands(submenu, app),
        Target::Input(_) => Vec::from_iter(item.command()),
    };
    menus::items(kind, app).into_iter().flat_map(of_item).collect()
}

fn row(title: String, keys: String) -> ShortcutRow {
    ShortcutRow { title: title.into(), keys: keys.into() }
}
