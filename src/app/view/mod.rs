//! Turning the app's state into the markup's properties. Nothing here decides anything.

mod banner;
mod board;
mod candidates;
pub mod drill;
pub mod engine;
pub mod files;
mod frame;
pub mod info;
pub mod learn;
pub mod library;
pub mod list;
pub mod lobby;
pub mod menu;
mod moves;
pub mod new_game;
pub mod opening;
pub mod options;
mod ownership;
pub mod play_on;
mod question;
mod review;
pub mod settings;
mod side;
mod signs;
mod stones;
mod study;
mod touch;
mod tree;

use std::rc::Rc;

use image::RgbaImage;
use slint::{ComponentHandle, Image, Model, ModelRc, SharedPixelBuffer, VecModel};
use tr::tr;

use super::autoplay::Autoplay;
use super::coach::{Coach, lesson_id};
use super::fonts::Fonts;
use super::judge::Judge;
use super::lobby::Lobby;
use super::lock::Lock;
use super::notices::{Doubt, Hint, Notice, Notices, Remedy};
use super::pointer::Aim;
use super::session::{Play, Session};
use super::ui::{Command, MainWindow, NoticeAdapter, Offer, Overlay, Shell, Tool};
use super::wording;
use crate::board::{Orientation, Stone};
use crate::language::Language;
use crate::paint::{Canvas, Colour, Surface};
use crate::store::Failure;
use crate::store::settings::Look;

pub struct Scene<'a> {
    pub session: &'a Session,
    pub look: &'a Look,
    pub surface: Surface,
    pub orientation: Orientation,
    pub autoplay: &'a Autoplay,
    pub is_editing: bool,
    pub tool: Tool,
    pub overlay: Overlay,
    pub notices: &'a Notices,
    pub unsaved: Option<&'a Failure>,
    pub judge: &'a Judge,
    pub coach: &'a Coach,
    pub lobby: Option<&'a Lobby>,
    pub aim: Aim,
    pub is_touch: bool,
    /// Whether a finger is on the board.
    pub is_pressed: bool,
    pub is_blank: bool,
    /// The colour on this side of the table, where friends sit across it.
    pub near: Option<Stone>,
    pub lock: &'a Lock,
    pub trial_seconds: u64,
}

/// The views remember what they last showed, so that a pointer's move repeats no work.
pub struct Views {
    pub board: board::BoardView,
    lobby: lobby::LobbyView,
    moves: moves::MovesView,
    side: side::SideView,
    review: review::ReviewView,
    drill: drill::DrillView,
    study: study::StudyView,
    touch: touch::TouchView,
    pub tree: tree::TreeView,
    pub library: library::LibraryView,
    language: Option<Language>,
    fonts: Fonts,
    pub swatch_side: u32,
}

impl Views {
    pub fn new(window: &MainWindow, fonts: Fonts) -> Self {
        window.global::<Shell>().set_version(env!("CARGO_PKG_VERSION").into());
        new_game::connect(window);
        Self {
            board: board::BoardView::new(window),
            lobby: lobby::LobbyView::new(window),
            moves: moves::MovesView::new(window),
            side: side::SideView::new(window),
            study: study::StudyView::default(),
            review: review::ReviewView::new(window),
            drill: drill::DrillView::new(window),
            tree: tree::TreeView::new(window),
            library: library::LibraryView::default(),
            touch: touch::TouchView::new(window),
            language: None,
            fonts,
            swatch_side: 0,
        }
    }

    pub fn speak(&mut self, window: &MainWindow, language: Language) {
        if changed(&mut self.language, language) {
            language.select();
            self.fonts.prefer(language);
            // It fails only for a language that was not bundled, which a test rules out.
            _ = slint::select_bundled_translation(language.code());
            options::show(window);
        }
    }

    pub fn show(&mut self, window: &MainWindow, scene: &Scene) {
        let shell = window.global::<Shell>();
        // Before its sheet opens, which looks at the stage.
        scene.lobby.into_iter().for_each(|lobby| self.lobby.show(window, lobby));
        shell.set_overlay(scene.overlay);
        let code = scene.lobby.and_then(Lobby::code).map(wording::code);
        shell.set_status(code.unwrap_or_else(|| wording::status(scene.session)).into());
        shell.set_unsaved(scene.unsaved.map(wording::unsaved).unwrap_or_default().into());
        shell.set_has_previous_game(scene.session.has_previous());
        shell.set_is_networked(scene.session.standing().is_some());
        shell.set_can_estimate(scene.session.can_estimate());
        shell.set_takes_hint(scene.session.takes_hint());
        shell.set_is_analysing(scene.coach.live.is_some());
        shell.set_offers_lesson(offers_lesson(scene));
        shell.set_is_estimating(scene.judge.is_estimating());
        // A game's panel has a place of its own for the estimate.
        let estimate = scene.judge.estimate().filter(|_| scene.session.study().is_some());
        let estimate = estimate.map(|it| Hint::from(wording::estimate(it)));
        let urgent = urgent_hint(scene);
        let notice = urgent.as_ref().map(Notice::Hint).or(scene.notices.shown());
        show_notice(window, notice.or(estimate.as_ref().map(Notice::Hint)));
        let edition = (scene.session.revision(), self.language);
        self.board.show(window, scene, edition);
        self.side.show(window, scene);
        self.study.show(window, scene, edition);
        self.review.show(window, scene, edition);
        self.drill.show(window, scene.session, edition);
        self.touch.show(window, scene, edition);
        question::show(window, scene);
        self.library.connect(window, self.language);
        if let Some(play) = scene.session.play() {
            self.moves.show(window, play, edition);
        }
        if let Some(study) = scene.session.study() {
            self.tree.show(window, study, edition);
        }
    }
}

/// Changes when the stones, or the words for them, may have.
type Edition = (u64, Option<Language>);

/// Before the first move of a game whose lesson is still to be done.
fn offers_lesson(scene: &Scene) -> bool {
    let is_fresh = |play: Play| {
        play.shown().move_count() == 0 && !play.is_replaying() && play.standing.is_none()
    };
    let id = lesson_id(scene.session.terms().rules.kind());
    scene.session.play().is_some_and(is_fresh) && !scene.coach.progress.solved.contains(id)
}

/// What a network game has to say while its panel is out of sight.
fn urgent_hint(scene: &Scene) -> Option<Hint> {
    let covered = scene.session.play().filter(|_| scene.overlay != Overlay::None);
    let request =
        wording::unseen_request(scene.session).map(|it| Hint::offering(it, Remedy::Grant));
    request.or_else(|| covered.and_then(wording::running_clock).map(Hint::from))
}

fn show_notice(window: &MainWindow, notice: Option<Notice>) {
    let adapter = window.global::<NoticeAdapter>();
    adapter.set_is_problem(matches!(notice, Some(Notice::Problem(_) | Notice::Breakdown(..))));
    let (text, offered) = match notice {
        Some(Notice::Hint(hint)) => (
            hint.advice.text.clone(),
            hint.remedy.map(|remedy| match remedy {
                Remedy::UndoDeletion => offer(tr!("Undo the deletion"), Command::Undo),
                Remedy::EditCopy => offer(tr!("Edit a copy"), Command::EditCopy),
                Remedy::Rebalance => offer(tr!("Play that game"), Command::Rebalance),
                Remedy::ShowMove => offer(tr!("Show the move"), Command::Hint),
                Remedy::Grant => offer(tr!("Accept"), Command::Grant),
                Remedy::SolveFile => offer(tr!("Solve them"), Command::SolveFile),
            }),
        ),
        Some(Notice::Terms(Doubt::LooksLikeGomoku)) => (
            tr!("This record is marked as Go, but its moves look like Gomoku."),
            Some(offer(tr!("Switch to Gomoku"), Command::TakeAsGomoku)),
        ),
        Some(Notice::Terms(Doubt::AssumedRules)) => (
            tr!("This record states no rules, so Freestyle is assumed."),
            Some(offer(tr!("Switch to Renju"), Command::TakeAsRenju)),
        ),
        Some(Notice::Encoding(text)) => {
            (text.into(), Some(offer(tr!("Choose the encoding…"), Command::ChooseEncoding)))
        }
        Some(Notice::Problem(text)) => (text.into(), None),
        Some(Notice::Breakdown(text, has_log)) => {
            (text.into(), has_log.then(|| offer(tr!("Show its log"), Command::ShowLog)))
        }
        Some(Notice::GameKept(text)) => {
            (text.into(), Some(offer(tr!("Bring it back"), Command::BringBack)))
        }
        None => (String::new(), None),
    };
    adapter.set_text(text.into());
    adapter.set_offer(offered.unwrap_or_default());
}

fn offer(label: String, command: Command) -> Offer {
    Offer { label: label.into(), command }
}

/// A finished game shows its numbers unasked, unless it ends by showing its territory.
pub fn is_numbered(session: &Session, look: &Look) -> bool {
    let is_finished = session.play().is_some_and(|play| play.is_over());
    look.move_numbers || (is_finished && session.shown().counter().is_none())
}

type Rows<T> = Rc<VecModel<T>>;

/// A model that `set` has handed to the markup.
fn connected<T: Clone + 'static>(set: impl FnOnce(ModelRc<T>)) -> Rows<T> {
    let rows = Rows::default();
    set(Rc::clone(&rows).into());
    rows
}

/// Stores `value`, and tells whether it differs from the last one.
fn changed<T: PartialEq>(last: &mut Option<T>, value: T) -> bool {
    let differs = last.as_ref() != Some(&value);
    *last = Some(value);
    differs
}

/// Touches only the rows that differ, since a replaced model repaints all of them.
fn sync<T: Clone + PartialEq + 'static>(model: &VecModel<T>, rows: Vec<T>) {
    while model.row_count() > rows.len() {
        model.remove(model.row_count() - 1);
    }
    for (index, row) in rows.into_iter().enumerate() {
        match model.row_data(index) {
            None => model.push(row),
            Some(old) if old != row => model.set_row_data(index, row),
            Some(_) => {}
        }
    }
}

fn model<T: Clone + 'static>(rows: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(VecModel::from_iter(rows))
}

fn image(pixels: &RgbaImage) -> Image {
    Image::from_rgba8(SharedPixelBuffer::clone_from_slice(pixels, pixels.width(), pixels.height()))
}

fn painted(width: u32, height: u32, paint: impl FnOnce(&mut Canvas)) -> Image {
    let mut pixels = SharedPixelBuffer::new(width, height);
    if let Some(mut canvas) = Canvas::from_raw(width, height, pixels.make_mut_bytes()) {
        paint(&mut canvas);
    }
    Image::from_rgb8(pixels)
}

const fn to_slint(Colour([red, green, blue]): Colour) -> slint::Color {
    slint::Color::from_rgb_u8(red, green, blue)
}

fn from_slint(colour: slint::Color) -> Colour {
    Colour([colour.red(), colour.green(), colour.blue()])
}
