//! Whole behaviours through the real Slint component, on the testing backend.
#![cfg(feature = "desktop")]

mod accessibility;
mod clocks;
mod coach;
mod desktop;
mod device;
mod driver;
mod files;
mod go;
mod go_opponent;
mod library;
mod menus;
mod network;
mod openings;
mod opponents;
mod play;
mod players;
mod pointer;
mod settings;
mod study;
#[path = "../support/mod.rs"]
mod support;
mod texts;
mod touch;
mod tour;
mod upgrade;
