use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::RangedU64ValueParser;

use super::Failure;
use crate::engine::cores;
use crate::engine::go::network::Network;
use crate::game::Level;
use crate::protocol::gtp::{self, Options};

#[derive(clap::Args)]
pub struct Arguments {
    /// How well it plays, from 1 to 10
    #[arg(long, value_name = "N", default_value_t = Level::STRONGEST)]
    level: Level,
    /// How many threads level 10 searches with; 0 for one on each core
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=256))]
    threads: usize,
    /// A KataGo network (.bin.gz), in place of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Search so many positions for a move, where the level and the clock allow as many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    visits: Option<u64>,
    /// Play lost games to the end
    #[arg(long)]
    no_resign: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { level, threads, visits, .. } = arguments;
    let options = Options {
        level,
        threads: if threads == 0 { cores() } else { threads },
        visits,
        may_resign: !arguments.no_resign,
        network: arguments.network.map(open_network).transpose()?,
        seed: rand::random(),
    };
    Ok(gtp::serve(io::stdin(), io::stdout(), options)?)
}

pub fn open_network(path: PathBuf) -> Result<Arc<Network>, Failure> {
    Network::open(&path).map(Arc::new).map_err(|error| Failure::Network(path, error))
}
