use crate::board::Stone;
use crate::engine::gomoku::lines::{EMPTY, REACH, WALL, mark};

/// What one side can use of a line, from a point outwards in one direction.
///
/// Nothing past an opposing stone or the edge matters, which folds the 1,024 contents of five
/// points into 94 arms. The low bits mark own stones, nearest first, and one more ends the arm.
#[derive(Clone, Copy)]
pub struct Arm(u8);

impl Arm {
    pub const CODES: usize = 128;
    /// Set when an opposing stone ends the arm. Caro tells that from the edge.
    const BLOCKED: u8 = 1 << (REACH + 1);

    /// Reads the marks of [`REACH`] points, nearest first.
    pub fn read(marks: impl Iterator<Item = u64>, stone: Stone) -> Self {
        let mut own = 0;
        for (step, found) in marks.enumerate() {
            match found {
                EMPTY => {}
                WALL => return Self(own | 1 << step),
                _ if found == mark(stone) => own |= 1 << step,
                _ => return Self(own | 1 << step | Self::BLOCKED),
            }
        }
        Self(own | 1 << REACH)
    }

    /// Every arm, each after those that it can grow into.
    pub fn fullest_first() -> impl Iterator<Item = Self> {
        (1..Self::BLOCKED + (1 << REACH)).rev().filter(|&code| code != Self::BLOCKED).map(Self)
    }

    pub const fn code(self) -> usize {
        self.0 as usize % Self::CODES
    }

    /// The code of the points that a five through the centre can take, whatever ends them.
    pub const fn nearer(self) -> u8 {
        const END: u8 = 1 << (REACH - 1);
        let code = self.0 & !Self::BLOCKED;
        if code < END { code } else { code % END + END }
    }

    /// How many own stones adjoin the centre without a gap.
    pub fn run(self) -> u32 {
        self.0.trailing_ones().min(self.len())
    }

    /// Whether an opposing stone directly follows the run.
    pub fn is_shut(self) -> bool {
        self.0 & Self::BLOCKED != 0 && self.run() == self.len()
    }

    /// The arm after each own move on it.
    pub fn grown(self) -> impl Iterator<Item = Self> {
        self.gaps().map(move |gap| Self(self.0 | gap))
    }

    /// The arm after each opposing move on it.
    pub fn cut(self) -> impl Iterator<Item = Self> {
        self.gaps().map(move |gap| Self(self.0 & (gap - 1) | gap | Self::BLOCKED))
    }

    fn gaps(self) -> impl Iterator<Item = u8> {
        (0..self.len()).map(|step| 1 << step).filter(move |bit| self.0 & bit == 0)
    }

    const fn len(self) -> u32 {
        (self.0 & !Self::BLOCKED).ilog2()
    }
}
