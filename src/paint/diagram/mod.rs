//! A position as a picture file. It is laid out once, as a `Scene`, which both formats follow.

mod layout;
mod marks;
mod png;
mod scene;
mod svg;

use std::io;
use std::path::Path;

use super::{StoneStyle, Surface};
use crate::board::Orientation;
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
    pub numbered: bool,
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
    pub fn encode(&self, format: ImageFormat) -> io::Result<Vec<u8>> {
        let scene = layout::scene(self);
        match format {
            ImageFormat::Png => png::encode(&scene),
            ImageFormat::Svg => svg::encode(&scene),
        }
    }
}
