//! Whether a chain can be captured when play has stopped, by a depth-first search.
//!
//! Nobody has a ko threat, as in the Japanese rules' confirmation of life and death. That alone
//! makes bent four in the corner dead.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::board::{ByHash, ByStone, Grid, Point, Stone};
use crate::go::board::{Board, ByVertex, Vertex};

/// Deeper lines only take and refill the same points, and would overflow the stack.
const MAX_DEPTH: usize = 200;

/// Where stones may go.
#[derive(Default)]
pub struct Area {
    /// The points that both sides may play.
    pub contested: Vec<Point>,
    /// The outside liberties that each side can fill from its own wall, by the chain that has them.
    /// That chain has no use for them, and they are all alike, so they are filled in order.
    pub outside: ByStone<BTreeMap<Option<Point>, Vec<Point>>>,
}

/// `None` is the pass.
type Moves = SmallVec<[Option<Vertex>; 24]>;

struct TooHard;

pub struct Fight<'a> {
    board: Board,
    target: Vertex,
    defender: Stone,
    area: &'a Area,
    is_in_area: ByVertex<bool>,
    /// The positions met so far, and whether the capture is proved from there.
    known: ByHash<bool>,
    nodes_left: usize,
}

impl<'a> Fight<'a> {
    /// Returns `None` if no stone stands on `target`.
    pub fn new(grid: &Grid, target: Point, area: &'a Area) -> Option<Self> {
        let mut is_in_area = ByVertex::default();
        let outside = area.outside.black.values().chain(area.outside.white.values()).flatten();
        for &point in outside.chain(&area.contested) {
            is_in_area[point.into()] = true;
        }
        Some(Self {
            board: Board::with_stones(grid),
            target: target.into(),
            defender: grid[target]?,
            area,
            is_in_area,
            known: ByHash::default(),
            nodes_left: 0,
        })
    }

    /// Whether the target is captured with `first` to move, or `None` if `nodes` run out.
    pub fn read(mut self, first: Stone, nodes: usize) -> Option<bool> {
        self.nodes_left = nodes;
        // A line that meets a position again counts as an escape, even if that position is lost
        // in the end. So an escape only stands once a whole search has proved nothing new.
        loop {
            let proved = self.known.len();
            let is_captured = self.search(first, 0).ok()?;
            self.known.retain(|_, is_proved| *is_proved);
            if is_captured || self.known.len() == proved {
                return Some(is_captured);
            }
        }
    }

    fn search(&mut self, turn: Stone, depth: usize) -> Result<bool, TooHard> {
        if self.board.stone(self.target) != Some(self.defender) {
            return Ok(true);
        }
        let ko = self.board.ko().map_or(0, |(_, at)| u64::from(at.number()));
        let key = self.board.hash() ^ (ko << 1) ^ turn as u64;
        if let Some(&is_proved) = self.known.get(&key) {
            return Ok(is_proved);
        }
        self.known.insert(key, false);
        if self.is_safe() {
            return Ok(false);
        }
        if self.nodes_left == 0 || depth > MAX_DEPTH {
            return Err(TooHard);
        }
        self.nodes_left -= 1;
        let defends = turn == self.defender;
        let mut is_captured = defends;
        for at in self.moves(turn) {
            let trace = self.board.make(turn, at);
            is_captured = self.search(turn.other(), depth + 1)?;
            self.board.undo(&trace);
            if is_captured != defends {
                break;
            }
        }
        self.known.insert(key, is_captured);
        Ok(is_captured)
    }

    /// Whether the target has a liberty that nobody may fill, or two eyes all to itself.
    fn is_safe(&self) -> bool {
        let (board, head) = (&self.board, self.board.head(self.target));
        let is_wall =
            |at| board.is_border(at) || (board.stone(at).is_some() && board.head(at) == head);
        let mut first_eye = None;
        let beside = board.members(self.target).flat_map(Vertex::neighbours);
        beside.filter(|&at| board.is_empty(at)).any(|liberty| {
            let is_eye = liberty.neighbours().into_iter().all(is_wall);
            !self.is_in_area[liberty] || (is_eye && *first_eye.get_or_insert(liberty) != liberty)
        })
    }

    /// Captures first, then the vital points of open space, and what only fills a liberty last.
    fn moves(&self, turn: Stone) -> Moves {
        let board = &self.board;
        let is_legal = |&at: &Vertex| {
            board.is_empty(at) && !board.is_suicide(turn, at) && !board.retakes_ko(turn, at)
        };
        let first_legal = |points: &Vec<Point>| points.iter().map(|&it| it.into()).find(is_legal);
        let mut moves: Moves =
            self.area.outside[turn].values().filter_map(first_legal).map(Some).collect();
        // The attacker gains nothing by a pass but the right to take a ko back.
        if turn == self.defender || board.ko().is_some() {
            moves.push(None);
        }
        moves.extend(self.area.contested.iter().map(|&it| it.into()).filter(is_legal).map(Some));
        moves.sort_by_cached_key(|&at| {
            let Some(at) = at else { return Reverse((0, 1)) };
            let room = at.neighbours().into_iter().filter(|&it| board.is_empty(it)).count();
            Reverse((board.casualties(turn, at).stones.len(), room.max(1)))
        });
        moves
    }
}
