//! Games to and from the clipboard.

use slint::ComponentHandle;
use slint::platform::{Clipboard, Platform};
// Slint offers the clipboard only to text fields, which would lay out megabytes of record.
use slint::private_unstable_api::re_exports::WindowInner;
use tr::tr;

use super::state::App;
use crate::formats::{Target, sgf};
use crate::store::Game;

impl App {
    /// Of a collection, the game on the board.
    pub fn copy_sgf(&mut self) {
        let text = sgf::write(self.session.as_study().record());
        self.copy(&text, tr!("The game was copied as SGF"));
    }

    pub fn copy_moves(&mut self) {
        let line = self.session.as_study().line_record();
        match Target::MoveList.write(&line, &[]) {
            Ok(export) => self.copy(export.text.trim_end(), tr!("The moves were copied")),
            Err(error) => self.notices.hint(tr!("Cannot copy the moves: {}", error), self.now),
        }
    }

    pub fn paste(&mut self) {
        let text = self.with_platform(|it| it.clipboard_text(Clipboard::DefaultClipboard));
        self.in_background(move || {
            let opened = Game::of_text(&text.unwrap_or_default());
            move |app: &mut Self| match opened {
                Ok(opened) => app.take_opened(opened),
                Err(error) => {
                    app.notices.file_problem(tr!("Cannot paste the clipboard: {}", error))
                }
            }
        });
    }

    fn copy(&mut self, text: &str, confirmation: String) {
        self.with_platform(|it| it.set_clipboard_text(text, Clipboard::DefaultClipboard));
        self.notices.hint(confirmation, self.now);
    }

    fn with_platform<T>(&self, act: impl FnOnce(&dyn Platform) -> T) -> T {
        act(WindowInner::from_pub(self.window.window()).context().platform())
    }
}
