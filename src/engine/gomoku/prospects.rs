//! What each empty point offers each side, kept up to date as stones come and go.

use super::Variant;
use super::cell::{ByCell, Cell, CellSet};
use super::journal::Journal;
use super::lines::{Lines, REACH, Window};
use super::pattern::{Features, Patterns, Shape, Shapes, Threat};
use crate::board::{Axis, ByStone, Stone};
use crate::gomoku::Rule;

/// A stone changes at most its own cell and those within reach in eight directions.
const MAX_CHANGES: usize = (1 + 8 * REACH as usize).next_power_of_two();
const SETS: usize = Threat::COUNT.next_power_of_two();

#[derive(Clone)]
pub struct Prospects {
    patterns: ByStone<Patterns>,
    /// How far along a line a stone can change patterns.
    reach: i32,
    /// An occupied cell keeps what it had, which is right again once the stone is taken back.
    spots: ByCell<Spot>,
    /// The empty cells of each threat, Black's first. Those of `Quiet` are not meaningful.
    threats: [CellSet; 2 * SETS],
    changes: Journal<Change>,
    shifts: Journal<Shift>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub features: [Features; 4],
    /// The [`Shapes`] of Black in the low half, and of White in the high one.
    shapes: u32,
    threats: [Threat; 2],
    pub version: Version,
}

/// Numbers every state that any cell has had: first each cell's own, then those of the changes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Version(u16);

/// One cell's line gaining a stone.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub old: Features,
    pub new: Features,
    pub previous: Version,
    cell: Cell,
    axis: u8,
    threats: [Threat; 2],
}

/// A cell moving between two of a side's threat sets. Applying it again undoes it.
#[derive(Clone, Copy, Default)]
struct Shift {
    cell: Cell,
    /// Indices into [`Prospects::threats`].
    sets: [u8; 2],
}

/// Where a stone's entries begin in the journals.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub changes: usize,
    shifts: usize,
}

/// One side's part of the prospects.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    prospects: &'a Prospects,
    stone: Stone,
}

impl Version {
    pub const fn of_change(index: usize) -> Self {
        Self((Cell::COUNT + index) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Spot {
    const fn shapes(&self, stone: Stone) -> Shapes {
        Shapes::from_bits((self.shapes >> (u16::BITS * stone as u32)) as u16)
    }

    #[inline(always)]
    fn set(&mut self, axis: usize, features: Features) {
        let old = std::mem::replace(&mut self.features[axis % 4], features);
        self.shapes ^=
            (old.shape_bits() ^ features.shape_bits()) << (Shape::BITS as usize * (axis % 4));
    }

    #[inline(always)]
    fn judge(&mut self, patterns: ByStone<Patterns>) {
        self.threats = [
            patterns.black.threat(self.shapes(Stone::Black)),
            patterns.white.threat(self.shapes(Stone::White)),
        ];
    }
}

const fn set_of(side: usize, threat: Threat) -> usize {
    side * SETS + threat as usize
}

impl Prospects {
    /// Works out the prospects of the `empty` cells from nothing.
    pub fn survey(variant: Variant, lines: &Lines, empty: CellSet) -> Self {
        let patterns = ByStone::from_fn(|stone| Patterns::of(variant, stone));
        let (mut spots, mut threats) = (ByCell::filled(Spot::default()), [CellSet::default(); _]);
        for cell in empty {
            let spot = &mut spots[cell];
            spot.version = Version(cell.to_bits());
            Axis::ALL.into_iter().for_each(|axis| {
                spot.set(axis as usize, features(patterns, lines.through(cell, axis)))
            });
            spot.judge(patterns);
            (0..2).for_each(|side| threats[set_of(side, spot.threats[side])].toggle(cell));
        }
        // Only overlines and Caro's ends make the fifth point matter.
        let reach = if variant == Rule::Freestyle.into() { REACH - 1 } else { REACH };
        Self {
            patterns,
            reach,
            spots,
            threats,
            changes: Journal::default(),
            shifts: Journal::default(),
        }
    }

    pub const fn of(&self, stone: Stone) -> Outlook<'_> {
        Outlook { prospects: self, stone }
    }

    pub fn at(&self, cell: Cell) -> &Spot {
        &self.spots[cell]
    }

    /// All that stones have changed, oldest first.
    pub fn changes(&self) -> &[Change] {
        self.changes.since(0)
    }

    /// Updates the patterns for the stone, of either colour, just added to `lines` on `centre`.
    pub fn notice(&mut self, lines: &Lines, centre: Cell) -> Checkpoint {
        let checkpoint = Checkpoint { changes: self.changes.len(), shifts: self.shifts.len() };
        let (patterns, spots) = (self.patterns, &mut self.spots);
        let mut changes = self.changes.append::<MAX_CHANGES>();
        for axis in Axis::ALL {
            let window = lines.through(centre, axis);
            for distance in window.gaps(self.reach) {
                let cell = centre.along(axis, distance);
                let (spot, new) = (&spots[cell], features(patterns, window.moved(distance)));
                let (old, previous, threats) =
                    (spot.features[axis as usize], spot.version, spot.threats);
                changes.push_if(
                    new != old,
                    Change { old, new, previous, cell, axis: axis as u8, threats },
                );
            }
        }
        drop(changes);

        let mut shifts = self.shifts.append::<{ 2 * MAX_CHANGES }>();
        let mut shift = |cell, old: [Threat; 2], new: [Threat; 2]| {
            for side in 0..2 {
                let sets = [set_of(side, old[side]) as u8, set_of(side, new[side]) as u8];
                shifts.push_if(old[side] != new[side], Shift { cell, sets });
            }
        };
        shift(centre, spots[centre].threats, [Threat::Quiet; 2]);
        for (change, index) in
            self.changes.since(checkpoint.changes).iter().zip(checkpoint.changes..)
        {
            let spot = &mut spots[change.cell];
            spot.set(change.axis.into(), change.new);
            spot.judge(patterns);
            spot.version = Version::of_change(index);
            shift(change.cell, change.threats, spot.threats);
        }
        drop(shifts);
        self.shift_since(checkpoint);
        checkpoint
    }

    /// Undoes the last [`Prospects::notice`].
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        for change in self.changes.since(checkpoint.changes) {
            let spot = &mut self.spots[change.cell];
            spot.set(change.axis.into(), change.old);
            (spot.threats, spot.version) = (change.threats, change.previous);
        }
        self.shift_since(checkpoint);
        self.changes.truncate(checkpoint.changes);
        self.shifts.truncate(checkpoint.shifts);
    }

    fn shift_since(&mut self, checkpoint: Checkpoint) {
        for &Shift { cell, sets } in self.shifts.since(checkpoint.shifts) {
            for set in sets {
                self.threats[usize::from(set) % (2 * SETS)].toggle(cell);
            }
        }
    }
}

#[inline(always)]
const fn features(patterns: ByStone<Patterns>, window: Window) -> Features {
    Features::new(patterns.black.feature(window), patterns.white.feature(window))
}

impl Outlook<'_> {
    pub fn patterns(self) -> Patterns {
        self.prospects.patterns[self.stone]
    }

    /// The shapes that this side would make on an empty cell.
    pub fn shapes(self, cell: Cell) -> Shapes {
        self.prospects.spots[cell].shapes(self.stone)
    }

    /// The threat that this side would make on an empty cell.
    pub fn threat(self, cell: Cell) -> Threat {
        self.prospects.spots[cell].threats[self.stone as usize]
    }

    pub fn has(self, threat: Threat) -> bool {
        !self.cells(threat).is_empty()
    }

    pub fn cells(self, threat: Threat) -> CellSet {
        debug_assert_ne!(threat, Threat::Quiet);
        self.prospects.threats[set_of(self.stone as usize, threat)]
    }

    #[inline]
    pub fn at_least(self, threat: Threat) -> CellSet {
        let stronger = &self.prospects.threats[self.stone as usize * SETS..]
            [threat as usize + 1..Threat::COUNT];
        stronger.iter().fold(self.cells(threat), |all, &cells| all | cells)
    }

    /// The opponent's moves after which the four or five on `target` is a lesser threat.
    pub fn spoilers(self, lines: &Lines, target: Cell) -> CellSet {
        let (patterns, shapes, threat) =
            (self.patterns(), self.shapes(target), self.threat(target));
        let mut spoilers = CellSet::from_iter([target]);
        for axis in Axis::ALL.into_iter().filter(|&axis| shapes.along(axis) >= Shape::Four) {
            let window = lines.through(target, axis);
            for distance in window.gaps(self.prospects.reach) {
                let left = patterns.feature(window.with(distance, self.stone.other())).shape();
                if patterns.threat(shapes.with(axis, left)) < threat {
                    spoilers.insert(target.along(axis, distance));
                }
            }
        }
        spoilers
    }
}
