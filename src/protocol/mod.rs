//! Engine protocols, each spoken as an engine and as a host, and the programs at the other end.

mod external;
pub mod gomocup;
pub mod gtp;
mod lines;
mod opponents;
mod process;

pub use external::ExternalEngine;
pub use opponents::{AnalystChoice, EngineConfig, Opponents, SharedEngineConfig};
