//! A device's new rotation or scale, which holds only for a while unless the player keeps it.

use std::time::{Duration, Instant};

use tr::tr;

use crate::app::context::Context;
use crate::app::effect::Effect;
use crate::app::request::Reply;
use crate::store::settings::Screen;

const LENGTH: Duration = Duration::from_secs(15);

pub struct ScreenTrial {
    screen: Screen,
    ends: Instant,
}

impl ScreenTrial {
    /// Resumes a trial after a restart, which shows as a rotation that differs from the saved one.
    pub fn after_restart(cx: &Context) -> Option<Self> {
        let screen = Screen { rotation: cx.environment.device?.rotation, ..cx.settings().screen };
        Self::of(screen, cx)
    }

    /// Starts a trial. A new rotation needs a restart, which is refused while the game is unsaved.
    pub fn start(screen: Screen, is_unsaved: bool, cx: &mut Context) -> Option<Self> {
        if screen.rotation == cx.environment.device?.rotation {
            return Self::of(screen, cx);
        }
        if is_unsaved {
            cx.hint(tr!("The screen cannot be turned until the game is saved"));
        } else {
            cx.emit(Effect::Restart(screen.rotation));
        }
        None
    }

    pub const fn screen(&self) -> Screen {
        self.screen
    }

    pub fn seconds_left(&self, now: Instant) -> u64 {
        self.ends.saturating_duration_since(now).as_secs_f32().ceil() as u64
    }

    /// When the countdown next changes.
    pub fn next_deadline(&self, now: Instant) -> Instant {
        self.ends - Duration::from_secs(self.seconds_left(now).saturating_sub(1))
    }

    pub(super) fn keep(&self, cx: &mut Context) {
        cx.change_settings(|settings| settings.screen = self.screen);
    }

    pub(super) fn poll(&self, cx: &mut Context) -> Reply {
        if cx.now < self.ends {
            return Reply::Stay(None);
        }
        self.revert(cx);
        Reply::Close(None)
    }

    pub fn revert(&self, cx: &mut Context) {
        let usual = cx.settings().screen.rotation;
        if self.screen.rotation != usual {
            cx.emit(Effect::Restart(usual));
        }
    }

    fn of(screen: Screen, cx: &Context) -> Option<Self> {
        (screen != cx.settings().screen).then(|| Self { screen, ends: cx.now + LENGTH })
    }
}
