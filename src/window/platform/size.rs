//! The window's size: restored, chosen from the menu, scaled for larger text, and remembered.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use slint::platform::WindowEvent;
use slint::{ComponentHandle, LogicalSize, PhysicalSize, Timer, TimerMode};

use crate::app::{App, ScreenSize, SystemInput, WindowSize};
use crate::store::settings::{Scale, TextSize, Window, Within};
use crate::window::sender::Sender;
use crate::window::ui::MainWindow;

/// How long after its last change a size is saved.
const RESIZE_PAUSE: Duration = Duration::from_millis(400);
/// What a title bar and a task bar may take of the screen's height.
const DESKTOP_FURNITURE: f32 = 80.0;
/// How much wider than high the window is when the rail, the board and the panel fill it.
const PANEL_ALLOWANCE: f32 = 400.0;
const SMALLEST: ScreenSize = ScreenSize::SMALLEST_DESKTOP;

/// What a desktop shows the window on.
#[derive(Clone, Copy)]
pub struct Monitor {
    /// `None` if the window system does not report it.
    pub size: Option<PhysicalSize>,
    /// The desktop's scale factor, before the player's text size is applied.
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

pub struct Sizer {
    window: MainWindow,
    sender: Sender,
    monitor: fn(&slint::Window) -> Option<Monitor>,
    /// What a device's environment asks for in place of the panel's own scale.
    default_scale: Option<f32>,
    /// The settings in effect. A desktop has no panel's scale.
    text_size: Cell<TextSize>,
    panel_scale: Cell<Option<Scale>>,
    timer: Timer,
}

impl Sizer {
    /// Also restores the saved window size, on a desktop.
    pub fn new(
        window: &MainWindow,
        sender: &Sender,
        monitor: fn(&slint::Window) -> Option<Monitor>,
        default_scale: Option<f32>,
    ) -> Rc<Self> {
        let text_size =
            sender.read(|app| app.settings().accessibility.text_size).unwrap_or_default();
        let sizer = Rc::new(Self {
            window: window.clone_strong(),
            sender: sender.clone(),
            monitor,
            default_scale,
            text_size: Cell::new(text_size),
            panel_scale: Cell::new(None),
            timer: Timer::default(),
        });
        if let Some(Window { width, height, maximized, .. }) = sizer.saved() {
            window.window().set_size(LogicalSize::new(width.get() as f32, height.get() as f32));
            window.window().set_maximized(maximized);
        }
        sizer.apply_scale();
        let resized = Rc::downgrade(&sizer);
        window.on_resized(move || _ = resized.upgrade().map(|it| it.resized()));
        sizer
    }

    /// Takes over a new text size, or a device's new scale.
    pub fn follow(&self, app: &App) {
        let panel_scale = app.panel().map(|screen| screen.scale);
        let text_size = app.settings().accessibility.text_size;
        let before = (self.text_size.replace(text_size), self.panel_scale.replace(panel_scale));
        if before != (text_size, panel_scale) {
            self.grow_with_text(before.0);
            self.apply_scale();
        }
    }

    /// Applies the panel's scale and the text size. Call once the window has its real size.
    pub fn apply_scale(&self) {
        let window = self.window.window();
        if let Some(scale) = self.panel_scale.get() {
            let usual = self.default_scale.filter(|_| scale == Scale::default());
            rescale(
                window,
                usual.unwrap_or_else(|| scale.factor(window.size().width, window.size().height)),
            );
        }
        self.apply_text_size();
    }

    pub fn resize(&self, preset: WindowSize) {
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
    fn grow_with_text(&self, before: TextSize) {
        let (window, Some(monitor)) = (self.window.window(), self.monitor()) else { return };
        let growth = self.text_size.get().factor() / before.factor();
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

    /// Scales as near to the chosen text size as the layout's minimum size allows.
    fn apply_text_size(&self) {
        let (window, Some(monitor)) = (self.window.window(), self.monitor()) else { return };
        let size = window.size();
        let largest =
            (size.width as f32 / SMALLEST.width).min(size.height as f32 / SMALLEST.height);
        // Scale in steps, or dragging an edge would redraw all text at every pixel.
        let scale =
            self.wanted_scale(monitor).min((8.0 * largest).floor() / 8.0).max(monitor.scale);
        if scale != window.scale_factor() {
            rescale(window, scale);
        }
    }

    /// Saves the size once the player has let go of the window's edge.
    fn resized(self: Rc<Self>) {
        // There may be more or less room, and on another monitor Slint has dropped the scale.
        self.apply_text_size();
        let sizer = Rc::downgrade(&self);
        self.timer.start(TimerMode::SingleShot, RESIZE_PAUSE, move || {
            _ = sizer.upgrade().map(|it| it.remember())
        });
        self.report_screen();
    }

    /// Tells the app how large the monitor is, or on a device the window.
    pub fn report_screen(&self) {
        let window = self.window.window();
        let of_monitor = self.monitor().and_then(|it| Some(it.size?.to_logical(it.scale)));
        let LogicalSize { width, height } =
            of_monitor.unwrap_or_else(|| window.size().to_logical(window.scale_factor()));
        self.sender.send(SystemInput::ScreenSize(ScreenSize { width, height }));
    }

    /// Shrinks the window to its monitor, since the saved size may come from a larger one. Tells whether
    /// it now takes all of it, and so has to be maximised to make room for a title bar.
    #[cfg(feature = "desktop")]
    pub fn fit_screen(&self) -> bool {
        let window = self.window.window();
        let Some(monitor @ Monitor { size: Some(screen), .. }) = self.monitor() else {
            return false;
        };
        let own = window.size();
        // Where no window manager grants full screen, the window has to take that size itself.
        if window.is_fullscreen() {
            window.set_size(screen);
        } else if own.width > screen.width || own.height > screen.height {
            // A touch panel may have no title bar to leave room for.
            let is_touch = self.sender.read(App::is_touch) == Some(true);
            let room = monitor.room().1.max(SMALLEST.height * monitor.scale) as u32;
            let tallest = if is_touch { screen.height } else { room.min(screen.height) };
            window
                .set_size(PhysicalSize::new(own.width.min(screen.width), own.height.min(tallest)));
            return is_touch && own.height >= screen.height;
        }
        false
    }

    pub fn remember(&self) {
        let (window, Some(saved)) = (self.window.window(), self.saved()) else { return };
        let scale = self.monitor().map_or(window.scale_factor(), |monitor| monitor.scale);
        let size = window.size().to_logical(scale);
        let mut state = Window { maximized: window.is_maximized(), ..saved };
        if !state.maximized {
            state.width = Within::clamped(size.width.round() as i32);
            state.height = Within::clamped(size.height.round() as i32);
        }
        if !window.is_fullscreen() && !window.is_minimized() && state != saved {
            self.sender.send(SystemInput::Resized(state));
        }
    }

    /// The saved window size. `None` on a device.
    fn saved(&self) -> Option<Window> {
        self.sender
            .read(|app| app.environment().device.is_none().then_some(app.settings().window))?
    }

    fn wanted_scale(&self, monitor: Monitor) -> f32 {
        monitor.scale * self.text_size.get().factor()
    }

    fn monitor(&self) -> Option<Monitor> {
        (self.monitor)(self.window.window())
    }
}

/// Changes the scale factor, keeping the window's physical size.
fn rescale(window: &slint::Window, scale_factor: f32) {
    let size = window.size().to_logical(scale_factor);
    window.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor });
    window.dispatch_event(WindowEvent::Resized { size });
}
