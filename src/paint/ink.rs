//! The colours of lines and marks, chosen for contrast with the board.

use super::Colour;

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
