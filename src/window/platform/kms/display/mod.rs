//! The memory that a panel shows, through a KMS driver or a plain framebuffer.

mod card;
mod fbdev;
mod layout;
mod output;

use std::io;
use std::path::PathBuf;

use slint::PhysicalSize;

pub use self::output::Output;
use crate::window::platform::frame::{Frame, Span};

pub trait Display {
    fn size(&self) -> PhysicalSize;

    /// Copies these spans of a frame of the display's size.
    fn show(&mut self, frame: &Frame, spans: &[Span]) -> io::Result<()>;
}

/// Each names its remedy.
#[derive(Debug, thiserror::Error)]
pub enum DisplayError {
    #[error(
        "no display is connected. Check its cable and its driver; on a Raspberry Pi, put \
         dtoverlay=vc4-kms-v3d in config.txt"
    )]
    Missing,
    #[error("no display called {0} is connected. Correct SLINT_DRM_OUTPUT")]
    NotNamed(String),
    #[error("this user may not open {}. Add the user to the video group", .0.display())]
    Forbidden(PathBuf),
    #[error("another program has the display. Stop the desktop or the other copy")]
    Taken,
    #[error("the display cannot be used: {0}")]
    Driver(#[from] io::Error),
}

/// The first of the outputs that opens, or else what was wrong with the first.
pub fn open_first(outputs: &[Output]) -> Result<(&Output, Box<dyn Display>), DisplayError> {
    let mut tries = outputs.iter().map(|output| Ok((output, open(output)?)));
    let none = || Output::wanted().map_or(DisplayError::Missing, DisplayError::NotNamed);
    tries.next().ok_or_else(none)?.or_else(|error| tries.flatten().next().ok_or(error))
}

fn open(output: &Output) -> Result<Box<dyn Display>, DisplayError> {
    let file = std::fs::File::options().read(true).write(true).open(&output.node);
    let file = file.map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied => DisplayError::Forbidden(output.node.clone()),
        _ => error.into(),
    })?;
    if !output.is_connector {
        return Ok(Box::new(fbdev::Fbdev::open(&output.node)?));
    }
    match card::Card::open(file, &output.name) {
        Ok(card) => Ok(Box::new(card)),
        // Only the first program to open a card may set its mode.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Err(DisplayError::Taken),
        Err(error) => Err(error.into()),
    }
}
