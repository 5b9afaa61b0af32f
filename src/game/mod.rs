//! A game in progress.

mod level;

pub use level::Level;
