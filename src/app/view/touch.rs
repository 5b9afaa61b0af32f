//! What only fingers need: the aim, the loupe, the menu, and text for the far side of the table.

use slint::{ComponentHandle, Image};
use tr::tr;

use super::frame::Frame;
use super::{Edition, Scene, changed, image, painted};
use crate::app::pointer::Aim;
use crate::app::session::Source;
use crate::app::ui::{BoardAdapter, MainWindow, Tool, TouchAdapter};
use crate::app::wording;
use crate::board::{Point, Stone};
use crate::game::Phase;
use crate::paint::{self, Loupe, Weight};

/// In logical pixels.
const FINGERTIP: f32 = 44.0;

/// What the loupe shows: the stones, the aim, its ghost, and the side in pixels.
type Magnified = (Edition, Frame, Point, Option<Stone>, i32);

pub struct TouchView {
    magnified: Option<Option<Magnified>>,
}

impl TouchView {
    pub fn new(window: &MainWindow) -> Self {
        window.global::<TouchAdapter>().on_turned(|text, pixels, is_bold, room| {
            let weight = if is_bold { Weight::Bold } else { Weight::Regular };
            paint::upside_down(&text, weight, pixels, room)
                .as_ref()
                .map_or_else(Image::default, image)
        });
        Self { magnified: None }
    }

    pub fn show(&mut self, window: &MainWindow, scene: &Scene, edition: Edition) {
        let (adapter, position) = (window.global::<TouchAdapter>(), scene.session.shown());
        adapter.set_on(scene.is_touch);
        adapter.set_is_blank(scene.is_blank);
        if !scene.is_touch {
            return;
        }
        let play = scene.session.play();
        let aimed = if let Aim::Finger(point) = scene.aim { Some(point) } else { None };
        let is_own_turn = play.is_none_or(|play| play.awaits_move() || play.is_replaying());
        let refusal = aimed
            .filter(|_| scene.tool == Tool::Play)
            .and_then(|point| scene.session.check(point).err());
        // A lesson may ask for a move that is refused.
        let is_lesson =
            scene.session.drill().is_some_and(|it| matches!(it.source, Source::Lesson(_)));
        let refusal = refusal.filter(|_| !is_lesson);
        adapter.set_can_place(aimed.is_some() && is_own_turn && refusal.is_none());
        adapter.set_is_aiming(aimed.is_some());
        adapter.set_is_pressed(scene.is_pressed);
        adapter.set_prompt(match (aimed, refusal) {
            _ if !is_own_turn => wording::status(scene.session).into(),
            (_, Some(refusal)) => refusal.to_string().into(),
            (Some(point), None) => tr!("Place {}", position.name(point)).into(),
            (None, None) => tr!("Touch a point").into(),
        });
        let are_friends_playing = play.is_some_and(|play| {
            play.table.terms().are_friends() && play.table.phase() == Phase::Play
        });
        adapter.set_across(scene.near.is_some() && are_friends_playing);
        adapter.set_black_is_near(scene.near == Some(Stone::Black));

        let (canvas, board) = (window.get_canvas(), window.global::<BoardAdapter>());
        let is_dense = (board.get_metrics().pitch as f32) < FINGERTIP * canvas.scale;
        let frame = Frame { size: position.size(), orientation: scene.orientation };
        let aim = board.get_aim();
        let ghost = aim.ghost.then_some(if aim.black { Stone::Black } else { Stone::White });
        let magnified =
            aimed.filter(|_| is_dense).map(|it| (edition, frame, it, ghost, canvas.loupe));
        if changed(&mut self.magnified, magnified) {
            adapter.set_loupe(magnified.map_or_else(Image::default, |(_, _, point, _, side)| {
                let loupe = Loupe {
                    surface: &scene.surface,
                    stones: scene.look.stones,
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
