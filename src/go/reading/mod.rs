//! Exact answers to small fights. Each kind says who may take a ko back.

mod capture;
mod fight;
mod life;

pub use capture::CaptureSearch;
pub(super) use fight::{Area, Fight};
pub use life::{LifeAndDeath, TooLarge};
