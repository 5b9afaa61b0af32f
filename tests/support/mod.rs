//! Helpers that the integration tests share.
#![allow(dead_code, reason = "each test program uses its own part")]

pub mod device;
pub mod engines;
pub mod go;
pub mod networks;

use std::fs;
use std::path::{Path, PathBuf};

use tengen::board::{Grid, Point, Stone};
use tengen::formats::{self, sgf};
use tengen::game::Table;
use tengen::gomoku::{DEFAULT_SIZE, notation};

/// A point of the 15×15 board.
pub fn point(name: &str) -> Point {
    notation::parse(name, DEFAULT_SIZE).unwrap_or_else(|| panic!("{name} is no point"))
}

pub fn points(names: &str) -> Vec<Point> {
    names.split_whitespace().map(point).collect()
}

/// A 15×15 diagram.
pub fn grid(black: &str, white: &str) -> Grid {
    let mut grid = Grid::new(DEFAULT_SIZE);
    for (names, stone) in [(black, Stone::Black), (white, Stone::White)] {
        for point in points(names) {
            grid[point] = Some(stone);
        }
    }
    grid
}

pub fn saved(table: &Table) -> String {
    sgf::write(&table.to_record())
}

pub fn load(text: &str) -> Table {
    let mut warnings = Vec::new();
    let table =
        Table::from_record(formats::read(text.as_bytes()).unwrap().first, &mut warnings).unwrap();
    assert_eq!(warnings, []);
    table
}

/// A path in the reference data that lies beside the checkout.
pub fn shared(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The rows of a tab-separated table of reference data, without its header.
pub fn shared_table(path: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(shared(path)).unwrap();
    let rows = text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect());
    let rows: Vec<_> = rows.collect();
    assert!(!rows.is_empty());
    rows
}

/// A property test that draws the same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(0x7E46E4),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Debian keeps games off the usual path.
pub fn gnugo() -> &'static str {
    let runs = |path: &&str| std::process::Command::new(path).arg("--version").output().is_ok();
    ["gnugo", "/usr/games/gnugo"].into_iter().find(runs).expect("GNU Go is missing")
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found =
        paths.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

pub fn project_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let found = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), extension);
    assert!(!found.is_empty());
    found
}
