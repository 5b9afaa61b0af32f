//! Fingers and the mouse, turned with the picture. The markup draws the mouse's pointer.

use input::event::pointer::{Axis, ButtonState, PointerScrollEvent};
use input::event::touch::{TouchEventPosition, TouchEventSlot};
use input::event::{PointerEvent, TouchEvent};
use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize};

use crate::store::settings::Rotation;
use crate::window::platform::touch::{Contact, Touchscreen};
use crate::window::ui::{MainWindow, TouchAdapter};

const LEFT_BUTTON: u32 = 0x110;

pub struct Pointers {
    window: MainWindow,
    mouse: Option<LogicalPosition>,
}

impl Pointers {
    pub const fn new(window: MainWindow) -> Self {
        Self { window, mouse: None }
    }

    pub fn touch(&self, event: &TouchEvent, rotation: Rotation, screen: &Touchscreen) {
        let place = |x: f64, y: f64| self.in_window(rotation, x, y);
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
        self.window.global::<TouchAdapter>().set_shows_mouse(false);
        screen.report(finger.into(), contact);
    }

    pub fn mouse(&mut self, event: &PointerEvent, rotation: Rotation, screen: &Touchscreen) {
        let LogicalSize { width, height } = self.size();
        let last = self.mouse.unwrap_or(LogicalPosition::new(width / 2.0, height / 2.0));
        let position = match event {
            PointerEvent::Motion(it) => LogicalPosition::new(
                (last.x + it.dx() as f32).clamp(0.0, width - 1.0),
                (last.y + it.dy() as f32).clamp(0.0, height - 1.0),
            ),
            PointerEvent::MotionAbsolute(it) => {
                self.in_window(rotation, it.absolute_x_transformed(1), it.absolute_y_transformed(1))
            }
            _ => last,
        };
        self.mouse = Some(position);
        self.window.global::<TouchAdapter>().set_mouse(position);
        self.window.global::<TouchAdapter>().set_shows_mouse(true);

        let button = PointerEventButton::Left;
        self.window.window().dispatch_event(match event {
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
    fn in_window(&self, rotation: Rotation, x: f64, y: f64) -> LogicalPosition {
        let (x, y) = rotation.in_picture(x as f32, y as f32);
        LogicalPosition::new(x * self.size().width, y * self.size().height)
    }

    fn size(&self) -> LogicalSize {
        self.window.window().size().to_logical(self.window.window().scale_factor())
    }
}
