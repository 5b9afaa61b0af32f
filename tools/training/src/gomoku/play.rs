//! Self-play from random openings.

use std::io::Write;
use std::path::PathBuf;

use fs_err::File;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tengen::board::Size;
use tengen::engine::gomoku::{Engine, Variant};
use tengen::game::Level;
use tengen::gomoku::Rule;

use super::board::Board;
use super::game::{Game, Move, place};
use crate::Outcome;

/// The rules and the sides of the board, with their shares of the games.
const MIX: [(Variant, u8, u32); 7] = [
    (Variant::Table(Rule::Freestyle), 15, 35),
    (Variant::Table(Rule::Renju), 15, 39),
    (Variant::Table(Rule::Standard), 15, 8),
    (Variant::Table(Rule::Caro), 15, 6),
    (Variant::CaroWithOverlines, 15, 2),
    (Variant::Table(Rule::Freestyle), 20, 8),
    (Variant::Table(Rule::Freestyle), 11, 2),
];
/// Mistakes show the network the poor moves that a search is full of.
const MISTAKE_RATE: f64 = 0.05;
const MISTAKE_LEVEL: u8 = 4;
/// The search finds a shorter win than this without the network.
const SHORTEST_WIN: i32 = 7;
/// The win rates at which a game is still open.
const OPEN: std::ops::RangeInclusive<f64> = 0.15..=0.85;

/// Appends games of the engine against itself to a file, on one thread.
#[derive(clap::Args)]
pub struct Play {
    output: PathBuf,
    /// How many positions to add.
    #[arg(long, default_value_t = 10_000_000)]
    positions: usize,
    /// The nodes for each move.
    #[arg(long, default_value_t = 1500)]
    nodes: u64,
    /// For games that can be played again. Otherwise each run has others.
    #[arg(long)]
    seed: Option<u64>,
}

impl Play {
    pub fn run(&self) -> Outcome {
        let mut output = File::options().create(true).append(true).open(&self.output)?;
        let mut rng = self.seed.map_or_else(StdRng::from_os_rng, StdRng::seed_from_u64);
        let mut engine = Engine::new(rng.random());
        let mut positions = 0;
        while positions < self.positions {
            let &(variant, side, _) = MIX.choose_weighted(&mut rng, |it| it.2)?;
            let empty = Board::new(Size::square(side).ok_or("no such size")?, variant);
            let opening = empty.opening(&mut engine, self.nodes, OPEN, &mut rng);
            let game = self.game(&mut engine, opening, &mut rng);
            positions += game.moves.len();
            // One write for each line, so that several processes can share the file.
            output.write_all((serde_json::to_string(&game)? + "\n").as_bytes())?;
        }
        Ok(())
    }

    fn game(&self, engine: &mut Engine, mut board: Board, rng: &mut impl Rng) -> Game {
        let input = board.input();
        let (variant, side) = (input.variant.index(), input.grid.size().width());
        let (opening, mut moves) = (board.stones.iter().copied().map(place).collect(), Vec::new());
        while !board.is_drawn()
            && let Some(result) = board.think(engine, Level::STRONGEST, self.nodes)
            && let Some(chances) = result.chances()
        {
            let best = result.best();
            let mistake = (OPEN.contains(&chances) && rng.random_bool(MISTAKE_RATE))
                .then(|| Some(board.think(engine, Level::new(MISTAKE_LEVEL)?, self.nodes)?.best()))
                .flatten()
                .filter(|&weak| weak != best);
            let chances = ((1000.0 * chances).round() / 1000.0) as f32;
            moves.push(Move { best: place(best), chances, mistake: mistake.map(place) });
            board.play(mistake.unwrap_or(best));
            if result.plies_to_five().is_some_and(|plies| plies <= SHORTEST_WIN) {
                break;
            }
        }
        Game { variant, side, opening, moves }
    }
}
