mod waits;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::{Failure, gtp};
use crate::board::Size;
use crate::engine::go::network::Network;
use crate::engine::{self, gomoku};
use crate::go;
#[cfg(all(window, not(test)))]
use crate::window::bench;

#[derive(clap::Args)]
pub struct Arguments {
    /// Measure only the Go search, with this KataGo network
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Measure only what a player waits for at a touchscreen, which is quick even on a small machine
    #[arg(long, conflicts_with = "network")]
    device: bool,
}

pub fn run(arguments: Arguments, output: &mut impl Write) -> Result<(), Failure> {
    if let Some(path) = arguments.network {
        return Ok(go_search(&*gtp::open_network(path)?, output)?);
    }
    if arguments.device {
        #[cfg(all(window, not(test)))]
        panel(output)?;
        return Ok(waits::run(output)?);
    }
    let search = gomoku::benchmark();
    let rate = search.nodes as f64 / search.elapsed.as_secs_f64();
    writeln!(
        output,
        "Search, one core with {}, {} middle games",
        search.vectors, search.positions
    )?;
    writeln!(output, "  {} nodes, {rate:.0} a second", search.nodes)?;
    writeln!(output, "Slowest move")?;
    for (level, time) in search.slowest_move {
        writeln!(output, "  level {level:<2} {}", milliseconds(time))?;
    }
    let playouts = go::benchmark();
    let rate = playouts.moves as f64 / playouts.elapsed.as_secs_f64();
    writeln!(output, "Random Go on 19x19, one core")?;
    writeln!(output, "  {} legal moves, {rate:.0} a second", playouts.moves)?;
    go_search(&Network::built_in(), output)?;
    #[cfg(all(window, not(test)))]
    {
        let timings = bench::frames().map_err(|error| Failure::Window(error.to_string()))?;
        frames("1280x800", timings, output)?;
    }
    Ok(())
}

#[cfg(all(window, not(test)))]
fn panel(output: &mut impl Write) -> Result<(), Failure> {
    let (timings, shares) = bench::panel().map_err(|error| Failure::Window(error.to_string()))?;
    frames("800x480", timings, output)?;
    writeln!(output, "Share of the frame that is written to the display (median, largest)")?;
    for (case, mut shares) in shares {
        shares.sort_by(f64::total_cmp);
        let [median, largest] = [shares.len() / 2, shares.len() - 1].map(|it| 100.0 * shares[it]);
        writeln!(output, "  {case:<36} {median:9.1} % {largest:9.1} %")?;
    }
    Ok(())
}

#[cfg(all(window, not(test)))]
fn frames(size: &str, timings: bench::Timings, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "Input to finished frame, at {size} (median, slowest, samples)")?;
    for (case, mut times) in timings {
        times.sort();
        let [median, slowest] =
            [times.len() / 2, times.len() - 1].map(|it| milliseconds(times[it]));
        writeln!(output, "  {case:<36} {median} {slowest} {:5}", times.len())?;
    }
    Ok(())
}

fn go_search(network: &Network, output: &mut impl Write) -> io::Result<()> {
    writeln!(
        output,
        "Go search with {}, one core with {}",
        network.name(),
        network.processor().name()
    )?;
    for size in [9, 13, 19].into_iter().filter_map(Size::square) {
        let rate = engine::go::benchmark(network, size, Duration::from_secs(4));
        writeln!(output, "  {:<5} {rate:6.0} visits a second", size.to_string())?;
    }
    Ok(())
}

fn milliseconds(time: Duration) -> String {
    format!("{:8.2} ms", time.as_secs_f64() * 1e3)
}
