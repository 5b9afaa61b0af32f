//! Exact solvers for small fights. Each states who may retake a ko.

mod capture;
mod chase;
mod fight;
mod life;

pub use capture::CaptureSearch;
pub use chase::{Chase, Technique};
pub(super) use fight::{Area, Fight};
pub use life::{LifeAndDeath, TooLarge};
