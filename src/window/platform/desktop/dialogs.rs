use std::path::PathBuf;
use std::time::{Duration, Instant};

use slint::winit_030::WinitWindowAccessor;

use crate::app::{DialogInput, FilePurpose, FileRequest, SystemDialogAnswer};
use crate::window::sender::Sender;

/// With neither a portal nor zenity, rfd answers as if cancelled, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub fn choose_file(window: &slint::Window, request: FileRequest, sender: Sender) {
    let purpose = request.purpose;
    let extensions = purpose.extensions().iter().flat_map(|&it| [it.to_owned(), it.to_uppercase()]);
    let dialog = rfd::AsyncFileDialog::new()
        .set_title(purpose.title())
        .set_directory(request.folder())
        .set_file_name(&request.name);
    let (kinds, extensions) =
        (purpose.extensions().join(", ").to_uppercase(), Vec::from_iter(extensions));
    let dialog = if extensions.is_empty() { dialog } else { dialog.add_filter(kinds, &extensions) };
    let dialog =
        window.with_winit_window(|parent| dialog.clone().set_parent(parent)).unwrap_or(dialog);

    // Spawning fails only once the event loop has ended, when no file is needed.
    _ = slint::spawn_local(async move {
        let asked = Instant::now();
        let file = match purpose {
            FilePurpose::BookFolder => dialog.pick_folder().await,
            _ if purpose.writes() => dialog.save_file().await,
            _ => dialog.pick_file().await,
        };
        sender.send(DialogInput::SystemDialog(match file {
            Some(file) => SystemDialogAnswer::Chosen(completed(purpose, file.into())),
            None if asked.elapsed() < QUICKEST_CANCEL => SystemDialogAnswer::Unavailable,
            None => SystemDialogAnswer::Cancelled,
        }));
    });
}

/// Adds the extension, unless that names an existing file that the dialog did not ask about.
fn completed(purpose: FilePurpose, typed: PathBuf) -> PathBuf {
    let complete = purpose.complete(typed.clone());
    if purpose.writes() && !complete.exists() { complete } else { typed }
}
