use crate::window::platform::frame::{Frame, Span};

/// How a display's memory holds its pixels.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The bytes from one row to the next, as the driver says. Rows and the whole may be padded.
    pub pitch: usize,
    /// From 2 to 4.
    pub bytes_per_pixel: usize,
    /// Red, green and blue.
    pub channels: [Channel; 3],
}

#[derive(Clone, Copy)]
pub struct Channel {
    pub shift: u32,
    /// From 1 to 8.
    pub bits: u32,
}

impl Layout {
    pub fn xrgb8888(pitch: usize) -> Self {
        let channels = [16, 8, 0].map(|shift| Channel { shift, bits: 8 });
        Self { pitch, bytes_per_pixel: 4, channels }
    }

    /// Writes each byte of the spans once, in order, and reads none of `memory`.
    pub fn copy(self, frame: &Frame, spans: &[Span], memory: &mut [u8]) {
        for span in spans {
            let start = span.row * self.pitch + span.columns.start * self.bytes_per_pixel;
            let (source, target) = (frame.rgb(span), &mut memory[start..]);
            match self.bytes_per_pixel {
                2 => self.convert::<2>(source, target),
                3 => self.convert::<3>(source, target),
                _ => self.convert::<4>(source, target),
            }
        }
    }

    fn convert<const BYTES: usize>(self, rgb: &[u8], target: &mut [u8]) {
        // Any other bits are padding, or an alpha that must be opaque.
        let padding = !self.pack([u8::MAX; 3]);
        for (&colour, pixel) in rgb.as_chunks().0.iter().zip(target.as_chunks_mut::<BYTES>().0) {
            pixel.copy_from_slice(&(self.pack(colour) | padding).to_le_bytes()[..BYTES]);
        }
    }

    fn pack(self, colour: [u8; 3]) -> u32 {
        let parts = colour.into_iter().zip(self.channels);
        parts.map(|(value, it)| u32::from(value) >> (8 - it.bits) << it.shift).sum()
    }
}
