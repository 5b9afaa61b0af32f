pub mod avatar;
pub mod chart;
pub mod picker;
pub mod profile;
mod progress;
pub mod sheet;
mod tables;
