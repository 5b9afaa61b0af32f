use slint::ComponentHandle;

use super::candidates::CandidatesView;
use super::frame::Frame;
use super::ownership::OwnershipView;
use super::signs::SignsView;
use super::stones::{Setting, StonesView};
use super::{Edition, Scene, changed, from_slint, image, is_numbered, painted, to_slint};
use crate::app::notices::Notice;
use crate::app::pointer::Aim;
use crate::app::ui::{self, BoardAdapter, MainWindow, Metrics, Overlay, Tool};
use crate::board::{Point, Size, Stone};
use crate::coach::hint::Advice;
use crate::coach::puzzle::Stage;
use crate::game::{Kind, Phase};
use crate::paint::{self, Colour, Geometry, StoneStyle, Surface};

pub struct BoardView {
    stones: StonesView,
    signs: SignsView,
    ownership: OwnershipView,
    candidates: CandidatesView,
    art: Option<Art>,
    filled: Option<(Edition, Frame, bool, Option<Advice>)>,
}

/// Everything that the painted pictures depend on.
#[derive(Clone, PartialEq)]
struct Art {
    frame: Frame,
    geometry: Geometry,
    surface: Surface,
    stones: StoneStyle,
    /// Whose notation labels the edges, if any.
    coordinates: Option<Kind>,
    behind: Colour,
}

impl BoardView {
    pub fn new(window: &MainWindow) -> Self {
        Self {
            stones: StonesView::new(window),
            signs: SignsView::new(window),
            ownership: OwnershipView::new(window),
            candidates: CandidatesView::new(window),
            art: None,
            filled: None,
        }
    }

    /// The point nearest to a physical pixel of the board.
    pub fn point_at(&self, size: Size, x: f32, y: f32) -> Option<Point> {
        let art = self.art_for(size)?;
        Some(art.frame.source(art.geometry.point_at(x, y)?))
    }

    pub fn point_of_cell(&self, size: Size, cell: usize) -> Option<Point> {
        self.art_for(size)?.frame.points().nth(cell)
    }

    /// There is none if another board has come, as from a file, since the player last saw one.
    fn art_for(&self, size: Size) -> Option<&Art> {
        self.art.as_ref().filter(|art| art.frame.size == size)
    }

    pub fn show(&mut self, window: &MainWindow, scene: &Scene, edition: Edition) {
        let adapter = window.global::<BoardAdapter>();
        let (position, canvas, look) = (scene.session.shown(), window.get_canvas(), scene.look);
        let frame = Frame { size: position.size(), orientation: scene.orientation };
        let geometry = Geometry::fit(
            frame.seen_size(),
            canvas.board.unsigned_abs(),
            canvas.scale,
            look.coordinates,
        );
        let art = Art {
            frame,
            geometry,
            surface: scene.surface.clone(),
            stones: look.stones,
            coordinates: look.coordinates.then(|| position.rules().kind()),
            behind: from_slint(canvas.behind_board),
        };
        if changed(&mut self.art, art.clone()) {
            paint(&adapter, &art);
        }

        let advice = match scene.notices.shown() {
            Some(Notice::Hint(hint)) => Some(hint.advice.clone()),
            _ => scene
                .coach
                .reviewing
                .as_ref()
                .zip(scene.session.study())
                .and_then(|(it, study)| it.advice(study)),
        };
        let advice = advice.as_ref();
        let numbered = is_numbered(scene.session, look);
        if changed(&mut self.filled, (edition, frame, numbered, advice.cloned())) {
            let markup = &scene.session.markup();
            let setting = Setting { frame, markup, numbered, advice, language: edition.1 };
            self.stones.show(scene.session, &setting);
            self.signs.show(&adapter, frame, position.grid(), markup);
        }
        self.ownership.show(frame, position.grid(), scene.judge.estimate().map(|it| &it.ownership));
        self.candidates.show(&adapter, scene, frame, advice.and_then(|it| it.point));
        adapter.set_aim(aim(scene, frame));
        let play = scene.session.play().filter(|play| !play.is_replaying());
        adapter.set_veiled(play.is_some_and(|play| play.table.phase() == Phase::Paused));
    }
}

fn paint(adapter: &BoardAdapter, art: &Art) {
    let (geometry, ink) = (&art.geometry, art.surface.ink());
    let sprite = |stone| image(&paint::sprite(stone, art.stones, ink, geometry));
    adapter.set_surface(painted(geometry.width, geometry.height, |canvas| {
        paint::board(canvas, &art.surface, geometry, art.behind);
        if let Some(kind) = art.coordinates {
            let names = kind.edge_labels(art.frame.size, art.frame.orientation);
            paint::coordinates(canvas, geometry, &names, ink.line);
        }
    }));
    adapter.set_black(sprite(Stone::Black));
    adapter.set_white(sprite(Stone::White));
    adapter.set_ink(to_slint(ink.line));
    adapter.set_mark(to_slint(ink.mark));
    adapter.set_ground(to_slint(ink.ground));
    adapter.set_metrics(Metrics {
        columns: geometry.size.width().into(),
        rows: geometry.size.height().into(),
        left: geometry.left as i32,
        top: geometry.top as i32,
        pitch: geometry.pitch as i32,
        line_width: geometry.line_width as i32,
        sprite_reach: geometry.sprite_reach() as i32,
    });
}

/// The mouse shows only where a click would act. The keyboard's cursor must never get lost.
fn aim(scene: &Scene, frame: Frame) -> ui::Aim {
    let (position, play) = (scene.session.shown(), scene.session.play());
    let is_over = play.is_some_and(|play| play.is_over());
    let (point, always_boxed) = match scene.aim {
        Aim::Mouse(point) if scene.overlay == Overlay::None => (point, false),
        Aim::Finger(point) if scene.overlay == Overlay::None => (point, false),
        Aim::Keyboard(point) if scene.overlay == Overlay::None => (point, !is_over),
        _ => return ui::Aim::default(),
    };
    let is_empty = position.grid()[point].is_none();
    let may_move = play.is_none_or(|play| play.awaits_move() || play.is_replaying())
        && scene.session.drill().is_none_or(|drill| drill.attempt.stage() == Stage::Open)
        && scene.coach.suggestions(scene.session).is_none_or(|it| it.at(point).is_none())
        && position.outcome().is_none()
        && scene.session.check(point).is_ok();
    let ghost = match scene.tool {
        Tool::Play => may_move.then(|| position.turn()),
        Tool::Black => is_empty.then_some(Stone::Black),
        Tool::White => is_empty.then_some(Stone::White),
        _ => None,
    };
    let marks_dead = !is_empty && scene.session.shown_scoring().is_some() && !is_over;
    let crosshair = matches!(scene.aim, Aim::Finger(_));
    let boxed = ghost.is_some() || marks_dead || always_boxed || scene.tool != Tool::Play;
    ui::Aim {
        cell: frame.cell(point),
        boxed: boxed && !crosshair,
        crosshair,
        ghost: ghost.is_some(),
        black: ghost == Some(Stone::Black),
    }
}
