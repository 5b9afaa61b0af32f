use super::cell::{ByCell, Cell, CellSet};
use super::pattern::{Prospect, Threat};

/// One side's prospects on every cell, with the sets and sums that follow from them.
///
/// They change only together, in [`Outlook::replace`], so they cannot disagree.
pub struct Outlook {
    prospects: ByCell<Prospect>,
    /// The cells of each threat. That of `Quiet` is not meaningful, and nothing reads it.
    threats: [CellSet; Threat::COUNT],
    moving: i32,
    waiting: i32,
}

impl Outlook {
    pub fn new() -> Self {
        Self {
            prospects: ByCell::filled(Prospect::default()),
            threats: Default::default(),
            moving: 0,
            waiting: 0,
        }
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

    pub fn replace(&mut self, cell: Cell, new: Prospect) -> Prospect {
        let old = std::mem::replace(&mut self.prospects[cell], new);
        self.threats[old.threat as usize].toggle(cell);
        self.threats[new.threat as usize].toggle(cell);
        self.moving += i32::from(new.worth.moving - old.worth.moving);
        self.waiting += i32::from(new.worth.waiting - old.worth.waiting);
        old
    }
}
