use slint::ComponentHandle;

use super::stones::StonesView;
use super::{Edition, Scene, changed, from_slint, image, model, painted, to_slint};
use crate::app::notices::{Hint, Notice};
use crate::app::pointer::Aim;
use crate::app::ui::{self, BoardAdapter, Coordinate, MainWindow, Metrics, Overlay};
use crate::board::{Point, Stone};
use crate::game::{Kind, Move, Phase};
use crate::paint::{self, Colour, Geometry, StoneStyle, Surface};

pub struct BoardView {
    stones: StonesView,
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
        Self { stones: StonesView::new(window), art: None, filled: None }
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
            self.stones.show(scene.session, numbered, hint);
        }
        adapter.set_aim(aim(scene));
        adapter.set_veiled(
            scene.session.table().phase() == Phase::Paused && !scene.session.is_replaying(),
        );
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
