//! The machine that the window runs on.

pub mod clicks;
pub mod clipboard;
#[cfg(feature = "desktop")]
pub mod desktop;
pub mod fonts;
pub mod heap;
#[cfg(feature = "kms")]
pub mod kms;
#[cfg(unix)]
pub mod signals;
pub mod size;
mod sound;
#[cfg(target_os = "linux")]
pub mod spare_font;
pub mod touch;

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use slint::ComponentHandle;

use self::clipboard::Clipboard;
use self::size::Monitor;
use super::ui::{MainWindow, Shell};
use crate::app::{Sound, Wake};
use crate::store::settings::Rotation;

/// What the window takes from the machine, and what a test replaces.
pub struct Platform {
    pub now: Rc<dyn Fn() -> Instant>,
    /// Creates the callback with which other threads wake the window.
    pub waker: Box<dyn Fn(&MainWindow) -> Wake>,
    /// Plays a sound at a loudness from 0 to 1.
    pub play: Box<dyn Fn(Sound, f32)>,
    pub clipboard: Box<RefCell<dyn Clipboard>>,
    /// The window's monitor. `None` until a desktop has created the window.
    pub monitor: fn(&slint::Window) -> Option<Monitor>,
    /// Draws the next frame without waiting for the screen's refresh.
    pub hurry: fn(&slint::Window),
    /// Frees what the window system holds beyond the present frame.
    pub trim_frame: fn(&slint::Window),
    /// Set where there is no window system.
    pub device: Option<Device>,
}

/// What a device lets Tengen do to it.
pub struct Device {
    /// How the picture is turned now.
    pub rotation: Rotation,
    /// What the environment asks for in place of the panel's own scale.
    pub default_scale: Option<f32>,
    /// Saves everything and starts again, since the backend turns the picture only as it starts.
    pub restart: Box<dyn Fn(Rotation)>,
    pub set_backlight: Box<dyn Fn(bool)>,
    /// `may_power_off` and `power_off` may block.
    pub may_power_off: fn() -> bool,
    pub power_off: fn() -> io::Result<()>,
}

impl Platform {
    pub fn silent() -> Self {
        Self {
            now: Rc::new(Instant::now),
            waker: Box::new(through_event_loop),
            play: Box::new(|_, _| ()),
            clipboard: Box::<RefCell<clipboard::Private>>::default(),
            monitor: |_| None,
            hurry: |_| (),
            trim_frame: |_| (),
            device: None,
        }
    }

    pub(super) fn with_speaker() -> Self {
        Self { play: Box::new(sound::speaker()), ..Self::silent() }
    }
}

fn through_event_loop(window: &MainWindow) -> Wake {
    let window = window.as_weak();
    Arc::new(move || _ = window.upgrade_in_event_loop(|it| it.global::<Shell>().invoke_wake()))
}
