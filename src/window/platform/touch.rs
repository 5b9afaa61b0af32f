//! Fingers, whichever backend reports them. One finger acts as a pointer, and more do nothing.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, Weak};

use super::clicks::Clicks;
use crate::app::{App, Input, SystemInput};
use crate::window::sender::Sender;
use crate::window::ui::{KeyboardAdapter, MainWindow};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contact {
    Down(LogicalPosition),
    Moved(LogicalPosition),
    Up,
    /// The driver has cancelled the touch, as it does for a palm.
    Cancelled,
}

pub struct Touchscreen {
    window: Weak<MainWindow>,
    sender: Sender,
    clicks: Rc<Clicks>,
    fingers: RefCell<Fingers>,
}

#[derive(Default)]
struct Fingers {
    down: BTreeSet<u64>,
    /// The finger that acts as the pointer, and where it is.
    pointing: Option<(u64, LogicalPosition)>,
}

impl Touchscreen {
    pub(in crate::window) fn new(
        window: Weak<MainWindow>,
        sender: Sender,
        clicks: Rc<Clicks>,
    ) -> Self {
        Self { window, sender, clicks, fingers: RefCell::default() }
    }

    pub fn report(&self, finger: u64, contact: Contact) {
        let pointing = self.fingers.borrow().pointing;
        if let (Contact::Up, Some((_, place))) = (contact, pointing) {
            self.note_release(place);
        }
        // Two thumbs overlap when they type, so the second ends the press of the first.
        if let (Contact::Down(next), Some((first, place))) = (contact, pointing)
            && self.is_on_keyboard(place)
            && self.is_on_keyboard(next)
        {
            self.report(first, Contact::Up);
        }
        let may_point = matches!(contact, Contact::Down(place) if self.land(place));
        let (events, is_clear) = {
            let mut fingers = self.fingers.borrow_mut();
            (fingers.follow(finger, contact, may_point), fingers.down.is_empty())
        };
        if let Some(window) = self.window.upgrade() {
            events.into_iter().for_each(|event| window.window().dispatch_event(event));
        }
        if is_clear {
            self.clicks.is_finger.set(false);
            self.sender.send(Input::Wake);
        }
    }

    /// Whether a press of the mouse may reach the window.
    pub fn admits_press(&self, place: LogicalPosition) -> bool {
        self.sender.send(Input::Wake);
        !(self.is(App::is_touch) && self.clicks.is_echo(place, self.sender.now()))
    }

    /// A click anywhere in the window counts: a menu or a dialog may vanish under its first half.
    pub fn note_release(&self, place: LogicalPosition) {
        self.clicks.note_release(place, self.sender.now());
    }

    /// Takes note of a key or the mouse, and tells whether that may do more than wake the screen.
    pub fn admits_input(&self) -> bool {
        let was_blank = self.is(App::is_blank);
        self.sender.send(SystemInput::Activity);
        !was_blank
    }

    /// Reports a new touch, and returns whether it may click. One that wakes the screen or meets a
    /// changed layout may not.
    fn land(&self, place: LogicalPosition) -> bool {
        let (was_touch, was_blank) = (self.is(App::is_touch), self.is(App::is_blank));
        self.clicks.is_finger.set(true);
        self.sender.send(SystemInput::Touch);
        !was_blank
            && was_touch == self.is(App::is_touch)
            && !self.clicks.is_echo(place, self.sender.now())
    }

    fn is_on_keyboard(&self, place: LogicalPosition) -> bool {
        let window = self.window.upgrade();
        window.is_some_and(|it| it.global::<KeyboardAdapter>().invoke_covers(place.y))
    }

    fn is(&self, holds: fn(&App) -> bool) -> bool {
        self.sender.read(holds).unwrap_or(false)
    }
}

impl Fingers {
    /// `PointerExited` withdraws a press, so that nothing is clicked.
    fn follow(&mut self, finger: u64, contact: Contact, may_point: bool) -> Vec<WindowEvent> {
        let button = PointerEventButton::Left;
        let own = self.pointing.filter(|&(pointing, _)| pointing == finger);
        match contact {
            Contact::Down(position) => {
                self.down.insert(finger);
                if self.down.len() > 1 || self.pointing.is_some() || !may_point {
                    return Vec::from_iter(
                        self.pointing.take().map(|_| WindowEvent::PointerExited),
                    );
                }
                self.pointing = Some((finger, position));
                vec![
                    WindowEvent::PointerMoved { position },
                    WindowEvent::PointerPressed { position, button },
                ]
            }
            Contact::Moved(position) if own.is_some() => {
                self.pointing = Some((finger, position));
                vec![WindowEvent::PointerMoved { position }]
            }
            Contact::Moved(_) => Vec::new(),
            Contact::Up | Contact::Cancelled => {
                self.down.remove(&finger);
                let Some((_, position)) = own else { return Vec::new() };
                self.pointing = None;
                let release = (contact == Contact::Up)
                    .then_some(WindowEvent::PointerReleased { position, button });
                release.into_iter().chain([WindowEvent::PointerExited]).collect()
            }
        }
    }
}
