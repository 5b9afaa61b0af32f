//! The loop between the window and the app: an input, an update, the views, the effects.

use std::cell::{Ref, RefCell};
use std::rc::{Rc, Weak};
use std::time::Duration;

use slint::{CloseRequestResponse, ComponentHandle, PlatformError, Timer, TimerMode};

use super::platform::clicks::Clicks;
use super::platform::fonts::Fonts;
use super::platform::size::Sizer;
use super::platform::touch::Touchscreen;
use super::platform::{self, Platform};
use super::sender::{Sender, sending};
use super::ui::{MainWindow, Shell};
use super::view::Views;
use crate::app::{App, Command, Effect, Environment, Input, SystemInput};

/// Long enough for a cancelled job to have dropped what it held.
const TRIM_DELAY: Duration = Duration::from_secs(2);

/// A running game with its window. Dropping it saves everything.
pub struct Tengen(Rc<Runtime>);

struct Runtime {
    window: MainWindow,
    app: Rc<RefCell<App>>,
    sender: Sender,
    views: RefCell<Views>,
    sizer: Rc<Sizer>,
    clicks: Rc<Clicks>,
    platform: Platform,
    /// For the app's next deadline.
    timer: Timer,
    trim_timer: Timer,
}

impl Tengen {
    /// A Slint backend must have been selected.
    pub fn launch(environment: Environment, platform: Platform) -> Result<Self, PlatformError> {
        let fonts = Fonts::register();
        let window = MainWindow::new()?;
        let app = App::new(environment, (platform.waker)(&window), (platform.now)());
        let app = Rc::new(RefCell::new(app));
        let runtime = Rc::new_cyclic(|runtime: &Weak<Runtime>| {
            let runtime = Weak::clone(runtime);
            let deliver = move |input| _ = runtime.upgrade().map(|it| it.update(input));
            let sender = Sender::new(&app, Rc::new(deliver), Rc::clone(&platform.now));
            let clicks = Rc::new(Clicks::default());
            Runtime {
                views: RefCell::new(Views::new(&window, &sender, &clicks, fonts)),
                sizer: Sizer::new(&window, &sender, platform.monitor, platform.default_scale),
                timer: Timer::default(),
                trim_timer: Timer::default(),
                window,
                app,
                sender,
                clicks,
                platform,
            }
        });
        runtime.connect();
        runtime.update(Input::Wake);
        Ok(Self(runtime))
    }

    pub fn window(&self) -> &MainWindow {
        &self.0.window
    }

    pub fn app(&self) -> Ref<'_, App> {
        self.0.app.borrow()
    }

    pub fn send(&self, input: impl Into<Input>) {
        self.0.update(input.into());
    }

    /// Where a backend reports fingers.
    pub fn touchscreen(&self) -> Touchscreen {
        Touchscreen::new(self.0.window.as_weak(), self.0.sender.clone(), Rc::clone(&self.0.clicks))
    }

    #[cfg(feature = "desktop")]
    pub(super) fn sender(&self) -> &Sender {
        &self.0.sender
    }

    pub(super) fn sizer(&self) -> &Rc<Sizer> {
        &self.0.sizer
    }
}

impl Drop for Tengen {
    fn drop(&mut self) {
        self.0.sizer.remember();
        self.send(SystemInput::Closing);
    }
}

impl Runtime {
    fn connect(&self) {
        self.window.global::<Shell>().on_wake(sending!(self.sender, || Input::Wake));
        let quit = sending!(self.sender, || Command::Quit);
        self.window.window().on_close_requested(move || {
            quit();
            CloseRequestResponse::KeepWindowShown
        });
    }

    fn update(&self, input: Input) {
        let now = (self.platform.now)();
        let effects = self.app.borrow_mut().update(now, input);
        let app = self.app.borrow();
        self.sizer.follow(&app);
        self.views.borrow_mut().render(&self.window, &app);
        self.clicks.watch_layout(&self.window, &app);
        match app.next_deadline() {
            Some(deadline) => {
                // Slint's timers count whole milliseconds, and must not fire early.
                let delay = deadline.saturating_duration_since(now) + Duration::from_millis(1);
                self.timer.start(
                    TimerMode::SingleShot,
                    delay,
                    sending!(self.sender, || Input::Wake),
                );
            }
            None => self.timer.stop(),
        }
        drop(app);
        self.trim_memory_soon();
        for effect in effects {
            self.perform(effect);
        }
    }

    /// The timer does not repeat, so an idle window is not woken.
    fn trim_memory_soon(&self) {
        if self.trim_timer.running() {
            return;
        }
        let (window, trim_frame) = (self.window.as_weak(), self.platform.trim_frame);
        self.trim_timer.start(TimerMode::SingleShot, TRIM_DELAY, move || {
            platform::heap::trim();
            if let Some(window) = window.upgrade() {
                trim_frame(window.window());
            }
        });
    }

    fn perform(&self, effect: Effect) {
        let window = self.window.window();
        match effect {
            Effect::Play(sound, loudness) => {
                (self.platform.play)(sound, loudness, self.app.borrow().sound_outputs());
            }
            Effect::Announce(text) => self.window.global::<Shell>().set_announcement(text.into()),
            Effect::Copy(text) => self.platform.clipboard.borrow_mut().copy(text),
            Effect::ReadClipboard => {
                let text = self.platform.clipboard.borrow_mut().paste();
                self.update(Input::Pasted(text));
            }
            Effect::ShowFileDialog(_request) => {
                #[cfg(feature = "desktop")]
                super::platform::desktop::dialogs::choose_file(
                    window,
                    _request,
                    self.sender.clone(),
                );
            }
            Effect::DrawNow => (self.platform.hurry)(window),
            Effect::Resize(size) => self.sizer.resize(size),
            Effect::ToggleFullScreen => window.set_fullscreen(!window.is_fullscreen()),
            Effect::LeaveFullScreen => window.set_fullscreen(false),
            Effect::SetBacklight(is_on) => (self.platform.set_backlight)(is_on),
            Effect::Quit => _ = slint::quit_event_loop(),
        }
    }
}
