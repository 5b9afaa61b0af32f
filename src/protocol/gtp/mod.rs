//! The Go Text Protocol, version 2. `docs/reference/gtp.md` lists what is spoken.

mod dialect;
mod dialogue;
mod host;
mod known;
mod script;
mod server;
mod timer;
mod words;

pub use dialogue::serve;
pub(super) use host::Host;
pub use known::installed;
pub(super) use known::{is_platform_game, told_the_rules};
pub use server::Options;
