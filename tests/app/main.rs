//! What the application does, tested with no window.

mod analysis;
mod book;
mod clocks;
mod club;
mod coach;
mod commands;
mod device;
mod explanations;
mod files;
mod go;
mod go_opponent;
mod learning;
mod library;
mod network;
mod nothing_lost;
mod openings;
mod places;
mod play;
mod player;
mod players;
mod ratings;
mod results;
mod settings;
mod study;
#[path = "../support/mod.rs"]
mod support;
