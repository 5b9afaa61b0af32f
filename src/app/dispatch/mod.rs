//! Routes each input, command and request to the feature that handles it.

mod analysis;
mod commands;
mod inputs;
mod navigation;
mod players;
mod requests;
