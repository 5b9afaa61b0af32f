//! Engine protocols, each spoken as an engine and as a host, and the programs at the other end.

pub mod gomocup;
mod lines;
mod process;
mod roster;

pub use roster::{Programs, Roster};
