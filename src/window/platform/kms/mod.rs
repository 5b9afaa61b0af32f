//! A display and input devices of Tengen's own, with no window system.

pub mod backend;
pub mod console;
mod display;
pub mod input;
pub mod machine;
pub mod screen;
