use crate::board::{Point, Size};

/// Where a board's lines fall, in whole physical pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub size: Size,
    pub width: u32,
    pub height: u32,
    /// The distance between lines, in whole pixels so that every line is equally sharp.
    pub pitch: u32,
    pub line_width: u32,
    pub left: u32,
    pub top: u32,
    pub corner_radius: u32,
    /// The size of the coordinates' font, and the distance from an outer line to their middle.
    pub label_size: u32,
    pub label_offset: u32,
}

impl Geometry {
    /// The largest board within a square of `side` pixels, on a screen with this scale factor.
    pub fn fit(size: Size, side: u32, scale: f32, coordinates: bool) -> Self {
        let lines = u32::from(size.width().max(size.height()));
        let side = side.max(4 * (lines + 1));
        let label_size = (side as f32 / 61.0).max(9.0 * scale).min(side as f32 / 25.0);
        // Beyond half a stone, each edge has room for two digits or for a plain rim.
        let rim = if coordinates { label_size * 2.0 } else { side as f32 / 70.0 };
        let pitch = (side - 2 * rim as u32) / lines;
        let line_width = (scale as u32).max(pitch / 60).max(1);

        let extent = |count: u8| side - (lines - u32::from(count)) * pitch;
        let margin = (side - (lines - 1) * pitch).saturating_sub(line_width) / 2;
        Self {
            size,
            width: extent(size.width()),
            height: extent(size.height()),
            pitch,
            line_width,
            left: margin,
            top: margin,
            corner_radius: ((8.0 * scale) as u32).min(side / 4),
            label_size: label_size.round() as u32,
            label_offset: (margin + pitch / 2) / 2,
        }
    }

    /// The top left pixel of the crossing at `point`.
    pub fn crossing(&self, point: Point) -> (u32, u32) {
        (self.left + u32::from(point.x) * self.pitch, self.top + u32::from(point.y) * self.pitch)
    }

    /// The exact centre of the crossing at `point`.
    pub(super) fn middle(&self, point: Point) -> [f32; 2] {
        <[u32; 2]>::from(self.crossing(point)).map(|at| at as f32 + self.line_width as f32 / 2.0)
    }

    /// The nearest point, unless the position is more than half a cell outside the grid.
    pub fn point_at(&self, x: f32, y: f32) -> Option<Point> {
        let line = |position: f32, first: u32| {
            let offset = position - first as f32 - self.line_width as f32 / 2.0;
            (offset / self.pitch as f32).round() as i32
        };
        self.size.point(line(x, self.left), line(y, self.top))
    }

    /// How far a stone's sprite, with its shadow, reaches out from the crossing on every side.
    pub const fn sprite_reach(&self) -> u32 {
        self.pitch * 7 / 12 + 1
    }

    pub(super) fn star_radius(&self) -> f32 {
        let line_width = self.line_width as f32;
        (self.pitch as f32 * 0.085).clamp(line_width * 2.0, line_width * 5.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_fits_its_square_and_every_crossing_finds_its_point() {
        for lines in Size::SIDES {
            for (side, scale) in [(300, 1.0), (736, 1.0), (920, 1.25), (2100, 2.0)] {
                let size = Size::square(lines).unwrap();
                let geometry = Geometry::fit(size, side, scale, true);
                assert_eq!((geometry.width, geometry.height), (side, side));
                assert!(geometry.left >= geometry.pitch / 2 + geometry.label_size);
                for point in size.points() {
                    let (x, y) = geometry.crossing(point);
                    let nudge = geometry.pitch as f32 * 0.35;
                    assert_eq!(geometry.point_at(x as f32 + nudge, y as f32 - nudge), Some(point));
                }
                assert_eq!(geometry.point_at(1.0, side as f32 / 2.0), None);
            }
        }
    }
}
