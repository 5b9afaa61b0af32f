//! The Learn place.

mod list;
mod picture;
pub mod sheet;
