//! Telling the second half of a double click or a double tap from a new one.

use std::cell::Cell;
use std::time::{Duration, Instant};

use slint::{ComponentHandle, LogicalPosition};

use crate::app::App;
use crate::coach::puzzle::Stage;
use crate::game::Phase;
use crate::window::ui::{MainWindow, Shell};

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
/// How far apart the two halves may land, in logical pixels.
const MOUSE_WOBBLE: f32 = 6.0;
const FINGER_WOBBLE: f32 = 20.0;

#[derive(Default)]
pub struct Clicks {
    last_release: Cell<Option<(LogicalPosition, Instant)>>,
    /// The current layout, and when it last changed.
    layout: Cell<Option<(Layout, Instant)>>,
    /// Whether the pointer is a finger just now.
    pub is_finger: Cell<bool>,
}

/// What decides which controls are on the screen.
#[derive(Clone, Copy, PartialEq)]
struct Layout {
    dialogs: u64,
    phase: Option<Phase>,
    puzzle: Option<Stage>,
    has_notice: bool,
    rearrangements: i32,
}

impl Clicks {
    pub fn note_release(&self, position: LogicalPosition, now: Instant) {
        self.last_release.set(Some((position, now)));
    }

    /// Notes when other controls take the place of those on the screen.
    pub fn watch_layout(&self, window: &MainWindow, app: &App) {
        let shell = window.global::<Shell>();
        let layout = Layout {
            dialogs: app.dialogs().revision(),
            phase: app.mode().play().map(|play| play.table().phase()),
            puzzle: app.mode().drill().map(|drill| drill.attempt().stage()),
            has_notice: app.notices().shown().is_some(),
            rearrangements: shell.get_rearrangements(),
        };
        if self.layout.get().is_none_or(|(last, _)| last != layout) {
            self.layout.set(Some((layout, app.now())));
        }
    }

    pub fn is_double_click(&self, position: LogicalPosition, now: Instant) -> bool {
        self.first_half(position, MOUSE_WOBBLE, now).is_some()
    }

    /// Whether this is the second tap of a double tap whose first tap changed the layout.
    pub fn is_echo(&self, position: LogicalPosition, now: Instant) -> bool {
        let first_half = self.first_half(position, FINGER_WOBBLE, now);
        first_half.zip(self.layout.get()).is_some_and(|(tapped, (_, changed))| tapped <= changed)
    }

    /// When the last click was, if a press here and now would make it a double one.
    fn first_half(&self, position: LogicalPosition, wobble: f32, now: Instant) -> Option<Instant> {
        let (last, time) = self.last_release.get()?;
        let is_near = (position.x - last.x).hypot(position.y - last.y) < wobble;
        (is_near && now.saturating_duration_since(time) < DOUBLE_CLICK_TIME).then_some(time)
    }
}
