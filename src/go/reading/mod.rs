//! Exact answers to small fights. Each kind says who may take a ko back.

mod capture;
mod fight;
mod life;

pub use capture::Hunt;
pub(super) use fight::{Area, Fight};
pub use life::{Siege, TooLarge};
