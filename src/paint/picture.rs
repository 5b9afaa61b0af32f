//! A player's own picture as the board's background.

use std::io::{self, Cursor};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage};
use tr::tr;

use super::{Canvas, Colour, Ink};
use crate::language::io_cause;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fit {
    #[default]
    Fill,
    Tile,
}

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("{}", io_cause(.0))]
    Io(#[from] io::Error),
    #[error("{}", tr!("it is not a PNG, JPEG or BMP picture"))]
    UnknownFormat,
    #[error("{}", tr!("the picture is damaged"))]
    Damaged,
    #[error("{}", tr!("it is larger than the limit of {} megapixels or {} MiB", Picture::MAX_PIXELS / 1_000_000, Picture::MAX_BYTES >> 20))]
    TooLarge,
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooLarge,
            ImageError::Unsupported(_) => Self::UnknownFormat,
            _ => Self::Damaged,
        }
    }
}

#[derive(Debug)]
pub struct Picture {
    pixels: RgbImage,
    pub(super) ink: Ink,
    /// The share of white or black laid over the picture, so that lines show on all of it.
    veil: (Colour, f32),
}

impl Picture {
    pub const MAX_BYTES: u64 = 64 << 20;
    const MAX_PIXELS: u64 = 64_000_000;
    /// A photograph is reduced to about this many pixels, which bounds memory and launch time.
    const KEPT_PIXELS: f32 = 2.4e6;

    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        if !matches!(reader.format(), Some(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Bmp))
        {
            return Err(PictureError::UnknownFormat);
        }
        if reader.format() == Some(ImageFormat::Jpeg) && !jpeg_is_whole(bytes) {
            return Err(PictureError::Damaged);
        }
        let mut decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        match u64::from(width) * u64::from(height) {
            0 => return Err(PictureError::Damaged),
            area if area > Self::MAX_PIXELS => return Err(PictureError::TooLarge),
            _ => {}
        }
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        let factor = (Self::KEPT_PIXELS / (width as f32 * height as f32)).sqrt();
        if factor < 0.99 {
            let reduce = |side: u32| ((side as f32 * factor) as u32).max(1);
            image = image.thumbnail_exact(reduce(width), reduce(height));
        }
        image.apply_orientation(orientation);
        Ok(Self::new(flatten(image)))
    }

    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        self.pixels.write_to(&mut bytes, ImageFormat::Png).map_err(io::Error::other)?;
        Ok(bytes.into_inner())
    }

    fn new(pixels: RgbImage) -> Self {
        // A prime stride does not fall in step with a pattern.
        let stride = if pixels.len() > 30_000 { 211 } else { 1 };
        let mut samples: Vec<Colour> =
            pixels.pixels().step_by(stride).map(|pixel| Colour(pixel.0)).collect();
        samples.sort_by_cached_key(|colour| colour.luminance().to_bits());
        let percentile = |percent: usize| samples[(samples.len() - 1) * percent / 100];

        let ink = Ink::on(percentile(50));
        let (worst, extreme) = if ink.is_light {
            (percentile(97), Colour::BLACK)
        } else {
            (percentile(3), Colour::WHITE)
        };
        // Pure black or white lines need the thinnest veil.
        let line = if ink.is_light { Colour::WHITE } else { Colour::BLACK };
        let veil = (extreme, worst.share_to_part(line, extreme, 3.5));
        Self { pixels, ink: Ink { line, ..ink }, veil }
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, fit: Fit) {
        let ((width, height), (own_width, own_height)) =
            (canvas.dimensions(), self.pixels.dimensions());
        let step = (own_width as f32 / width as f32).min(own_height as f32 / height as f32);
        let source = |at: u32, side: u32, own: u32| {
            (own as f32 / 2.0 + (at as f32 + 0.5 - side as f32 / 2.0) * step - 0.5).max(0.0)
        };
        let (veil, share) = self.veil;
        for (x, y, pixel) in canvas.enumerate_pixels_mut() {
            let colour = match fit {
                Fit::Tile => self.at(x % own_width, y % own_height),
                Fit::Fill => {
                    self.between(source(x, width, own_width), source(y, height, own_height))
                }
            };
            pixel.0 = colour.mix(veil, share).0;
        }
    }

    fn at(&self, x: u32, y: u32) -> Colour {
        Colour(self.pixels[(x.min(self.pixels.width() - 1), y.min(self.pixels.height() - 1))].0)
    }

    fn between(&self, x: f32, y: f32) -> Colour {
        let (left, top) = (x as u32, y as u32);
        let row = |row| self.at(left, row).mix(self.at(left + 1, row), x - left as f32);
        row(top).mix(row(top + 1), y - top as f32)
    }
}

/// The decoder would fill in the missing part of a JPEG with grey.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    // The headers are stepped over, since one may hold a thumbnail with an end of its own.
    let mut rest = &bytes[2..];
    while let &[0xFF, marker, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        let length =
            if marker == 0xFF { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &END_OF_IMAGE).is_some()
}

/// Transparent parts show the classic board colour.
fn flatten(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image[(x, y)].0;
        Rgb(Colour::TAN.mix(Colour([red, green, blue]), f32::from(alpha) / 255.0).0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    fn painted(picture: &Picture, side: u32, fit: Fit) -> RgbImage {
        crate::paint::painted(side, side, |canvas| picture.paint(canvas, fit))
    }

    #[test]
    fn lines_show_on_every_part_of_a_black_and_white_picture() {
        for dark_columns in [10, 30] {
            let stripes =
                RgbImage::from_fn(40, 40, |x, _| Rgb([if x < dark_columns { 0 } else { 255 }; 3]));
            let picture = Picture::decode(&encoded(&stripes, ImageFormat::Bmp)).unwrap();
            for pixel in painted(&picture, 64, Fit::Fill).pixels() {
                assert!(Colour(pixel.0).contrast(picture.ink.line) >= 3.0);
            }
        }
    }

    #[test]
    fn tiling_repeats_and_filling_stretches() {
        let colours = [[250, 220, 200], [200, 230, 250]];
        let pair = RgbImage::from_fn(2, 2, |x, _| Rgb(colours[x as usize]));
        let picture = Picture::decode(&encoded(&pair, ImageFormat::Png)).unwrap();
        assert_eq!(painted(&picture, 16, Fit::Tile)[(14, 3)], Rgb(colours[0]));
        assert_eq!(painted(&picture, 16, Fit::Fill)[(14, 3)], Rgb(colours[1]));
    }

    #[test]
    fn a_bad_picture_is_refused_with_its_cause() {
        let small = RgbImage::new(64, 64);
        let png = encoded(&small, ImageFormat::Png);
        let mut enormous = encoded(&small, ImageFormat::Bmp);
        enormous[18..26].copy_from_slice(&[20_000u32.to_le_bytes(); 2].concat());

        assert!(matches!(Picture::decode(b"plain text"), Err(PictureError::UnknownFormat)));
        assert!(matches!(Picture::decode(&png[..png.len() / 2]), Err(PictureError::Damaged)));
        let jpeg = encoded(&small, ImageFormat::Jpeg);
        assert!(Picture::decode(&jpeg).is_ok());
        assert!(matches!(Picture::decode(&jpeg[..jpeg.len() - 20]), Err(PictureError::Damaged)));
        assert!(matches!(Picture::decode(&enormous), Err(PictureError::TooLarge)));
    }
}
