use std::io::Write;
use std::time::Duration;

use super::Failure;
use crate::engine::gomoku;
use crate::go;

pub fn run(output: &mut impl Write) -> Result<(), Failure> {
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
    #[cfg(window)]
    {
        writeln!(
            output,
            "Input to finished frame, at 1280x800 unless stated (median, slowest, samples)"
        )?;
        for (case, mut times) in
            crate::app::bench::frames().map_err(|error| Failure::Window(error.to_string()))?
        {
            times.sort();
            let [median, slowest] =
                [times.len() / 2, times.len() - 1].map(|rank| milliseconds(times[rank]));
            writeln!(output, "  {case:<36} {median} {slowest} {:5}", times.len())?;
        }
    }
    Ok(())
}

fn milliseconds(time: Duration) -> String {
    format!("{:8.2} ms", time.as_secs_f64() * 1e3)
}
