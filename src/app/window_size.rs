//! The window's size: restored, chosen from the menu, scaled for larger text, and remembered.

use std::time::Duration;

use slint::platform::WindowEvent;
use slint::{ComponentHandle, LogicalSize, PhysicalSize, TimerMode};

use super::state::App;
use super::ui::WindowSize;
use crate::store::settings::{TextSize, Window, Within};

/// What a title bar and a task bar may take of the screen's height.
const DESKTOP_FURNITURE: f32 = 80.0;
/// How much wider than high the window is when the board and the panel both fill it.
const PANEL_ALLOWANCE: f32 = 340.0;
const SMALLEST: LogicalSize = LogicalSize::new(640.0, 400.0);

/// What a desktop shows the window on.
#[derive(Clone, Copy)]
pub struct Monitor {
    /// Not every window system tells.
    pub size: Option<PhysicalSize>,
    /// The desktop's own, before the player's text size.
    pub scale: f32,
}

impl Monitor {
    /// The largest window that fits, in physical pixels.
    fn room(self) -> (f32, f32) {
        self.size.map_or((f32::MAX, f32::MAX), |size| {
            (size.width as f32, size.height as f32 - DESKTOP_FURNITURE * self.scale)
        })
    }

    /// As near to the wish as leaves the smallest window on the screen.
    fn scale_for(self, text_size: TextSize) -> f32 {
        let (width, height) = self.room();
        let largest = (width / SMALLEST.width).min(height / SMALLEST.height);
        (self.scale * text_size.factor()).min(largest).max(self.scale)
    }
}

impl App {
    pub fn restore_window(&self) {
        if self.environment.device.is_some() {
            return;
        }
        let Window { width, height, maximized, .. } = self.settings.window;
        self.window.window().set_size(LogicalSize::new(width.get() as f32, height.get() as f32));
        self.window.window().set_maximized(maximized);
    }

    pub fn resize(&mut self, preset: WindowSize) {
        let window = self.window.window();
        let scale = window.scale_factor();
        let monitor = self.monitor().unwrap_or(Monitor { size: None, scale });
        let (widest, tallest) = monitor.room();
        let height = match preset {
            WindowSize::Compact => 480.0,
            WindowSize::Fit if monitor.size.is_some() => f32::MAX,
            WindowSize::Standard | WindowSize::Fit => 800.0,
            WindowSize::Large => 1040.0,
        };
        let height = height.min(tallest / scale).max(SMALLEST.height);
        let width = (height + PANEL_ALLOWANCE).min(widest / scale).max(SMALLEST.width);
        window.set_fullscreen(false);
        window.set_maximized(false);
        window.set_size(LogicalSize::new(width, height).to_physical(scale));
    }

    pub fn apply_text_size(&self) {
        let (window, Some(monitor)) = (self.window.window(), self.monitor()) else { return };
        let scale = monitor.scale_for(self.settings.accessibility.text_size);
        if scale == window.scale_factor() {
            return;
        }
        let (size, least) = (window.size(), SMALLEST.to_physical(scale));
        rescale(window, scale);
        if size.width < least.width || size.height < least.height {
            let (width, height) = (size.width.max(least.width), size.height.max(least.height));
            window.set_size(PhysicalSize::new(width, height));
        }
    }

    /// Saves the size once the player has let go of the window's edge.
    pub fn resized(&mut self) {
        // On another monitor, Slint returns to the desktop's scale.
        self.apply_text_size();
        let handle = self.handle.clone();
        let remember = move || handle.update(Self::remember_window);
        self.resize_timer.start(TimerMode::SingleShot, Duration::from_millis(400), remember);
    }

    pub fn remember_window(&mut self) {
        let window = self.window.window();
        let scale = self.monitor().map_or(window.scale_factor(), |monitor| monitor.scale);
        let size = window.size().to_logical(scale);
        let mut state = Window { maximized: window.is_maximized(), ..self.settings.window };
        if !state.maximized {
            state.width = Within::clamped(size.width.round() as i32);
            state.height = Within::clamped(size.height.round() as i32);
        }
        let is_free = self.environment.device.is_none() && !window.is_fullscreen();
        if is_free && !window.is_minimized() && state != self.settings.window {
            self.settings.window = state;
            self.session.store.save_settings(&self.settings);
        }
    }

    fn monitor(&self) -> Option<Monitor> {
        (self.environment.monitor)(self.window.window())
    }
}

/// The window keeps its pixels, and lays itself out anew.
pub fn rescale(window: &slint::Window, scale_factor: f32) {
    let size = window.size().to_logical(scale_factor);
    window.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor });
    window.dispatch_event(WindowEvent::Resized { size });
}
