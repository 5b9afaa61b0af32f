use std::rc::Rc;

use slint::{ComponentHandle, Model, VecModel};

use super::{Edition, Scene, changed, from_slint, image, model, painted, sync, to_slint};
use crate::app::notices::{Hint, Notice};
use crate::app::pointer::Aim;
use crate::app::session::Session;
use crate::app::ui::{
    self, Band, BoardAdapter, Cell, Coordinate, MainWindow, Metrics, Overlay, Owner,
};
use crate::app::wording;
use crate::board::{Point, Stone};
use crate::game::{Ban, Kind, Move, Phase};
use crate::paint::{self, Colour, Geometry, StoneStyle, Surface};

pub struct BoardView {
    cells: Rc<VecModel<Cell>>,
    bands: Rc<VecModel<Band>>,
    art: Option<Art>,
    filled: Option<(Edition, bool, Option<Hint>)>,
}

/// Everything that the painted pictures depend on.
#[derive(Clone, PartialEq)]
struct Art {
    geometry: Geometry,
    surface: Surface,
    stones: StoneStyle,
    /// Whose notation labels the edges, if any.
    coordinates: Option<Kind>,
    behind: Colour,
}

impl BoardView {
    pub fn new(window: &MainWindow) -> Self {
        let view = Self { cells: Rc::default(), bands: Rc::default(), art: None, filled: None };
        let adapter = window.global::<BoardAdapter>();
        adapter.set_cells(Rc::clone(&view.cells).into());
        adapter.set_bands(Rc::clone(&view.bands).into());
        view
    }

    /// The point nearest to a physical pixel of the board.
    pub fn point_at(&self, x: f32, y: f32) -> Option<Point> {
        self.art.as_ref()?.geometry.point_at(x, y)
    }

    pub fn show(&mut self, window: &MainWindow, scene: &Scene, edition: Edition) {
        let adapter = window.global::<BoardAdapter>();
        let (position, canvas, look) = (scene.session.shown(), window.get_canvas(), scene.look);
        let geometry = Geometry::fit(
            position.size(),
            canvas.board.unsigned_abs(),
            canvas.scale,
            look.coordinates,
        );
        let art = Art {
            geometry,
            surface: scene.surface.clone(),
            stones: look.stones,
            coordinates: look.coordinates.then(|| position.rules().kind()),
            behind: from_slint(canvas.behind_board),
        };
        if changed(&mut self.art, art.clone()) {
            paint(&adapter, &art);
        }

        let hint = match scene.notices.shown() {
            Some(Notice::Hint(hint)) => Some(hint),
            _ => None,
        };
        // A counted game ends by showing its territory instead.
        let numbered =
            look.move_numbers || (scene.session.is_over() && position.counter().is_none());
        if changed(&mut self.filled, (edition, numbered, hint.cloned())) {
            self.fill(scene.session, numbered, hint);
        }
        adapter.set_aim(aim(scene));
        adapter.set_veiled(
            scene.session.table().phase() == Phase::Paused && !scene.session.is_replaying(),
        );
    }

    fn fill(&self, session: &Session, numbered: bool, hint: Option<&Hint>) {
        let (position, scoring) = (session.shown(), session.shown_scoring());
        let size = position.size();
        let mut numbers = vec![0; size.area()];
        for (played, number) in
            position.moves().iter().zip(1..).filter(|_| numbered && scoring.is_none())
        {
            if let Move::Place(point) = played.at {
                numbers[size.index(point)] = number;
            }
        }
        // On a board of another size the old stones would fade out in the wrong places.
        if self.cells.row_count() != size.area() {
            self.cells.clear();
        }
        let in_play = position.outcome().is_none() && scoring.is_none();
        let cell = |(index, point): (usize, Point)| {
            let stone = position.grid()[point];
            let old = self.cells.row_data(index).unwrap_or_default();
            let ban = position.ban(point).filter(|_| in_play);
            Cell {
                label: wording::point(position, scoring, point).into(),
                occupied: stone.is_some(),
                used: stone.is_some() || old.occupied,
                black: stone.map_or(old.black, |stone| stone == Stone::Black),
                number: stone.map_or(0, |_| numbers[index]),
                last: stone.is_some() && scoring.is_none() && position.last_point() == Some(point),
                forbidden: ban == Some(Ban::Forbidden),
                ko: ban == Some(Ban::Ko),
                dead: stone.is_some()
                    && scoring.is_some_and(|scoring| scoring.dead.contains(&point)),
                owner: match scoring.and_then(|scoring| scoring.count.territory[point]) {
                    Some(Stone::Black) => Owner::Black,
                    Some(Stone::White) => Owner::White,
                    None => Owner::Nobody,
                },
                flagged: hint.is_some_and(|hint| hint.flagged.contains(&point)),
            }
        };
        sync(&self.cells, size.points().enumerate().map(cell).collect());

        let band = |line: &Vec<Point>| {
            Some(Band {
                from: size.index(*line.first()?) as i32,
                to: size.index(*line.last()?) as i32,
            })
        };
        let deciding = position.deciding_lines();
        let explaining = hint.into_iter().flat_map(|hint| &hint.lines);
        sync(&self.bands, deciding.iter().chain(explaining).filter_map(band).collect());
    }
}

fn paint(adapter: &BoardAdapter, art: &Art) {
    let (geometry, ink) = (&art.geometry, art.surface.ink());
    let sprite = |stone| image(&paint::sprite(stone, art.stones, ink, geometry));
    adapter.set_surface(painted(geometry.width, geometry.height, |canvas| {
        paint::board(canvas, &art.surface, geometry, art.behind)
    }));
    adapter.set_black(sprite(Stone::Black));
    adapter.set_white(sprite(Stone::White));
    adapter.set_ink(to_slint(ink.line));
    adapter.set_mark(to_slint(ink.mark));
    adapter.set_coordinates(model(
        art.coordinates.into_iter().flat_map(|kind| coordinates(geometry, kind)),
    ));
    adapter.set_metrics(Metrics {
        columns: geometry.size.width().into(),
        left: geometry.left as i32,
        top: geometry.top as i32,
        pitch: geometry.pitch as i32,
        line_width: geometry.line_width as i32,
        sprite_reach: geometry.sprite_reach() as i32,
        label_size: geometry.label_size as i32,
    });
}

fn coordinates(geometry: &Geometry, kind: Kind) -> impl Iterator<Item = Coordinate> {
    let (size, offset) = (geometry.size, geometry.label_offset as i32);
    let label = move |text: String, point, (dx, dy): (i32, i32)| {
        let (x, y) = geometry.crossing(point);
        Coordinate { text: text.into(), x: x as i32 + dx + 1, y: y as i32 + dy }
    };
    let columns = (0..size.width())
        .map(move |x| label(kind.column(x).into(), Point::new(x, size.height() - 1), (0, offset)));
    let rows = (0..size.height())
        .map(move |y| label((size.height() - y).to_string(), Point::new(0, y), (-offset, 0)));
    columns.chain(rows)
}

/// The mouse shows only where a click would play. The keyboard's cursor must never get lost.
fn aim(scene: &Scene) -> ui::Aim {
    let position = scene.session.shown();
    let (point, always_boxed) = match scene.aim {
        Aim::Mouse(point) if scene.overlay == Overlay::None => (point, false),
        Aim::Keyboard(point) if scene.overlay == Overlay::None => (point, !scene.session.is_over()),
        _ => return ui::Aim::default(),
    };
    let ghost = scene.session.awaits_move() && position.check(Move::Place(point)).is_ok();
    let marks = scene.session.table().phase() == Phase::Scoring && position.grid()[point].is_some();
    ui::Aim {
        cell: position.size().index(point) as i32,
        boxed: ghost || marks || always_boxed,
        ghost,
        black: position.turn() == Stone::Black,
    }
}
