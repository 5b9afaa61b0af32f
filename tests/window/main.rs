//! Whole behaviours through the real Slint component, on the testing backend.
#![cfg(feature = "desktop")]

mod clocks;
mod driver;
mod files;
mod go;
mod play;
mod pointer;
mod settings;
#[path = "../support/mod.rs"]
mod support;
