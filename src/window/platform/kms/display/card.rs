//! A connector of a KMS driver, showing one buffer. Closing the card gives the console back.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use drm::buffer::{Buffer, DrmFourcc};
use drm::control::dumbbuffer::DumbBuffer;
use drm::control::{ClipRect, Device, ModeTypeFlags, connector, framebuffer};
use rustix::io::Errno;
use slint::PhysicalSize;

use super::Display;
use super::layout::Layout;
use crate::window::platform::frame::{Frame, Span};

pub struct Card {
    node: Node,
    buffer: DumbBuffer,
    framebuffer: framebuffer::Handle,
}

struct Node(File);

impl AsFd for Node {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl drm::Device for Node {}
impl Device for Node {}

impl Card {
    pub fn open(file: File, connector_name: &str) -> io::Result<Self> {
        let (node, missing) = (Node(file), |what| io::Error::other(format!("it has no {what}")));
        let resources = node.resource_handles()?;
        let is_named = |it: &connector::Info| it.to_string() == connector_name;
        let described = |&handle: &_| node.get_connector(handle, false).ok();
        let named = resources.connectors().iter().filter_map(described).find(is_named);
        let named = named.ok_or_else(|| missing("such connector"))?;
        // Its modes are known only once it has been probed, which may take a while.
        let connector = if named.modes().is_empty() {
            node.get_connector(named.handle(), true)?
        } else {
            named
        };

        let modes = connector.modes();
        let preferred = modes.iter().find(|it| it.mode_type().contains(ModeTypeFlags::PREFERRED));
        let mode = *preferred.or(modes.first()).ok_or_else(|| missing("mode"))?;
        let current = connector.current_encoder().and_then(|it| node.get_encoder(it).ok()?.crtc());
        let encoders = connector.encoders().iter().filter_map(|&it| node.get_encoder(it).ok());
        let possible = encoders.flat_map(|it| resources.filter_crtcs(it.possible_crtcs()));
        let crtc = current.into_iter().chain(possible).next().ok_or_else(|| missing("CRTC"))?;

        let (width, height) = mode.size();
        let buffer =
            node.create_dumb_buffer((width.into(), height.into()), DrmFourcc::Xrgb8888, 32)?;
        let framebuffer = node.add_framebuffer(&buffer, 24, 32)?;
        node.set_crtc(crtc, Some(framebuffer), (0, 0), &[connector.handle()], Some(mode))?;
        Ok(Self { node, buffer, framebuffer })
    }
}

impl Display for Card {
    fn size(&self) -> PhysicalSize {
        let (width, height) = self.buffer.size();
        PhysicalSize::new(width, height)
    }

    fn show(&mut self, frame: &Frame, spans: &[Span]) -> io::Result<()> {
        let Some(damage) = bounds(spans) else { return Ok(()) };
        let layout = Layout::xrgb8888(self.buffer.pitch() as usize);
        layout.copy(frame, spans, &mut self.node.map_dumb_buffer(&mut self.buffer)?);
        match self.node.dirty_framebuffer(self.framebuffer, &[damage]) {
            // A driver that scans the buffer itself, as a Raspberry Pi's does, needs no word.
            Err(error) if Errno::from_io_error(&error) == Some(Errno::NOSYS) => Ok(()),
            result => result,
        }
    }
}

fn bounds(spans: &[Span]) -> Option<ClipRect> {
    let edges = spans.iter().map(|it| [it.columns.start, it.row, it.columns.end, it.row + 1]);
    let around =
        edges.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    let [left, top, right, bottom] = around?.map(|edge| edge as u16);
    Some(ClipRect::new(left, top, right, bottom))
}
