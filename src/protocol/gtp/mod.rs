//! The Go Text Protocol, version 2. `docs/reference/gtp.md` lists what is spoken.

mod analysis;
mod client;
mod dialect;
mod dialogue;
mod known;
mod script;
mod server;
mod timer;
mod words;

pub(super) use client::GtpClient;
pub use dialogue::serve;
pub use known::{installed, is_katago, katago_network, with_katago_network};
pub(super) use known::{is_platform_game, told_the_rules};
pub use server::Options;
