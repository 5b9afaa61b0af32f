//! Which feature takes each input, each command and each request. None has logic of its own here.

mod commands;
mod inputs;
mod requests;
