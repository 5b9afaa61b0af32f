//! A player at the app: gives inputs, and reads what the views would.

use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tengen::app::dialog::file_browser::BrowserInput;
use tengen::app::notices::Notice;
use tengen::app::{App, BoardInput, Command, Dialog, DialogInput, Effect, Environment, Input};
use tengen::game::Reach;
use tengen::store::Home;

pub const FRIENDS: &str = "gomoku.opponent = 'friend'\n";
/// A test that is stuck fails after so long. No test that passes depends on it.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Player {
    pub app: App,
    pub effects: Vec<Effect>,
    wakes: mpsc::Receiver<()>,
    now: Instant,
    /// Declared last, so that it outlasts the app's last writes.
    home: Rc<TempDir>,
}

impl Player {
    /// Launches with this text as `settings.toml`.
    pub fn with(settings: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        Self::at(Rc::new(home))
    }

    pub fn at(home: Rc<TempDir>) -> Self {
        let (wake, wakes) = mpsc::channel();
        let (environment, now) = (Environment::isolated(Home::at(home.path())), Instant::now());
        let app = App::new(environment, Arc::new(move || _ = wake.send(())), now);
        let mut player = Self { app, effects: Vec::new(), wakes, now, home };
        player.send(Input::Wake);
        player
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn send(&mut self, input: impl Into<Input>) {
        self.effects.extend(self.app.update(self.now, input));
    }

    pub fn run(&mut self, commands: &[Command]) {
        for &command in commands {
            assert_eq!(self.app.availability(command), Ok(()), "{command:?}");
            self.send(command);
        }
    }

    pub fn play(&mut self, moves: &str) {
        for name in moves.split_whitespace() {
            let position = self.app.mode().shown();
            let point = position.rules().kind().parse_point(name, position.size()).unwrap();
            self.send(BoardInput::Click(point, Reach::Group));
        }
    }

    /// Opens `game.sgf`, which holds this record.
    pub fn open(&mut self, record: impl AsRef<[u8]>) {
        fs::write(self.path("game.sgf"), record).unwrap();
        self.send(Input::Open(self.path("game.sgf"), None));
        self.wait_until(|it| it.app.mode().game().path().is_some());
    }

    /// Answers the file dialog that is open.
    pub fn choose_file(&mut self, path: PathBuf) {
        self.wait_until(|it| matches!(it.dialog(), Some(Dialog::Files(files)) if !files.is_busy()));
        self.send(DialogInput::Files(BrowserInput::Submit, path.display().to_string()));
        self.wait_until(|it| it.dialog().is_none());
    }

    /// The app is updated only when it asks to be, so a missing wake-up fails the test.
    #[track_caller]
    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            let woken = self.wakes.recv_timeout(PATIENCE);
            assert!(woken.is_ok(), "stuck at {:?}, notice {:?}", self.app.status(), self.notice());
            self.send(Input::Wake);
        }
    }

    #[track_caller]
    pub fn await_notice(&mut self, part: &str) {
        self.wait_until(|it| it.notice().contains(part));
    }

    /// Until the store has written everything, and whatever its reports led to.
    pub fn finish_writing(&mut self) {
        for _ in 0..2 {
            self.app.store().until_written()();
            self.send(Input::Wake);
        }
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.app.dialogs().top()
    }

    pub fn notice(&self) -> &str {
        match self.app.notices().shown() {
            Some(Notice::Hint(hint)) => &hint.advice.text,
            Some(Notice::Encoding(text) | Notice::Problem(text)) => text,
            Some(Notice::EngineError(text, _) | Notice::GameKept(text)) => text,
            Some(Notice::GameSetup(_)) | None => "",
        }
    }
}
