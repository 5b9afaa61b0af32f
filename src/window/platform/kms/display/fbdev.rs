//! A plain framebuffer: the firmware's, or that of an SPI panel.

use std::io;
use std::path::Path;

use framebuffer::Framebuffer;
use slint::PhysicalSize;

use super::Display;
use super::layout::{Channel, Layout};
use crate::window::platform::frame::{Frame, Span};

pub struct Fbdev {
    buffer: Framebuffer,
    layout: Layout,
    /// Where the visible part begins. The console may have scrolled it.
    start: usize,
}

impl Fbdev {
    pub fn open(node: &Path) -> io::Result<Self> {
        let buffer = Framebuffer::new(node).map_err(|error| io::Error::other(error.details))?;
        let mode = &buffer.var_screen_info;
        let channels = [&mode.red, &mode.green, &mode.blue]
            .map(|it| Channel { shift: it.offset, bits: it.length });
        if ![16, 24, 32].contains(&mode.bits_per_pixel)
            || channels.iter().any(|it| !(1..=8).contains(&it.bits))
        {
            return Err(io::Error::other("its pixels are not RGB in 16, 24 or 32 bits"));
        }
        let layout = Layout {
            pitch: buffer.fix_screen_info.line_length as usize,
            bytes_per_pixel: mode.bits_per_pixel as usize / 8,
            channels,
        };
        let start = mode.yoffset as usize * layout.pitch;
        Ok(Self { buffer, layout, start })
    }
}

impl Display for Fbdev {
    fn size(&self) -> PhysicalSize {
        PhysicalSize::new(self.buffer.var_screen_info.xres, self.buffer.var_screen_info.yres)
    }

    fn show(&mut self, frame: &Frame, spans: &[Span]) -> io::Result<()> {
        self.layout.copy(frame, spans, &mut self.buffer.frame[self.start..]);
        Ok(())
    }
}
