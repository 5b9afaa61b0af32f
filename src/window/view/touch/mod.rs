//! What only fingers need: the aim, the loupe, the menu, and text for the far side of the table.

mod keyboard;

use slint::{ComponentHandle, Image};
use tr::tr;

use super::board::frame::Frame;
use super::pictures::{image, painted};
use super::rows::{Edition, changed, edition};
use crate::app::study::Tool;
use crate::app::{Aim, App};
use crate::board::{Point, Rect, Stone};
use crate::game::Phase;
use crate::paint::{self, Loupe, Weight};
use crate::window::ui::{BoardAdapter, MainWindow, TouchAdapter};

/// The width of a fingertip, in logical pixels.
const FINGERTIP: f32 = 44.0;

/// What the loupe shows: the stones, the aim, its ghost, and the side in pixels.
type Magnified = (Edition, Frame, Point, Option<Stone>, i32);

pub struct TouchView {
    magnified: Option<Option<Magnified>>,
}

impl TouchView {
    pub fn new(window: &MainWindow) -> Self {
        keyboard::connect(window);
        window.global::<TouchAdapter>().on_turned(|text, pixels, is_bold, room| {
            let weight = if is_bold { Weight::Bold } else { Weight::Regular };
            paint::upside_down(&text, weight, pixels, room)
                .as_ref()
                .map_or_else(Image::default, image)
        });
        Self { magnified: None }
    }

    pub fn render_mode(&self, window: &MainWindow, app: &App) {
        let adapter = window.global::<TouchAdapter>();
        adapter.set_on(app.is_touch());
        adapter.set_is_blank(app.is_blank());
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let (adapter, position) = (window.global::<TouchAdapter>(), app.mode().shown());
        if !app.is_touch() {
            return;
        }
        let play = app.mode().play();
        let aimed = if let Aim::Finger(point) = app.pointer().aim() { Some(point) } else { None };
        let is_own_turn = play.is_none_or(|play| play.awaits_move() || play.is_replaying());
        let refusal = aimed
            .filter(|_| app.mode().tool() == Tool::Play)
            .and_then(|point| app.mode().check_point(point).err());
        // A lesson may ask for a move that is refused.
        let is_lesson = app.mode().drill().is_some_and(|it| it.attempt().puzzle().is_scripted());
        let refusal = refusal.filter(|_| !is_lesson);
        adapter.set_can_place(aimed.is_some() && is_own_turn && refusal.is_none());
        adapter.set_is_aiming(aimed.is_some());
        adapter.set_is_pressed(app.pointer().is_touched());
        adapter.set_prompt(match (aimed, refusal) {
            _ if !is_own_turn => app.status().into(),
            (_, Some(refusal)) => refusal.to_string().into(),
            (Some(point), None) => tr!("Place {}", position.name(point)).into(),
            (None, None) => tr!("Touch a point").into(),
        });
        let are_friends_playing = play.is_some_and(|play| {
            play.table().setup().are_friends()
                && matches!(play.table().phase(), Phase::Play | Phase::Paused)
        });
        adapter.set_across(near_stone(app).is_some() && are_friends_playing);
        adapter.set_black_is_near(near_stone(app) == Some(Stone::Black));

        let (canvas, board) = (window.get_canvas(), window.global::<BoardAdapter>());
        let is_dense = (board.get_metrics().pitch as f32) < FINGERTIP * canvas.scale;
        let frame = Frame { view: Rect::whole(position.size()), ..Frame::of(app) };
        let aim = super::board::aim(app, frame);
        let ghost = aim.ghost.then_some(if aim.black { Stone::Black } else { Stone::White });
        let magnified =
            aimed.filter(|_| is_dense).map(|it| (edition(app), frame, it, ghost, canvas.loupe));
        if changed(&mut self.magnified, magnified) {
            adapter.set_loupe(magnified.map_or_else(Image::default, |(_, _, point, _, side)| {
                let loupe = Loupe {
                    surface: &app.surface(),
                    stones: app.settings().board.stones,
                    size: frame.seen_size(),
                    centre: frame.seen(point),
                    stone_at: &|seen| position.grid()[frame.source(seen)],
                    ghost,
                };
                let side = side.unsigned_abs();
                painted(side, side, |pixels| loupe.paint(pixels, canvas.scale))
            }));
        }
    }
}

/// The colour on this side of the table, where friends sit across it. A swap changes no seats.
fn near_stone(app: &App) -> Option<Stone> {
    let first = app.settings().near_stone(app.mode().setup().rules.kind())?;
    let is_swapped = app.mode().play().is_some_and(|play| play.table().is_swapped());
    Some(if is_swapped { first.other() } else { first })
}
