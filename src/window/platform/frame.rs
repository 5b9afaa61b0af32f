//! A device's picture, drawn in ordinary memory. A display's own memory is very slow to read, which
//! blending has to do.

use std::ops::Range;

use slint::platform::software_renderer::SoftwareRenderer;
use slint::{PhysicalSize, Rgb8Pixel, SharedPixelBuffer};

/// The pixels in a [`Span`]. On most displays they fill one line of the processor's cache.
const SPAN: usize = 16;

pub struct Frame {
    pixels: SharedPixelBuffer<Rgb8Pixel>,
    /// One for each span, as it was last drawn. Slint merges what may have changed into three
    /// rectangles, most of which is as it was.
    checksums: Vec<u32>,
}

/// A short piece of one row.
pub struct Span {
    pub row: usize,
    pub columns: Range<usize>,
}

impl Frame {
    pub fn new(PhysicalSize { width, height }: PhysicalSize) -> Self {
        let spans = (width as usize).div_ceil(SPAN) * height as usize;
        Self { pixels: SharedPixelBuffer::new(width, height), checksums: vec![0; spans] }
    }

    /// Draws the window, and returns the spans that have changed.
    pub fn draw(&mut self, renderer: &SoftwareRenderer) -> Vec<Span> {
        let width = self.pixels.width() as usize;
        let mut changed = Vec::new();
        for (corner, size) in renderer.render(self.pixels.make_mut_slice(), width).iter() {
            let (left, top) = (corner.x as usize, corner.y as usize);
            for row in top..top + size.height as usize {
                for index in left / SPAN..(left + size.width as usize).div_ceil(SPAN) {
                    let span = Span { row, columns: index * SPAN..width.min((index + 1) * SPAN) };
                    let checksum = crc32fast::hash(self.rgb(&span));
                    let last = &mut self.checksums[row * width.div_ceil(SPAN) + index];
                    if std::mem::replace(last, checksum) != checksum {
                        changed.push(span);
                    }
                }
            }
        }
        changed
    }

    /// Three bytes for each pixel of the span.
    pub fn rgb(&self, span: &Span) -> &[u8] {
        let start = span.row * self.pixels.width() as usize + span.columns.start;
        &self.pixels.as_bytes()[3 * start..][..3 * span.columns.len()]
    }
}
