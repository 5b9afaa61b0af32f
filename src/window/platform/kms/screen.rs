//! Puts the window on the best display there is, turned as the player wants it.

use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use slint::PhysicalSize;
use slint::platform::software_renderer::{
    MinimalSoftwareWindow, RenderingRotation, RepaintBufferType,
};

use super::display::{self, Display, DisplayError, Output};
use super::machine::Machine;
use crate::store::settings::Rotation;
use crate::window::platform::frame::Frame;

const FRAME_INTERVAL: Duration = Duration::from_millis(16);
/// For a display that is there and cannot be opened yet, as while a boot splash holds it
/// or before udev has set its group.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub struct Screen {
    window: Rc<MinimalSoftwareWindow>,
    machine: Arc<Machine>,
    /// Those that there were at the last look, the best first.
    outputs: Vec<Output>,
    panel: Option<Panel>,
    rotation: Rotation,
    /// No frame is drawn before this.
    next_frame: Instant,
    next_retry: Option<Instant>,
}

struct Panel {
    output: Output,
    display: Box<dyn Display>,
    frame: Frame,
    /// The rotation in which the frame holds the window, if it does.
    drawn: Option<Rotation>,
}

impl Screen {
    pub fn open(
        window: Rc<MinimalSoftwareWindow>,
        machine: Arc<Machine>,
    ) -> Result<Self, DisplayError> {
        let outputs = Output::all();
        Ok(Self {
            panel: Some(Panel::open(&outputs)?),
            rotation: Rotation::None,
            next_frame: Instant::now(),
            next_retry: Some(Instant::now() + RETRY_INTERVAL),
            window,
            machine,
            outputs,
        })
    }

    pub const fn rotation(&self) -> Rotation {
        self.rotation
    }

    /// Call when a display or its driver has come or gone.
    pub fn follow_hardware(&mut self) {
        let before = std::mem::replace(&mut self.outputs, Output::all());
        let is_new = before != self.outputs;
        if is_new {
            // The old one goes first, since both may be connectors of one card.
            self.panel.take_if(|it| self.outputs.first() != Some(&it.output));
        }
        match Panel::open(&self.better_outputs()) {
            Ok(panel) => self.panel = Some(panel),
            Err(error) if is_new && self.panel.is_none() => {
                _ = writeln!(io::stderr(), "tengen: {error}");
            }
            Err(_) => {}
        }
        let may_open_later = !self.better_outputs().is_empty();
        self.next_retry = may_open_later.then(|| Instant::now() + RETRY_INTERVAL);
    }

    /// Those that rank above the panel's, and can be tried while it stays open.
    fn better_outputs(&self) -> Vec<Output> {
        let own = self.panel.as_ref().map(|it| &it.output);
        let above = self.outputs.iter().take_while(|&it| Some(it) != own);
        above.filter(|it| !own.is_some_and(|own| own.shares_card_with(it))).cloned().collect()
    }

    /// Gives the window the display's size, in this rotation. Tells whether that is a new size.
    pub fn fit(&mut self, rotation: Rotation) -> bool {
        self.rotation = rotation;
        let Some(panel) = &self.panel else { return false };
        let size @ PhysicalSize { width, height } = panel.display.size();
        let size = if rotation.is_sideways() { PhysicalSize::new(height, width) } else { size };
        let is_new = size != self.window.size();
        if is_new {
            self.window.set_size(size);
        }
        is_new
    }

    /// Draws a frame if one is due, and returns when to call again even if nothing happens.
    pub fn draw(&mut self) -> Option<Instant> {
        let now = Instant::now();
        if self.next_retry.is_some_and(|it| it <= now) {
            self.follow_hardware();
            // The window may need another size first.
            return Some(now);
        }
        [self.draw_frame(now), self.next_retry].into_iter().flatten().min()
    }

    /// Returns when the next frame is due, if one is.
    fn draw_frame(&mut self, start: Instant) -> Option<Instant> {
        let panel = self.panel.as_mut()?;
        if start < self.next_frame {
            return Some(self.next_frame);
        }
        let is_first = panel.drawn.is_none();
        match panel.draw(&self.window, self.rotation) {
            Ok(true) => self.machine.note_frame(start.elapsed()),
            Ok(false) if !self.window.has_active_animations() => return None,
            Ok(false) => {}
            Err(error) => {
                _ = writeln!(io::stderr(), "tengen: {} is lost: {error}", panel.output.name);
                (self.panel, self.next_retry) = (None, Some(start + RETRY_INTERVAL));
                return None;
            }
        }
        if is_first {
            _ = writeln!(io::stderr(), "tengen: showing on {}", panel.description());
            self.machine.note_display(panel.description());
        }
        self.next_frame = start + FRAME_INTERVAL;
        Some(self.next_frame)
    }
}

impl Panel {
    fn open(outputs: &[Output]) -> Result<Self, DisplayError> {
        let (output, display) = display::open_first(outputs)?;
        Ok(Self { frame: Frame::new(display.size()), drawn: None, display, output: output.clone() })
    }

    /// Tells whether there was anything to draw.
    fn draw(&mut self, window: &MinimalSoftwareWindow, rotation: Rotation) -> io::Result<bool> {
        let is_stale = self.drawn.replace(rotation) != Some(rotation);
        if is_stale {
            window.request_redraw();
        }
        let mut spans = Vec::new();
        let has_drawn = window.draw_if_needed(|renderer| {
            use RepaintBufferType::{NewBuffer, ReusedBuffer};
            renderer.set_repaint_buffer_type(if is_stale { NewBuffer } else { ReusedBuffer });
            renderer.set_rendering_rotation(match rotation {
                Rotation::None => RenderingRotation::NoRotation,
                Rotation::Quarter => RenderingRotation::Rotate90,
                Rotation::Half => RenderingRotation::Rotate180,
                Rotation::ThreeQuarters => RenderingRotation::Rotate270,
            });
            spans = self.frame.draw(renderer);
        });
        self.display.show(&self.frame, &spans).map(|()| has_drawn)
    }

    fn description(&self) -> String {
        let (PhysicalSize { width, height }, output) = (self.display.size(), &self.output);
        format!("{}, {width}×{height} ({})", output.name, output.driver)
    }
}
