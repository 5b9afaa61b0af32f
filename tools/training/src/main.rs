//! Makes the positions that the PyTorch trainers learn from, and tunes the Gomoku search.
//! `docs/development/training.md` has the steps.

mod go;
mod gomoku;
mod tensors;

use std::process::ExitCode;

use clap::Parser;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
enum Command {
    GomokuPlay(gomoku::Play),
    GomokuFeed(gomoku::Feed),
    GomokuTune(gomoku::Tune),
    GoFeed(go::Feed),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::GomokuPlay(command) => command.run(),
        Command::GomokuFeed(command) => command.run(),
        Command::GomokuTune(command) => command.run(),
        Command::GoFeed(command) => command.run(),
    };
    outcome
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
