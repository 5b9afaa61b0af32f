//! Exact solvers for small fights. Each states who may retake a ko.

mod capture;
mod fight;
mod life;

pub use capture::CaptureSearch;
pub(super) use fight::{Area, Fight};
pub use life::{LifeAndDeath, TooLarge};
