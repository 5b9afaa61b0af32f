//! Small pictures of puzzles.

use slint::Image;

use crate::board::Rect;
use crate::coach::puzzle::Puzzle;
use crate::paint;
use crate::window::ui::MainWindow;
use crate::window::view::pictures::{from_slint, painted};

/// The part of the board that has the stones, `scale` times as large as a library's picture.
pub fn of(puzzle: &Puzzle, scale: f32, window: &MainWindow) -> Image {
    let canvas = window.get_canvas();
    let side = (canvas.thumbnail as f32 * scale) as u32;
    let grid = Rect::around(&puzzle.points(), 1, puzzle.setup().size).crop(puzzle.start().grid());
    painted(side, side, |pixels| paint::thumbnail(pixels, &grid, from_slint(canvas.behind_board)))
}
