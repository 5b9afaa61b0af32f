//! The board as the player handles it: how it is turned, where they aim, and what counts as a
//! click.

use super::context::Context;
use super::input::BoardInput;
use super::mode::Mode;
use super::pointer::{Click, Pointer};
use super::study::Tool;
use super::wording::{self, Sight};
use crate::board::{Orientation, Point, Rect, Size};
use crate::game::{Phase, Reach};

pub struct Board {
    pointer: Pointer,
    orientation: Orientation,
}

impl Board {
    pub const fn new(size: Size, orientation: Orientation) -> Self {
        Self { pointer: Pointer::new(Rect::whole(size)), orientation }
    }

    pub const fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    pub const fn orientation(&self) -> Orientation {
        self.orientation
    }

    pub fn turn(&mut self, turned: impl FnOnce(Orientation) -> Orientation) {
        self.orientation = turned(self.orientation);
    }

    pub const fn drop_aim(&mut self) {
        self.pointer.drop_aim();
    }

    /// Adapts the pointer when another board, or another part of it, is shown without a new game.
    pub fn fit(&mut self, view: Rect) {
        self.pointer.fit(view);
    }

    /// Returns the point that the input amounts to a click on, if any.
    pub fn update(
        &mut self,
        input: BoardInput,
        mode: &Mode,
        is_candidate: impl Fn(Point) -> bool,
        cx: &mut Context,
    ) -> Option<(Point, Reach)> {
        // The player may have aimed at a larger board that has just been replaced.
        let on_board = |over: Option<Point>| over.filter(|&it| mode.view().contains(it));
        let (click, reach) = match input {
            BoardInput::Mouse(gesture, over, reach) => {
                (self.pointer.follow_mouse(gesture, on_board(over))?, reach)
            }
            BoardInput::Finger(gesture, over, reach) => {
                (self.pointer.follow_finger(gesture, on_board(over), cx.now)?, reach)
            }
            BoardInput::Click(point, reach) => return Some((point, reach)),
            BoardInput::ClickCursor(reach) => return Some((self.pointer.step(0, 0), reach)),
            BoardInput::StepCursor(dx, dy) => {
                self.step_cursor(dx, dy, mode, cx);
                return None;
            }
        };
        match click {
            // A long press on a candidate only asks for its line.
            Click::Tap { point, is_long: true, .. } if is_candidate(point) => None,
            Click::Tap { is_second: false, .. } if takes_two_taps(mode, cx) => None,
            Click::Tap { point, .. } | Click::Mouse(point) => {
                self.drop_aim();
                Some((point, reach))
            }
        }
    }

    fn step_cursor(&mut self, dx: i32, dy: i32, mode: &Mode, cx: &mut Context) {
        let (dx, dy) = self.orientation.inverse().step(dx, dy);
        let point = self.pointer.step(dx, dy);
        let sight = Sight::of(mode.shown(), mode.shown_scoring(), point);
        cx.announce(wording::point(&mode.shown().name(point), &sight));
    }
}

/// Whether a tap needs a second one to confirm it. Marks do not, since a tap undoes them.
fn takes_two_taps(mode: &Mode, cx: &Context) -> bool {
    let places_stone = match mode {
        Mode::Play(play) => play.is_replaying() || play.table().phase() == Phase::Play,
        Mode::Study(study) => study.tool() == Tool::Play,
        Mode::Puzzle(..) => true,
    };
    places_stone && mode.demonstration().is_none() && !cx.settings().touch.direct
}
