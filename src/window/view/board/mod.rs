pub mod candidates;
pub mod frame;
mod ownership;
mod signs;
pub mod stones;
mod tags;

use std::cell::RefCell;
use std::rc::Rc;

use slint::{ComponentHandle, LogicalPosition};

use self::candidates::CandidatesView;
use self::frame::Frame;
use self::ownership::OwnershipView;
use self::signs::SignsView;
use self::stones::{Setting, StonesView};
use self::tags::TagsView;
use super::pictures::{from_slint, image, painted, to_slint};
use super::rows::{Edition, changed, edition, index};
use crate::app::notices::Notice;
use crate::app::study::Tool;
use crate::app::{Aim, App, BoardInput, Gesture, Input, Seek};
use crate::board::{Point, Stone};
use crate::coach::Advice;
use crate::game::{GameKind, Phase, Reach};
use crate::paint::{self, Colour, Geometry, StoneStyle, Surface};
use crate::store::settings::TouchMode;
use crate::window::platform::clicks::Clicks;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{self, BoardAdapter, MainWindow, Metrics};

pub struct BoardView {
    stones: StonesView,
    signs: SignsView,
    tags: TagsView,
    ownership: OwnershipView,
    candidates: CandidatesView,
    /// Shared with the callbacks, which turn pixels into points.
    art: Rc<RefCell<Option<Art>>>,
    filled: Option<(Edition, Frame, bool, Option<Advice>)>,
}

/// Everything that the painted pictures depend on.
#[derive(Clone, PartialEq)]
struct Art {
    frame: Frame,
    geometry: Geometry,
    surface: Surface,
    stones: StoneStyle,
    /// The game whose notation labels the edges, if coordinates are shown.
    coordinates: Option<GameKind>,
    behind: Colour,
}

impl BoardView {
    pub fn new(window: &MainWindow, sender: &Sender, clicks: &Rc<Clicks>) -> Self {
        let art = Rc::default();
        connect(window, sender, clicks, &art);
        Self {
            stones: StonesView::new(window),
            signs: SignsView::new(window),
            tags: TagsView::new(window),
            ownership: OwnershipView::new(window),
            candidates: CandidatesView::new(window),
            art,
            filled: None,
        }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let adapter = window.global::<BoardAdapter>();
        let (position, canvas, look) =
            (app.mode().shown(), window.get_canvas(), &app.settings().board);
        let frame = Frame::of(app);
        let geometry = Geometry::fit(
            frame.seen_size(),
            canvas.board.unsigned_abs(),
            canvas.scale,
            look.coordinates,
        );
        let art = Art {
            frame,
            geometry,
            surface: app.surface(),
            stones: look.stones,
            coordinates: look.coordinates.then(|| position.rules().kind()),
            behind: from_slint(canvas.behind_board),
        };
        if changed(&mut self.art.borrow_mut(), art.clone()) {
            paint(&adapter, &art);
            self.filled = None;
        }

        let hinted = match app.notices().shown() {
            Some(Notice::Hint(hint)) => Some(hint.advice.clone()),
            _ => None,
        };
        let advice = hinted.or_else(|| app.mode().advice());
        let advice = advice.as_ref();
        let (numbered, edition) = (app.is_numbered(), edition(app));
        if changed(&mut self.filled, (edition, frame, numbered, advice.cloned())) {
            let markup = &app.mode().markup();
            let setting = Setting { frame, markup, numbered, advice, language: edition.1 };
            self.stones.show(app.mode(), &setting);
            self.signs.show(
                &adapter,
                (frame, &geometry, art.surface.ink().mark),
                position.grid(),
                markup,
            );
            self.tags.show(frame, position, advice.map_or(&[], |it| &it.tags));
        }
        self.ownership.show(frame, position.grid(), app.coach().estimate().map(|it| &it.ownership));
        self.candidates.show(&adapter, app, frame, advice.and_then(|it| it.point));
        adapter.set_aim(aim(app, frame));
        let play = app.mode().play().filter(|play| !play.is_replaying());
        adapter.set_veiled(play.is_some_and(|play| play.table().phase() == Phase::Paused));
    }
}

impl Art {
    /// The point nearest to a physical pixel of the board.
    fn point_at(&self, x: f32, y: f32) -> Option<Point> {
        Some(self.frame.source(self.geometry.point_at(x, y)?))
    }
}

fn connect(
    window: &MainWindow,
    sender: &Sender,
    clicks: &Rc<Clicks>,
    art: &Rc<RefCell<Option<Art>>>,
) {
    let adapter = window.global::<BoardAdapter>();
    let (shown, clicks, clock) = (Rc::clone(art), Rc::clone(clicks), sender.clone());
    adapter.on_pointed(sending!(sender, window, |app, window, gesture, board, pointer| {
        let scale = window.window().scale_factor();
        let over = shown.borrow().as_ref()?.point_at(pointer.x * scale, pointer.y * scale);
        let in_window = LogicalPosition::new(board.x + pointer.x, board.y + pointer.y);
        let gesture = match gesture {
            ui::Gesture::Move => Gesture::Move,
            ui::Gesture::Leave => Gesture::Leave,
            ui::Gesture::Press if clicks.is_double_click(in_window, clock.now()) => {
                Gesture::PressAgain
            }
            ui::Gesture::Press => Gesture::Press,
            ui::Gesture::Release => {
                clicks.note_release(in_window, clock.now());
                Gesture::Release
            }
        };
        // Some touchscreens pose as a mouse, so the setting can force it.
        let is_finger = clicks.is_finger.get() || app.settings().touch.mode == TouchMode::On;
        let input =
            if app.is_touch() && is_finger { BoardInput::Finger } else { BoardInput::Mouse };
        Some(input(gesture, over, reach(window)))
    }));
    let shown = Rc::clone(art);
    adapter.on_activated(sending!(sender, window, |_, window, cell| {
        let point = shown.borrow().as_ref()?.frame.points().nth(index(cell))?;
        Some(BoardInput::Click(point, reach(window)))
    }));
    adapter.on_activate_cursor(sending!(sender, window, |_, window| Some(
        BoardInput::ClickCursor(reach(window))
    )));
    adapter.on_arrow(sending!(sender, |dx, dy| Input::Arrow(dx, dy)));
    adapter.on_step_cursor(sending!(sender, |dx, dy| BoardInput::StepCursor(dx, dy)));
    adapter.on_wheeled(sending!(sender, |steps| Input::Seek(Seek::By(steps as isize))));
}

fn reach(window: &MainWindow) -> Reach {
    if window.global::<BoardAdapter>().get_shift() { Reach::Chain } else { Reach::Group }
}

fn paint(adapter: &BoardAdapter, art: &Art) {
    let (geometry, ink) = (&art.geometry, art.surface.ink());
    let sprite = |stone| image(&paint::sprite(stone, art.stones, ink, geometry));
    adapter.set_surface(painted(geometry.width, geometry.height, |canvas| {
        let Frame { size, view, orientation } = art.frame;
        let part = view.seen(orientation, size);
        paint::board_part(
            canvas,
            &art.surface,
            geometry,
            (orientation.size(size), part),
            art.behind,
        );
        if let Some(kind) = art.coordinates {
            let names = paint::names_in(kind.edge_labels(size, orientation), part);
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
pub fn aim(app: &App, frame: Frame) -> ui::Aim {
    let (position, play) = (app.mode().shown(), app.mode().play());
    let is_over = play.is_some_and(|play| play.is_over());
    let (point, always_boxed) = match app.pointer().aim() {
        Aim::Mouse(point) | Aim::Finger(point) if !app.is_modal() => (point, false),
        Aim::Keyboard(point) if !app.is_modal() => (point, !is_over),
        _ => return ui::Aim::default(),
    };
    let tool = app.mode().tool();
    let is_empty = position.grid()[point].is_none();
    let is_corner = app.coach().scope().is_choosing_area();
    let may_move = app.mode().awaits_move()
        && !is_corner
        && !app.coach().suggests(point)
        && app.mode().check_point(point).is_ok();
    let ghost = match tool {
        Tool::Play => may_move.then(|| position.turn()),
        Tool::Stone(stone) => is_empty.then_some(stone),
        Tool::Shape(_) | Tool::Label => None,
    };
    let marks_dead = !is_empty && app.mode().shown_scoring().is_some() && !is_over;
    let crosshair = matches!(app.pointer().aim(), Aim::Finger(_));
    let boxed = ghost.is_some() || marks_dead || always_boxed || is_corner || tool != Tool::Play;
    ui::Aim {
        cell: frame.cell(point),
        boxed: boxed && !crosshair,
        crosshair,
        ghost: ghost.is_some(),
        black: ghost == Some(Stone::Black),
    }
}
