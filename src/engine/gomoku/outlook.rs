use super::cell::{ByCell, Cell, CellSet};
use super::lines::{Lines, REACH};
use super::pattern::{Patterns, Prospect, Shape, Shapes, Threat};
use crate::board::{Axis, Stone};

/// A stone changes at most its own cell and those within reach in eight directions.
const MOST_CHANGES: usize = 1 + 8 * REACH as usize;

/// One side's prospects on every cell, with the sets and sums that follow from them.
///
/// They change only together, so they cannot disagree.
pub struct Outlook {
    patterns: &'static Patterns,
    prospects: ByCell<Prospect>,
    /// The cells of each threat. That of `Quiet` is not meaningful, and nothing reads it.
    threats: [CellSet; Threat::COUNT],
    moving: i32,
    waiting: i32,
    /// The shapes that stones have overwritten, oldest first.
    journal: Vec<(Cell, Shapes)>,
}

/// Where a stone's entries begin in the journal.
#[derive(Clone, Copy)]
pub struct Checkpoint(usize);

impl Outlook {
    /// Works out the prospects of the `empty` cells from nothing.
    pub fn survey(patterns: &'static Patterns, lines: &Lines, empty: CellSet) -> Self {
        let mut outlook = Self {
            patterns,
            prospects: ByCell::filled(Prospect::default()),
            threats: Default::default(),
            moving: 0,
            waiting: 0,
            journal: Vec::new(),
        };
        for cell in empty {
            outlook.set(cell, Shapes::from_fn(|axis| patterns.shape(lines.through(cell, axis))));
        }
        outlook
    }

    pub const fn patterns(&self) -> &'static Patterns {
        self.patterns
    }

    pub fn at(&self, cell: Cell) -> &Prospect {
        &self.prospects[cell]
    }

    pub fn has(&self, threat: Threat) -> bool {
        !self.cells(threat).is_empty()
    }

    pub fn cells(&self, threat: Threat) -> CellSet {
        debug_assert_ne!(threat, Threat::Quiet);
        self.threats[threat as usize]
    }

    pub fn at_least(&self, threat: Threat) -> CellSet {
        let stronger = &self.threats[threat as usize + 1..];
        stronger.iter().fold(self.cells(threat), |all, &cells| all | cells)
    }

    /// What all the prospects are worth when this side is to move.
    pub const fn worth_moving(&self) -> i32 {
        self.moving
    }

    /// What they are worth when the other side is.
    pub const fn worth_waiting(&self) -> i32 {
        self.waiting
    }

    /// The `opponent`'s moves after which the four or five on `target` is a lesser threat.
    pub fn spoilers(&self, lines: &Lines, target: Cell, opponent: Stone) -> CellSet {
        let &Prospect { shapes, threat, .. } = self.at(target);
        let mut spoilers = CellSet::from_iter([target]);
        for axis in Axis::ALL.into_iter().filter(|&axis| shapes.along(axis) >= Shape::Four) {
            let window = lines.through(target, axis);
            for distance in window.gaps() {
                let left = shapes.with(axis, self.patterns.shape(window.with(distance, opponent)));
                if self.patterns.prospect(left).threat < threat {
                    spoilers.insert(target.along(axis, distance));
                }
            }
        }
        spoilers
    }

    /// Takes in the stone, of either colour, that `lines` has just gained on `centre`.
    pub fn notice(&mut self, lines: &Lines, centre: Cell) -> Checkpoint {
        let checkpoint = Checkpoint(self.journal.len());
        // Whether a shape changes is too erratic to branch on, so every cell is written down, and
        // the next one overwrites it if it has not. The first entry empties the centre.
        let mut changes = [(centre, Shapes::DEAD); MOST_CHANGES];
        let mut count = 1;
        for axis in Axis::ALL {
            let window = lines.through(centre, axis);
            for distance in window.gaps() {
                let cell = centre.along(axis, distance);
                let old = self.at(cell).shapes;
                let new = old.with(axis, self.patterns.shape(window.moved(distance)));
                changes[count] = (cell, new);
                count += usize::from(new != old);
            }
        }
        for (cell, shapes) in &mut changes[..count] {
            *shapes = self.set(*cell, *shapes);
        }
        self.journal.extend_from_slice(&changes[..count]);
        checkpoint
    }

    /// Forgets the last stone that was noticed.
    pub fn rewind(&mut self, Checkpoint(len): Checkpoint) {
        for index in len..self.journal.len() {
            let (cell, shapes) = self.journal[index];
            self.set(cell, shapes);
        }
        self.journal.truncate(len);
    }

    /// Gives the shapes that the cell had.
    #[inline(always)]
    fn set(&mut self, cell: Cell, shapes: Shapes) -> Shapes {
        let new = self.patterns.prospect(shapes);
        let old = std::mem::replace(&mut self.prospects[cell], new);
        self.threats[old.threat as usize].toggle(cell);
        self.threats[new.threat as usize].toggle(cell);
        self.moving += i32::from(new.worth.moving) - i32::from(old.worth.moving);
        self.waiting += i32::from(new.worth.waiting) - i32::from(old.worth.waiting);
        old.shapes
    }
}
