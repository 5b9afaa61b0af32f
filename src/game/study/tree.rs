//! The variations laid out on a grid: a column for each depth, and a row for each line.

use std::ops::Range;

use super::onwards;
use crate::board::Size;
use crate::game::{NodeId, Record, property};

#[derive(Clone, Debug)]
pub struct Tree {
    /// Sorted by column, and then by row.
    cells: Vec<Cell>,
    rows: usize,
}

/// A node's edge runs down its parent's column to the row above its own, and then slants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub node: NodeId,
    pub column: u32,
    pub row: u32,
    pub parent_row: u32,
    /// The moves up to and including this node.
    pub moves: u32,
}

impl Tree {
    /// Each variation takes the highest row that is free along its whole length. The latest
    /// branches are placed first, so that no edges cross.
    pub(super) fn of(record: &Record, size: Size) -> Self {
        let mut cells = Vec::new();
        let mut free_rows: Vec<u32> = Vec::new();
        // The first node of each variation, with its highest possible row and the moves before it.
        let mut waiting =
            vec![Cell { node: Record::ROOT, column: 0, row: 0, parent_row: 0, moves: 0 }];
        while let Some(first) = waiting.pop() {
            let start = first.column as usize;
            let columns = start..start + onwards(record, first.node).count();
            free_rows.resize(free_rows.len().max(columns.end), 0);
            let row = free_rows[columns.clone()].iter().copied().fold(first.row, u32::max);
            free_rows[columns].fill(row + 1);
            if let Some(edge) = start.checked_sub(1) {
                free_rows[edge] = free_rows[edge].max(row);
            }

            waiting.extend(record.next_sibling(first.node).map(|node| Cell { node, ..first }));
            let mut moves = first.moves;
            for (node, column) in onwards(record, first.node).zip(first.column..) {
                let parent_row = if node == first.node { first.parent_row } else { row };
                moves += u32::from(property::played(record, node, size).is_some());
                cells.push(Cell { node, column, row, parent_row, moves });
                waiting.extend(record.children(node).nth(1).map(|node| Cell {
                    node,
                    column: column + 1,
                    row: row + 1,
                    parent_row: row,
                    moves,
                }));
            }
        }
        cells.sort_unstable_by_key(|cell| (cell.column, cell.row));
        Self { cells, rows: free_rows.into_iter().max().unwrap_or(0) as usize }
    }

    pub const fn nodes(&self) -> usize {
        self.cells.len()
    }

    pub fn columns(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.column as usize + 1)
    }

    pub const fn rows(&self) -> usize {
        self.rows
    }

    /// The nodes at one depth, in the order of the file.
    pub fn column(&self, depth: usize) -> &[Cell] {
        let start = |depth| self.cells.partition_point(|cell| (cell.column as usize) < depth);
        &self.cells[start(depth)..start(depth.saturating_add(1))]
    }

    pub fn cell(&self, depth: usize, node: NodeId) -> Option<Cell> {
        self.column(depth).iter().copied().find(|cell| cell.node == node)
    }

    /// The rows that have a node in one of these columns, in order.
    pub fn used_rows(&self, columns: Range<usize>) -> Vec<u32> {
        let mut is_used = vec![false; self.rows];
        for cell in columns.flat_map(|depth| self.column(depth)) {
            is_used[cell.row as usize] = true;
        }
        (0..).zip(is_used).filter_map(|(row, is_used)| is_used.then_some(row)).collect()
    }

    /// The cells in a window, and in each column the next one below, whose edge may cross it.
    pub fn within(&self, columns: Range<usize>, rows: Range<usize>) -> impl Iterator<Item = Cell> {
        columns.flat_map(move |depth| {
            let column = self.column(depth);
            let start = |row| column.partition_point(|cell| (cell.row as usize) < row);
            column[start(rows.start)..column.len().min(start(rows.end) + 1)].iter().copied()
        })
    }
}
