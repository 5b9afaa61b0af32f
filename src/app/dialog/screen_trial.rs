//! A device's new rotation or scale, which holds only for a while unless the player keeps it.

use std::time::{Duration, Instant};

use crate::app::context::Context;
use crate::app::request::Reply;
use crate::store::settings::Screen;

const LENGTH: Duration = Duration::from_secs(15);

pub struct ScreenTrial {
    screen: Screen,
    ends: Instant,
}

impl ScreenTrial {
    /// `None` if the screen is like that already.
    pub fn start(screen: Screen, cx: &Context) -> Option<Self> {
        (screen != cx.settings().screen).then(|| Self { screen, ends: cx.now + LENGTH })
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

    pub(super) fn poll(&self, cx: &Context) -> Reply {
        if cx.now < self.ends { Reply::Stay(None) } else { Reply::Close(None) }
    }
}
