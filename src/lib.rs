//! Tengen, a native board for Gomoku, Renju and Go.
//!
//! The library offers only [`run`]. The hidden modules are internal: they are public for the
//! tests and benchmarks alone, and change without notice.

#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod arena;
mod atomic;
#[doc(hidden)]
pub mod board;
mod cli;
#[doc(hidden)]
pub mod coach;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod go;
#[doc(hidden)]
pub mod gomoku;
#[doc(hidden)]
pub mod input_method;
#[doc(hidden)]
pub mod language;
#[doc(hidden)]
pub mod net;
#[doc(hidden)]
pub mod paint;
#[doc(hidden)]
pub mod players;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod rating;
#[doc(hidden)]
pub mod store;
// Its tests are in tests/window. The unit tests would compile all the markup a second time.
#[cfg(all(window, not(test)))]
#[doc(hidden)]
pub mod window;

pub use cli::run;
#[doc(hidden)]
pub use cli::{command_lines, run_gomocup};
