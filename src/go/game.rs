use std::collections::BTreeSet;

use super::board::{Board, Trace, Vertex};
use super::cycle::Repetitions;
use super::rules::Superko;
use super::{Borders, Count, RuleSet, Score, Tactics, benson, count};
use crate::board::{ByStone, Grid, Hashes, Point, Size, Stone};

/// The referee: a position, with as much of its past as the rules ask about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: RuleSet,
    /// Boxed so that a game is cheap to move and to hold in an enum.
    board: Box<Board>,
    /// The same stones, in the form that the rest of the program reads.
    grid: Grid,
    /// The hashes of the positions in which each side has moved or passed.
    faced: ByStone<Hashes>,
    /// Tracked only under rules without superko.
    repetitions: Repetitions,
    prisoners: ByStone<u32>,
    /// The last two moves, newest first, as far as no stone was set up since.
    traces: [Option<Trace>; 2],
}

/// Why a stone may not go on an empty point. Lists of points are sorted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// These stones would die, the new one among them.
    Suicide { stones: Vec<Point> },
    /// This stone has just taken a ko, and may not be taken back yet.
    Ko { stone: Point },
    /// With these stones gone, an earlier position would return.
    Superko { captures: Vec<Point> },
}

impl Game {
    pub fn new(size: Size, rules: RuleSet) -> Self {
        Self {
            rules,
            board: Box::new(Board::new(size)),
            grid: Grid::new(size),
            faced: ByStone::default(),
            repetitions: Repetitions::default(),
            prisoners: ByStone::default(),
            traces: Default::default(),
        }
    }

    pub fn with_stones(grid: &Grid, rules: RuleSet) -> Self {
        let mut game = Self::new(grid.size(), rules);
        grid.stones().for_each(|(point, stone)| game.set_up(point, Some(stone)));
        game
    }

    pub const fn rules(&self) -> RuleSet {
        self.rules
    }

    /// Tells positions apart by their stones and their ko.
    pub fn key(&self) -> u64 {
        self.board.hash() ^ self.board.ko().map_or(0, |(_, at)| at.number().into())
    }

    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn prisoners(&self, captor: Stone) -> u32 {
        self.prisoners[captor]
    }

    /// Whether `stone` may be played on `point`, which must be empty.
    pub fn check(&self, stone: Stone, point: Point) -> Result<(), Refusal> {
        debug_assert_eq!(self.grid[point], None);
        let at = Vertex::from(point);
        let casualties = self.board.casualties(stone, at);
        let lost = &casualties.stones;
        // A lone stone's suicide would change nothing, so no rule set allows it.
        if casualties.colour == stone && (lost.len() == 1 || !self.rules.allows_suicide()) {
            Err(Refusal::Suicide { stones: sorted_points(lost) })
        } else if let [retaken] = lost[..]
            && self.board.retakes_ko(stone, at)
        {
            Err(Refusal::Ko { stone: retaken.into() })
        } else if self.repeats(self.board.hash_after(stone, at, &casualties), stone.other()) {
            Err(Refusal::Superko { captures: sorted_points(lost) })
        } else {
            Ok(())
        }
    }

    /// Plays a move, or passes, whatever the rules say. A stone in the way is replaced.
    pub fn force(&mut self, stone: Stone, at: Option<Point>) {
        if self.rules.superko().is_some() {
            self.faced[stone].insert(self.board.hash());
        }
        let trace = match at {
            // Replacing a stone by one of its colour changes nothing, but would rebuild its chain.
            Some(point) if self.grid.size().contains(point) && self.grid[point] != Some(stone) => {
                self.place(stone, point)
            }
            _ => {
                self.repetitions.clear();
                self.board.pass()
            }
        };
        self.traces = [Some(trace), self.traces[0].take()];
    }

    /// Adds, replaces or removes a stone. Nothing is captured, and a change lifts the ko ban.
    pub fn set_up(&mut self, point: Point, stone: Option<Stone>) {
        if self.grid[point] == stone {
            return;
        }
        self.traces = Default::default();
        self.repetitions.clear();
        if let Some(old) = std::mem::replace(&mut self.grid[point], stone) {
            self.board.take(old, point.into());
        }
        if let Some(new) = stone {
            self.board.put(new, point.into());
        }
    }

    /// Whether play has gone round a long cycle, such as a triple ko, back to this position.
    pub fn is_repeating(&self) -> bool {
        self.repetitions.count() > 0
    }

    /// Whether a long cycle has repeated twice. Neither side gives way, so there is no result.
    pub fn is_void(&self) -> bool {
        self.repetitions.count() > 1
    }

    /// Clears the position history that superko and long cycles are checked against.
    pub fn forget_positions(&mut self) {
        self.faced = ByStone::default();
        self.repetitions.clear();
    }

    /// The score if the game ended here. Points in `dead` that hold no stone are ignored.
    pub fn count(&self, dead: &BTreeSet<Point>, komi: Score, handicap: u8) -> Count {
        let mut count = Count::of_position(&self.grid, dead, self.prisoners, self.rules);
        count.tally.white.komi = komi;
        count.tally.white.handicap = self.rules.compensation(handicap).into();
        count
    }

    /// What would be unfinished if the game ended here.
    pub fn borders(&self, dead: &BTreeSet<Point>) -> Borders {
        Borders::of(&self.grid, &count::living(&self.grid, dead, self.rules))
    }

    /// What each side owns for certain, and otherwise its stones and the gaps that it alone borders.
    pub fn area(&self) -> Grid {
        benson::area(&self.board, self.grid.size(), self.rules)
    }

    /// The liberties and ladders, with the ladders of up to `moves_back` earlier boards.
    pub fn tactics(&self, moves_back: usize) -> Tactics {
        let traces = self.traces.iter().flatten().take(moves_back);
        Tactics::read(Board::clone(&self.board), self.grid.size(), traces)
    }

    pub fn is_in_atari(&self, point: Point) -> bool {
        self.grid[point].is_some() && self.board.liberties(point.into()).len() == 1
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    fn place(&mut self, stone: Stone, point: Point) -> Trace {
        self.set_up(point, None);
        let before = self.board.hash();
        let trace = self.board.play_traced(stone, point.into());
        if self.rules.superko().is_none() {
            self.repetitions.push(stone, before, self.board.hash());
        }
        self.grid[point] = Some(stone);
        if let Some(casualties) = trace.casualties() {
            self.prisoners[casualties.colour.other()] += casualties.stones.len() as u32;
            for &lost in &casualties.stones {
                self.grid[lost.into()] = None;
            }
        }
        trace
    }

    fn repeats(&self, hash: u64, to_move: Stone) -> bool {
        let has_faced = |stone: Stone| self.faced[stone].contains(&hash);
        match self.rules.superko() {
            Some(Superko::Positional) => Stone::BOTH.into_iter().any(has_faced),
            Some(Superko::Situational) => has_faced(to_move),
            None => false,
        }
    }
}

fn sorted_points(vertices: &[Vertex]) -> Vec<Point> {
    let mut points: Vec<_> = vertices.iter().copied().map(Point::from).collect();
    points.sort_unstable();
    points
}
