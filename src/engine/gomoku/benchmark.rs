//! A fixed piece of work, to measure the search's speed and to notice any change in its course.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::{Engine, Limits, SearchInput};
use crate::board::{Grid, Stone};
use crate::engine::Processor;
use crate::game::Level;
use crate::gomoku::{DEFAULT_SIZE, Rule, notation};

/// Undecided middle games from the engine's play against itself, Black first.
const GAMES: [(Rule, &str); 12] = [
    (Rule::Freestyle, "j5 j7 f9 f10 k6 i4 g7 i6 h5 i5 i3 h4 i7 j8 j4"),
    (Rule::Freestyle, "g8 i7 k5 i5 i8 j7 j8 k8 k7 l6 i6 h7 f8 h8 f7 h9 h10 g9"),
    (Rule::Freestyle, "f9 h8 f10 e9 g10 f11 e11 e8 g8 e10 f7 e6 e7 g12 h13 g7 f6 f8 h6 h11 g5"),
    (Rule::Standard, "g5 j10 g10 f9 h8 i7 f6 e5 i6 h5 i8 h9 h4 e7 g8"),
    (Rule::Standard, "f10 h8 i7 e10 g8 f7 h9 i9 j10 f11 d9 f5 f6 e9 e11 e7 d7 d6"),
    (Rule::Standard, "i9 g11 e5 f9 h8 g7 h7 h6 f8 i8 e8 d8 d9 e7 f6 f10 e9 f7 e11 f12 f13"),
    (Rule::Renju, "f10 j10 g8 g9 e10 f9 e9 e8 h11 g11 h10 g10 g12 h12 d7"),
    (Rule::Renju, "k8 j8 i9 h8 i6 j7 j6 k6 g5 h7 h9 g9 g6 h6 i5 i7 g7 g4"),
    (Rule::Renju, "h5 e11 e10 i10 i5 g11 g5 f5 f11 h10 f10 g12 f12 f13 h11 f8 g9 i9 i8 g13 g10"),
    (Rule::Caro, "i8 g8 k11 g6 g9 h6 i6 i7 g5 f7 h9 j7 g7 i9 e8"),
    (Rule::Caro, "e11 i10 j8 i11 i9 k9 j11 j10 h12 l6 k8 g11 m7 g10 h10 h13 g12 e12"),
    (Rule::Caro, "g11 j10 h9 i11 h12 h8 f8 e9 g10 g12 i9 j9 h11 j8 j7 i8 f9 i12 f10 f11 i13"),
];

/// The depth is fixed, so that the node count is a signature of the search.
const DEPTH: i32 = 11;
/// Each level moves in this many of the games, with the time that the app allows.
const TIMED_GAMES: usize = 2;
const CEILING: Duration = Duration::from_millis(1800);

#[derive(Clone, Debug)]
pub struct Benchmark {
    /// The instructions that the network runs on.
    pub vectors: &'static str,
    pub positions: usize,
    /// The nodes searched. Only a change to the search changes this count.
    pub nodes: u64,
    /// The time that those nodes took.
    pub elapsed: Duration,
    pub slowest_move: Vec<(Level, Duration)>,
}

/// Takes several seconds on one core.
pub fn benchmark() -> Benchmark {
    let games = GAMES.map(|(rule, moves)| (rule, replay(moves)));
    let problems =
        games.each_ref().map(|&(rule, (ref grid, stone))| SearchInput::new(grid, rule, stone));
    let (nodes, elapsed) = timed(|| problems.iter().map(count_nodes).sum());
    let slowest = |level| {
        let times = problems.iter().take(TIMED_GAMES).map(|input| time_move(input, level));
        (level, times.max().unwrap_or_default())
    };
    let slowest_move = Level::all().map(slowest).collect();
    Benchmark {
        vectors: Processor::best().up_to_avx2().name(),
        positions: problems.len(),
        nodes,
        elapsed,
        slowest_move,
    }
}

/// The 15×15 board after `moves`, Black first, and the side to move. A bad name panics.
pub fn replay(moves: &str) -> (Grid, Stone) {
    let (mut grid, mut stone) = (Grid::new(DEFAULT_SIZE), Stone::Black);
    for name in moves.split_whitespace() {
        grid[notation::parse(name, DEFAULT_SIZE).expect("each move names a point")] = Some(stone);
        stone = stone.other();
    }
    (grid, stone)
}

fn count_nodes(input: &SearchInput) -> u64 {
    let stop = AtomicBool::new(false);
    let limits = Limits { depth: DEPTH, ..Limits::new(Level::STRONGEST, Duration::MAX, &stop) };
    Engine::new(0).think(input, &limits, |_| ()).map_or(0, |result| result.nodes)
}

fn time_move(input: &SearchInput, level: Level) -> Duration {
    let stop = AtomicBool::new(false);
    let limits = Limits::new(level, CEILING, &stop);
    timed(|| Engine::new(0).choose(input, &limits)).1
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}
