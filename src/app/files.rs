//! Opening and saving games, and bringing in pictures.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use slint::ComponentHandle;
use tr::tr;

use super::browser::{Browser, Step};
use super::session::Game;
use super::state::App;
use super::ui::Overlay;
use super::{desktop, view};
use crate::formats::EXTENSIONS;
use crate::language::io_cause;
use crate::store::settings::Background;
use crate::store::{self, Opened, Report, file_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Picture,
}

impl Purpose {
    pub fn title(self) -> String {
        match self {
            Self::Open => tr!("Open a game"),
            Self::Save => tr!("Save the game"),
            Self::Picture => tr!("Choose a picture"),
        }
    }

    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open => &EXTENSIONS,
            Self::Save => &["sgf"],
            Self::Picture => &["png", "jpg", "jpeg", "bmp"],
        }
    }
}

/// What a file dialog starts with.
#[derive(Clone)]
pub struct FileRequest {
    pub purpose: Purpose,
    pub folder: PathBuf,
    pub name: String,
}

pub fn with_sgf_extension(path: PathBuf) -> PathBuf {
    let has_it = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
    if has_it { path } else { path.with_added_extension("sgf") }
}

impl App {
    pub fn choose_file(&mut self, purpose: Purpose) {
        let request = self.file_request(purpose);
        if !self.environment.has_file_dialogs {
            return self.browse(request);
        }
        self.in_system_dialog = true;
        let handle = self.handle.clone();
        desktop::choose_file(self.window.window(), &request.clone(), move |answer| {
            handle.update(|app| {
                app.in_system_dialog = false;
                match answer {
                    desktop::Answer::Chosen(path) => app.file_chosen(purpose, path),
                    desktop::Answer::Cancelled => {}
                    desktop::Answer::NoDialog => app.browse(request),
                }
            });
        });
    }

    /// Lets the built-in file chooser take a step, and acts on where that leads.
    pub fn steer_browser(&mut self, steer: impl FnOnce(&mut Browser, &str) -> Step) {
        let Some(browser) = &mut self.browser else { return };
        let purpose = browser.purpose;
        match steer(browser, &view::files::typed_name(&self.window)) {
            Step::Stay => view::files::show(&self.window, browser),
            Step::Done(path) => {
                self.overlay = browser.opened_from;
                self.browser = None;
                self.file_chosen(purpose, path);
            }
        }
    }

    pub fn open(&mut self, path: PathBuf) {
        self.in_background(|| {
            let result = store::read_game(&path);
            move |app: &mut Self| match result {
                Ok(opened) => app.opened(opened, &path),
                Err(error) => {
                    app.notices.file_problem(tr!("Cannot open {}: {}", file_name(&path), error))
                }
            }
        });
    }

    pub fn save(&mut self) {
        match self.session.file() {
            Some(path) => self.session.store.export(self.session.table(), path.into()),
            None => self.choose_file(Purpose::Save),
        }
    }

    pub fn reported(&mut self, report: Report) {
        match report {
            Report::Exported(path, Ok(())) => {
                self.notices.hint(tr!("Saved as {}", file_name(&path)), self.now)
            }
            Report::Exported(path, Err(error)) => {
                self.session.set_file(None);
                self.notices.file_problem(tr!(
                    "Cannot save {}: {}",
                    file_name(&path),
                    io_cause(&error)
                ));
            }
            Report::CannotSave(path, error) => self.notices.problem(tr!(
                "Cannot save {}: {}. You can play on, and Tengen will keep trying.",
                file_name(&path),
                io_cause(&error)
            )),
        }
    }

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

    fn use_picture(&mut self, path: PathBuf) {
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

    fn opened(&mut self, opened: Opened, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let is_kept =
            path.parent() == std::path::absolute(self.session.store.home().games()).ok().as_deref();
        self.replace_game(Game::opened(opened.table, opened.is_whole.then_some(path), is_kept));

        let several = (opened.games > 1)
            .then(|| tr!("The file holds {} games, and this is the first", opened.games));
        let remarks: Vec<String> = several
            .into_iter()
            .chain(opened.warnings.iter().map(ToString::to_string))
            .take(3)
            .collect();
        if !remarks.is_empty() {
            self.notices.file_problem(remarks.join("\n"));
        }
    }

    fn file_chosen(&mut self, purpose: Purpose, path: PathBuf) {
        self.notices.forget_file_problem();
        if purpose != Purpose::Picture {
            self.last_folder = path.parent().map(PathBuf::from);
        }
        match purpose {
            Purpose::Open => self.open(path),
            Purpose::Picture => self.use_picture(path),
            Purpose::Save => {
                // The system's dialog asked about replacing only the name as it was typed.
                let full = Some(with_sgf_extension(path.clone())).filter(|full| !full.exists());
                self.session.set_file(Some(full.unwrap_or(path)));
                self.save();
            }
        }
    }

    fn browse(&mut self, request: FileRequest) {
        let browser = Browser::new(request, self.overlay);
        view::files::show(&self.window, &browser);
        self.browser = Some(browser);
        self.overlay = Overlay::Files;
    }

    fn file_request(&self, purpose: Purpose) -> FileRequest {
        let user = directories::UserDirs::new();
        let user = user.as_ref();
        let usual = match purpose {
            Purpose::Open => [self.last_folder.clone(), Some(self.session.store.home().games())],
            Purpose::Save => {
                [self.last_folder.clone(), user.and_then(|it| it.document_dir()).map(PathBuf::from)]
            }
            Purpose::Picture => [None, user.and_then(|it| it.picture_dir()).map(PathBuf::from)],
        };
        let mut folders = usual.into_iter().flatten().chain(user.map(|it| it.home_dir().into()));
        let dated = || chrono::Local::now().format("game-%Y-%m-%d-%H%M.sgf").to_string();
        FileRequest {
            purpose,
            folder: folders.find(|folder| folder.is_dir()).unwrap_or_else(|| ".".into()),
            name: if purpose == Purpose::Save {
                self.session.file().map_or_else(dated, file_name)
            } else {
                String::new()
            },
        }
    }
}
