use std::path::PathBuf;
use std::time::{Duration, Instant};

use slint::winit_030::WinitWindowAccessor;

use crate::app::choosing::FileRequest;

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

/// With neither a portal nor zenity, rfd answers as if cancelled, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// Shows the system's file dialog, and calls `then` from the event loop.
pub fn choose_file(
    window: &slint::Window,
    request: &FileRequest,
    then: impl FnOnce(Answer) + 'static,
) {
    let purpose = request.purpose;
    let extensions = purpose.extensions().iter().flat_map(|&it| [it.to_owned(), it.to_uppercase()]);
    let dialog = rfd::AsyncFileDialog::new()
        .set_title(purpose.title())
        .set_directory(&request.folder)
        .set_file_name(&request.name)
        .add_filter(
            purpose.extensions().join(", ").to_uppercase(),
            &extensions.collect::<Vec<_>>(),
        );
    let dialog =
        window.with_winit_window(|parent| dialog.clone().set_parent(parent)).unwrap_or(dialog);

    // It fails only when the event loop has ended, and with it any need for a file.
    _ = slint::spawn_local(async move {
        let asked = Instant::now();
        let file =
            if purpose.writes() { dialog.save_file().await } else { dialog.pick_file().await };
        then(match file {
            Some(file) => Answer::Chosen(file.into()),
            None if asked.elapsed() < QUICKEST_CANCEL => Answer::NoDialog,
            None => Answer::Cancelled,
        });
    });
}
