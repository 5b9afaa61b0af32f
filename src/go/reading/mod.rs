//! Exact solvers for small fights. Each states who may retake a ko.

mod capture;
mod chase;
mod fight;
mod first_capture;
mod life;

pub use capture::CaptureSearch;
pub use chase::{Chase, Technique};
pub(super) use fight::{Area, Fight};
pub use first_capture::{Foresight, first_capture};
pub use life::{LifeAndDeath, TooLarge};
