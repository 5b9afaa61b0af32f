//! Exact answers to small fights. A ko always goes against the side that has to prove its case.

mod capture;
mod life;
mod reprieve;

pub use capture::Hunt;
pub use life::{Siege, TooLarge};
pub use reprieve::reprieved;
