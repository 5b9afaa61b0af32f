//! A fixed run of random games, to measure the board's speed.

use std::time::{Duration, Instant};

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::DEFAULT_SIZE;
use super::board::{Board, Vertex};
use crate::board::Stone;

const GAMES: usize = 25_000;
/// Without superko a game can cycle for ever.
const MAX_TURNS: usize = 2 * DEFAULT_SIZE.area();

#[derive(Clone, Copy, Debug)]
pub struct Benchmark {
    /// The stones played. Passes and refused points cost time, but do not count.
    pub moves: u64,
    pub elapsed: Duration,
}

/// Takes a second or two on one core.
pub fn benchmark() -> Benchmark {
    let mut random = SmallRng::seed_from_u64(0);
    let empty = Board::new(DEFAULT_SIZE);
    let start = Instant::now();
    let moves = (0..GAMES).map(|_| play_out(empty.clone(), &mut random)).sum();
    Benchmark { moves, elapsed: start.elapsed() }
}

/// Plays until both sides pass, and returns the number of stones played.
fn play_out(mut board: Board, random: &mut SmallRng) -> u64 {
    let (mut moves, mut passed) = (0, false);
    for stone in Stone::BOTH.into_iter().cycle().take(MAX_TURNS) {
        let choice = random_move(&board, stone, random);
        match choice {
            Some(at) => board.play(stone, at),
            None if passed => break,
            None => _ = board.pass(),
        }
        passed = choice.is_none();
        moves += u64::from(!passed);
    }
    moves
}

/// The first legal move from a random index in the list. Eyes are not filled, so that games end.
fn random_move(board: &Board, stone: Stone, random: &mut SmallRng) -> Option<Vertex> {
    let vacancies = board.vacancies();
    let (before, after) = vacancies.split_at(random.random_range(0..vacancies.len()));
    after.iter().chain(before).copied().find(|&at| {
        !board.is_eye(stone, at) && !board.is_suicide(stone, at) && !board.retakes_ko(stone, at)
    })
}
