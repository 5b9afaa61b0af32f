//! What the application does, tested with no window.

mod commands;
mod files;
mod learning;
mod network;
mod nothing_lost;
mod player;
#[path = "../support/mod.rs"]
mod support;
