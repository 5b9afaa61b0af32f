//! The built-in file chooser.

use slint::ComponentHandle;
use tr::tr;

use crate::app::dialog::file_browser::{BrowserInput, FileBrowser};
use crate::app::{DialogInput, FilePurpose};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{FileEntry, FilesAdapter, MainWindow, Overlay};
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
        let verb = match listing.purpose {
            FilePurpose::BookFolder => tr!("Add this folder"),
            purpose if purpose.writes() => tr!("Save"),
            _ => tr!("Open"),
        };
        adapter.set_verb(verb.into());
        adapter.set_folder(listing.folder.display().to_string().into());
        adapter.set_entries(model(
            entries.map(|it| FileEntry { name: it.name.as_str().into(), is_folder: it.is_folder }),
        ));
        adapter.set_remark(listing.remark.as_str().into());
        Overlay::Files
    }
}
