//! A 3×3 depthwise convolution over one block of the points' channels.

use super::kernels::{Block, LANES, Vectors};
use super::points::{BLOCKS, Points, seen_by};
use super::weights::Taps;
use super::{FRACTION, ROW_FRACTION};
use crate::board::{Point, Size};
use crate::engine::gomoku::cell::{Cell, CellSet, STRIDE};
use crate::engine::gomoku::position::Position;

/// The side of the widest board with a border of zeros.
const SIDE: usize = STRIDE + 2;
/// The factor for [`Vectors::scale`] that turns a row's fractional bits into an activation's.
const TO_ACTIVATION: i16 = 1 << (15 - (ROW_FRACTION - FRACTION));

/// The convolution's input at each point. It depends on the side to move, so it is made afresh.
#[repr(align(64))]
pub struct Plane([[Block; SIDE]; SIDE]);

impl Plane {
    pub fn new() -> Box<Self> {
        Box::new(Self([[[0; LANES]; SIDE]; SIDE]))
    }

    /// An input is a block of the mover's channels less one of the opponent's, or zero on a stone.
    #[inline(always)]
    pub fn fill<V: Vectors>(&mut self, v: V, points: &Points, position: &Position, taken: CellSet) {
        let (size, turn) = (position.grid().size(), position.turn());
        let (own, other) = (seen_by(turn, 0), seen_by(turn, BLOCKS - 1));
        for (y, row) in (0..size.height()).zip(&mut self.0[1..]) {
            for (x, input) in row[1..][..size.width().into()].iter_mut().enumerate() {
                let point = &points.at(position, Cell::at(Point::new(x as u8, y))).0;
                let lead = v.sub(v.relu(v.load(&point[own])), v.relu(v.load(&point[other])));
                *input = v.store(v.scale(lead, v.repeat([TO_ACTIVATION; 2])));
            }
        }
        for Point { x, y } in taken.into_iter().map(Cell::point) {
            self.0[usize::from(y) + 1][usize::from(x) + 1] = [0; LANES];
        }
    }

    /// The outputs summed over the board.
    #[inline(always)]
    pub fn total<V: Vectors>(&self, v: V, taps: &Taps, size: Size) -> Block {
        let zero = v.repeat([0; 2]);
        let (rows, mut total) = (&self.0[1..usize::from(size.height()) + 2], zero);
        // The minimum changes nothing, but spares the loop its bounds checks.
        for x in 0..usize::from(size.width()).min(STRIDE) {
            let (mut above, mut level) = (zero, three(v, &rows[0], x));
            for [row, next] in rows.array_windows() {
                let below = three(v, next, x);
                let output = filter(v, taps, v.add(v.add(above, level), below), &row[x + 1]);
                (total, above, level) = (v.add_saturating(total, output), level, below);
            }
        }
        v.store(total)
    }

    /// The output at one point.
    #[inline(always)]
    pub fn at<V: Vectors>(&self, v: V, taps: &Taps, cell: Cell) -> V::Words {
        let Point { x, y } = cell.point();
        let (x, rows) = (usize::from(x), &self.0[y.into()..][..3]);
        let nine =
            v.add(v.add(three(v, &rows[0], x), three(v, &rows[1], x)), three(v, &rows[2], x));
        filter(v, taps, nine, &rows[1][x + 1])
    }
}

#[inline(always)]
fn three<V: Vectors>(v: V, row: &[Block; SIDE], first: usize) -> V::Words {
    v.add(v.add(v.load(&row[first]), v.load(&row[first + 1])), v.load(&row[first + 2]))
}

#[inline(always)]
fn filter<V: Vectors>(v: V, taps: &Taps, nine: V::Words, middle: &Block) -> V::Words {
    let around = v.scale(nine, v.load(&taps.around));
    let middle = v.scale(v.load(middle), v.load(&taps.middle));
    v.relu(v.add(v.add(around, middle), v.load(&taps.bias)))
}
