//! Distils the built-in Go network from a larger one. `docs/development/training.md` has the steps.

mod fit;
mod kernels;
mod loss;
mod model;
mod optimiser;
mod pass;
mod play;
mod sample;

use std::error::Error;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Plays games, and has the teacher label their positions.
    Play(play::Options),
    /// Trains the student on labelled positions.
    Fit(fit::Options),
}

fn main() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Play(options) => play::run(&options),
        Command::Fit(options) => fit::run(&options),
    }
}
