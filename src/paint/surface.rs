use std::sync::Arc;

use super::{Canvas, Colour, Fit, Picture, wood};

/// What the grid is drawn on.
#[derive(Clone, Debug)]
pub enum Surface {
    Wood,
    Plain(Colour),
    Picture(Arc<Picture>, Fit),
}

impl Surface {
    pub const CLASSIC: Colour = Colour([210, 180, 140]);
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

/// The colours that stay readable on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    /// For lines and labels.
    pub line: Colour,
    /// For the selection box, forbidden points and winning lines.
    pub mark: Colour,
    pub ground: Colour,
    pub(super) is_light: bool,
}

impl Ink {
    pub fn on(ground: Colour) -> Self {
        let is_light = ground.contrast(Colour::WHITE) > ground.contrast(Colour::BLACK);
        let (extreme, mark) = if is_light {
            (Colour::WHITE, Colour([255, 150, 70]))
        } else {
            (Colour::BLACK, Colour([190, 55, 10]))
        };
        Self {
            line: ground.mix(extreme, 0.6).parted_from(ground, extreme, 4.5),
            mark: mark.parted_from(ground, extreme, 3.0),
            ground,
            is_light,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ink_is_readable_on_any_colour() {
        let steps = || (0..=255).step_by(15);
        for ground in
            steps().flat_map(|r| steps().flat_map(move |g| steps().map(move |b| Colour([r, g, b]))))
        {
            let ink = Ink::on(ground);
            assert!(ink.line.contrast(ground) >= 4.5, "lines on {ground}");
            assert!(ink.mark.contrast(ground) >= 3.0, "marks on {ground}");
        }
    }
}
