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
        let monitor =
            self.monitor().unwrap_or(Monitor { size: None, scale: window.scale_factor() });
        let (scale, (widest, tallest)) = (self.wanted_scale(monitor), monitor.room());
        let height = match preset {
            WindowSize::Compact => 480.0,
            WindowSize::Fit if monitor.size.is_some() => f32::MAX,
            WindowSize::Standard | WindowSize::Fit => 800.0,
            WindowSize::Large => 1040.0,
        };
        let height = height.min(tallest / scale);
        let width = (height + PANEL_ALLOWANCE).min(widest / scale);
        window.set_fullscreen(false);
        window.set_maximized(false);
        window.set_size(LogicalSize::new(width, height).to_physical(scale));
    }

    /// The window grows or shrinks with its text, as far as the screen allows.
    pub fn follow_text_size(&self, before: TextSize) {
        let (window, Some(monitor)) = (self.window.window(), self.monitor()) else { return };
        let growth = self.settings.accessibility.text_size.factor() / before.factor();
        if growth != 1.0 && !window.is_maximized() && !window.is_fullscreen() {
            let (size, (widest, tallest)) = (window.size(), monitor.room());
            let grown =
                |side: u32, most: f32| (side as f32 * growth).min(most.max(side as f32)) as u32;
            window.set_size(PhysicalSize::new(
                grown(size.width, widest),
                grown(size.height, tallest),
            ));
        }
    }

    /// As near to the wish as leaves the layout its smallest size.
    pub fn apply_text_size(&self) {
        let (window, Some(monitor)) = (self.window.window(), self.monitor()) else { return };
        let size = window.size();
        let largest =
            (size.width as f32 / SMALLEST.width).min(size.height as f32 / SMALLEST.height);
        // In steps, or dragging an edge would draw all text anew at every pixel.
        let scale =
            self.wanted_scale(monitor).min((8.0 * largest).floor() / 8.0).max(monitor.scale);
        if scale != window.scale_factor() {
            rescale(window, scale);
        }
    }

    /// Saves the size once the player has let go of the window's edge.
    pub fn resized(&mut self) {
        // There may be more or less room, and on another monitor Slint has dropped the scale.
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

    fn wanted_scale(&self, monitor: Monitor) -> f32 {
        monitor.scale * self.settings.accessibility.text_size.factor()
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
