use image::{Rgba, RgbaImage};

use super::{Colour, Geometry, Ink, coverage, smoothstep};
use crate::board::Stone;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoneStyle {
    #[default]
    Shaded,
    Flat,
    /// Clamshell and slate.
    Shell,
}

/// A stone with its shadow, to be drawn [`Geometry::sprite_reach`] up and left of a crossing.
pub fn sprite(stone: Stone, style: StoneStyle, ink: Ink, geometry: &Geometry) -> RgbaImage {
    let side = 2 * geometry.sprite_reach() + geometry.line_width;
    Model::on_board(stone, style, ink, geometry).paint(side)
}

/// A stone that fills a square, for the panels.
pub fn icon(stone: Stone, style: StoneStyle, ground: Colour, side: u32) -> RgbaImage {
    Model { stone, style, ground, radius: side as f32 / 2.0, casts_shadow: false }.paint(side)
}

/// How a stone looks, for pixels and for gradients alike.
pub(super) struct Model {
    stone: Stone,
    style: StoneStyle,
    ground: Colour,
    pub radius: f32,
    pub casts_shadow: bool,
}

impl Model {
    /// The highlight's centre. Positions here are in radii from the stone's centre.
    pub const LIGHT: [f32; 2] = [-0.36, -0.42];
    pub const SHADOW: [f32; 2] = [0.08, 0.12];
    pub const SHADOW_REACH: f32 = 1.13;
    /// A shell's growth rings are arcs around a centre far outside the stone.
    pub const RINGS: [f32; 2] = [-2.6, 1.2];
    pub const RING_COLOUR: Colour = Colour([196, 182, 156]);

    pub fn on_board(stone: Stone, style: StoneStyle, ink: Ink, geometry: &Geometry) -> Self {
        let radius = geometry.pitch as f32 * 0.475;
        Self { stone, style, ground: ink.ground, radius, casts_shadow: style != StoneStyle::Flat }
    }

    fn paint(&self, side: u32) -> RgbaImage {
        let outline = self.outline();
        let outline_width = self.outline_width();
        RgbaImage::from_fn(side, side, |x, y| {
            let [x, y] = [x, y].map(|at| (at as f32 + 0.5 - side as f32 / 2.0) / self.radius);
            let depth = (1.0 - x.hypot(y)) * self.radius;
            let body = coverage(depth);
            let mut colour = self.colour_at(x, y);
            if let Some(outline) = outline {
                colour = outline.mix(colour, coverage(depth - outline_width));
            }
            let alpha = body + (1.0 - body) * self.shadow_at(x, y);
            let [red, green, blue] = Colour::BLACK.mix(colour, body / alpha.max(f32::EPSILON)).0;
            Rgba([red, green, blue, (alpha * 255.0 + 0.5) as u8])
        })
    }

    /// An edge for a stone that would otherwise melt into what it lies on.
    pub fn outline(&self) -> Option<Colour> {
        let (own, opposite) = match self.stone {
            Stone::Black => (Colour::BLACK, Colour::WHITE),
            Stone::White => (Colour::WHITE, Colour::BLACK),
        };
        let least = match (self.stone, self.style) {
            (Stone::White, StoneStyle::Shaded | StoneStyle::Shell) => 1.6,
            _ => 3.0,
        };
        (own.contrast(self.ground) < least)
            .then(|| self.ground.parted_from(self.ground, opposite, 2.6))
    }

    pub fn outline_width(&self) -> f32 {
        (self.radius / 24.0).max(1.0)
    }

    /// `x` and `y` are in radii from the centre.
    fn colour_at(&self, x: f32, y: f32) -> Colour {
        let colour = self.tone(distance(x, y, Self::LIGHT));
        if self.has_rings() {
            colour.mix(Self::RING_COLOUR, Self::ring(distance(x, y, Self::RINGS)))
        } else {
            colour
        }
    }

    pub fn tone(&self, from_light: f32) -> Colour {
        let shaded = |highlight, body, edge, gloss: f32| {
            let lit = Colour(highlight).mix(Colour(body), smoothstep(-0.1, gloss, from_light));
            lit.mix(Colour(edge), smoothstep(0.55, 1.65, from_light))
        };
        match (self.stone, self.style) {
            (Stone::Black, StoneStyle::Flat) => Colour([22, 23, 26]),
            (Stone::White, StoneStyle::Flat) => Colour([250, 250, 247]),
            (Stone::Black, StoneStyle::Shaded) => {
                shaded([122, 126, 134], [36, 38, 42], [4, 4, 6], 0.5)
            }
            (Stone::White, StoneStyle::Shaded) => {
                shaded([255; 3], [243, 241, 234], [172, 169, 158], 0.6)
            }
            (Stone::Black, StoneStyle::Shell) => {
                shaded([78, 84, 92], [34, 38, 43], [10, 12, 15], 1.0)
            }
            (Stone::White, StoneStyle::Shell) => {
                shaded([255; 3], [250, 247, 238], [190, 184, 170], 0.6)
            }
        }
    }

    pub fn has_rings(&self) -> bool {
        (self.stone, self.style) == (Stone::White, StoneStyle::Shell)
    }

    /// The opacity of the growth rings at this distance from their centre.
    pub fn ring(distance: f32) -> f32 {
        0.3 * smoothstep(0.0, 1.0, (distance.powi(2) * 3.4).sin())
    }

    /// The opacity of the shadow at this distance from its centre.
    pub fn shadow(distance: f32) -> f32 {
        0.42 * smoothstep(Self::SHADOW_REACH, 0.8, distance)
    }

    fn shadow_at(&self, x: f32, y: f32) -> f32 {
        if self.casts_shadow { Self::shadow(distance(x, y, Self::SHADOW)) } else { 0.0 }
    }
}

fn distance(x: f32, y: f32, from: [f32; 2]) -> f32 {
    (x - from[0]).hypot(y - from[1])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gomoku::DEFAULT_SIZE;

    #[test]
    fn a_stone_has_an_edge_on_a_board_of_its_own_colour() {
        let geometry = Geometry::fit(DEFAULT_SIZE, 736, 1.0, true);
        for (stone, ground) in [(Stone::Black, Colour::BLACK), (Stone::White, Colour::WHITE)] {
            let sprite = sprite(stone, StoneStyle::Flat, Ink::on(ground), &geometry);
            let solid = sprite.pixels().filter(|pixel| pixel[3] > 240);
            let edge =
                solid.filter(|pixel| Colour([pixel[0], pixel[1], pixel[2]]).contrast(ground) > 2.0);
            assert!(edge.count() > geometry.pitch as usize, "{stone:?}");
        }
    }
}
