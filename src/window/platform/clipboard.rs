//! Text to and from the clipboard.

use slint::platform::Clipboard;
// Slint offers the clipboard only to text fields, which would lay out megabytes of record.
use slint::private_unstable_api::re_exports::WindowInner;

pub fn copy(window: &slint::Window, text: &str) {
    WindowInner::from_pub(window)
        .context()
        .platform()
        .set_clipboard_text(text, Clipboard::DefaultClipboard);
}

pub fn paste(window: &slint::Window) -> String {
    let platform = WindowInner::from_pub(window).context().platform();
    platform.clipboard_text(Clipboard::DefaultClipboard).unwrap_or_default()
}
