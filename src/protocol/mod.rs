//! Engine protocols, each spoken as an engine and as a host, and the programs at the other end.

pub mod gomocup;
pub mod gtp;
mod guest;
mod lines;
mod process;
mod roster;

pub use guest::Guest;
pub use roster::{Lineup, Roster, SharedLineup};
