use slint::{ComponentHandle, SharedString};
use tr::tr;

use super::model;
use crate::app::browser::Browser;
use crate::app::ui::{FileEntry, FilesAdapter, MainWindow, Shell};
use crate::store::{Recent, file_name};

pub fn show(window: &MainWindow, browser: &Browser) {
    let adapter = window.global::<FilesAdapter>();
    let entries = browser.entries.iter();
    adapter.set_title(browser.purpose.title().into());
    adapter.set_verb(if browser.purpose.writes() { tr!("Save") } else { tr!("Open") }.into());
    adapter.set_folder(browser.folder.display().to_string().into());
    adapter.set_entries(model(
        entries.map(|it| FileEntry { name: it.name.as_str().into(), is_folder: it.is_folder }),
    ));
    adapter.set_name(browser.name.as_str().into());
    adapter.set_remark(browser.remark.as_str().into());
    adapter.set_busy(false);
}

pub fn show_busy(window: &MainWindow) {
    window.global::<FilesAdapter>().set_busy(true);
}

pub fn typed_name(window: &MainWindow) -> SharedString {
    window.global::<FilesAdapter>().get_name()
}

/// Files of the same name are told apart by their folders.
pub fn show_recent(window: &MainWindow, recent: &Recent) {
    let paths = recent.paths();
    let names = paths.iter().map(|path| {
        let is_shared = paths.iter().any(|it| it != path && it.file_name() == path.file_name());
        match path.parent().filter(|_| is_shared) {
            Some(folder) => format!("{} – {}", file_name(path), file_name(folder)).into(),
            None => file_name(path).into(),
        }
    });
    window.global::<Shell>().set_recent_files(model(names));
}
