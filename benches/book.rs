//! Indexes a folder of random games, one to a file, and looks positions up in it.

use std::fs;
use std::time::Instant;

use clap::Parser;
use rand::prelude::*;
use tengen::board::Size;
use tengen::engine::StopSignal;
use tengen::formats;
use tengen::game::{BookLookup, GameSetup, Record, Replay, property};
use tengen::store::FileBook;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 100_000)]
    games: u64,
    /// Games of Go with 200 moves, in place of Renju with 40
    #[arg(long)]
    go: bool,
    /// `cargo bench` passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

fn game(seed: u64, is_go: bool) -> String {
    let (root, side, moves) = if is_go { ("GM[1]", 19, 200) } else { ("GM[4]RU[Renju]", 15, 40) };
    let mut points: Vec<_> = Size::square(side).unwrap().points().collect();
    points.shuffle(&mut StdRng::seed_from_u64(seed));
    let played = ["B", "W"].iter().cycle().zip(points).take(moves);
    let nodes: String =
        played.map(|(by, at)| format!(";{by}[{}]", property::point_text(at))).collect();
    format!("(;{root}SZ[{side}]PB[Black {seed}]PW[White {seed}]RE[B+R]{nodes})")
}

fn main() {
    let Arguments { games, go, .. } = Arguments::parse();
    let (folder, book) = (tempfile::tempdir().unwrap(), FileBook::default());
    let write =
        |seed| fs::write(folder.path().join(format!("{seed}.sgf")), game(seed, go)).unwrap();
    let refresh = |label: &str| {
        let started = Instant::now();
        book.refresh(&[folder.path().into()], &StopSignal::default(), |_, cause| panic!("{cause}"));
        println!("{label}: {:.2?}", started.elapsed());
    };
    (0..games).for_each(write);
    refresh("first reading");
    refresh("with no change");
    write(games);
    refresh("with one more file");

    let record = formats::read(game(0, go).as_bytes()).unwrap().first;
    let setup = GameSetup::of(&record, &mut Vec::new()).unwrap();
    for moves in [0, 1, 20] {
        let nodes = record.line_from(Record::ROOT).take(moves + 1);
        let mut lookup = BookLookup::new(Replay::through(&record, &setup, nodes).position);
        let started = Instant::now();
        book.look_up(&mut lookup, &[folder.path().join("open.sgf")]);
        println!("after {moves} moves: {} games in {:.2?}", lookup.records, started.elapsed());
    }
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|line| println!("{line}"));
}
