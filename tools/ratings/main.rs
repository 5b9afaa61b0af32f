//! Measures the levels' ratings, and checks Match me. `docs/reference/ratings.md` has the method.
//!
//! A peer is named in the tables by a word, and on the command line as `--peer gnugo="gnugo --mode gtp"`.

mod fit;
mod games;
mod simulate;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

use crate::games::Peers;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
enum Command {
    /// Plays the games that a table of matches still lacks, and saves the table after each
    Play {
        table: PathBuf,
        #[command(flatten)]
        peers: Peers,
    },
    /// Prints assets/ratings.json for the matches of these tables
    Fit { tables: Vec<PathBuf> },
    /// Has engines play Match me as new players would
    Simulate(simulate::Arguments),
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Play { table, peers } => games::play_table(&table, &peers),
        Command::Fit { tables } => fit::run(&tables),
        Command::Simulate(arguments) => simulate::run(&arguments),
    }
}
