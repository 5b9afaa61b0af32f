//! The built-in file chooser, and the menu of recent files.

use slint::ComponentHandle;
use tr::tr;

use crate::app::dialog::file_browser::{BrowserInput, FileBrowser};
use crate::app::{App, DialogInput, Input};
use crate::store::{Recent, file_name};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{FileEntry, FilesAdapter, MainWindow, Overlay, Shell};
use crate::window::view::rows::{changed, index, model};

pub struct FilesView {
    steps_shown: Option<u64>,
}

impl FilesView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<FilesAdapter>();
        let input = DialogInput::Files;
        adapter.on_name_typed(sending!(sender, |text| input(BrowserInput::Name(text.into()))));
        adapter.on_go_up(sending!(sender, || input(BrowserInput::GoUp)));
        adapter.on_show_places(sending!(sender, || input(BrowserInput::ShowPlaces)));
        adapter.on_submit(sending!(sender, || input(BrowserInput::Submit)));
        adapter.on_activate(sending!(sender, |row| input(BrowserInput::Activate(index(row)))));
        Self { steps_shown: None }
    }

    pub fn render(&mut self, window: &MainWindow, browser: &FileBrowser, is_new: bool) -> Overlay {
        let (adapter, listing) = (window.global::<FilesAdapter>(), browser.listing());
        adapter.set_busy(browser.is_busy());
        adapter.set_name(listing.name.as_str().into());
        if !changed(&mut self.steps_shown, browser.steps_done()) && !is_new {
            return Overlay::Files;
        }
        let entries = listing.entries.iter();
        adapter.set_title(listing.purpose.title().into());
        adapter.set_verb(if listing.purpose.writes() { tr!("Save") } else { tr!("Open") }.into());
        adapter.set_folder(listing.folder.display().to_string().into());
        adapter.set_entries(model(
            entries.map(|it| FileEntry { name: it.name.as_str().into(), is_folder: it.is_folder }),
        ));
        adapter.set_remark(listing.remark.as_str().into());
        Overlay::Files
    }
}

pub struct RecentView {
    shown: Recent,
}

impl RecentView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        window.global::<Shell>().on_open_recent(sending!(sender, window, |app, _, row| {
            let path = app.recent().paths().get(index(row)).filter(|_| !app.is_modal())?;
            Some(Input::OpenGuarded(path.clone()))
        }));
        Self { shown: Recent::default() }
    }

    /// Files of the same name are told apart by their folders.
    pub fn render(&mut self, window: &MainWindow, app: &App) {
        if self.shown == *app.recent() {
            return;
        }
        self.shown = app.recent().clone();
        let paths = self.shown.paths();
        let names = paths.iter().map(|path| {
            let is_shared = paths.iter().any(|it| it != path && it.file_name() == path.file_name());
            match path.parent().filter(|_| is_shared) {
                Some(folder) => format!("{} – {}", file_name(path), file_name(folder)).into(),
                None => file_name(path).into(),
            }
        });
        window.global::<Shell>().set_recent_files(model(names));
    }
}
