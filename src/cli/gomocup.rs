use std::io;

use super::Failure;
use crate::game::Level;
use crate::protocol::gomocup;

#[derive(clap::Args)]
pub struct Arguments {
    /// How well it plays, from 1 to 10
    #[arg(long, default_value_t = Level::STRONGEST)]
    level: Level,
    /// How many threads level 10 searches with; 0 for one on each core
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    Ok(gomocup::serve(io::stdin(), io::stdout(), arguments.level, arguments.threads)?)
}
