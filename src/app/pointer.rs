//! Where the player aims, by mouse, keyboard or finger, and which clicks are meant as moves.

use std::time::{Duration, Instant};

use slint::LogicalPosition;

use crate::board::{Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Nowhere,
    Mouse(Point),
    Keyboard(Point),
    /// It stays when the finger has been lifted.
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

pub struct Pointer {
    size: Size,
    cursor: Point,
    /// From the first key on, the cursor follows the mouse too, so Enter plays what is shown.
    has_used_keys: bool,
    aim: Aim,
    pressed: Option<Point>,
    /// Since when a finger has been on the board.
    touched: Option<Instant>,
    last_click: Option<(LogicalPosition, Instant)>,
}

impl Pointer {
    const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
    const LONG_PRESS: Duration = Duration::from_millis(500);
    const DOUBLE_CLICK_DISTANCE: f32 = 6.0;

    pub const fn new(size: Size) -> Self {
        Self {
            size,
            cursor: size.centre(),
            has_used_keys: false,
            aim: Aim::Nowhere,
            pressed: None,
            touched: None,
            last_click: None,
        }
    }

    /// Starts afresh on a new board. The click that asked for it may still have a second half.
    pub fn reset(&mut self, size: Size) {
        *self = Self { last_click: self.last_click, ..Self::new(size) };
    }

    /// Follows a change of board that came with no new game, as in a collection.
    pub fn fit(&mut self, size: Size) {
        if size != self.size {
            self.reset(size);
        }
    }

    pub const fn aim(&self) -> Aim {
        self.aim
    }

    /// Moves the keyboard's cursor, which stops at the edges.
    pub fn step(&mut self, dx: i32, dy: i32) -> Point {
        let (x, y) = (i32::from(self.cursor.x) + dx, i32::from(self.cursor.y) + dy);
        self.cursor = self.size.point(x, y).unwrap_or(self.cursor);
        self.has_used_keys = true;
        self.aim = Aim::Keyboard(self.cursor);
        self.cursor
    }

    pub fn hover(&mut self, over: Option<Point>) {
        // During a drag the ghost shows only where letting go would place it.
        let target = over.filter(|&point| self.pressed.is_none_or(|pressed| pressed == point));
        self.cursor = target.filter(|_| self.has_used_keys).unwrap_or(self.cursor);
        self.aim = target.map_or(Aim::Nowhere, Aim::Mouse);
    }

    pub fn leave(&mut self) {
        self.pressed = None;
        if self.touched.take().is_some() || matches!(self.aim, Aim::Mouse(_)) {
            self.aim = Aim::Nowhere;
        }
    }

    pub const fn is_touched(&self) -> bool {
        self.touched.is_some()
    }

    pub fn is_held(&self, now: Instant) -> bool {
        self.touched.is_some_and(|since| now.saturating_duration_since(since) >= Self::LONG_PRESS)
    }

    /// A finger lands. On the point that is aimed at already, it may be the second tap.
    pub fn touch(&mut self, over: Option<Point>, now: Instant) {
        self.pressed = over.filter(|&point| self.aim == Aim::Finger(point));
        self.touched = Some(now);
        self.slide(over);
    }

    pub fn slide(&mut self, over: Option<Point>) {
        if self.is_touched() {
            self.pressed = self.pressed.filter(|&pressed| over == Some(pressed));
            self.aim = over.map_or(Aim::Nowhere, Aim::Finger);
        }
    }

    /// The point under the lifted finger, and whether that was a second tap on it.
    pub fn lift(&mut self, over: Option<Point>) -> Option<(Point, bool)> {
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

    /// The second press of a double click starts nothing.
    pub fn press(&mut self, over: Option<Point>, position: LogicalPosition, now: Instant) {
        let repeats = self.first_half(position, Self::DOUBLE_CLICK_DISTANCE, now).is_some();
        self.pressed = over.filter(|_| !repeats);
    }

    /// When the last click was, if a press here and now would make it a double one.
    pub fn first_half(
        &self,
        position: LogicalPosition,
        reach: f32,
        now: Instant,
    ) -> Option<Instant> {
        let (last, time) = self.last_click?;
        let is_near = (position.x - last.x).hypot(position.y - last.y) < reach;
        (is_near && now.saturating_duration_since(time) < Self::DOUBLE_CLICK_TIME).then_some(time)
    }

    /// The point that was both pressed and released.
    pub fn release(&mut self, over: Option<Point>) -> Option<Point> {
        let clicked = self.pressed.take().filter(|&pressed| over == Some(pressed));
        self.cursor = clicked.unwrap_or(self.cursor);
        self.hover(over);
        clicked
    }

    pub fn note_click(&mut self, position: LogicalPosition, now: Instant) {
        self.last_click = Some((position, now));
    }
}
