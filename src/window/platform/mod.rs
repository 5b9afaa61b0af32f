//! The machine that the window runs on.

pub mod clicks;
pub mod clipboard;
#[cfg(feature = "desktop")]
pub mod desktop;
pub mod fonts;
pub mod frame;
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
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use slint::ComponentHandle;

use self::clipboard::Clipboard;
use self::size::Monitor;
use super::ui::{MainWindow, Shell};
use crate::app::{Sound, SoundOutput, Wake};

/// Plays a sound at a loudness from 0 to 1, on the first output that opens.
type Speaker = dyn Fn(Sound, f32, Vec<SoundOutput>);

/// What the window takes from the machine, and what a test replaces.
pub struct Platform {
    pub now: Rc<dyn Fn() -> Instant>,
    /// Creates the callback with which other threads wake the window.
    pub waker: Box<dyn Fn(&MainWindow) -> Wake>,
    pub play: Box<Speaker>,
    pub clipboard: Box<RefCell<dyn Clipboard>>,
    /// The window's monitor. `None` until a desktop has created the window.
    pub monitor: fn(&slint::Window) -> Option<Monitor>,
    /// Draws the next frame without waiting for the screen's refresh.
    pub hurry: fn(&slint::Window),
    /// Frees what the window system holds beyond the present frame.
    pub trim_frame: fn(&slint::Window),
    /// What a device's environment asks for in place of the panel's own scale.
    pub default_scale: Option<f32>,
    pub set_backlight: Box<dyn Fn(bool)>,
}

impl Platform {
    pub fn silent() -> Self {
        Self {
            now: Rc::new(Instant::now),
            waker: Box::new(through_event_loop),
            play: Box::new(|_, _, _| ()),
            clipboard: Box::<RefCell<clipboard::Private>>::default(),
            monitor: |_| None,
            hurry: |_| (),
            trim_frame: |_| (),
            default_scale: None,
            set_backlight: Box::new(|_| ()),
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
