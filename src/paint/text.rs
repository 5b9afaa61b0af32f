//! A few characters, measured and outlined with the embedded fonts.

use image::{Rgba, RgbaImage};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Rect, Transform};

use super::{Family, families};
use crate::language::Language;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

pub struct Text {
    /// The text, with only characters that XML allows.
    pub content: String,
    pub weight: Weight,
    pub size: f32,
    /// The middle of the baseline.
    pub anchor: [f32; 2],
}

impl Text {
    /// Text around `centre`, made smaller than `size` if it would be wider than `room`.
    pub fn fitted(text: &str, weight: Weight, centre: [f32; 2], size: f32, room: f32) -> Self {
        let content = printable(text);
        let size = size.min(room / width_in_ems(&content, weight));
        // Small letters are lower than capitals, digits and hanzi.
        let rise = if content.chars().all(char::is_lowercase) { 0.3 } else { 0.365 };
        // A baseline between two pixels would blur.
        Self { content, weight, size, anchor: [centre[0], (centre[1] + rise * size).round()] }
    }

    /// The letters, to be filled. A character that no font has is a hollow box.
    pub fn outline(&self) -> Option<Path> {
        let [middle, baseline] = self.anchor;
        let left = middle - width_in_ems(&self.content, self.weight) * self.size / 2.0;
        let mut pen = Pen { path: PathBuilder::new(), left, baseline };
        for character in self.content.chars() {
            let glyph = Glyph::of(character, self.weight);
            match &glyph {
                Some(glyph) => glyph.draw(self.size, &mut pen),
                None => pen.hollow_box(self.size),
            }
            pen.left += advance(glyph.as_ref()) * self.size;
        }
        pen.path.finish()
    }

    /// Tells `paint` how much of each pixel around them the letters cover.
    pub fn cover(&self, mut paint: impl FnMut(u32, u32, f32)) {
        let Some(outline) = self.outline() else { return };
        let Some(bounds) = outline.bounds().round_out() else { return };
        let Some(mut mask) = Mask::new(bounds.width(), bounds.height()) else { return };
        let (left, top) = (bounds.x(), bounds.y());
        let to_corner = Transform::from_translate(-left as f32, -top as f32);
        mask.fill_path(&outline, FillRule::Winding, true, to_corner);
        for (row, y) in mask.data().chunks(bounds.width() as usize).zip(top..) {
            for (&share, x) in row.iter().zip(left..) {
                if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) {
                    paint(x, y, f32::from(share) / 255.0);
                }
            }
        }
    }
}

/// A line of white text for someone across the table. It shrinks to fit `room`, and then is cut.
pub fn upside_down(text: &str, weight: Weight, size: f32, room: f32) -> Option<RgbaImage> {
    const MIN_SHARE: f32 = 0.8;
    let mut content = printable(text);
    while width_in_ems(&content, weight) * size * MIN_SHARE > room && content.pop().is_some() {}
    let width = (width_in_ems(&content, weight) * size).min(room).ceil();
    let height = (size * 1.4).ceil();
    let outline =
        Text::fitted(&content, weight, [width / 2.0, height / 2.0], size, room).outline()?;
    let mut mask = Mask::new(width as u32, height as u32)?;
    let half_turn = Transform::from_row(-1.0, 0.0, 0.0, -1.0, width, height);
    mask.fill_path(&outline, FillRule::Winding, true, half_turn);
    let alpha = |x, y| mask.data()[(y * mask.width() + x) as usize];
    Some(RgbaImage::from_fn(mask.width(), mask.height(), |x, y| Rgba([255, 255, 255, alpha(x, y)])))
}

/// Drops control characters, and the two others that XML forbids.
pub fn printable(text: &str) -> String {
    let kept =
        text.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), "");
    // An SVG viewer collapses spaces like this.
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn width_in_ems(text: &str, weight: Weight) -> f32 {
    text.chars().map(|character| advance(Glyph::of(character, weight).as_ref())).sum()
}

/// A glyph's advance in ems. A missing one gets 1, since an SVG viewer may have a font for it.
fn advance(glyph: Option<&Glyph>) -> f32 {
    let own = glyph.and_then(|Glyph { font, id }| {
        font.glyph_metrics(Size::new(1.0), LocationRef::default()).advance_width(*id)
    });
    own.unwrap_or(1.0)
}

struct Glyph {
    font: FontRef<'static>,
    id: GlyphId,
}

impl Glyph {
    fn of(character: char, weight: Weight) -> Option<Self> {
        families(Language::selected()).into_iter().find_map(|&Family { regular, bold }| {
            let font = FontRef::new(if weight == Weight::Bold { bold } else { regular }).ok()?;
            Some(Self { id: font.charmap().map(character)?, font })
        })
    }

    fn draw(&self, size: f32, pen: &mut Pen) {
        if let Some(outline) = self.font.outline_glyphs().get(self.id) {
            _ = outline.draw(Size::new(size), pen);
        }
    }
}

/// Moves a glyph to its place, and turns it over: in a font, `y` points up.
struct Pen {
    path: PathBuilder,
    left: f32,
    baseline: f32,
}

impl Pen {
    fn hollow_box(&mut self, size: f32) {
        let (left, top) = (self.left + 0.2 * size, self.baseline - 0.73 * size);
        let bars = [
            (0.0, 0.0, 0.6, 0.08),
            (0.0, 0.65, 0.6, 0.08),
            (0.0, 0.0, 0.08, 0.73),
            (0.52, 0.0, 0.08, 0.73),
        ];
        for (x, y, width, height) in bars {
            if let Some(bar) =
                Rect::from_xywh(left + x * size, top + y * size, width * size, height * size)
            {
                self.path.push_rect(bar);
            }
        }
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, self.baseline - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, self.baseline - y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let Self { left, baseline, .. } = *self;
        self.path.quad_to(left + x1, baseline - y1, left + x, baseline - y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let Self { left, baseline, .. } = *self;
        self.path.cubic_to(
            left + x1,
            baseline - y1,
            left + x2,
            baseline - y2,
            left + x,
            baseline - y,
        );
    }

    fn close(&mut self) {
        self.path.close();
    }
}
