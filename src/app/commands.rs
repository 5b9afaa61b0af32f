//! What the menu, the buttons and the board ask for.

use slint::{ComponentHandle, LogicalPosition};
use tr::tr;

use super::files::Purpose;
use super::notices::Hint;
use super::session::Game;
use super::state::App;
use super::ui::{BoardAdapter, Command, Gesture, Overlay};
use super::{Sound, view, wording};
use crate::board::{Point, Stone};
use crate::game::{Action, Illegal, Phase, Reach, Terms};
use crate::store::settings::{ColourChoice, Settings};

impl App {
    pub fn run(&mut self, command: Command) {
        let was_modal = self.is_modal();
        if was_modal && !reaches_past_overlay(command) {
            return;
        }
        let shown = self.session.shown().moves().len();
        let paused = self.session.table().phase() == Phase::Paused;
        match command {
            Command::NewGame => {
                view::new_game::show(&self.window, &self.settings);
                self.draft = Some(self.settings.clone());
                self.overlay = Overlay::NewGame;
            }
            Command::Rematch => self.rematch(),
            Command::BringBack => self.bring_back(),
            Command::Open => self.choose_file(Purpose::Open),
            Command::Save => self.save(),
            Command::SaveAs => self.choose_file(Purpose::Save),
            Command::Quit => _ = slint::quit_event_loop(),
            Command::Undo => self.act(Action::Undo),
            Command::Redo => self.act(Action::Redo),
            Command::Pass => self.make_move(Action::Pass),
            Command::StartCount => self.make_move(Action::StartCount),
            Command::AcceptCount => self.act(Action::AcceptCount),
            Command::ResumePlay => self.act(Action::ResumePlay),
            Command::MoveNow => self.session.hurry(),
            Command::TogglePause => self.act(if paused { Action::Resume } else { Action::Pause }),
            Command::OfferDraw => self.act(Action::OfferDraw),
            Command::AcceptDraw => self.act(Action::AcceptDraw),
            Command::DeclineDraw => self.act(Action::DeclineDraw),
            Command::Resign if self.session.is_over() => self.refuse(Illegal::GameOver),
            Command::Resign => self.overlay = Overlay::Resign,
            Command::BlackResigns => self.resign(Stone::Black),
            Command::WhiteResigns => self.resign(Stone::White),
            Command::FirstMove => self.show_move(0),
            Command::PreviousMove => self.show_move(shown.saturating_sub(1)),
            Command::NextMove => self.show_move(shown + 1),
            Command::LastMove => self.show_move(usize::MAX),
            Command::Settings => self.overlay = Overlay::Settings,
            Command::ToggleFullScreen => {
                self.window.window().set_fullscreen(!self.window.window().is_fullscreen())
            }
            Command::About => self.overlay = Overlay::About,
            Command::CloseOverlay => self.close_overlay(),
            Command::DismissNotice => self.notices.dismiss(),
        }
        if self.is_modal() && !was_modal {
            self.notices.move_on(false);
        }
    }

    pub fn point(&mut self, gesture: Gesture, board: LogicalPosition, pointer: LogicalPosition) {
        let scale = self.window.window().scale_factor();
        let over = self.views.board.point_at(pointer.x * scale, pointer.y * scale);
        let in_window = LogicalPosition::new(board.x + pointer.x, board.y + pointer.y);
        match gesture {
            Gesture::Move => self.pointer.hover(over),
            Gesture::Leave => self.pointer.leave(),
            Gesture::Press => self.pointer.press(over, in_window, self.now),
            Gesture::Release => {
                self.pointer.note_click(in_window, self.now);
                if let Some(point) = self.pointer.release(over) {
                    self.activate(point);
                }
            }
        }
    }

    pub fn step_cursor(&mut self, dx: i32, dy: i32) {
        let point = self.pointer.step(dx, dy);
        self.announce(&wording::point(self.session.shown(), self.session.shown_scoring(), point));
    }

    pub fn activate(&mut self, point: Point) {
        match self.session.table().phase() {
            _ if self.is_modal() => {}
            Phase::Paused => self.act(Action::Resume),
            Phase::Scoring => self.make_move(Action::Toggle(point, self.reach())),
            Phase::Play | Phase::Over(_) => self.make_move(Action::Place(point)),
        }
    }

    pub fn show_move(&mut self, number: usize) {
        self.session.show(number);
        self.notices.move_on(false);
        self.announce(&wording::shown_move(self.session.shown()));
    }

    pub fn draft_edited(&mut self) {
        if let Some(draft) = &mut self.draft {
            view::new_game::read(&self.window, draft);
            view::new_game::show(&self.window, draft);
        }
    }

    /// Starts the game that the New game dialog describes.
    pub fn start_game(&mut self) {
        self.draft_edited();
        let Some(draft) = self.draft.take() else { return };
        self.settings = Settings { window: self.settings.window, ..draft };
        self.overlay = Overlay::None;
        let terms = self.settings.deal();
        self.begin(terms);
    }

    pub fn begin(&mut self, terms: Terms) {
        self.replace_game(Game::new(terms));
        self.save_settings();
    }

    pub fn replace_game(&mut self, game: Game) {
        let was_in_progress = !self.session.is_over();
        // Trying several sizes in a row leaves the offer standing.
        let offered = self.notices.offers_game() && self.session.has_previous();
        let kept = self.session.replace(game);
        self.notices.move_on(if kept { was_in_progress } else { offered });
        self.pointer.reset(self.session.shown().size());
        self.settings_are_stale = true;
        self.announce(&wording::status(&self.session));
    }

    pub fn is_modal(&self) -> bool {
        self.overlay != Overlay::None || self.in_system_dialog
    }

    fn close_overlay(&mut self) {
        if let Some(browser) = self.browser.take() {
            self.overlay = browser.opened_from;
        } else if self.overlay != Overlay::None {
            (self.overlay, self.draft) = (Overlay::None, None);
        } else if self.notices.shown().is_some() {
            self.notices.dismiss();
        } else if self.session.is_replaying() {
            self.session.show(usize::MAX);
        } else {
            self.window.window().set_fullscreen(false);
        }
    }

    fn rematch(&mut self) {
        let mut terms = self.session.table().terms().clone();
        let choices = self.settings.seating_mut(terms.rules.kind());
        if choices.colour == ColourChoice::Alternate {
            choices.played_black_last = !choices.played_black_last;
            std::mem::swap(&mut terms.players.black, &mut terms.players.white);
        }
        if let Some(stone) = terms.computer() {
            terms.players[stone].level = Some(self.settings.gomoku.level);
        }
        self.begin(terms);
    }

    fn bring_back(&mut self) {
        let Some(game) = self.session.take_previous() else { return };
        self.replace_game(game);
        let terms = self.session.table().terms();
        self.settings.set_side(terms.rules.kind(), terms.size.width().into());
        self.save_settings();
    }

    fn resign(&mut self, stone: Stone) {
        self.overlay = Overlay::None;
        if let Err(illegal) =
            self.session.act_as(self.session.table().seat_of(stone), Action::Resign)
        {
            self.refuse(illegal);
        }
    }

    fn reach(&self) -> Reach {
        if self.window.global::<BoardAdapter>().get_shift() { Reach::Chain } else { Reach::Group }
    }

    fn make_move(&mut self, action: Action) {
        if self.session.is_replaying() {
            self.play(Sound::Refusal);
            self.notices.hint(
                tr!("This is an earlier position. Press End to return to the game."),
                self.now,
            );
        } else {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        match self.session.act(action) {
            Ok(()) => self.notices.move_on(false),
            Err(illegal) => self.refuse(illegal),
        }
    }

    fn refuse(&mut self, illegal: Illegal) {
        let hint = Hint {
            text: illegal.to_string(),
            flagged: illegal.stones().into(),
            lines: illegal.lines().into(),
        };
        self.play(Sound::Refusal);
        self.announce(&hint.text);
        self.notices.hint(hint, self.now);
    }
}

/// Assistive technology can press a button that an overlay covers, so the check is made here too.
const fn reaches_past_overlay(command: Command) -> bool {
    matches!(
        command,
        Command::Quit
            | Command::ToggleFullScreen
            | Command::CloseOverlay
            | Command::BlackResigns
            | Command::WhiteResigns
            | Command::DismissNotice
            | Command::BringBack
    )
}
