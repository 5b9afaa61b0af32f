//! Text to and from the clipboard. Slint offers it only to text fields, which would lay out
//! megabytes of record.

pub trait Clipboard {
    fn copy(&mut self, text: String);

    /// The clipboard's text, or an empty string.
    fn paste(&mut self) -> String;
}

/// An in-process clipboard, for a device, where no other program would read it.
#[derive(Default)]
pub struct Private(String);

impl Clipboard for Private {
    fn copy(&mut self, text: String) {
        self.0 = text;
    }

    fn paste(&mut self) -> String {
        self.0.clone()
    }
}

/// The system clipboard. It connects on first use and stays connected, since on Linux the copying
/// program serves the text.
#[cfg(feature = "desktop")]
#[derive(Default)]
pub struct System(Option<arboard::Clipboard>);

#[cfg(feature = "desktop")]
impl System {
    fn connection(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().ok());
        self.0.as_mut()
    }
}

#[cfg(feature = "desktop")]
impl Clipboard for System {
    fn copy(&mut self, text: String) {
        if let Some(clipboard) = self.connection() {
            _ = clipboard.set_text(text);
        }
    }

    fn paste(&mut self) -> String {
        self.connection().and_then(|clipboard| clipboard.get_text().ok()).unwrap_or_default()
    }
}
