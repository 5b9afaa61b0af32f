//! A player at the window: clicks what is labelled, presses keys, and reads what is shown.

use std::cell::{Cell, Ref, RefCell};
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use chrono::NaiveDate;
use i_slint_backend_testing::{
    AccessibleRole, ElementHandle, ElementRoot, TestingBackend, TestingBackendOptions,
    mock_elapsed_time,
};
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, Model, SharedString};
use tempfile::TempDir;
use tengen::app::dialog::lobby::LobbyStep;
use tengen::app::{App, Device, Dialog, Environment, Input, Sound, Wake};
use tengen::engine::SearchLimits;
use tengen::store::Home;
use tengen::window::ui::{BoardAdapter, Command, MainWindow, NoticeAdapter, Overlay, Shell};
use tengen::window::{Contact, Monitor, Platform, Tengen, Touchscreen};

pub const FRIENDS: &str = "gomoku.opponent = 'friend'\n";
const REPEATABLE: SearchLimits = SearchLimits {
    time: Duration::from_secs(3600),
    nodes: Some(50),
    threads: 1,
    is_awaited: false,
};

pub struct Driver {
    tengen: Option<Tengen>,
    home: TempDir,
    now: Rc<Cell<Instant>>,
    /// Whether another thread has asked for an update.
    is_woken: Arc<AtomicBool>,
    sounds: Rc<RefCell<Vec<Sound>>>,
    pub locale: &'static str,
    /// For the next launch.
    pub today: NaiveDate,
    pub pace: Duration,
    /// For the next launch.
    pub device: Option<Arc<dyn Device>>,
    /// Each switch of the backlight so far.
    pub backlight: Rc<RefCell<Vec<bool>>>,
    /// For the next launch.
    pub monitor: fn(&slint::Window) -> Option<Monitor>,
    /// Whether searches are short and repeatable, and each event waits for the work that it began.
    pub is_in_lockstep: bool,
    touchscreen: Option<Touchscreen>,
}

impl Driver {
    /// Launches with this text as `settings.toml`.
    pub fn with(settings: &str) -> Self {
        let mut driver = Self::unlaunched(settings);
        driver.launch(None);
        driver
    }

    /// Launches with `game.sgf`, which holds this text, as the argument.
    pub fn opening(record: &str) -> Self {
        let mut driver = Self::unlaunched("");
        fs::write(driver.path("game.sgf"), record).unwrap();
        driver.launch(Some(driver.path("game.sgf")));
        driver.wait_until(|driver| driver.status().starts_with("game.sgf"));
        driver
    }

    pub fn unlaunched(settings: &str) -> Self {
        let options = TestingBackendOptions {
            mock_time: true,
            threading: false,
            renderer_name: Some("software".into()),
        };
        // A test that launches twice keeps its thread's backend.
        _ = slint::platform::set_platform(Box::new(TestingBackend::new(options)));
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        let now = Rc::new(Cell::new(Instant::now()));
        Self {
            tengen: None,
            home,
            now,
            is_woken: Arc::default(),
            sounds: Rc::default(),
            locale: "en-GB",
            today: NaiveDate::from_ymd_opt(2026, 1, 30).unwrap(),
            pace: Duration::ZERO,
            device: None,
            backlight: Rc::default(),
            monitor: |_| None,
            is_in_lockstep: false,
            touchscreen: None,
        }
    }

    pub fn launch(&mut self, file: Option<PathBuf>) {
        self.quit();
        let (now, sounds, today) = (Rc::clone(&self.now), Rc::clone(&self.sounds), self.today);
        let environment = Environment {
            locales: vec![self.locale.into()],
            today: Box::new(move || today),
            pace: self.pace,
            device: self.device.take(),
            limits: if self.is_in_lockstep { REPEATABLE } else { SearchLimits::usual() },
            ..Environment::isolated(Home::at(self.home.path()))
        };
        let is_woken = Arc::clone(&self.is_woken);
        let wake: Wake = Arc::new(move || is_woken.store(true, Ordering::SeqCst));
        let backlight = Rc::clone(&self.backlight);
        let platform = Platform {
            waker: Box::new(move |_| Arc::clone(&wake)),
            now: Rc::new(move || now.get()),
            play: Box::new(move |sound, _, _| sounds.borrow_mut().push(sound)),
            monitor: self.monitor,
            default_scale: Some(1.0),
            set_backlight: Box::new(move |is_on| backlight.borrow_mut().push(is_on)),
            ..Platform::silent()
        };
        self.tengen = Some(Tengen::launch(environment, platform).unwrap());
        if let Some(file) = file {
            self.input(Input::Open(file, None));
        }
        self.touchscreen = self.tengen.as_ref().map(Tengen::touchscreen);
        self.window().show().unwrap();
        self.settle();
    }

    pub fn quit(&mut self) {
        if let Some(tengen) = self.tengen.take() {
            tengen.window().hide().unwrap();
        }
    }

    pub fn window(&self) -> &MainWindow {
        self.tengen.as_ref().unwrap().window()
    }

    pub fn app(&self) -> Ref<'_, App> {
        self.tengen.as_ref().unwrap().app()
    }

    pub fn input(&self, input: impl Into<Input>) {
        self.tengen.as_ref().unwrap().send(input);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn kept_games(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("games")).into_iter().flatten();
        files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect()
    }

    /// The program runs all the while, so its timers fire on the way.
    pub fn pass_time(&self, mut time: Duration) {
        const STEP: Duration = Duration::from_secs(1);
        while time > STEP {
            self.now.set(self.now.get() + STEP);
            mock_elapsed_time(STEP);
            time -= STEP;
        }
        self.suspend(time);
    }

    /// The program is stopped for so long, and then goes on.
    pub fn suspend(&self, time: Duration) {
        self.now.set(self.now.get() + time);
        mock_elapsed_time(time);
        self.settle();
    }

    /// Delivers what other threads have done, until `done`.
    #[track_caller]
    pub fn wait_until(&self, done: impl Fn(&Self) -> bool) {
        let patience = Instant::now() + Duration::from_secs(20);
        while !done(self) {
            assert!(
                Instant::now() < patience,
                "stuck at {:?}, notice {:?}",
                self.status(),
                self.notice()
            );
            std::thread::sleep(Duration::from_millis(2));
            self.deliver_wake();
        }
        self.settle();
    }

    /// The app is updated only when it asks to be, so a missing wake-up fails the test.
    pub fn deliver_wake(&self) {
        if self.is_woken.swap(false, Ordering::SeqCst) {
            self.window().global::<Shell>().invoke_wake();
        }
    }

    pub fn await_reply(&self) {
        self.wait_until(|driver| driver.status() != "Thinking…");
    }

    #[track_caller]
    pub fn await_notice(&self, part: &str) {
        self.wait_until(|driver| driver.notice().contains(part));
    }

    pub fn shows(&self, label: &str) -> bool {
        ElementHandle::find_by_accessible_label(self.window(), label).next().is_some()
    }

    /// A control is preferred to a text that says the same, and the last lies on top.
    pub fn find(&self, label: &str) -> ElementHandle {
        let is_control = |it: &ElementHandle| {
            !matches!(it.accessible_role(), Some(AccessibleRole::None | AccessibleRole::Text))
        };
        let found =
            ElementHandle::find_by_accessible_label(self.window(), label).max_by_key(is_control);
        found.unwrap_or_else(|| panic!("nothing is labelled {label:?}"))
    }

    pub fn click(&self, labels: &str) {
        for label in labels.split(" > ") {
            // Only Slint's time passes, so that this is no double click and costs no clock time.
            mock_elapsed_time(Duration::from_millis(500));
            self.find(label).mock_single_click(PointerEventButton::Left);
            self.settle();
        }
    }

    /// For a test that cannot know what the command's button says.
    pub fn run(&self, command: Command) {
        self.window().global::<Shell>().invoke_run(command);
        self.settle();
    }

    pub fn overlay(&self) -> Overlay {
        self.window().get_overlay()
    }

    /// Whatever can be used, apart from the points of the board.
    pub fn controls(&self) -> Vec<ElementHandle> {
        use AccessibleRole::{Button, ListItem, RadioButton, Slider, Switch, Tab, TextInput};
        let is_control = |it: &ElementHandle| {
            let role = it.accessible_role();
            matches!(
                role,
                Some(Button | ListItem | RadioButton | Slider | Switch | Tab | TextInput)
            ) && it.type_name().is_none_or(|name| name != "Sprite")
        };
        self.window().root_element().query_descendants().match_predicate(is_control).find_all()
    }

    pub fn screenshot(&self) -> image::RgbaImage {
        let pixels = self.window().window().take_snapshot().unwrap();
        image::RgbaImage::from_raw(pixels.width(), pixels.height(), pixels.as_bytes().into())
            .unwrap()
    }

    pub fn fill(&self, label: &str, text: &str) {
        self.find(label).set_accessible_value(text);
        self.settle();
    }

    pub fn position_of(&self, name: &str) -> LogicalPosition {
        let prefix = format!("{name}, ");
        let is_point = move |it: &ElementHandle| {
            it.accessible_label().is_some_and(|label| label.starts_with(&prefix))
        };
        centre(
            &self
                .window()
                .root_element()
                .query_descendants()
                .match_predicate(is_point)
                .find_first()
                .unwrap(),
        )
    }

    pub fn play(&self, moves: &str) {
        for name in moves.split_whitespace() {
            self.click_at(self.position_of(name));
        }
    }

    /// It comes long enough after the last click not to be the second half of one.
    pub fn click_at(&self, position: LogicalPosition) {
        self.pass_time(Duration::from_millis(500));
        self.drag(position, position);
    }

    pub fn drag(&self, from: LogicalPosition, to: LogicalPosition) {
        let button = PointerEventButton::Left;
        self.send(WindowEvent::PointerMoved { position: from });
        self.send(WindowEvent::PointerPressed { position: from, button });
        self.send(WindowEvent::PointerMoved { position: to });
        self.send(WindowEvent::PointerReleased { position: to, button });
    }

    pub fn finger(&self, finger: u64, contact: Contact) {
        self.touchscreen.as_ref().unwrap().report(finger, contact);
        self.settle();
    }

    /// Touches each control, or each point of the board, in turn.
    pub fn tap(&self, labels: &str) {
        for label in labels.split(" > ") {
            self.pass_time(Duration::from_millis(500));
            let place =
                if self.shows(label) { centre(&self.find(label)) } else { self.position_of(label) };
            self.finger(0, Contact::Down(place));
            // A list holds a press back until it is sure that no scroll begins.
            mock_elapsed_time(Duration::from_millis(120));
            self.finger(0, Contact::Up);
        }
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.window().window().set_size(slint::PhysicalSize::new(width, height));
        (0..3).for_each(|_| self.settle());
    }

    pub fn press(&self, key: impl Into<SharedString>) {
        let text = key.into();
        self.send(WindowEvent::KeyPressed { text: text.clone() });
        self.send(WindowEvent::KeyReleased { text });
    }

    pub fn control(&self, key: &str) {
        self.holding(Key::Control, || self.press(key));
    }

    pub fn holding(&self, modifier: Key, act: impl FnOnce()) {
        self.send(WindowEvent::KeyPressed { text: modifier.into() });
        act();
        self.send(WindowEvent::KeyReleased { text: modifier.into() });
    }

    pub fn send(&self, event: WindowEvent) {
        self.window().window().dispatch_event(event);
        self.settle();
    }

    /// The accessible names of the occupied points, from the top left.
    pub fn stones(&self) -> Vec<String> {
        let cells = self.board().get_cells();
        let is_stone = |label: &String| label.contains(", black") || label.contains(", white");
        cells.iter().map(|cell| cell.label.into()).filter(is_stone).collect()
    }

    pub fn board(&self) -> BoardAdapter<'_> {
        self.window().global()
    }

    pub fn status(&self) -> String {
        self.window().global::<Shell>().get_status().into()
    }

    pub fn notice(&self) -> String {
        self.window().global::<NoticeAdapter>().get_text().into()
    }

    pub fn announcement(&self) -> String {
        self.window().global::<Shell>().get_announcement().into()
    }

    pub fn take_sounds(&self) -> Vec<Sound> {
        self.sounds.take()
    }

    /// The colour on screen in the board's top margin.
    pub fn background(&self) -> [u8; 3] {
        let board =
            ElementHandle::find_by_element_type_name(self.window(), "Board").next().unwrap();
        let corner = board.absolute_position();
        let [red, green, blue, _] =
            self.screenshot()[(corner.x as u32 + 20, corner.y as u32 + 6)].0;
        [red, green, blue]
    }

    /// Waits for other threads as far as is called for, and runs the markup's `changed` handlers.
    pub fn settle(&self) {
        while self.tengen.is_some() && self.has_to_wait() {
            std::thread::yield_now();
            self.deliver_wake();
        }
        for _ in 0..2 {
            mock_elapsed_time(Duration::from_millis(1));
        }
    }

    fn has_to_wait(&self) -> bool {
        let app = self.app();
        match app.dialogs().top() {
            Some(Dialog::Files(browser)) if browser.is_busy() => true,
            _ if !self.is_in_lockstep => false,
            Some(Dialog::Lobby(lobby))
                if matches!(lobby.stage(), LobbyStep::Hosting { code: None, .. })
                    && lobby.remark().is_empty() =>
            {
                true
            }
            _ => {
                app.store().until_written()();
                app.is_busy() || self.is_woken.load(Ordering::SeqCst)
            }
        }
    }
}

pub fn centre(element: &ElementHandle) -> LogicalPosition {
    let (corner, size) = (element.absolute_position(), element.size());
    LogicalPosition::new(corner.x + size.width / 2.0, corner.y + size.height / 2.0)
}
