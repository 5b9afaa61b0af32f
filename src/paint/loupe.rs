use super::board::{draw_grid, lay_over};
use super::{Canvas, Geometry, StoneStyle, Surface, sprite};
use crate::board::{Point, Size, Stone};

/// How many lines each way a loupe shows.
const LOUPE_LINES: u8 = 3;

/// What lies under a finger, enlarged to fill a square canvas.
pub struct Loupe<'a> {
    pub surface: &'a Surface,
    pub stones: StoneStyle,
    /// The size of the whole board, as displayed.
    pub size: Size,
    pub centre: Point,
    pub stone_at: &'a dyn Fn(Point) -> Option<Stone>,
    /// The stone that would be placed at the centre.
    pub ghost: Option<Stone>,
}

impl Loupe<'_> {
    pub fn paint(&self, canvas: &mut Canvas, scale: f32) {
        const CUT: Size = Size::square(LOUPE_LINES).unwrap();
        const REACH: u8 = LOUPE_LINES / 2;
        let (ink, side) = (self.surface.ink(), canvas.width());
        let geometry = Geometry::fit(CUT, side, scale, false);
        Surface::Plain(ink.ground).paint(canvas);

        // Lines run to the rim, except where the board ends.
        let first = |centre: u8| REACH.saturating_sub(centre);
        let last = |centre: u8, lines: u8| (REACH + lines - 1 - centre).min(LOUPE_LINES - 1);
        let (centre, size) = (self.centre, self.size);
        let from = Point::new(first(centre.x), first(centre.y));
        let to = Point::new(last(centre.x, size.width()), last(centre.y, size.height()));
        let ((left, top), (right, bottom)) = (geometry.crossing(from), geometry.crossing(to));
        let start = |pixel: u32, centre: u8| if centre > REACH { 0 } else { pixel };
        let end = |pixel: u32, centre: u8, lines: u8| {
            if centre + REACH + 1 < lines { side } else { pixel + geometry.line_width }
        };
        let bounds = [
            start(left, centre.x),
            start(top, centre.y),
            end(right, centre.x, size.width()),
            end(bottom, centre.y, size.height()),
        ];
        let lines = Size::new(to.x - from.x + 1, to.y - from.y + 1).unwrap_or(CUT);
        draw_grid(canvas, &Geometry { size: lines, left, top, ..geometry }, bounds, ink.line);

        let sprites = Stone::BOTH.map(|stone| sprite(stone, self.stones, ink, &geometry));
        for place in CUT.points() {
            let [x, y] =
                [centre.x + place.x, centre.y + place.y].map(|it| i32::from(it) - i32::from(REACH));
            let standing = size.point(x, y).and_then(self.stone_at).map(|stone| (stone, 1.0));
            let ghost = self.ghost.filter(|_| place == CUT.centre()).map(|stone| (stone, 0.55));
            if let Some((stone, opacity)) = standing.or(ghost) {
                let ((x, y), reach) = (geometry.crossing(place), geometry.sprite_reach());
                let corner = [x, y].map(|line| i64::from(line) - i64::from(reach));
                lay_over(canvas, &sprites[usize::from(stone == Stone::White)], corner, opacity);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::{Colour, painted};

    #[test]
    fn the_neighbours_are_shown_and_the_board_ends_where_it_does() {
        let surface = Surface::Plain(Surface::CLASSIC);
        let loupe = Loupe {
            surface: &surface,
            stones: StoneStyle::Flat,
            size: Size::square(19).unwrap(),
            centre: Point::new(0, 9),
            stone_at: &|point| (point == Point::new(1, 9)).then_some(Stone::White),
            ghost: None,
        };
        let image = painted(150, 150, |canvas| loupe.paint(canvas, 1.0));
        let geometry = Geometry::fit(Size::square(3).unwrap(), 150, 1.0, false);
        let at = |x| Colour(image[geometry.crossing(Point::new(x, 1))].0);
        assert_eq!([at(0), at(1)], [Surface::CLASSIC, surface.ink().line]);
        assert!(at(2).0.iter().all(|&part| part > 220));
    }
}
