use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::Rng;
use rand::seq::SliceRandom;
use tengen::board::{Grid, Point, Size, Stone};
use tengen::engine::gomoku::{Engine, Limits, SearchInput, SearchResult, Variant};
use tengen::game::Level;

/// Games that last longer are drawn by filling the board, which teaches little.
const LONGEST_GAME: usize = 100;

/// A game between engines, which need no referee.
#[derive(Clone)]
pub struct Board {
    grid: Grid,
    variant: Variant,
    turn: Stone,
    pub stones: Vec<Point>,
}

impl Board {
    pub fn new(size: Size, variant: Variant) -> Self {
        Self { grid: Grid::new(size), variant, turn: Stone::Black, stones: Vec::new() }
    }

    /// Random stones, after which a search of so many `nodes` gives a win rate within `chances`.
    pub fn opening(
        &self,
        engine: &mut Engine,
        nodes: u64,
        chances: RangeInclusive<f64>,
        rng: &mut impl Rng,
    ) -> Self {
        loop {
            let board = self.scattered(rng);
            let found = board.think(engine, Level::STRONGEST, nodes).and_then(|it| it.chances());
            if found.is_some_and(|found| chances.contains(&found)) {
                return board;
            }
        }
    }

    pub fn input(&self) -> SearchInput<'_> {
        SearchInput::new(&self.grid, self.variant, self.turn)
    }

    pub fn is_drawn(&self) -> bool {
        self.stones.len() >= LONGEST_GAME.min(self.grid.size().area() * 2 / 3)
    }

    pub fn play(&mut self, point: Point) {
        self.grid[point] = Some(self.turn);
        self.turn = self.turn.other();
        self.stones.push(point);
    }

    pub fn think(&self, engine: &mut Engine, level: Level, nodes: u64) -> Option<SearchResult> {
        let stop = AtomicBool::new(false);
        let limits = Limits { nodes, ..Limits::new(level, Duration::MAX, &stop) };
        engine.think(&self.input(), &limits, |_| ())
    }

    /// With two to eight random stones around a random point.
    fn scattered(&self, rng: &mut impl Rng) -> Self {
        let (size, margin) = (self.grid.size(), rng.random_range(1..=4));
        let [x, y] = [(); 2].map(|()| rng.random_range(margin..size.width() - margin));
        let reach = [2, 2, 3, 3, 4, 6][rng.random_range(0..6)];
        let is_near = |it: &Point| it.x.abs_diff(x).max(it.y.abs_diff(y)) <= reach;
        let mut near: Vec<_> = size.points().filter(is_near).collect();
        near.shuffle(rng);
        let mut board = self.clone();
        near.into_iter().take(rng.random_range(2..=8)).for_each(|point| board.play(point));
        board
    }
}
