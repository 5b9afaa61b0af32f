//! What stands on the board: stones, and the marks on and between them.

use std::rc::Rc;

use slint::{ComponentHandle, ModelRc, VecModel};

use super::sync;
use crate::app::notices::Hint;
use crate::app::session::Session;
use crate::app::ui::{Band, BoardAdapter, Cell, MainWindow, Paint, Spot};
use crate::app::wording;
use crate::board::{Grid, Point, Size, Stone};
use crate::game::{Ban, Position};

type Rows<T> = Rc<VecModel<T>>;

pub struct StonesView {
    cells: Rows<Cell>,
    arriving: Rows<Spot>,
    leaving: Rows<Spot>,
    dead: Rows<Spot>,
    numbers: Rows<Spot>,
    last: Rows<Spot>,
    territory: Rows<Spot>,
    forbidden: Rows<Spot>,
    ko: Rows<Spot>,
    flagged: Rows<Spot>,
    bands: Rows<Band>,
    shown: Option<Grid>,
}

impl StonesView {
    /// More stones than this change at once only in a jump, where fading would just be slow.
    const MOST_FADING: usize = 100;

    pub fn new(window: &MainWindow) -> Self {
        fn connected<T: Clone + 'static>(set: impl FnOnce(ModelRc<T>)) -> Rows<T> {
            let rows = Rows::default();
            set(Rc::clone(&rows).into());
            rows
        }
        let board = window.global::<BoardAdapter>();
        Self {
            cells: connected(|rows| board.set_cells(rows)),
            arriving: connected(|rows| board.set_arriving(rows)),
            leaving: connected(|rows| board.set_leaving(rows)),
            dead: connected(|rows| board.set_dead(rows)),
            numbers: connected(|rows| board.set_numbers(rows)),
            last: connected(|rows| board.set_last(rows)),
            territory: connected(|rows| board.set_territory(rows)),
            forbidden: connected(|rows| board.set_forbidden(rows)),
            ko: connected(|rows| board.set_ko(rows)),
            flagged: connected(|rows| board.set_flagged(rows)),
            bands: connected(|rows| board.set_bands(rows)),
            shown: None,
        }
    }

    pub fn show(&mut self, session: &Session, numbered: bool, hint: Option<&Hint>) {
        let (position, scoring) = (session.shown(), session.shown_scoring());
        let (grid, size) = (position.grid(), position.size());
        let is_dead = |point| scoring.is_some_and(|scoring| scoring.dead.contains(&point));
        let arriving = self.fade_to(grid, is_dead);

        let cell = |point| Cell {
            label: wording::point(position, scoring, point).into(),
            paint: match grid[point].filter(|_| !is_dead(point) && !arriving.contains(&point)) {
                Some(Stone::Black) => Paint::Black,
                Some(Stone::White) => Paint::White,
                None => Paint::None,
            },
        };
        sync(&self.cells, size.points().map(cell).collect());
        sync(&self.dead, spots(size, grid.stones().filter(|&(point, _)| is_dead(point))));
        sync(
            &self.territory,
            spots(size, scoring.into_iter().flat_map(|it| it.count.territory.stones())),
        );
        self.show_moves(Some(position).filter(|_| scoring.is_none()), numbered);

        let in_play = position.outcome().is_none() && scoring.is_none();
        for (rows, ban) in [(&self.forbidden, Ban::Forbidden), (&self.ko, Ban::Ko)] {
            let banned =
                grid.empty_points().filter(|&point| in_play && position.ban(point) == Some(ban));
            sync(rows, banned.map(|point| spot(size, point)).collect());
        }
        self.show_explanations(position, hint);
    }

    /// Starts the fades from the last grid to this one, and returns the points that fade in.
    fn fade_to(&mut self, grid: &Grid, is_dead: impl Fn(Point) -> bool) -> Vec<Point> {
        let size = grid.size();
        let before = self.shown.replace(grid.clone()).filter(|before| before.size() == size);
        let before = before.as_ref().unwrap_or(grid);
        let only_in = |own: &Grid, other: &Grid| -> Vec<(Point, Stone)> {
            let changed = own
                .stones()
                .filter(|&(point, stone)| other[point] != Some(stone) && !is_dead(point));
            Some(changed.collect::<Vec<_>>())
                .filter(|changed| changed.len() <= Self::MOST_FADING)
                .unwrap_or_default()
        };
        let arriving = only_in(grid, before);
        // A fade starts when its row is created, so these rows are replaced and not updated.
        self.arriving.set_vec(spots(size, arriving.iter().copied()));
        self.leaving.set_vec(spots(size, only_in(before, grid)));
        arriving.into_iter().map(|(point, _)| point).collect()
    }

    fn show_moves(&self, position: Option<&Position>, numbered: bool) {
        let standing = position.map(standing_moves).unwrap_or_default();
        let latest = position.map(|position| position.moves().len() as i32);
        let last = standing.last().filter(|spot| Some(spot.number) == latest);
        let last =
            last.map(|spot| Spot { number: if numbered { spot.number } else { 0 }, ..*spot });
        sync(&self.last, Vec::from_iter(last));
        sync(&self.numbers, if numbered { standing } else { Vec::new() });
    }

    fn show_explanations(&self, position: &Position, hint: Option<&Hint>) {
        let size = position.size();
        let flagged = hint.into_iter().flat_map(|hint| &hint.flagged);
        sync(&self.flagged, flagged.map(|&point| spot(size, point)).collect());

        let band = |line: &Vec<Point>| {
            Some(Band { from: spot(size, *line.first()?).cell, to: spot(size, *line.last()?).cell })
        };
        let deciding = position.deciding_lines();
        let explaining = hint.into_iter().flat_map(|hint| &hint.lines);
        sync(&self.bands, deciding.iter().chain(explaining).filter_map(band).collect());
    }
}

/// The moves whose stones are still on the board, in order.
fn standing_moves(position: &Position) -> Vec<Spot> {
    let size = position.size();
    let mut numbers = vec![0; size.area()];
    for (played, number) in position.moves().iter().zip(1..) {
        if let Some(point) = played.at.point() {
            numbers[size.index(point)] = number;
        }
    }
    let mut standing = spots(size, position.grid().stones());
    standing.retain_mut(|spot| {
        spot.number = numbers[spot.cell as usize];
        spot.number > 0
    });
    standing.sort_by_key(|spot| spot.number);
    standing
}

fn spot(size: Size, point: Point) -> Spot {
    Spot { cell: size.index(point) as i32, ..Spot::default() }
}

fn spots(size: Size, stones: impl IntoIterator<Item = (Point, Stone)>) -> Vec<Spot> {
    stones
        .into_iter()
        .map(|(point, stone)| Spot { black: stone == Stone::Black, ..spot(size, point) })
        .collect()
}
