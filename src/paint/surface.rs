use std::sync::Arc;

use super::{Canvas, Colour, Fit, Ink, Picture, wood};

/// What the grid is drawn on.
#[derive(Clone, Debug)]
pub enum Surface {
    Wood,
    Plain(Colour),
    Picture(Arc<Picture>, Fit),
}

impl Surface {
    pub const CLASSIC: Colour = Colour::TAN;
    pub const CREAM: Colour = Colour([245, 245, 220]);
    pub const SLATE: Colour = Colour([70, 80, 94]);

    pub fn ink(&self) -> Ink {
        match self {
            Self::Wood => Ink { line: Ink::on(wood::DARKEST).line, ..Ink::on(wood::MEAN) },
            Self::Plain(colour) => Ink::on(*colour),
            Self::Picture(picture, _) => picture.ink,
        }
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) {
        match self {
            Self::Wood => wood::paint(canvas),
            Self::Plain(colour) => canvas.as_chunks_mut().0.fill(colour.0),
            Self::Picture(picture, fit) => picture.paint(canvas, *fit),
        }
    }
}

/// Pictures are told apart by identity: comparing their pixels on every event would be slow.
impl PartialEq for Surface {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Wood, Self::Wood) => true,
            (Self::Plain(a), Self::Plain(b)) => a == b,
            (Self::Picture(a, a_fit), Self::Picture(b, b_fit)) => {
                Arc::ptr_eq(a, b) && a_fit == b_fit
            }
            _ => false,
        }
    }
}
