//! A screen that Tengen has to itself: turning, scaling, blanking and powering off.

use std::io;
use std::time::{Duration, Instant};

use slint::ComponentHandle;
use tr::tr;

use super::state::App;
use super::ui::Overlay;
use super::window_size::rescale;
use crate::store::settings::{Rotation, Screen};

/// What a device lets the app do to it.
pub struct Device {
    /// How the picture is turned now.
    pub rotation: Rotation,
    /// What the environment asks for in place of the panel's own scale.
    pub usual_scale: Option<f32>,
    /// Saves everything and starts again, since the backend turns the picture only as it starts.
    pub restart: Box<dyn Fn(Rotation)>,
    pub set_backlight: Box<dyn Fn(bool)>,
    /// These two may block.
    pub may_power_off: fn() -> bool,
    pub power_off: fn() -> io::Result<()>,
}

pub struct Display {
    pub trial: Option<Trial>,
    pub is_blank: bool,
    /// By other windows, as far as the window system tells.
    pub is_covered: bool,
    pub may_power_off: bool,
    last_input: Instant,
}

impl Display {
    pub const fn new(now: Instant) -> Self {
        Self {
            trial: None,
            is_blank: false,
            is_covered: false,
            may_power_off: false,
            last_input: now,
        }
    }
}

/// A rotation or scale that holds only until its time is up, unless the player keeps it.
#[derive(Clone, Copy)]
pub struct Trial {
    pub screen: Screen,
    ends: Instant,
}

impl Trial {
    const LENGTH: Duration = Duration::from_secs(15);

    pub fn seconds_left(self, now: Instant) -> u64 {
        self.ends.saturating_duration_since(now).as_secs_f32().ceil() as u64
    }
}

impl App {
    /// Nothing is saved of a rotation on trial, so a restart with it shows only in the difference.
    pub fn take_over_screen(&mut self) {
        let Some(device) = &self.environment.device else { return };
        let (rotation, may_power_off) = (device.rotation, device.may_power_off);
        if rotation != self.settings.screen.rotation {
            self.start_trial(Screen { rotation, ..self.settings.screen });
        }
        self.apply_scale();
        self.in_background(move || {
            let may = may_power_off();
            move |app: &mut Self| app.display.may_power_off = may
        });
    }

    pub fn try_screen(&mut self, screen: Screen) {
        let Some(device) = &self.environment.device else { return };
        if screen.rotation != device.rotation && self.unsaved.is_some() {
            // Turning takes a restart, which would lose the game.
            self.notices.hint(tr!("The screen cannot be turned until the game is saved"), self.now);
            self.settings_are_stale = true;
        } else if screen.rotation != device.rotation {
            (device.restart)(screen.rotation);
        } else if screen != self.settings.screen {
            self.start_trial(screen);
            self.apply_scale();
        }
    }

    pub fn end_trial(&mut self, keeps: bool) {
        let Some(trial) = self.display.trial.take() else { return };
        self.overlay = Overlay::None;
        if keeps {
            self.settings.screen = trial.screen;
            self.save_settings();
        } else {
            self.apply_scale();
            self.try_screen(self.settings.screen);
            self.settings_are_stale = true;
        }
    }

    pub fn apply_scale(&self) {
        let Some(device) = &self.environment.device else { return };
        let (window, scale) = (
            self.window.window(),
            self.display.trial.map_or(self.settings.screen, |it| it.screen).scale,
        );
        let size = window.size();
        let usual = device.usual_scale.filter(|_| scale == Default::default());
        rescale(window, usual.unwrap_or_else(|| scale.factor(size.width, size.height)));
    }

    pub fn is_hidden(&self) -> bool {
        self.display.is_blank || self.display.is_covered || self.window.window().is_minimized()
    }

    /// Takes note of an input, and tells whether the screen was lit before it.
    pub fn wake(&mut self) -> bool {
        self.display.last_input = self.now;
        self.notices.forget_input_problem();
        let was_blank = std::mem::take(&mut self.display.is_blank);
        if let Some(device) = self.environment.device.as_ref().filter(|_| was_blank) {
            (device.set_backlight)(true);
        }
        !was_blank
    }

    /// Does what has fallen due.
    pub fn watch_screen(&mut self) {
        if self.display.trial.is_some_and(|trial| trial.ends <= self.now) {
            self.end_trial(false);
        }
        if self.autoplay.is_running() {
            self.display.last_input = self.now;
        }
        if let Some(device) = &self.environment.device
            && self.until_blank() == Some(Duration::ZERO)
        {
            (device.set_backlight)(false);
            self.display.is_blank = true;
            self.pointer.drop_aim();
            self.close_guarded();
        }
    }

    pub fn until_screen_changes(&self) -> Option<Duration> {
        let tick = self.display.trial.map(|trial| {
            let left = trial.ends.saturating_duration_since(self.now);
            left.saturating_sub(Duration::from_secs(trial.seconds_left(self.now).saturating_sub(1)))
        });
        tick.or_else(|| self.until_blank())
    }

    /// The game is on the disk before the power goes.
    pub fn power_off(&mut self) {
        let Some(power_off) = self.environment.device.as_ref().map(|it| it.power_off) else {
            return;
        };
        self.overlay = Overlay::None;
        self.finish();
        let written = self.session.store.until_written();
        self.in_background(move || {
            written();
            let result = power_off();
            move |app: &mut Self| {
                if let Err(error) = result {
                    app.notices.problem(tr!("Cannot power off: {}", error));
                }
            }
        });
    }

    fn start_trial(&mut self, screen: Screen) {
        self.display.trial = Some(Trial { screen, ends: self.now + Trial::LENGTH });
        self.overlay = Overlay::Trial;
    }

    fn until_blank(&self) -> Option<Duration> {
        let may_blank = self.environment.device.is_some() && !self.display.is_blank;
        let idle_time = self.settings.screen.blank_minutes.idle_time().filter(|_| may_blank)?;
        Some((self.display.last_input + idle_time).saturating_duration_since(self.now))
    }
}
