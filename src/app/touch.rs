//! Fingers, whichever backend reports them. One finger acts as a pointer, and more do nothing.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::Instant;

use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, Weak};

use super::state::{App, Handle};
use super::ui::{MainWindow, Overlay, Shell};
use crate::coach::puzzle;
use crate::game::Phase;
use crate::store::settings::TouchMode;

/// How far apart the two halves of a double tap may land.
const FINGER_WOBBLE: f32 = 20.0;

/// What the app remembers of the player's fingers.
#[derive(Default)]
pub struct Hand {
    has_touched: bool,
    /// Whether the pointer is a finger just now.
    is_finger: bool,
    /// And since when it has stood.
    stage: Option<(Stage, Instant)>,
}

/// What decides which controls are on the screen.
#[derive(Clone, Copy, PartialEq)]
struct Stage {
    overlay: Overlay,
    phase: Option<Phase>,
    drill: Option<puzzle::Stage>,
    asks_pin: bool,
    has_notice: bool,
    rearrangements: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contact {
    Down(LogicalPosition),
    Moved(LogicalPosition),
    Up,
    /// The driver has taken it for a palm.
    Cancelled,
}

pub struct Touchscreen {
    window: Weak<MainWindow>,
    handle: Handle,
    fingers: RefCell<Fingers>,
}

#[derive(Default)]
struct Fingers {
    down: BTreeSet<u64>,
    /// The finger that acts as the pointer, and where it is.
    pointing: Option<(u64, LogicalPosition)>,
}

impl Touchscreen {
    pub(super) fn new(window: Weak<MainWindow>, handle: Handle) -> Self {
        Self { window, handle, fingers: RefCell::default() }
    }

    pub fn report(&self, finger: u64, contact: Contact) {
        let mut may_point = false;
        match (contact, self.fingers.borrow().pointing) {
            (Contact::Down(place), _) => {
                self.handle.update(|app| may_point = app.finger_landed(place))
            }
            (Contact::Up, Some((_, place))) => self.note_release(place),
            _ => {}
        }
        let (events, is_clear) = {
            let mut fingers = self.fingers.borrow_mut();
            (fingers.follow(finger, contact, may_point), fingers.down.is_empty())
        };
        if let Some(window) = self.window.upgrade() {
            events.into_iter().for_each(|event| window.window().dispatch_event(event));
        }
        if is_clear {
            self.handle.update(|app| app.hand.is_finger = false);
        }
    }

    /// Whether a press of the mouse may reach the window.
    pub fn admits_press(&self, place: LogicalPosition) -> bool {
        let mut is_echo = false;
        self.handle.update(|app| is_echo = app.is_touch() && app.is_echo(place));
        !is_echo
    }

    /// A click anywhere in the window counts: a menu or a dialog may vanish under its first half.
    pub fn note_release(&self, place: LogicalPosition) {
        self.handle.update(|app| app.pointer.note_click(place, app.now));
    }

    /// Takes note of a key or the mouse, and tells whether that may do more than wake the screen.
    pub fn admits_input(&self) -> bool {
        let mut was_awake = true;
        self.handle.update(|app| was_awake = app.wake());
        was_awake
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

impl App {
    pub fn is_touch(&self) -> bool {
        match self.settings.touch.mode {
            // Without it, nobody at a device could turn it on again.
            _ if self.environment.device.is_some() => true,
            TouchMode::Auto => self.hand.has_touched,
            TouchMode::On => true,
            TouchMode::Off => false,
        }
    }

    /// Notes when other controls take the place of those on the screen.
    pub fn watch_stage(&mut self) {
        let stage = Stage {
            overlay: self.overlay,
            phase: self.session.play().map(|play| play.table.phase()),
            drill: self.session.drill().map(|drill| drill.attempt.stage()),
            asks_pin: self.lock.is_asking(),
            has_notice: self.notices.shown().is_some(),
            rearrangements: self.window.global::<Shell>().get_rearrangements(),
        };
        if self.hand.stage.is_none_or(|(last, _)| last != stage) {
            self.hand.stage = Some((stage, self.now));
        }
    }

    /// Whether the pointer is blunt. Some touchscreens pose as a mouse, so that can be forced.
    pub fn aims_first(&self) -> bool {
        self.is_touch() && (self.hand.is_finger || self.settings.touch.mode == TouchMode::On)
    }

    /// A touch that wakes the screen or changes the layout was not aimed at what it would hit.
    fn finger_landed(&mut self, place: LogicalPosition) -> bool {
        let was_touch = self.is_touch();
        (self.hand.has_touched, self.hand.is_finger) = (true, true);
        self.wake() && was_touch == self.is_touch() && !self.is_echo(place)
    }

    /// Whether this is the second half of a double tap whose first put something else there.
    fn is_echo(&self, place: LogicalPosition) -> bool {
        let first_half = self.pointer.first_half(place, FINGER_WOBBLE, self.now);
        first_half.zip(self.hand.stage).is_some_and(|(tapped, (_, changed))| tapped <= changed)
    }
}
