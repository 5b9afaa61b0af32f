//! Where the player aims, by mouse, keyboard or finger, and which clicks are meant as moves.

use std::time::{Duration, Instant};

use crate::board::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Nowhere,
    Mouse(Point),
    Keyboard(Point),
    /// A finger's aim, which stays after the finger is lifted.
    Finger(Point),
}

impl Aim {
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Nowhere => None,
            Self::Mouse(point) | Self::Keyboard(point) | Self::Finger(point) => Some(point),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Move,
    Press,
    /// The second press of a double click, which starts nothing.
    PressAgain,
    Release,
    Leave,
}

/// A point that the player has clicked or tapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Mouse(Point),
    Tap { point: Point, is_second: bool, is_long: bool },
}

pub struct Pointer {
    view: Rect,
    cursor: Point,
    /// From the first key on, the cursor follows the mouse too, so Enter plays what is shown.
    has_used_keys: bool,
    aim: Aim,
    pressed: Option<Point>,
    /// Since when a finger has been on the board.
    touched: Option<Instant>,
}

impl Pointer {
    const LONG_PRESS: Duration = Duration::from_millis(500);

    pub const fn new(view: Rect) -> Self {
        Self {
            view,
            cursor: view.to_board(view.size.centre()),
            has_used_keys: false,
            aim: Aim::Nowhere,
            pressed: None,
            touched: None,
        }
    }

    /// Resets the pointer if the part of the board that is shown has changed.
    pub fn fit(&mut self, view: Rect) {
        if view != self.view {
            *self = Self::new(view);
        }
    }

    pub const fn aim(&self) -> Aim {
        self.aim
    }

    pub fn follow_mouse(&mut self, gesture: Gesture, over: Option<Point>) -> Option<Click> {
        match gesture {
            Gesture::Move => self.hover(over),
            Gesture::Press => self.pressed = over,
            Gesture::PressAgain => self.pressed = None,
            Gesture::Release => return self.release(over).map(Click::Mouse),
            Gesture::Leave => self.leave(),
        }
        None
    }

    pub fn follow_finger(
        &mut self,
        gesture: Gesture,
        over: Option<Point>,
        now: Instant,
    ) -> Option<Click> {
        match gesture {
            Gesture::Move => self.slide(over),
            Gesture::Press | Gesture::PressAgain => self.touch(over, now),
            Gesture::Release => {
                let is_long = self.is_held(now);
                let (point, is_second) = self.lift(over)?;
                return Some(Click::Tap { point, is_second, is_long });
            }
            Gesture::Leave => self.leave(),
        }
        None
    }

    /// Moves the keyboard's cursor, which stops at the edges.
    pub fn step(&mut self, dx: i32, dy: i32) -> Point {
        let local = self.view.to_local(self.cursor);
        let next = self.view.size.point(i32::from(local.x) + dx, i32::from(local.y) + dy);
        self.cursor = self.view.to_board(next.unwrap_or(local));
        self.has_used_keys = true;
        self.aim = Aim::Keyboard(self.cursor);
        self.cursor
    }

    fn hover(&mut self, over: Option<Point>) {
        // During a drag the ghost shows only where letting go would place it.
        let target = over.filter(|&point| self.pressed.is_none_or(|pressed| pressed == point));
        self.cursor = target.filter(|_| self.has_used_keys).unwrap_or(self.cursor);
        self.aim = target.map_or(Aim::Nowhere, Aim::Mouse);
    }

    fn leave(&mut self) {
        self.pressed = None;
        if self.touched.take().is_some() || matches!(self.aim, Aim::Mouse(_)) {
            self.aim = Aim::Nowhere;
        }
    }

    pub const fn is_touched(&self) -> bool {
        self.touched.is_some()
    }

    fn is_held(&self, now: Instant) -> bool {
        self.touched.is_some_and(|since| now.saturating_duration_since(since) >= Self::LONG_PRESS)
    }

    /// A finger lands. On the point that is aimed at already, it may be the second tap.
    fn touch(&mut self, over: Option<Point>, now: Instant) {
        self.pressed = over.filter(|&point| self.aim == Aim::Finger(point));
        self.touched = Some(now);
        self.slide(over);
    }

    fn slide(&mut self, over: Option<Point>) {
        if self.is_touched() {
            self.pressed = self.pressed.filter(|&pressed| over == Some(pressed));
            self.aim = over.map_or(Aim::Nowhere, Aim::Finger);
        }
    }

    /// The point under the lifted finger, and whether that was a second tap on it.
    fn lift(&mut self, over: Option<Point>) -> Option<(Point, bool)> {
        self.slide(over);
        let is_second_tap = self.pressed.take().is_some();
        let was_touched = self.touched.take().is_some();
        over.filter(|_| was_touched).map(|point| (point, is_second_tap))
    }

    pub const fn drop_aim(&mut self) {
        if matches!(self.aim, Aim::Finger(_)) {
            (self.aim, self.touched) = (Aim::Nowhere, None);
        }
    }

    /// The point that was both pressed and released.
    fn release(&mut self, over: Option<Point>) -> Option<Point> {
        let clicked = self.pressed.take().filter(|&pressed| over == Some(pressed));
        self.cursor = clicked.unwrap_or(self.cursor);
        self.hover(over);
        clicked
    }
}
