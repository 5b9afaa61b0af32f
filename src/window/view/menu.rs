//! The menu bar, and the menu that is open.

use slint::{ComponentHandle, SharedString};

use super::commands::keys_label;
use super::rows::{Rows, connected, index, sync};
use crate::app::dialog::menu::{Menu, MenuKind};
use crate::app::menus::{self, Item, Target};
use crate::app::{App, DialogInput, Input};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{ContextMenu, MainWindow, MenuAdapter, MenuRow};

pub struct MenuView {
    titles: Rows<SharedString>,
    rows: Rows<MenuRow>,
    sub_rows: Rows<MenuRow>,
}

impl MenuView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<MenuAdapter>();
        adapter.on_open(sending!(sender, window, |_, _, title| {
            MenuKind::BAR.get(index(title)).cloned().map(Input::OpenMenu)
        }));
        adapter.on_open_context(sending!(sender, |menu| Input::OpenMenu(match menu {
            ContextMenu::Board => MenuKind::Board,
            ContextMenu::Tree => MenuKind::Tree,
        })));
        adapter.on_expand(sending!(sender, window, |app, _, row| {
            Some(DialogInput::OpenSubmenu(match target(app, row, false) {
                Some(Target::Submenu(kind)) => Some(kind),
                _ => None,
            }))
        }));
        adapter.on_choose(sending!(sender, window, |app, _, row, in_submenu| {
            Some(match target(app, row, in_submenu)? {
                Target::Input(input) => Input::FromMenu(Box::new(input)),
                Target::Submenu(kind) => DialogInput::OpenSubmenu(Some(kind)).into(),
            })
        }));
        Self {
            titles: connected(|rows| adapter.set_titles(rows)),
            rows: connected(|rows| adapter.set_rows(rows)),
            sub_rows: connected(|rows| adapter.set_sub_rows(rows)),
        }
    }

    pub fn render(&self, window: &MainWindow, app: &App) {
        let (adapter, menu) = (window.global::<MenuAdapter>(), app.dialogs().menu());
        let as_markup = |index: Option<usize>| index.map_or(-1, |it| it as i32);
        sync(&self.titles, MenuKind::BAR.iter().map(|it| menus::title(it).into()).collect());
        adapter.set_is_open(menu.is_some());
        let title = menu.and_then(|menu| MenuKind::BAR.iter().position(|it| it.is(&menu.kind)));
        adapter.set_open_title(as_markup(title));
        let Some(Menu { kind, submenu }) = menu else { return };
        let items = menus::items(kind, app);
        let is_expanded = |item: &Item| matches!((&item.target, submenu), (Target::Submenu(own), Some(open)) if own.is(open));
        adapter.set_is_more(kind.is(&MenuKind::More));
        adapter.set_name(menus::title(kind).into());
        adapter.set_expanded(as_markup(items.iter().position(is_expanded)));
        sync(&self.rows, rows(items));
        sync(&self.sub_rows, submenu.iter().flat_map(|it| rows(menus::items(it, app))).collect());
    }
}

/// Where a row leads, if it is enabled.
fn target(app: &App, row: i32, in_submenu: bool) -> Option<Target> {
    let menu = app.dialogs().menu()?;
    let kind = if in_submenu { menu.submenu.as_ref()? } else { &menu.kind };
    let item = menus::items(kind, app).into_iter().nth(index(row))?;
    item.is_enabled.then_some(item.target)
}

fn rows(items: Vec<Item>) -> Vec<MenuRow> {
    let mut lines = 0;
    let row = |item: Item| {
        lines += i32::from(item.starts_group);
        MenuRow {
            keys: item.command().map(keys_label).unwrap_or_default().into(),
            label: item.label.into(),
            enabled: item.is_enabled,
            checkable: item.is_ticked.is_some(),
            checked: item.is_ticked == Some(true),
            has_submenu: matches!(item.target, Target::Submenu(_)),
            starts_group: item.starts_group,
            lines,
        }
    };
    items.into_iter().map(row).collect()
}
