//! The dialogs that have state or logic of their own, one file each. `dialogs.rs` stacks them.

pub mod engine;
pub mod file_browser;
pub mod library;
pub mod lobby;
pub mod new_game;
pub mod pin;
pub mod play_on;
pub mod screen_trial;
