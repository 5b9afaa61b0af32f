//! A player at the app: gives inputs, and reads what the views would.

use std::cell::Cell;
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use chrono::NaiveDate;
use tempfile::TempDir;
use tengen::app::dialog::file_browser::BrowserInput;
use tengen::app::dialog::library::Library;
use tengen::app::dialog::profile::ProfileInput;
use tengen::app::labels::Listed;
use tengen::app::notices::{Hint, Notice};
use tengen::app::wording::{self, Sight};
use tengen::app::{
    App, BoardInput, Change, Command, Device, Dialog, DialogInput, Effect, Environment, Input,
    Sound, SystemInput,
};
use tengen::board::{Point, Stone};
use tengen::game::{Phase, ProfileId, Reach, Table};
use tengen::players::Results;
use tengen::rating::Pool;
use tengen::store::{GameId, Home};

use crate::support::device::Simulated;

pub const FRIENDS: &str = "gomoku.opponent = 'friend'\n";
pub const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";
/// A test that is stuck fails after so long. No test that passes depends on it.
const PATIENCE: Duration = Duration::from_secs(60);

/// The app, until the player quits. Only `Player` updates it.
pub struct Running(Option<App>);

impl Deref for Running {
    type Target = App;

    fn deref(&self) -> &App {
        self.0.as_ref().expect("the player has quit")
    }
}

pub struct Player {
    pub app: Running,
    pub effects: Vec<Effect>,
    /// The app's date, which a test may move on.
    pub today: Rc<Cell<NaiveDate>>,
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
        Self::on(None, home)
    }

    fn on(device: Option<Arc<dyn Device>>, home: Rc<TempDir>) -> Self {
        let ((wake, wakes), now) = (mpsc::channel(), Instant::now());
        let (today, drive) = (Rc::<Cell<NaiveDate>>::default(), home.path().join("stick"));
        let date = Rc::clone(&today);
        let environment = Environment {
            device,
            today: Box::new(move || date.get()),
            drives: Box::new(move || vec![drive.clone()]),
            ..Environment::isolated(Home::at(home.path()))
        };
        let app = Running(Some(App::new(environment, Arc::new(move || _ = wake.send(())), now)));
        let mut player = Self { app, effects: Vec::new(), today, wakes, now, home };
        player.send(Input::Wake);
        player.wait_until(|it| it.app.ledger().is_loaded());
        player
    }

    /// Launches, and opens `game.sgf`, which holds this record.
    pub fn opening(record: &str) -> Self {
        let mut player = Self::with("");
        player.open(record);
        player
    }

    /// Everything is written by the time this returns.
    pub fn quit(&mut self) {
        if let Some(mut app) = self.app.0.take() {
            app.update(self.now, SystemInput::Closing);
        }
    }

    pub fn relaunch(&mut self) {
        self.quit();
        *self = Self::at(Rc::clone(&self.home));
    }

    /// Launches again, on a device.
    pub fn boot(&mut self) {
        self.quit();
        *self = Self::on(Some(Arc::new(Simulated)), Rc::clone(&self.home));
    }

    /// A second running copy, with the same files.
    pub fn beside(&self) -> Self {
        Self::at(Rc::clone(&self.home))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn send(&mut self, input: impl Into<Input>) {
        let app = self.app.0.as_mut().expect("the player has quit");
        self.effects.extend(app.update(self.now, input));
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

    pub fn start_new_game(&mut self) {
        self.run(&[Command::NewGame, Command::Confirm]);
    }

    /// Relaunches one move before a win of the player's at level 3, with `more` in the game's root.
    pub fn near_a_win(&mut self, more: &str) {
        let (id, game) = (self.app.player(), GameId::fresh());
        let root = format!("GM[4]TGV[1]TGGAME[{}]TGPLAYERB[{id}]TGLEVELW[3]{more}", game.as_str());
        let moves = ";B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh];W[ag]";
        self.quit();
        fs::write(self.path("current.sgf"), format!("(;{root}{moves})")).unwrap();
        self.relaunch();
    }

    pub fn beat_computer(&mut self, more: &str) {
        self.near_a_win(more);
        self.play("l8");
    }

    pub fn resign_after(&mut self, point: &str) {
        self.play(point);
        self.run(&[Command::Resign, Command::BlackResigns]);
    }

    /// Adds a player on the Players page, and closes that.
    pub fn add(&mut self, name: &str) -> ProfileId {
        self.run(&[Command::Players, Command::AddPlayer]);
        self.send(DialogInput::Profile(ProfileInput::Name(name.into())));
        self.run(&[Command::Confirm, Command::CloseOverlay]);
        self.app.ledger().roster().named(name).unwrap().id
    }

    pub fn type_pin(&mut self, digits: &str) {
        digits.chars().for_each(|digit| self.send(DialogInput::PinKey(Some(digit))));
    }

    pub fn change_setting(&mut self, change: Change) {
        self.run(&[Command::Settings]);
        self.send(change);
        self.run(&[Command::CloseOverlay]);
    }

    pub fn open_library(&mut self) {
        self.run(&[Command::Library]);
        self.wait_until(|it| it.library().unwrap().unread() == Some(0));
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
        self.submit_file(&path);
        self.wait_until(|it| it.dialog().is_none());
    }

    pub fn submit_file(&mut self, path: &Path) {
        self.send(DialogInput::Files(BrowserInput::Name(path.display().to_string())));
        self.send(DialogInput::Files(BrowserInput::Submit));
    }

    /// The app is updated only at its deadlines, so a missing one fails the test.
    pub fn pass_time(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(deadline) = self.app.next_deadline().filter(|&it| it <= end) {
            self.suspend(deadline.saturating_duration_since(self.now));
            assert!(
                self.app.next_deadline().is_none_or(|it| it > self.now),
                "a deadline stays due"
            );
        }
        self.now = end;
    }

    /// The program is stopped for so long, and then meets a deadline that has passed.
    pub fn suspend(&mut self, time: Duration) {
        self.now += time;
        if self.app.next_deadline().is_some_and(|it| it <= self.now) {
            self.send(Input::Wake);
        }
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

    #[track_caller]
    pub fn await_reply(&mut self) {
        self.wait_until(|it| it.app.status() != "Thinking…");
    }

    #[track_caller]
    pub fn await_proposal(&mut self) {
        self.wait_until(|it| it.announcement().starts_with("Stones marked dead"));
    }

    /// Until the store has written everything, and whatever its reports led to.
    pub fn finish_writing(&mut self) {
        for _ in 0..2 {
            self.app.store().until_written()();
            self.send(Input::Wake);
        }
    }
}

/// What the player sees and hears.
impl Player {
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

    pub fn hint(&self) -> &Hint {
        let Some(Notice::Hint(hint)) = self.app.notices().shown() else { panic!("no hint shows") };
        hint
    }

    pub fn library(&self) -> Option<&Library> {
        if let Dialog::Library(library) = self.dialog()? { Some(library) } else { None }
    }

    /// The games that a player has won, drawn and lost in Gomoku, and their rating.
    pub fn standing(&self, id: ProfileId) -> ([usize; 3], Option<f64>) {
        let career = self.app.ledger().history().career(id, Pool::Gomoku);
        let Results { won, drawn, lost } = career.map(|it| it.results).unwrap_or_default();
        ([won, drawn, lost], career.and_then(|it| Some(it.rating(self.app.today())?.points())))
    }

    pub fn own_standing(&self) -> ([usize; 3], Option<f64>) {
        self.standing(self.app.player())
    }

    pub fn kept_games(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("games")).into_iter().flatten();
        files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect()
    }

    pub fn table(&self) -> &Table {
        self.app.mode().play().unwrap().table()
    }

    /// Why the game ended.
    pub fn reason(&self) -> String {
        let Phase::Over(outcome) = self.table().phase() else { panic!("the game goes on") };
        wording::reason(outcome, self.table().setup().rules)
    }

    /// The computer's, by number and name.
    pub fn level(&self) -> String {
        let players = &self.table().setup().players;
        let level = Stone::BOTH.into_iter().find_map(|stone| players[stone].level()).unwrap();
        format!("{level} · {}", level.label())
    }

    /// The descriptions of the occupied points, from the top left.
    pub fn stones(&self) -> Vec<String> {
        self.app.mode().shown().grid().stones().map(|(point, _)| self.describe(point)).collect()
    }

    /// The descriptions of the points that the hint is about.
    pub fn flagged(&self) -> Vec<String> {
        self.hint().advice.stones.iter().map(|&point| self.describe(point)).collect()
    }

    pub fn has_point(&self, description: &str) -> bool {
        self.app.mode().shown().size().points().any(|point| self.describe(point) == description)
    }

    fn describe(&self, point: Point) -> String {
        let (position, scoring) = (self.app.mode().shown(), self.app.mode().shown_scoring());
        wording::point(&position.name(point), &Sight::of(position, scoring, point))
    }

    pub fn announcement(&self) -> &str {
        let latest = self
            .effects
            .iter()
            .rev()
            .find_map(|it| if let Effect::Announce(text) = it { Some(text) } else { None });
        latest.map_or("", String::as_str)
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        let played = self.effects.extract_if(.., |it| matches!(it, Effect::Play(..)));
        played
            .filter_map(|it| if let Effect::Play(sound, _) = it { Some(sound) } else { None })
            .collect()
    }
}
