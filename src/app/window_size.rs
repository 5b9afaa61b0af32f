//! The window's size: restored, chosen from the menu, and remembered.

use std::time::Duration;

use slint::{ComponentHandle, LogicalSize, TimerMode};

use super::state::App;
use super::ui::WindowSize;
use crate::store::settings::{Window, Within};

/// What a title bar and a task bar may take of the screen's height.
const DESKTOP_FURNITURE: f32 = 80.0;
/// How much wider than high the window is when the board and the panel both fill it.
const PANEL_ALLOWANCE: f32 = 340.0;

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
        #[cfg(feature = "desktop")]
        let screen = super::desktop::screen_size(window);
        #[cfg(not(feature = "desktop"))]
        let screen: Option<LogicalSize> = None;
        let tallest = screen.map(|screen| screen.height - DESKTOP_FURNITURE);
        let height = match preset {
            WindowSize::Compact => 480.0,
            WindowSize::Standard => 800.0,
            WindowSize::Large => 1040.0,
            WindowSize::Fit => tallest.unwrap_or(800.0),
        };
        let height = tallest.map_or(height, |tallest| height.min(tallest)).max(400.0);
        let width = height + PANEL_ALLOWANCE;
        window.set_fullscreen(false);
        window.set_maximized(false);
        window.set_size(LogicalSize::new(
            screen.map_or(width, |screen| width.min(screen.width)).max(640.0),
            height,
        ));
    }

    /// Saves the size once the player has let go of the window's edge.
    pub fn resized(&mut self) {
        let handle = self.handle.clone();
        let remember = move || handle.update(Self::remember_window);
        self.resize_timer.start(TimerMode::SingleShot, Duration::from_millis(400), remember);
    }

    pub fn remember_window(&mut self) {
        let window = self.window.window();
        let size = window.size().to_logical(window.scale_factor());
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
}
