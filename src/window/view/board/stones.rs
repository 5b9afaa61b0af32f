//! What stands on the board: stones, and the marks that the game puts on and between them.

use slint::{ComponentHandle, Model};

use super::frame::Frame;
use crate::app::Mode;
use crate::app::play::Play;
use crate::app::wording::{self, Sight};
use crate::board::{Grid, Point, Stone};
use crate::coach::Advice;
use crate::game::{Ban, GameKind, Markup, Position, Reason};
use crate::gomoku::opening::{Opening, Task};
use crate::language::Language;
use crate::window::ui::{Band, BoardAdapter, Cell, MainWindow, Paint, Spot};
use crate::window::view::rows::{Rows, changed, connected, sync};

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
    choices: Rows<Spot>,
    flagged: Rows<Spot>,
    bands: Rows<Band>,
    wins: Rows<Band>,
    winners: Rows<Spot>,
    offers: Rows<Spot>,
    zone: Rows<Band>,
    shown: Option<(Frame, Grid)>,
    described: Vec<(Sight, Paint)>,
    naming: Option<(Frame, GameKind, Language)>,
}

/// What the stones are shown with.
pub struct Setting<'a> {
    pub frame: Frame,
    pub markup: &'a Markup,
    pub numbered: bool,
    pub advice: Option<&'a Advice>,
    pub language: Language,
}

impl StonesView {
    /// More stones than this change at once only in a jump, where fading would just be slow.
    const MAX_FADING: usize = 30;

    pub fn new(window: &MainWindow) -> Self {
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
            choices: connected(|rows| board.set_choices(rows)),
            flagged: connected(|rows| board.set_flagged(rows)),
            bands: connected(|rows| board.set_bands(rows)),
            wins: connected(|rows| board.set_wins(rows)),
            winners: connected(|rows| board.set_winners(rows)),
            offers: connected(|rows| board.set_offers(rows)),
            zone: connected(|rows| board.set_zone(rows)),
            shown: None,
            described: Vec::new(),
            naming: None,
        }
    }

    pub fn show(&mut self, mode: &Mode, setting: &Setting) {
        let Setting { frame, markup, .. } = *setting;
        let (position, scoring) = (mode.shown(), mode.shown_scoring());
        let grid = position.grid();
        let is_dead = |point| {
            scoring.is_some_and(|scoring| scoring.dead.contains(&point))
                || markup.territory.get(&point).is_some_and(|it| grid[point] == Some(it.other()))
        };
        let arriving = self.fade_to(frame, grid, is_dead);

        let opening = mode.shown_opening();
        self.show_opening(opening, setting);
        let cells: Vec<_> = (frame.points())
            .map(|point| {
                let mark = markup.marks.get(&point).cloned();
                let is_solid = !is_dead(point) && !arriving.contains(&point);
                let is_offered = opening.is_some_and(|it| it.offers().contains(&point));
                let sight = Sight { mark, is_offered, ..Sight::of(position, scoring, point) };
                (sight, paint_of(grid[point].filter(|_| is_solid)))
            })
            .collect();
        let in_play = position.outcome().is_none() && scoring.is_none();
        for (rows, ban) in [(&self.forbidden, Ban::Forbidden), (&self.ko, Ban::Ko)] {
            let is_banned = |it: &Sight| in_play && it.ban == Some(ban) && it.mark.is_none();
            let banned = frame.points().zip(&cells).filter(|(_, (sight, _))| is_banned(sight));
            sync(rows, banned.map(|(point, _)| frame.spot(point)).collect());
        }
        self.show_cells(position, setting, cells);
        sync(&self.dead, frame.spots(grid.stones().filter(|&(point, _)| is_dead(point))));
        let counted = scoring.into_iter().flat_map(|it| it.count.territory.stones());
        let gains = setting.advice.into_iter().flat_map(|it| it.gains.iter().copied());
        sync(&self.territory, frame.spots(counted.chain(markup.territory.clone()).chain(gains)));
        self.show_moves(Some(position).filter(|_| scoring.is_none()), setting);

        let is_bare = |point: &Point| !markup.marks.contains_key(point);
        // A review's variations would give the better moves away.
        let study = mode.study().filter(|it| it.reviewing().is_none() && it.guessing().is_none());
        let choices = study.into_iter().flat_map(|it| it.study().choices());
        let choices = choices.filter_map(|it| Some((it.at.point().filter(is_bare)?, it.stone)));
        sync(&self.choices, frame.spots(choices));
        self.show_explanations(mode, setting);
    }

    /// Updates only the cells that differ, since wording their labels is the costliest part.
    fn show_cells(&mut self, position: &Position, setting: &Setting, cells: Vec<(Sight, Paint)>) {
        let naming = (setting.frame, position.rules().kind(), setting.language);
        if changed(&mut self.naming, naming) {
            self.described.clear();
            sync(&self.cells, vec![Cell::default(); cells.len()]);
        }
        for (index, (point, cell)) in setting.frame.points().zip(&cells).enumerate() {
            if self.described.get(index) != Some(cell) {
                let label = wording::point(&position.name(point), &cell.0).into();
                self.cells.set_row_data(index, Cell { label, paint: cell.1 });
            }
        }
        self.described = cells;
    }

    fn show_opening(&self, opening: Option<&Opening>, &Setting { frame, advice, .. }: &Setting) {
        let offers = opening.into_iter().flat_map(Opening::offers).zip(1..);
        let offer = |(&point, number)| Spot { black: true, number, ..frame.spot(point) };
        sync(&self.offers, offers.map(offer).collect());

        let zone = || {
            let (_, Task::Place { within: Some(side) }) = opening?.task()? else { return None };
            let (Point { x, y }, size) = (frame.seen(frame.size.centre()), frame.seen_size());
            let from = Point::new(x.saturating_sub(side / 2), y.saturating_sub(side / 2));
            let to = Point::new(
                (x + side / 2).min(size.width() - 1),
                (y + side / 2).min(size.height() - 1),
            );
            Some(Band { from: size.index(from) as i32, to: size.index(to) as i32 })
        };
        let hinted = advice.and_then(|advice| advice.area).map(|corners| frame.span(corners));
        sync(&self.zone, zone().into_iter().chain(hinted).collect());
    }

    /// Starts the fades from the last grid to this one, and returns the points that fade in.
    fn fade_to(
        &mut self,
        frame: Frame,
        grid: &Grid,
        is_dead: impl Fn(Point) -> bool,
    ) -> Vec<Point> {
        let before = self.shown.replace((frame, grid.clone())).filter(|before| before.0 == frame);
        let before = before.as_ref().map_or(grid, |(_, grid)| grid);
        let only_in = |own: &Grid, other: &Grid| -> Vec<(Point, Stone)> {
            let changed = own
                .stones()
                .filter(|&(point, stone)| other[point] != Some(stone) && !is_dead(point));
            Some(changed.collect::<Vec<_>>())
                .filter(|changed| changed.len() <= Self::MAX_FADING)
                .unwrap_or_default()
        };
        let arriving = only_in(grid, before);
        // A fade starts when its row is created, so these rows are replaced and not updated.
        self.arriving.set_vec(frame.spots(arriving.iter().copied()));
        self.leaving.set_vec(frame.spots(only_in(before, grid)));
        arriving.into_iter().map(|(point, _)| point).collect()
    }

    /// Shows the move numbers and the last move, except where the record has its own marks.
    fn show_moves(&self, position: Option<&Position>, setting: &Setting) {
        let standing = position.into_iter().flat_map(|position| {
            let stones = position.numbered_stones().into_iter();
            stones.filter(|it| !setting.markup.marks.contains_key(&it.0)).map(|(point, number)| {
                Spot {
                    black: position.grid()[point] == Some(Stone::Black),
                    number: number as i32,
                    ..setting.frame.spot(point)
                }
            })
        });
        let standing: Vec<Spot> = standing.collect();
        let latest = position.map(|position| position.move_count() as i32);
        let last = standing.last().filter(|spot| Some(spot.number) == latest);
        let last =
            last.map(|it| Spot { number: if setting.numbered { it.number } else { 0 }, ..*it });
        sync(&self.last, Vec::from_iter(last));
        sync(&self.numbers, if setting.numbered { standing } else { Vec::new() });
    }

    fn show_explanations(&self, mode: &Mode, &Setting { frame, advice, .. }: &Setting) {
        let illegal = mode.study().map(|it| it.study()).and_then(|study| {
            study.fault(study.node())?;
            study.played(study.node())?.at.point()
        });
        let counting = mode.play().filter(|play| !play.is_over()).and_then(Play::shown_scoring);
        let borders = counting.map(|it| &it.borders).filter(|it| !it.is_wide_open);
        let gaps = borders.into_iter().flat_map(|it| &it.gaps);
        let flagged = advice.into_iter().flat_map(|it| &it.stones).chain(&illegal).chain(gaps);
        sync(&self.flagged, flagged.map(|&point| frame.spot(point)).collect());

        let band = |line: &Vec<Point>| {
            Some(Band { from: frame.cell(*line.first()?), to: frame.cell(*line.last()?) })
        };
        let (deciding, none) = (mode.shown().deciding_lines(), Vec::new());
        let is_five = mode.shown().outcome().is_some_and(|it| it.reason == Reason::Five);
        let (fives, fouls) = if is_five { (deciding, none) } else { (none, deciding) };
        let explaining = advice.into_iter().flat_map(|it| &it.rows);
        sync(&self.bands, fouls.iter().chain(explaining).filter_map(band).collect());
        sync(&self.wins, fives.iter().filter_map(band).collect());
        let winners = fives.iter().flat_map(|five| five.iter().zip(0..));
        sync(
            &self.winners,
            winners.map(|(&point, number)| Spot { number, ..frame.spot(point) }).collect(),
        );
    }
}

pub const fn paint_of(stone: Option<Stone>) -> Paint {
    match stone {
        Some(Stone::Black) => Paint::Black,
        Some(Stone::White) => Paint::White,
        None => Paint::None,
    }
}
