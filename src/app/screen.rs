//! Whether the board can be seen, and on a device, blanking and powering off.

use std::io;
use std::time::Instant;

use tr::tr;

use super::context::Context;
use super::effect::Effect;
use super::jobs::{self, Job};

pub struct Screen {
    is_blank: bool,
    /// Minimised, or behind other windows as far as the window system tells.
    is_covered: bool,
    last_input: Instant,
    may_power_off: bool,
    permission_check: Option<Job<bool>>,
    powering_off: Option<Job<io::Result<()>>>,
}

impl Screen {
    pub fn new(cx: &Context) -> Self {
        Self {
            is_blank: false,
            is_covered: false,
            last_input: cx.now,
            may_power_off: false,
            permission_check: cx
                .environment
                .device
                .clone()
                .map(|it| cx.jobs.spawn(move |_| it.may_power_off())),
            powering_off: None,
        }
    }

    pub const fn is_blank(&self) -> bool {
        self.is_blank
    }

    pub const fn is_covered(&self) -> bool {
        self.is_covered
    }

    pub const fn may_power_off(&self) -> bool {
        self.may_power_off
    }

    pub const fn set_covered(&mut self, is_covered: bool) {
        self.is_covered = is_covered;
    }

    /// Takes note of a touch, a key or the mouse.
    pub fn wake(&mut self, cx: &mut Context) {
        self.last_input = cx.now;
        cx.notices.forget_input_problem();
        if std::mem::take(&mut self.is_blank) {
            cx.emit(Effect::SetBacklight(true));
        }
    }

    /// Powers the device off once all pending writes are done.
    pub fn power_off(&mut self, cx: &Context) {
        let Some(device) = cx.environment.device.clone() else { return };
        let written = cx.store.until_written();
        self.powering_off = Some(cx.jobs.spawn(move |_| {
            written();
            device.power_off()
        }));
    }

    /// Tells whether the screen has just gone dark. It stays lit while something `is_watched`.
    pub fn poll(&mut self, is_watched: bool, cx: &mut Context) -> bool {
        self.may_power_off =
            jobs::finished(&mut self.permission_check).unwrap_or(self.may_power_off);
        if let Some(Err(error)) = jobs::finished(&mut self.powering_off) {
            cx.notices.problem(tr!("Cannot power off: {}", error));
        }
        if is_watched {
            self.last_input = cx.now;
        }
        let is_due = self.next_deadline(cx).is_some_and(|due| due <= cx.now);
        if is_due {
            self.is_blank = true;
            cx.emit(Effect::SetBacklight(false));
        }
        is_due
    }

    /// When the screen will blank.
    pub fn next_deadline(&self, cx: &Context) -> Option<Instant> {
        let idle_time = cx.settings().screen.blank_minutes.idle_time()?;
        (cx.environment.device.is_some() && !self.is_blank).then(|| self.last_input + idle_time)
    }
}
