//! Forcing the first capture of any stone, which wins Capture Go.

use crate::board::{Point, Size, Stone};
use crate::go::Game;
use crate::go::board::{Board, Vertex};

/// Several ladders at once multiply each other's lines.
const MAX_NODES: u32 = 3000;

#[derive(Clone, Copy, Debug)]
pub struct Foresight {
    /// How many of the attacker's moves are read, the capture included.
    pub moves: u8,
    /// Whether the first may be no atari, as in a net.
    pub sees_nets: bool,
}

/// A short line by which `turn` captures first, whatever the defence. `None` in it is a pass.
pub fn first_capture(game: &Game, turn: Stone, foresight: Foresight) -> Option<Vec<Option<Point>>> {
    let mut reader =
        Reader { board: game.board().clone(), size: game.grid().size(), nodes_left: MAX_NODES };
    let mut line = (1..=foresight.moves.min(3))
        .chain([foresight.moves])
        .find_map(|moves| reader.attack(turn, moves, false))
        .or_else(|| foresight.sees_nets.then(|| reader.attack(turn, foresight.moves, true))?)?;
    line.reverse();
    Some(line)
}

/// The moves of a win, the last first.
type ReversedLine = Vec<Option<Point>>;

struct Reader {
    board: Board,
    size: Size,
    nodes_left: u32,
}

impl Reader {
    fn attack(&mut self, turn: Stone, moves: u8, may_be_quiet: bool) -> Option<ReversedLine> {
        if let Some(&at) = self.liberties(turn.other(), 1).first() {
            return Some(vec![Some(at.into())]);
        }
        self.nodes_left = self.nodes_left.checked_sub(1).filter(|_| moves > 1)?;
        let tries = match self.liberties(turn, 1)[..] {
            [] if may_be_quiet => {
                let ataris = self.liberties(turn.other(), 2);
                let nets = ataris.into_iter().flat_map(Vertex::neighbours);
                nets.filter(|&at| self.board.is_empty(at)).collect()
            }
            [] => self.liberties(turn.other(), 2),
            [escape] => vec![escape],
            _ => return None,
        };
        tries.into_iter().find_map(|at| {
            self.after(turn, Some(at), |it| it.defend(turn.other(), moves - 1, may_be_quiet))
        })
    }

    /// The longest defence, if all of them lose.
    fn defend(&mut self, turn: Stone, moves: u8, may_be_quiet: bool) -> Option<ReversedLine> {
        if !self.liberties(turn.other(), 1).is_empty() {
            return None;
        }
        let mut tries = self.liberties(turn, 1);
        if tries.is_empty() && may_be_quiet {
            tries = [self.liberties(turn, 2), self.board.vacancies().to_vec()].concat();
        } else if tries.is_empty() {
            return None;
        }
        tries.retain(|&at| !self.board.is_suicide(turn, at));
        let mut longest = ReversedLine::new();
        for at in tries.into_iter().map(Some).chain([None]) {
            let line = self.after(turn, at, |it| it.attack(turn.other(), moves, false))?;
            if line.len() > longest.len() {
                longest = line;
            }
        }
        Some(longest)
    }

    /// The liberties of `stone`'s chains that have just so many.
    fn liberties(&self, stone: Stone, count: usize) -> Vec<Vertex> {
        let is_head =
            |&at: &Vertex| self.board.stone(at) == Some(stone) && self.board.head(at) == at;
        let chains = self.size.points().map(Vertex::from).filter(is_head);
        let short = chains.map(|at| self.board.liberties(at)).filter(|it| it.len() == count);
        let mut points: Vec<_> = short.flatten().collect();
        points.sort_unstable_by_key(|at| at.number());
        points.dedup();
        points
    }

    fn after(
        &mut self,
        stone: Stone,
        at: Option<Vertex>,
        read: impl FnOnce(&mut Self) -> Option<ReversedLine>,
    ) -> Option<ReversedLine> {
        if at.is_some_and(|at| self.board.is_suicide(stone, at)) {
            return None;
        }
        let trace = self.board.make(stone, at);
        let line = read(self);
        self.board.undo(&trace);
        let mut line = line?;
        line.push(at.map(Point::from));
        Some(line)
    }
}
