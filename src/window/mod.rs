//! The window. This is the only part of Tengen that knows Slint.
//!
//! A view turns what the player does into an input for the app. After each one, every view draws
//! the app as it then is.

pub mod bench;
mod launch;
mod platform;
mod runtime;
mod sender;
pub mod ui;
mod view;

pub use self::launch::run;
pub use self::platform::Platform;
pub use self::platform::size::Monitor;
pub use self::platform::touch::{Contact, Touchscreen};
pub use self::runtime::Tengen;
