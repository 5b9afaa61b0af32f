use image::Rgb;
use qrcodegen::{QrCodeEcc, QrSegment};

use super::Canvas;

/// The white modules that the standard wants on each side.
const QUIET_ZONE: u32 = 4;
/// The number by which a code says that its bytes are UTF-8.
const UTF_8: u32 = 26;

pub struct QrCode(qrcodegen::QrCode);

impl QrCode {
    /// `None` if the text is longer than a code can hold, which is about 2,950 bytes.
    pub fn of(text: &str) -> Option<Self> {
        let encoding = (!text.is_ascii()).then(|| QrSegment::make_eci(UTF_8));
        let bytes = QrSegment::make_bytes(text.as_bytes());
        let segments: Vec<_> = encoding.into_iter().chain([bytes]).collect();
        qrcodegen::QrCode::encode_segments(&segments, QrCodeEcc::Low).ok().map(Self)
    }

    /// The largest side in pixels that fits `room`, unless its modules would be too small for a
    /// camera.
    pub fn side_within(&self, room: u32) -> Option<u32> {
        let pitch = room / self.modules();
        (pitch >= 2).then(|| pitch * self.modules())
    }

    /// The canvas has a side that [`QrCode::side_within`] gave.
    pub fn paint(&self, canvas: &mut Canvas) {
        let pitch = canvas.width() / self.modules();
        for (x, y, pixel) in canvas.enumerate_pixels_mut() {
            let [column, row] = [x, y].map(|it| (it / pitch) as i32 - QUIET_ZONE as i32);
            *pixel = Rgb([if self.0.get_module(column, row) { 0 } else { u8::MAX }; 3]);
        }
    }

    fn modules(&self) -> u32 {
        self.0.size().unsigned_abs() + 2 * QUIET_ZONE
    }
}
