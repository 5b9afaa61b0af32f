use slint::{ComponentHandle, Image};

use crate::paint::QrCode;
use crate::window::ui::{MainWindow, Overlay, QrCodeAdapter};
use crate::window::view::pictures::painted;

pub fn show(window: &MainWindow, code: Option<&QrCode>) -> Overlay {
    let picture = code.and_then(|code| {
        let side = code.side_within(window.get_canvas().qr_code.unsigned_abs())?;
        Some(painted(side, side, |canvas| code.paint(canvas)))
    });
    window.global::<QrCodeAdapter>().set_code(picture.unwrap_or_default());
    Overlay::QrCode
}

pub fn clear(window: &MainWindow) {
    window.global::<QrCodeAdapter>().set_code(Image::default());
}
