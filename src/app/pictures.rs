//! Bringing in the player's own background.

use std::path::PathBuf;
use std::sync::Arc;

use tr::tr;

use super::choosing::Purpose;
use super::state::App;
use crate::store::settings::Background;
use crate::store::{self, file_name};

impl App {
    /// Reads the picture before the first frame, which would otherwise flash another background.
    pub fn restore_picture(&mut self) {
        if self.settings.board.background != Background::Picture {
            return;
        }
        let path = self.session.store.home().picture();
        match store::read_picture(&path) {
            Ok(picture) => self.picture = Some(Arc::new(picture)),
            Err(error) => {
                self.settings.board.background = Background::Wood;
                self.notices.file_problem(tr!("Cannot use {}: {}", file_name(&path), error));
            }
        }
    }

    /// Returns to the picture that was chosen before, or asks for the first.
    pub fn use_kept_picture(&mut self) {
        let kept = self.session.store.home().picture();
        if self.settings.board.background == Background::Picture
            || (self.picture.is_none() && !kept.exists())
        {
            self.choose_file(Purpose::Picture);
        } else if self.picture.is_some() {
            self.set_background(Background::Picture);
        } else {
            self.use_picture(kept);
        }
    }

    pub fn use_picture(&mut self, path: PathBuf) {
        let is_kept = path == self.session.store.home().picture();
        self.in_background(move || {
            let result = store::read_picture(&path).map(Arc::new);
            move |app: &mut Self| match result {
                Ok(picture) => {
                    if !is_kept {
                        app.session.store.save_picture(Arc::clone(&picture));
                    }
                    app.picture = Some(picture);
                    app.set_background(Background::Picture);
                }
                Err(error) => {
                    app.notices.file_problem(tr!("Cannot use {}: {}", file_name(&path), error));
                    if is_kept {
                        app.choose_file(Purpose::Picture);
                    }
                }
            }
        });
    }
}
