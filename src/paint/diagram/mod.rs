//! A position as a picture file. It is laid out once, as a `Scene`, which both formats follow.

mod layout;
mod marks;
mod png;
mod scene;
mod svg;

use std::io;
use std::path::Path;

use image::RgbaImage;

use super::{Colour, StoneStyle, Surface};
use crate::board::{Orientation, Point, Rect};
use crate::game::{Markup, Position};

/// Everything that a diagram shows. It owns its parts, so that another thread can encode it.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub position: Position,
    pub markup: Markup,
    pub orientation: Orientation,
    pub surface: Surface,
    pub stones: StoneStyle,
    pub coordinates: bool,
    /// The first move that shows its number, if any does.
    pub numbered_from: Option<usize>,
    /// The part of the board to show, if not all of it.
    pub crop: Option<Rect>,
    pub caption: String,
    /// Whether it has only black and white, whatever its surface and its stones.
    pub is_for_print: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Svg,
}

impl ImageFormat {
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }
}

impl Diagram {
    /// The whole position on wood, with coordinates and no numbers.
    pub fn new(position: Position, markup: Markup) -> Self {
        Self {
            position,
            markup,
            orientation: Orientation::default(),
            surface: Surface::Wood,
            stones: StoneStyle::Shaded,
            coordinates: true,
            numbered_from: None,
            crop: None,
            caption: String::new(),
            is_for_print: false,
        }
    }

    pub fn numbers(&self) -> Vec<(Point, usize)> {
        let mut numbers = self.position.numbered_stones();
        numbers.retain(|&(_, number)| self.numbered_from.is_some_and(|first| number >= first));
        numbers
    }

    /// The marks and the numbered stones, or all stones if none has a number, with two lines
    /// around them.
    pub fn part_of_interest(&self) -> Option<Rect> {
        let mut points: Vec<_> = self.numbers().into_iter().map(|it| it.0).collect();
        if points.is_empty() || self.numbered_from == Some(1) {
            points.extend(self.position.grid().stones().map(|it| it.0));
        }
        points.extend(self.markup.marks.keys());
        Rect::bounding(&points, 2, self.position.size())
    }

    pub fn paint(&self) -> Option<RgbaImage> {
        png::pixels(&layout::scene(self))
    }

    fn look(&self) -> (Surface, StoneStyle) {
        match self.is_for_print {
            true => (Surface::Plain(Colour::WHITE), StoneStyle::Flat),
            false => (self.surface.clone(), self.stones),
        }
    }

    pub fn encode(&self, format: ImageFormat) -> io::Result<Vec<u8>> {
        let scene = layout::scene(self);
        match format {
            ImageFormat::Png => png::encode(&scene),
            ImageFormat::Svg => svg::encode(&scene),
        }
    }
}
