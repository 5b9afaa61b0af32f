//! Everything that the window shows, and the one way to change it.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Weak;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use slint::{ComponentHandle, Timer, TimerMode};

use super::autoplay::Autoplay;
use super::browser::Browser;
use super::coach::Coach;
use super::engines::EngineDraft;
use super::fonts::Fonts;
use super::judge::Judge;
use super::library::Library;
use super::lobby::Lobby;
use super::lock::Lock;
use super::notices::{Hint, Notices};
use super::pointer::Pointer;
use super::screen::Display;
use super::session::{Mishap, Session, begun};
use super::touch::Hand;
use super::ui::{MainWindow, Overlay, Shell};
use super::view::{self, Scene, Views};
use super::{Environment, Sound, wording};
use crate::board::{Orientation, Stone};
use crate::coach::hint::Advice;
use crate::engine::{Allowance, Worker};
use crate::game::{Event, Phase, Table};
use crate::language::Language;
use crate::paint::Picture;
use crate::protocol::{Roster, SharedLineup};
use crate::store::settings::{Settings, Volume};
use crate::store::{Failure, Recent, Store};

/// What a background task does to the app once it has its result.
pub type Sequel = Box<dyn FnOnce(&mut App) + Send>;

/// The way back to the app from another thread.
pub struct Courier {
    sequels: mpsc::Sender<Sequel>,
    wake: Box<dyn Fn() + Send>,
}

impl Courier {
    pub fn send(&self, sequel: impl FnOnce(&mut App) + Send + 'static) {
        if self.sequels.send(Box::new(sequel)).is_ok() {
            (self.wake)();
        }
    }
}

pub struct App {
    pub window: MainWindow,
    pub handle: Handle,
    pub environment: Environment,
    pub session: Session,
    pub settings: Settings,
    /// Whether the dialog and the menu need showing again. Their swatches are costly to paint.
    pub settings_are_stale: bool,
    /// The choices of the New game dialog, while it is open.
    pub draft: Option<Settings>,
    /// The player's own background, once it has been read.
    pub picture: Option<Arc<Picture>>,
    /// The opponents of the settings, as the thread that plays sees them.
    pub lineup: SharedLineup,
    pub judge: Judge,
    pub coach: Coach,
    pub engine_draft: EngineDraft,
    pub overlay: Overlay,
    pub browser: Option<Browser>,
    pub in_system_dialog: bool,
    pub last_folder: Option<PathBuf>,
    pub recent: Recent,
    /// Why part of a game is in no file, for as long as that is so.
    pub unsaved: Option<Arc<Failure>>,
    pub library: Option<Library>,
    pub lobby: Option<Lobby>,
    /// What the player wanted, while they are asked whether to leave a network game for it.
    pub after_leaving: Option<Sequel>,
    /// When a remote player last asked for consent.
    pub asked_at: Option<Instant>,
    pub orientation: Orientation,
    pub autoplay: Autoplay,
    /// Whether the study's tools are out.
    pub is_editing: bool,
    pub lock: Lock,
    pub display: Display,
    pub hand: Hand,
    pub notices: Notices,
    pub pointer: Pointer,
    pub views: Views,
    /// The moment of the input that is being handled.
    pub now: Instant,
    pub resize_timer: Timer,
    /// For whatever changes next by itself: a clock's face, autoplay, a notice, the screen.
    tick_timer: Timer,
    sequels: (mpsc::Sender<Sequel>, mpsc::Receiver<Sequel>),
}

#[derive(Clone)]
pub struct Handle(Weak<RefCell<App>>);

impl Handle {
    pub fn new(app: &Weak<RefCell<App>>) -> Self {
        Self(Weak::clone(app))
    }

    /// Brings the app up to the present, changes it, and shows the result.
    pub fn update(&self, change: impl FnOnce(&mut App)) {
        let Some(app) = self.0.upgrade() else { return };
        let app = &mut *app.borrow_mut();
        app.catch_up();
        change(app);
        app.settle();
    }
}

impl App {
    pub fn new(window: MainWindow, fonts: Fonts, handle: Handle, environment: Environment) -> Self {
        let (store, found) = Store::open(environment.home.clone(), waker(&window));
        let mut settings = found.settings;
        let game = found.game.unwrap_or_else(|| begun(Table::new(settings.deal())));
        let lineup = SharedLineup::default();
        let roster = Roster::new(environment.seed, Allowance::usual(), lineup.clone());
        let opponent = Worker::spawn(roster, environment.pace, waker(&window));
        let session = Session::new(game, opponent, store);
        let mut app = Self {
            pointer: Pointer::new(session.shown().size()),
            session,
            views: Views::new(&window, fonts),
            notices: Notices::default(),
            now: (environment.now)(),
            settings_are_stale: true,
            draft: None,
            picture: None,
            lineup,
            judge: Judge::default(),
            coach: Coach::new(found.progress),
            engine_draft: EngineDraft::default(),
            overlay: Overlay::None,
            browser: None,
            resize_timer: Timer::default(),
            tick_timer: Timer::default(),
            sequels: mpsc::channel(),
            in_system_dialog: false,
            last_folder: None,
            recent: found.recent,
            unsaved: None,
            library: None,
            lobby: None,
            after_leaving: None,
            asked_at: None,
            orientation: Orientation::default(),
            autoplay: Autoplay::default(),
            is_editing: false,
            lock: Lock::default(),
            display: Display::new((environment.now)()),
            hand: Hand::default(),
            settings,
            window,
            handle,
            environment,
        };
        app.restore_window();
        // The language comes first, since the problems are told in it.
        app.apply_settings();
        for problem in found.problems {
            app.notices.problem(problem.to_string());
        }
        app.resume_remote();
        app.restore_picture();
        view::files::show_recent(&app.window, &app.recent);
        app
    }

    pub fn finish(&mut self) {
        self.remember_window();
        if !self.session.game().activity.is_blank() {
            self.session.save();
        }
    }

    /// Runs `task` on another thread, and then what it returns on this one.
    pub fn in_background<F: FnOnce(&mut Self) + Send + 'static>(
        &self,
        task: impl FnOnce() -> F + Send + 'static,
    ) {
        let (courier, language) = (self.courier(), Language::selected());
        std::thread::spawn(move || {
            language.select();
            courier.send(task());
        });
    }

    pub fn courier(&self) -> Courier {
        Courier { sequels: self.sequels.0.clone(), wake: Box::new(waker(&self.window)) }
    }

    pub fn play(&mut self, sound: Sound) {
        // The ear hears equal steps in the square.
        let loudness = (self.settings.volume.get() as f32 / *Volume::RANGE.end() as f32).powi(2);
        if self.settings.sound && loudness > 0.0 {
            (self.environment.play)(sound, loudness);
        }
    }

    pub fn announce(&self, text: &str) {
        self.window.global::<Shell>().set_announcement(text.into());
    }

    fn catch_up(&mut self) {
        self.now = (self.environment.now)();
        self.notices.expire(self.now);
        match self.session.advance(self.now) {
            Ok(()) => {}
            Err(Mishap::Illegal(illegal)) => self.notices.problem(wording::illegal_reply(&illegal)),
            Err(Mishap::Breakdown(name, breakdown)) => self.report_breakdown(&name, breakdown),
        }
        if let Some(fallback) = self.session.take_fallback() {
            self.notices.problem(fallback.to_string());
        }
        self.take_reports();
        while let Ok(sequel) = self.sequels.1.try_recv() {
            sequel(self);
        }
        if self.autoplay.until_step(self.now) == Some(Duration::ZERO) {
            self.autoplay_step();
        }
        self.watch_screen();
        self.pointer.fit(self.session.shown().size());
    }

    fn settle(&mut self) {
        // The network's news comes after the input, which was a reply to what was on the screen.
        self.tend_lobby();
        self.tend_remote();
        let events = self.session.take_events();
        if !events.is_empty() {
            self.react(&events);
        }
        self.consult_judge();
        self.tend_coach();
        // The menu leaves the board in view, so it is no time-out.
        let clocks_run =
            !self.is_modal() || (self.overlay == Overlay::Menu && !self.display.is_blank);
        let next_face = self.session.proceed(self.now, clocks_run);
        let waits = [
            next_face,
            self.notices.until_expiry(self.now),
            self.autoplay.until_step(self.now),
            self.until_screen_changes(),
        ];
        match waits.into_iter().flatten().min() {
            Some(delay) => {
                let handle = self.handle.clone();
                // Slint's timers count whole milliseconds, and must not fire early.
                let delay = delay + Duration::from_millis(1);
                self.tick_timer.start(TimerMode::SingleShot, delay, move || handle.update(|_| {}));
            }
            None => self.tick_timer.stop(),
        }
        if std::mem::take(&mut self.settings_are_stale) {
            self.show_settings();
        }
        if !self.is_modal() || self.display.is_blank {
            self.lock.close();
        }
        self.watch_stage();
        self.is_editing &= self.session.study().is_some();
        self.pointer.fit(self.session.shown().size());
        let scene = Scene {
            session: &self.session,
            look: &self.settings.board,
            surface: self.shown_surface(),
            orientation: self.orientation,
            autoplay: &self.autoplay,
            is_editing: self.is_editing,
            tool: self.tool(),
            overlay: self.overlay,
            notices: &self.notices,
            unsaved: self.unsaved.as_deref(),
            judge: &self.judge,
            coach: &self.coach,
            lobby: self.lobby.as_ref(),
            aim: self.pointer.aim(),
            is_touch: self.is_touch(),
            is_pressed: self.pointer.is_touched(),
            is_blank: self.display.is_blank,
            near: self.near_stone(),
            lock: &self.lock,
            trial_seconds: self.display.trial.map_or(0, |trial| trial.seconds_left(self.now)),
        };
        self.views.show(&self.window, &scene);
    }

    /// The player on this side of the table keeps their seat through a swap.
    fn near_stone(&self) -> Option<Stone> {
        let first = self.settings.near_stone(self.session.terms().rules.kind())?;
        let is_swapped = self.session.play().is_some_and(|play| play.table.is_swapped());
        Some(if is_swapped { first.other() } else { first })
    }

    fn react(&mut self, events: &[Event]) {
        let Some(table) = self.session.game().activity.table() else { return };
        let table_is_in_play = table.phase() == Phase::Play;
        let sentences: Vec<String> =
            events.iter().map(|&event| wording::event(event, table)).collect();
        self.announce(&sentences.join(" "));
        // A finger's panel has no line for it.
        let opening = table
            .position()
            .renju_opening()
            .filter(|_| self.is_touch() && table.position().move_count() == 3);
        let person = table.terms().opponent().map(|stone| table.seat_of(stone.other()));
        // Two sounds at once would only queue up, and the last says the most.
        let sound =
            events.iter().rev().find_map(|&event| Sound::of(event, table.terms().opponent()));
        if let Some(sound) = sound {
            self.play(sound);
        }
        for (event, sentence) in events.iter().zip(sentences) {
            match event {
                Event::Moved(played) if played.at.point().is_none() && table_is_in_play => {
                    self.notices.hint(sentence, self.now)
                }
                Event::Moved(_) => opening
                    .into_iter()
                    .for_each(|it| self.notices.hint(wording::opening(it), self.now)),
                Event::Chose(seat, _) if Some(*seat) != person => {
                    self.notices.hint(sentence, self.now)
                }
                Event::CountDisputed(objection) => {
                    let stones = objection.point().into_iter().collect();
                    let advice = Advice { text: sentence, stones, ..Advice::default() };
                    self.notices.advise(Hint { advice, remedy: None }, self.now);
                }
                Event::DrawDeclined => self.notices.hint(sentence, self.now),
                Event::Resumed => self.notices.forget_breakdown(),
                Event::Ended(outcome) => self.adapt_level(*outcome),
                _ => {}
            }
        }
        if events.iter().any(|event| event.changes_game()) {
            self.warn_of_danger();
        }
    }
}

/// Asks the window's thread for an update, from any thread.
pub fn waker(window: &MainWindow) -> impl Fn() + Send + use<> {
    let window = window.as_weak();
    move || _ = window.upgrade_in_event_loop(|window| window.global::<Shell>().invoke_wake())
}
