//! What only a window system has.

pub mod dialogs;
#[cfg(target_os = "linux")]
pub mod exposure;
#[cfg(target_os = "linux")]
pub mod frame_memory;
