//! A board built for speed. It knows captures and simple ko, but no rule set and no history.

mod chains;
mod ladder;
mod vacancies;
mod vertex;
mod zobrist;

use smallvec::SmallVec;

use self::chains::Chains;
use self::vacancies::Vacancies;
pub use self::vertex::{ByVertex, Vertex};
use crate::board::{Grid, Size, Stone};

#[derive(Clone, Debug, Default)]
pub struct Board {
    cells: ByVertex<Cell>,
    chains: Chains,
    vacancies: Vacancies,
    hash: u64,
    /// The one move that would take a ko straight back.
    ko: Option<(Stone, Vertex)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Cell {
    Black,
    White,
    Empty,
    #[default]
    Border,
}

impl From<Stone> for Cell {
    fn from(stone: Stone) -> Self {
        match stone {
            Stone::Black => Self::Black,
            Stone::White => Self::White,
        }
    }
}

/// The stones that a move takes off the board: the opponent's, or in a suicide its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Casualties {
    pub colour: Stone,
    pub stones: Vec<Vertex>,
}

/// What it takes to undo a move or a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    placed: Option<(Stone, Vertex, Casualties)>,
    ko: Option<(Stone, Vertex)>,
}

/// A chain's liberties, up to [`Board::MANY_LIBERTIES`] of them.
pub type Liberties = SmallVec<[Vertex; Board::MANY_LIBERTIES]>;

impl Board {
    const MANY_LIBERTIES: usize = 4;

    pub fn new(size: Size) -> Self {
        let mut board = Self::default();
        for vertex in size.points().map(Vertex::from) {
            board.cells[vertex] = Cell::Empty;
            board.vacancies.insert(vertex);
        }
        board
    }

    pub fn with_stones(grid: &Grid) -> Self {
        let mut board = Self::new(grid.size());
        grid.stones().for_each(|(point, stone)| board.put(stone, point.into()));
        board
    }

    pub fn vacancies(&self) -> &[Vertex] {
        self.vacancies.as_slice()
    }

    pub const fn hash(&self) -> u64 {
        self.hash
    }

    pub fn hash_after(&self, stone: Stone, at: Vertex, casualties: &Casualties) -> u64 {
        let removed = casualties.stones.iter().map(|&lost| zobrist::key(casualties.colour, lost));
        removed.fold(self.hash ^ zobrist::key(stone, at), |hash, key| hash ^ key)
    }

    pub fn stone(&self, at: Vertex) -> Option<Stone> {
        match self.cells[at] {
            Cell::Black => Some(Stone::Black),
            Cell::White => Some(Stone::White),
            Cell::Empty | Cell::Border => None,
        }
    }

    pub fn is_empty(&self, at: Vertex) -> bool {
        self.cells[at] == Cell::Empty
    }

    pub fn is_border(&self, at: Vertex) -> bool {
        self.cells[at] == Cell::Border
    }

    /// The stone that stands for the whole chain of `member`.
    pub fn head(&self, member: Vertex) -> Vertex {
        self.chains.head(member)
    }

    pub fn members(&self, member: Vertex) -> impl Iterator<Item = Vertex> {
        self.chains.members(member)
    }

    /// Whether the chain surely has more than so many liberties. It takes no counting.
    pub fn has_more_liberties(&self, member: Vertex, than: u16) -> bool {
        let chain = self.chains.of(member);
        // It takes three stones to touch one point twice, and two more for each further time.
        chain.pseudo_liberties > than * chain.stones.div_ceil(2).min(4)
    }

    pub fn liberties(&self, member: Vertex) -> Liberties {
        let (mut liberties, mut unseen) =
            (Liberties::new(), self.chains.of(member).pseudo_liberties);
        for stone in self.members(member) {
            for beside in stone.neighbours() {
                if self.is_empty(beside) {
                    if liberties.iter().all(|&known| known != beside) {
                        liberties.push(beside);
                    }
                    unseen -= 1;
                    if unseen == 0 || liberties.len() == Self::MANY_LIBERTIES {
                        return liberties;
                    }
                }
            }
        }
        liberties
    }

    pub const fn ko(&self) -> Option<(Stone, Vertex)> {
        self.ko
    }

    pub fn retakes_ko(&self, stone: Stone, at: Vertex) -> bool {
        self.ko == Some((stone, at))
    }

    /// Whether `at` looks like an eye of `stone`, going by the eight points around it.
    pub fn is_eye(&self, stone: Stone, at: Vertex) -> bool {
        let edges = self.count(at.neighbours(), Cell::Border);
        self.count(at.neighbours(), stone.into()) + edges == 4
            && self.count(at.diagonals(), stone.other().into()) + edges.min(1) < 2
    }

    pub fn is_suicide(&self, stone: Stone, at: Vertex) -> bool {
        let gives_liberty = |beside| match self.cells[beside] {
            Cell::Empty => true,
            Cell::Border => false,
            cell if cell == stone.into() => !self.is_last_liberty(at, beside),
            _ => self.is_last_liberty(at, beside),
        };
        self.count(at.neighbours(), Cell::Empty) == 0
            && !at.neighbours().into_iter().any(gives_liberty)
    }

    /// What a move on an empty point would remove.
    pub fn casualties(&self, stone: Stone, at: Vertex) -> Casualties {
        let (colour, mut stones) =
            if self.is_suicide(stone, at) { (stone, vec![at]) } else { (stone.other(), vec![]) };
        for beside in at.neighbours() {
            let falls = self.holds(colour, beside) && self.is_last_liberty(at, beside);
            if falls && !stones.contains(&beside) {
                stones.extend(self.chains.members(beside));
            }
        }
        Casualties { colour, stones }
    }

    /// Plays on an empty point, legally or not.
    pub fn play(&mut self, stone: Stone, at: Vertex) {
        self.put(stone, at);
        let mut captured = 0;
        let mut last_captured = at;
        for beside in at.neighbours() {
            // `&` leaves one branch, which is rarely taken and so well predicted.
            if self.holds(stone.other(), beside) & (self.chains.of(beside).pseudo_liberties == 0) {
                captured += self.lift_chain(stone.other(), beside);
                last_captured = beside;
            }
        }
        let chain = self.chains.of(at);
        if chain.pseudo_liberties == 0 {
            self.lift_chain(stone, at);
        } else if (captured, chain.stones, chain.pseudo_liberties) == (1, 1, 1) {
            self.ko = Some((stone.other(), last_captured));
        }
    }

    /// [`Board::play`], in a way that can be undone.
    pub fn play_traced(&mut self, stone: Stone, at: Vertex) -> Trace {
        let trace = Trace { placed: Some((stone, at, self.casualties(stone, at))), ko: self.ko };
        self.play(stone, at);
        trace
    }

    /// A stone or a pass, in a way that can be undone.
    pub fn make(&mut self, stone: Stone, at: Option<Vertex>) -> Trace {
        match at {
            Some(at) => self.play_traced(stone, at),
            None => self.pass(),
        }
    }

    pub const fn pass(&mut self) -> Trace {
        Trace { placed: None, ko: self.ko.take() }
    }

    /// `trace` must be that of the latest move.
    pub fn undo(&mut self, trace: &Trace) {
        if let Some((stone, at, casualties)) = &trace.placed {
            if self.is_occupied(*at) {
                self.take(*stone, *at);
            }
            for &lost in casualties.stones.iter().filter(|&lost| lost != at) {
                self.put(casualties.colour, lost);
            }
        }
        self.ko = trace.ko;
    }

    /// Adds a stone on an empty point, and captures nothing.
    pub fn put(&mut self, stone: Stone, at: Vertex) {
        self.cells[at] = stone.into();
        self.vacancies.remove(at);
        self.hash ^= zobrist::key(stone, at);
        self.ko = None;
        self.chains.start(at, self.count(at.neighbours(), Cell::Empty));
        for beside in at.neighbours() {
            // Subtracting zero at a vertex without a stone is cheaper than a mispredicted branch.
            self.chains.of_mut(beside).pseudo_liberties -= u16::from(self.is_occupied(beside));
            if self.holds(stone, beside) {
                self.chains.join(at, beside);
            }
        }
    }

    /// Removes one stone. Its chain may split, so the rest of the chain is rebuilt.
    pub fn take(&mut self, stone: Stone, at: Vertex) {
        let rest: SmallVec<[_; 32]> = self.chains.members(at).skip(1).collect();
        self.lift_chain(stone, at);
        self.ko = None;
        for member in rest {
            self.put(stone, member);
        }
    }

    /// Returns the number of stones lifted.
    fn lift_chain(&mut self, stone: Stone, mut member: Vertex) -> u16 {
        let stones = self.chains.of(member).stones;
        for _ in 0..stones {
            self.cells[member] = Cell::Empty;
            self.vacancies.insert(member);
            self.hash ^= zobrist::key(stone, member);
            for beside in member.neighbours() {
                let gained = u16::from(self.holds(stone.other(), beside));
                self.chains.of_mut(beside).pseudo_liberties += gained;
            }
            member = self.chains.next(member);
        }
        stones
    }

    fn is_last_liberty(&self, liberty: Vertex, member: Vertex) -> bool {
        let head = self.chains.head(member);
        let in_chain = |beside| self.is_occupied(beside) && self.chains.head(beside) == head;
        let contacts = || liberty.neighbours().map(|beside| u16::from(in_chain(beside)));
        !self.has_more_liberties(member, 1)
            && self.chains.of(member).pseudo_liberties == contacts().iter().sum::<u16>()
    }

    fn count(&self, vertices: [Vertex; 4], cell: Cell) -> u16 {
        vertices.into_iter().map(|vertex| u16::from(self.cells[vertex] == cell)).sum()
    }

    fn holds(&self, stone: Stone, at: Vertex) -> bool {
        self.cells[at] == stone.into()
    }

    fn is_occupied(&self, at: Vertex) -> bool {
        matches!(self.cells[at], Cell::Black | Cell::White)
    }
}

impl Trace {
    pub fn casualties(&self) -> Option<&Casualties> {
        self.placed.as_ref().map(|(_, _, casualties)| casualties)
    }
}

/// The other fields follow from the stones, in a form that depends on the order of play.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells && self.ko == other.ko
    }
}

impl Eq for Board {}

#[cfg(test)]
mod tests;
