//! The part of the variation tree that is in view.

use std::cell::RefCell;
use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use slint::ComponentHandle;

use crate::app::study::StudyInput;
use crate::app::{App, Input, wording};
use crate::game::{Cell, NodeId, Study};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{MainWindow, TreeAdapter, TreeNode};
use crate::window::view::board::stones;
use crate::window::view::rows::{Edition, Rows, changed, connected, edition, index, sync};

/// The callbacks share the viewport, which they scroll.
pub struct TreeView(Rc<RefCell<Viewport>>);

struct Viewport {
    nodes: Rows<TreeNode>,
    columns: Span,
    /// It runs over `used_rows`.
    rows: Span,
    /// The tree's rows that have a node in the columns in view. The others are closed up.
    used_rows: Vec<u32>,
    /// The edition for which the current node was last scrolled into view.
    followed: Option<Edition>,
    is_stale: bool,
}

/// A window onto the columns or the rows.
#[derive(Clone, Copy, Default)]
struct Span {
    first: usize,
    length: usize,
}

impl Span {
    const fn range(self) -> Range<usize> {
        self.first..self.first + self.length
    }

    /// Scrolls no further than it takes to show `index` with this much around it.
    fn reveal(&mut self, index: usize, margin: usize) {
        let margin = margin.min(self.length.saturating_sub(1) / 2);
        let least = (index + margin + 1).saturating_sub(self.length);
        self.first = self.first.max(least).min(index.saturating_sub(margin));
    }

    fn confine(&mut self, count: usize) {
        self.first = self.first.min(count.saturating_sub(self.length));
    }

    /// The middle of a cell. Far cells are drawn just out of view, which bounds every number.
    fn centre(self, index: u32) -> f32 {
        (index as i64 - self.first as i64).clamp(-2, self.length as i64 + 2) as f32 + 0.5
    }
}

impl TreeView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let (adapter, viewport) =
            (window.global::<TreeAdapter>(), Rc::new(RefCell::new(Viewport::new(window))));
        let [resized, panned, picked] = [(); 3].map(|()| Rc::clone(&viewport));
        adapter.on_resized(sending!(sender, |columns, rows| {
            resized.borrow_mut().resize(index(columns), index(rows));
            Input::Wake
        }));
        adapter.on_panned(sending!(sender, |columns, rows| {
            panned.borrow_mut().pan(columns as isize, rows as isize);
            Input::Wake
        }));
        adapter.on_picked(sending!(sender, window, |app, _, column, row| {
            let node =
                picked.borrow().node_at(app.mode().study()?.study(), index(column), index(row));
            node.map(StudyInput::Select)
        }));
        Self(viewport)
    }

    pub fn render(&self, window: &MainWindow, app: &App) {
        if let Some(mode) = app.mode().study() {
            self.0.borrow_mut().show(window, mode.study(), edition(app));
        }
    }
}

impl Viewport {
    fn new(window: &MainWindow) -> Self {
        let nodes = connected(|rows| window.global::<TreeAdapter>().set_nodes(rows));
        let (columns, rows) = Default::default();
        Self { nodes, columns, rows, used_rows: Vec::new(), followed: None, is_stale: false }
    }

    const fn resize(&mut self, columns: usize, rows: usize) {
        (self.columns.length, self.rows.length) = (columns, rows);
        self.followed = None;
    }

    const fn pan(&mut self, columns: isize, rows: isize) {
        self.columns.first = self.columns.first.saturating_add_signed(columns);
        self.rows.first = self.rows.first.saturating_add_signed(rows);
        self.is_stale = true;
    }

    fn node_at(&self, study: &Study, column: usize, row: usize) -> Option<NodeId> {
        let column = self.columns.first.checked_add(column)?;
        let row = *self.used_rows.get(self.rows.first.checked_add(row)?)?;
        study.tree().column(column).iter().find(|it| it.row == row).map(|it| it.node)
    }

    fn show(&mut self, window: &MainWindow, study: &Study, edition: Edition) {
        let tree = study.tree();
        let has_moved = changed(&mut self.followed, edition);
        if !std::mem::take(&mut self.is_stale) && !has_moved {
            return;
        }
        if has_moved {
            self.columns.reveal(study.depth(), 4);
        }
        self.columns.confine(tree.columns());
        let columns = self.columns.range();
        self.used_rows = tree.used_rows(columns.clone());
        if has_moved {
            let row = tree.cell(study.depth(), study.node()).map_or(0, |cell| cell.row);
            self.rows.reveal(self.closed_up(row) as usize, 1);
        }
        self.rows.confine(self.used_rows.len());

        let tree_row = |index| self.used_rows.get(index).map_or(tree.rows(), |&row| row as usize);
        let (rows, window_rows) =
            (self.rows.range(), tree_row(self.rows.first)..tree_row(self.rows.range().end));
        let close_up = |cell: Cell| Cell {
            row: self.closed_up(cell.row),
            parent_row: self.closed_up(cell.parent_row),
            ..cell
        };
        // The column beyond the last has edges that start in view.
        let cells = tree.within(columns.start..columns.end + 1, window_rows);
        let is_shown = |cell: &Cell| self.used_rows.binary_search(&cell.row).is_ok();
        let cells: Vec<Cell> = cells.filter(is_shown).map(close_up).collect();
        let edges = |is_followed: bool| {
            let cells =
                cells.iter().filter(|it| study.is_followed(it) == is_followed && it.column > 0);
            cells.fold(String::new(), |path, &cell| self.with_edge(path, cell))
        };
        let adapter = window.global::<TreeAdapter>();
        adapter.set_edges(edges(false).into());
        adapter.set_followed_edges(edges(true).into());
        let is_in_view = |cell: &&Cell| {
            columns.contains(&(cell.column as usize)) && rows.contains(&(cell.row as usize))
        };
        sync(
            &self.nodes,
            cells.iter().filter(is_in_view).map(|&it| self.node(study, it)).collect(),
        );
    }

    fn closed_up(&self, row: u32) -> u32 {
        self.used_rows.partition_point(|&used| used < row) as u32
    }

    fn with_edge(&self, mut path: String, cell: Cell) -> String {
        let [from, to] = [cell.column - 1, cell.column].map(|it| self.columns.centre(it));
        let turn = cell.row.saturating_sub(1).max(cell.parent_row);
        let [top, turn, bottom] = [cell.parent_row, turn, cell.row].map(|it| self.rows.centre(it));
        _ = write!(path, "M{from} {top}V{turn}L{to} {bottom}");
        path
    }

    fn node(&self, study: &Study, cell: Cell) -> TreeNode {
        let depth = cell.column as usize;
        TreeNode {
            column: (depth - self.columns.first) as i32,
            row: (cell.row as usize - self.rows.first) as i32,
            paint: stones::paint_of(study.played(cell.node).map(|played| played.stone)),
            label: wording::node_name(study, cell.node, cell.moves as usize).into(),
            number: if study.played(cell.node).is_some() { cell.moves as i32 } else { 0 },
            current: cell.node == study.node(),
            commented: study.record().comment(cell.node).is_some(),
            faulty: study.fault(cell.node).is_some(),
        }
    }
}
