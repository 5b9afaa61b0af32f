//! Changing the settings, and reading the files that they name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tr::tr;

use super::context::Context;
use super::file_request::FilePurpose;
use super::form::Change;
use super::jobs::{self, Job};
use super::request::Request;
use super::sound::Sound;
use crate::engine::Program;
use crate::engine::go::network::Network;
use crate::game::GameKind;
use crate::paint::{Picture, PictureError, Surface};
use crate::protocol::{ExternalEngine, gtp};
use crate::store::settings::{Background, Look, Pin, Screen, Settings, Window};
use crate::store::{self, file_name};

/// The buttons of Settings. Its other controls each make a [`Change`].
#[derive(Clone, Debug)]
pub enum SettingsInput {
    PickPicture,
    PickNetwork,
    DropNetwork,
    /// The engine, and its index in the settings unless it is new.
    EditEngine(Program, Option<usize>),
    /// Sets a PIN if there is none, and else removes it.
    ChangePin,
    AboutDevice,
    Reset,
}

#[derive(Default)]
pub struct Preferences {
    /// The player's own background, once it has been read.
    picture: Option<Arc<Picture>>,
    picture_job: Option<Job<(PathBuf, Result<Picture, PictureError>)>>,
    /// How the reading of a KataGo network goes, or why it failed.
    network_remark: String,
    /// Checks a KataGo network file, and yields its path or an error message.
    network_job: Option<Job<Result<String, String>>>,
    /// Each yields the name of a new engine, if that offers no analysis.
    probes: Vec<Option<Job<Option<String>>>>,
}

impl Preferences {
    /// Reads the background picture before the first frame, so that no other background flashes.
    pub fn new(cx: &mut Context) -> Self {
        let path = cx.store.home().picture();
        let is_wanted = cx.settings().board.background == Background::Picture;
        let read = is_wanted.then(|| store::read_picture(&path)).transpose();
        let picture = read.inspect_err(|error| cannot_use(&path, error, cx)).unwrap_or_default();
        Self { picture: picture.map(Arc::new), ..Self::default() }
    }

    pub fn network_remark(&self) -> &str {
        &self.network_remark
    }

    /// The background in use. Wood stands in for a picture that could not be read.
    pub fn background(&self, look: &Look) -> Background {
        self.surface(look.background, look).map_or(Background::Wood, |_| look.background)
    }

    /// What a background looks like. The picture has no look until one has been read.
    pub fn surface(&self, background: Background, look: &Look) -> Option<Surface> {
        Some(match background {
            Background::Wood => Surface::Wood,
            Background::Classic => Surface::Plain(Surface::CLASSIC),
            Background::Cream => Surface::Plain(Surface::CREAM),
            Background::Slate => Surface::Plain(Surface::SLATE),
            Background::Colour => Surface::Plain(look.colour),
            Background::Picture => Surface::Picture(self.picture.clone()?, look.picture_fit),
        })
    }

    /// `game` is the one on the board, which takes a new size or level at once.
    pub fn change(&mut self, change: Change, game: GameKind, cx: &mut Context) -> Option<Request> {
        let screen = cx.settings().screen;
        match change {
            Change::Side(side) => Some(Request::SetSide(side)),
            Change::Level(level) => Some(Request::SetLevel(level)),
            Change::Rotation(rotation) => Some(Request::TryScreen(Screen { rotation, ..screen })),
            Change::Scale(scale) => Some(Request::TryScreen(Screen { scale, ..screen })),
            Change::Background(Background::Picture) => self.use_kept_picture(cx),
            _ => {
                let needs_picker = change == Change::Background(Background::Colour);
                let is_matched = change == Change::MatchMe(true);
                let is_audible = matches!(change, Change::SoundCard(_));
                cx.change_settings(|settings| change.apply(settings, game));
                if is_audible {
                    cx.play(Sound::Stone);
                }
                needs_picker
                    .then_some(Request::OpenSettings)
                    .or(is_matched.then_some(Request::MatchLevel))
            }
        }
    }

    pub fn update(&mut self, input: SettingsInput, cx: &mut Context) -> Option<Request> {
        match input {
            SettingsInput::PickPicture => return Some(Request::ChooseFile(FilePurpose::Picture)),
            SettingsInput::PickNetwork => return Some(Request::ChooseFile(FilePurpose::Network)),
            SettingsInput::DropNetwork => self.set_network(String::new(), cx),
            SettingsInput::EditEngine(program, index) => {
                return Some(Request::EditEngine(program, index));
            }
            SettingsInput::ChangePin if !cx.settings().pin.is_set() => {
                return Some(Request::ChoosePin);
            }
            SettingsInput::ChangePin => {
                cx.change_settings(|settings| settings.pin = Pin::default())
            }
            SettingsInput::AboutDevice => return Some(Request::DescribeDevice),
            SettingsInput::Reset => {
                cx.change_settings(reset);
                return Some(Request::FollowSettings);
            }
        }
        None
    }

    pub fn use_picture(&mut self, path: PathBuf, cx: &Context) {
        self.picture_job = Some(cx.jobs.spawn(|_| {
            let result = store::read_picture(&path);
            (path, result)
        }));
    }

    /// Test-loads a KataGo network, so that a bad file is refused now and not during a game.
    pub fn use_network(&mut self, path: PathBuf, cx: &Context) {
        self.network_remark = tr!("Reading {}…", file_name(&path));
        self.network_job = Some(cx.jobs.spawn(move |_| {
            let checked = Network::open(&path).map(drop).map_err(|error| error.to_string());
            let text = path.to_str().ok_or_else(|| tr!("its path is not valid Unicode"));
            let cannot_use = |cause| tr!("{} cannot be used: {}.", file_name(&path), cause);
            checked.and(text).map(String::from).map_err(cannot_use)
        }));
    }

    /// Finds out whether an engine that has just been saved can analyse.
    pub fn probe(&mut self, program: Program, cx: &Context) {
        let usual = Settings { game: program.game, ..Settings::default() };
        let (size, rules, name) = (usual.size(usual.game), usual.rules(), program.name.clone());
        self.probes.push(Some(cx.jobs.spawn(move |stop| {
            ExternalEngine::lacks_analysis(program, size, rules, stop).then_some(name)
        })));
    }

    pub fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        for name in self.probes.iter_mut().filter_map(jobs::finished).flatten() {
            cx.note_lack_of_analysis(&name);
        }
        self.probes.retain(Option::is_some);
        match jobs::finished(&mut self.network_job) {
            Some(Ok(path)) => self.set_network(path, cx),
            Some(Err(remark)) => self.network_remark = remark,
            None => {}
        }
        let (path, result) = jobs::finished(&mut self.picture_job)?;
        let is_kept = path == cx.store.home().picture();
        match result.map(Arc::new) {
            Ok(picture) => {
                if !is_kept {
                    cx.store.save_picture(Arc::clone(&picture));
                }
                self.picture = Some(picture);
                cx.change_settings(|settings| settings.board.background = Background::Picture);
                None
            }
            Err(error) => {
                cannot_use(&path, &error, cx);
                is_kept.then_some(Request::ChooseFile(FilePurpose::Picture))
            }
        }
    }

    /// Returns to the picture that was chosen before, or asks for another.
    fn use_kept_picture(&mut self, cx: &mut Context) -> Option<Request> {
        let kept = cx.store.home().picture();
        match self.picture {
            Some(_) if cx.settings().board.background != Background::Picture => {
                cx.change_settings(|settings| settings.board.background = Background::Picture);
            }
            None if kept.exists() => self.use_picture(kept, cx),
            _ => return Some(Request::ChooseFile(FilePurpose::Picture)),
        }
        None
    }

    /// An empty path stands for the built-in network.
    fn set_network(&mut self, path: String, cx: &mut Context) {
        self.network_remark.clear();
        cx.change_settings(|settings| settings.go.network = path);
    }
}

/// The engines that are installed, and have not been added yet.
pub fn engines_on_offer(settings: &Settings) -> Vec<Program> {
    let mut installed = gtp::installed(settings.go.network());
    let is_same = |a: &Program, b: &Program| a.path == b.path || a.name == b.name;
    installed.retain(|found| !settings.engines.iter().any(|it| is_same(it, found)));
    installed
}

/// Restores the defaults, but keeps the window size, players, screen, sound card, locks, engines
/// and book.
fn reset(settings: &mut Settings) {
    let Settings { window, players, screen, sound_card, pin, fair_play, engines, book, .. } =
        std::mem::take(settings);
    let window = Window { board_only: false, ..window };
    *settings = Settings {
        window,
        players,
        screen,
        sound_card,
        pin,
        fair_play,
        engines,
        book,
        ..Settings::default()
    };
}

fn cannot_use(path: &Path, error: &PictureError, cx: &mut Context) {
    cx.notices.file_problem(tr!("Cannot use {}: {}", file_name(path), error));
}
