//! libinput's events. The backend would neither turn them with the picture nor tell a pinch from
//! two taps, and its software renderer draws no mouse pointer.

use std::cell::{Cell, OnceCell};
use std::env;
use std::path::Path;

use input::Event;
use input::event::pointer::{Axis, ButtonState, PointerScrollEvent};
use input::event::touch::{TouchEventPosition, TouchEventSlot};
use input::event::{PointerEvent, TouchEvent};
use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, Weak};

use crate::store::settings::Rotation;
use crate::window::platform::touch::{Contact, Touchscreen};
use crate::window::ui::{MainWindow, TouchAdapter};

const LEFT_BUTTON: u32 = 0x110;

pub struct InputDevices {
    rotation: Rotation,
    target: OnceCell<(Weak<MainWindow>, Touchscreen)>,
    mouse: Cell<Option<LogicalPosition>>,
    /// Whether XKB key maps are installed. Without them, the backend crashes on the first key.
    has_key_maps: bool,
}

impl InputDevices {
    pub fn new(rotation: Rotation) -> Self {
        let root = env::var_os("XKB_CONFIG_ROOT").unwrap_or_else(|| "/usr/share/X11/xkb".into());
        let has_key_maps = Path::new(&root).join("rules/evdev").exists();
        Self { rotation, target: OnceCell::new(), mouse: Cell::new(None), has_key_maps }
    }

    pub fn connect(&self, window: &MainWindow, touchscreen: Touchscreen) {
        _ = self.target.set((window.as_weak(), touchscreen));
    }

    /// Tells whether the event has been dealt with. The backend gets only keys.
    pub fn take(&self, event: &Event) -> bool {
        let Some((window, screen)) = self.target.get() else { return true };
        let Some(window) = window.upgrade() else { return true };
        match event {
            Event::Touch(touch) => self.touch(&window, screen, touch),
            Event::Pointer(pointer) if screen.admits_input() => {
                self.mouse(&window, screen, pointer)
            }
            Event::Keyboard(_) => return !(screen.admits_input() && self.has_key_maps),
            _ => {}
        }
        true
    }

    fn touch(&self, window: &MainWindow, screen: &Touchscreen, event: &TouchEvent) {
        let place = |x: f64, y: f64| self.in_window(window, x, y);
        let (finger, contact) = match event {
            TouchEvent::Down(it) => {
                (it.seat_slot(), Contact::Down(place(it.x_transformed(1), it.y_transformed(1))))
            }
            TouchEvent::Motion(it) => {
                (it.seat_slot(), Contact::Moved(place(it.x_transformed(1), it.y_transformed(1))))
            }
            TouchEvent::Up(it) => (it.seat_slot(), Contact::Up),
            TouchEvent::Cancel(it) => (it.seat_slot(), Contact::Cancelled),
            _ => return,
        };
        window.global::<TouchAdapter>().set_shows_mouse(false);
        screen.report(finger.into(), contact);
    }

    fn mouse(&self, window: &MainWindow, screen: &Touchscreen, event: &PointerEvent) {
        let size = window.window().size().to_logical(window.window().scale_factor());
        let last =
            self.mouse.get().unwrap_or(LogicalPosition::new(size.width / 2.0, size.height / 2.0));
        let position = match event {
            PointerEvent::Motion(it) => LogicalPosition::new(
                (last.x + it.dx() as f32).clamp(0.0, size.width - 1.0),
                (last.y + it.dy() as f32).clamp(0.0, size.height - 1.0),
            ),
            PointerEvent::MotionAbsolute(it) => {
                self.in_window(window, it.absolute_x_transformed(1), it.absolute_y_transformed(1))
            }
            _ => last,
        };
        self.mouse.set(Some(position));
        window.global::<TouchAdapter>().set_mouse(position);
        window.global::<TouchAdapter>().set_shows_mouse(true);

        let button = PointerEventButton::Left;
        window.window().dispatch_event(match event {
            PointerEvent::Button(it) if it.button() == LEFT_BUTTON => match it.button_state() {
                ButtonState::Pressed if !screen.admits_press(position) => return,
                ButtonState::Pressed => WindowEvent::PointerPressed { position, button },
                ButtonState::Released => {
                    screen.note_release(position);
                    WindowEvent::PointerReleased { position, button }
                }
            },
            PointerEvent::ScrollWheel(it) if it.has_axis(Axis::Vertical) => {
                // A notch is 120 here, and 60 to Slint.
                let delta_y = -it.scroll_value_v120(Axis::Vertical) as f32 / 2.0;
                WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y }
            }
            _ => WindowEvent::PointerMoved { position },
        });
    }

    /// `x` and `y` run from 0 to 1 across the panel.
    fn in_window(&self, window: &MainWindow, x: f64, y: f64) -> LogicalPosition {
        let size = window.window().size().to_logical(window.window().scale_factor());
        let (x, y) = self.rotation.in_picture(x as f32, y as f32);
        LogicalPosition::new(x * size.width, y * size.height)
    }
}
