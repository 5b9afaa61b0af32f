//! Asking the player for a file, through the system's dialog or the built-in one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tr::tr;

use super::browser::{Browser, Step};
use super::state::App;
use super::ui::Overlay;
use super::view;
use crate::formats::{EXTENSIONS, Target};
use crate::store::{drives, file_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Diagram,
    Picture,
    Program,
    Network,
}

impl Purpose {
    pub fn title(self) -> String {
        match self {
            Self::Open => tr!("Open a game"),
            Self::Save => tr!("Save the game"),
            Self::Diagram => tr!("Export as PNG or SVG"),
            Self::Picture => tr!("Choose a picture"),
            Self::Program => tr!("Choose the engine’s program"),
            Self::Network => tr!("Choose a KataGo network"),
        }
    }

    pub const fn writes(self) -> bool {
        matches!(self, Self::Save | Self::Diagram)
    }

    /// There are none where any file will do.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open => &EXTENSIONS,
            Self::Save => &["sgf", "psq", "txt"],
            Self::Diagram => &["png", "svg"],
            Self::Picture => &["png", "jpg", "jpeg", "bmp"],
            Self::Program => &[],
            Self::Network => &["gz", "bin"],
        }
    }

    pub fn accepts(self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions().is_empty()
            || self.extensions().iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
    }

    /// Adds the usual extension to a name that has none of the right ones.
    pub fn complete(self, path: PathBuf) -> PathBuf {
        if self.accepts(&path) { path } else { path.with_added_extension(self.extensions()[0]) }
    }
}

/// What a file dialog starts with.
#[derive(Clone)]
pub struct FileRequest {
    pub purpose: Purpose,
    /// The likeliest first. Some may be gone.
    pub folders: Vec<PathBuf>,
    pub name: String,
}

impl FileRequest {
    pub fn folder(&self) -> &Path {
        self.folders.iter().find(|folder| folder.is_dir()).map_or(Path::new("."), PathBuf::as_path)
    }
}

impl App {
    pub fn choose_file(&mut self, purpose: Purpose) {
        let request = self.file_request(purpose);
        #[cfg(feature = "desktop")]
        if self.environment.has_file_dialogs && !self.is_touch() {
            return super::desktop::choose_file(self, request);
        }
        self.browse(request);
    }

    /// Lets the built-in file chooser take a step, on a thread, since a drive may stall. A later
    /// step, or closing the chooser, drops one that has not ended.
    pub fn steer_browser(
        &mut self,
        steer: impl FnOnce(&mut Browser, &str) -> Step + Send + 'static,
    ) {
        let Some(shown) = &mut self.browser else { return };
        shown.awaited = Arc::default();
        let (mut browser, typed) = (shown.clone(), view::files::typed_name(&self.window));
        view::files::show_busy(&self.window);
        self.in_background(move || {
            let step = steer(&mut browser, &typed);
            move |app: &mut Self| app.browser_stepped(browser, step, &typed)
        });
    }

    fn browser_stepped(&mut self, mut browser: Browser, step: Step, typed: &str) {
        if self.browser.take_if(|shown| Arc::ptr_eq(&shown.awaited, &browser.awaited)).is_none() {
            return;
        }
        let typed_since = view::files::typed_name(&self.window);
        if typed_since != typed {
            browser.name = typed_since.into();
        }
        view::files::show(&self.window, &browser);
        match step {
            Step::Stay => self.browser = Some(browser),
            Step::Done(path) => {
                self.overlay = browser.opened_from;
                self.file_chosen(browser.purpose, path);
            }
        }
    }

    pub fn file_chosen(&mut self, purpose: Purpose, path: PathBuf) {
        self.notices.forget_file_remarks();
        if !matches!(purpose, Purpose::Picture | Purpose::Program | Purpose::Network) {
            self.last_folder = path.parent().map(PathBuf::from);
        }
        match purpose {
            Purpose::Open => self.open(path, None),
            Purpose::Save => self.save_as(path),
            Purpose::Diagram => self.export_diagram(path),
            Purpose::Picture => self.use_picture(path),
            Purpose::Program => view::engine::show_path(&self.window, &path),
            Purpose::Network => self.use_network(path),
        }
    }

    /// The drives are looked for each time, since one may just have been plugged in.
    pub fn show_places(&mut self) {
        let own = [(tr!("Library"), self.session.store.home().games())].into_iter();
        let own = own.chain(std::env::home_dir().map(|home| (tr!("Home folder"), home)));
        self.steer_browser(|browser, typed| {
            let drives = drives();
            let remark = drives.is_empty().then(|| tr!("No USB drive was found"));
            let drives = drives.into_iter().map(|path| (file_name(&path), path));
            let places = drives.chain(own.filter(|(_, path)| path.is_dir())).collect();
            browser.list_places(places, remark.unwrap_or_default(), typed)
        });
    }

    pub fn browse(&mut self, request: FileRequest) {
        let browser = Browser::new(&request, self.overlay);
        view::files::show(&self.window, &browser);
        self.browser = Some(browser);
        self.overlay = Overlay::Files;
        self.steer_browser(move |browser, typed| browser.enter(request.folder(), typed));
    }

    fn file_request(&self, purpose: Purpose) -> FileRequest {
        let user = directories::UserDirs::new();
        let (user, own) = (user.as_ref(), self.session.game().path());
        let last = self.last_folder.as_deref();
        let usual = match purpose {
            Purpose::Open => [last, self.recent.paths().first().and_then(|it| it.parent())],
            Purpose::Save => [own.and_then(Path::parent), last],
            Purpose::Diagram => [last, own.and_then(Path::parent)],
            Purpose::Picture => [user.and_then(|it| it.picture_dir()), None],
            Purpose::Program => [user.map(|it| it.home_dir()), None],
            Purpose::Network => [
                self.settings.go.network().and_then(Path::parent),
                user.and_then(|it| it.download_dir()),
            ],
        };
        let general = [user.and_then(|it| it.document_dir()), user.map(|it| it.home_dir())];
        let folders = usual.into_iter().chain(general).flatten().map(PathBuf::from).collect();

        let dated = || chrono::Local::now().format("game-%Y-%m-%d-%H%M").to_string();
        let stem = own.map_or_else(dated, |path| file_name(&path.with_extension("")));
        let must_keep_file = self.session.game().save_path().is_none()
            && own.is_some_and(|path| Target::of_path(path) == Some(Target::Sgf));
        let name = match purpose {
            Purpose::Save if must_keep_file => format!("{stem}-2.sgf"),
            Purpose::Save => format!("{stem}.sgf"),
            Purpose::Diagram => format!("{stem}-{}.png", self.session.shown().move_count()),
            Purpose::Open | Purpose::Picture | Purpose::Program | Purpose::Network => String::new(),
        };
        FileRequest { purpose, folders, name }
    }
}
