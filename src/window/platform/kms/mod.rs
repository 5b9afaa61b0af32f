//! A display and input devices of Tengen's own, with no window system.

pub mod checks;
pub mod input;
pub mod system;
