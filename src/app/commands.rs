//! What the menu, the buttons and the board ask for.

use slint::{ComponentHandle, LogicalPosition};

use super::choosing::Purpose;
use super::notices::{Hint, Remedy};
use super::pointer::Aim;
use super::session::{Play, Seek};
use super::state::App;
use super::ui::{BoardAdapter, Command, Gesture, Overlay, Shell, Tool};
use super::view::menu::Surroundings;
use super::{Sound, view, wording};
use crate::board::{Orientation, Point, Stone};
use crate::coach::hint::Advice;
use crate::game::{Action, Edit, Illegal, Kind, Move, Phase, Reach, Study};
use crate::gomoku::Rule;
use crate::net::{Deed, Favour};

impl App {
    pub fn run(&mut self, command: Command) {
        if matches!(self.overlay, Overlay::Menu | Overlay::Unsaved)
            && command != Command::CloseOverlay
        {
            self.overlay = Overlay::None;
        }
        if self.is_modal() && !reaches_past_overlay(command) {
            return;
        }
        if self.session.drill().is_some() && self.run_in_drill(command) {
            return;
        }
        if strays_from_game(command) && !self.may_stray() {
            return;
        }
        if is_guarded(command) {
            self.guarded(move |app| app.perform(command));
        } else {
            self.perform(command);
        }
    }

    fn perform(&mut self, command: Command) {
        let was_modal = self.is_modal();
        let phase = self.session.play().map(|play| play.table.phase());
        let is_studying = phase.is_none();
        match command {
            Command::NewGame => self.offer_new_game(),
            Command::Rematch if self.session.standing().is_some() => self.ask_for(Favour::Rematch),
            Command::Rematch if self.session.remote_stone().is_some() => self.offer_hosting(),
            Command::Rematch => self.rematch(),
            Command::Host => self.offer_hosting(),
            Command::Join => self.offer_joining(),
            Command::AskLeave => self.leaving(|_| {}),
            Command::Leave => self.confirm_leaving(),
            Command::Grant | Command::AcceptDraw | Command::AcceptCount
                if self.has_just_been_asked() => {}
            Command::Grant => self.session.tell(Deed::Grant),
            Command::Decline => self.session.tell(Deed::Decline),
            Command::Rebalance => self.rebalance(),
            Command::Openings => self.offer_openings(),
            Command::ShowLog => self.overlay = Overlay::Log,
            Command::BringBack => self.bring_back(),
            Command::Open => self.choose_file(Purpose::Open),
            Command::Save => self.save(),
            Command::SaveAs => self.choose_file(Purpose::Save),
            Command::ExportDiagram => self.choose_file(Purpose::Diagram),
            Command::Library => self.open_library(),
            Command::CopySgf => self.copy_sgf(),
            Command::CopyMoves => self.copy_moves(),
            Command::Paste => self.paste(),
            Command::Quit => self.quit(),
            Command::QuitUnsaved => _ = slint::quit_event_loop(),

            Command::Undo if is_studying => _ = self.change_study(Study::undo),
            Command::Redo if is_studying => _ = self.change_study(Study::redo),
            Command::Pass if is_studying => self.try_move(Move::Pass),
            Command::Undo => self.act(Action::Undo),
            Command::Redo => self.act(Action::Redo),
            Command::Pass => self.act(Action::Pass),
            Command::StartCount => self.act(Action::StartCount),
            Command::AcceptCount => self.act(Action::AcceptCount),
            Command::ResetMarks => self.act(Action::ResetMarks),
            Command::ResumePlay => self.act(Action::ResumePlay),
            Command::ToggleEstimate => self.toggle_estimate(),
            Command::MoveNow => self.session.hurry(),
            Command::TogglePause if phase == Some(Phase::Paused) => self.act(Action::Resume),
            Command::TogglePause => self.act(Action::Pause),
            Command::OfferDraw => self.act(Action::OfferDraw),
            Command::AcceptDraw => self.act(Action::AcceptDraw),
            Command::DeclineDraw => self.act(Action::DeclineDraw),
            Command::Resign if self.session.play().is_none_or(Play::is_over) => {
                self.refuse(Illegal::GameOver)
            }
            Command::Resign if self.session.terms().is_watched() => self.refuse(Illegal::Watching),
            Command::Resign => self.overlay = Overlay::Resign,
            Command::BlackResigns => self.resign(Stone::Black),
            Command::WhiteResigns => self.resign(Stone::White),

            Command::FirstMove => self.seek(Seek::First),
            Command::PreviousMove => self.seek(Seek::By(-1)),
            Command::NextMove => self.seek(Seek::By(1)),
            Command::LastMove => self.seek(Seek::Last),
            Command::VariationAbove => self.step_aside(-1),
            Command::VariationBelow => self.step_aside(1),
            Command::PreviousGame => self.step_game(-1),
            Command::NextGame => self.step_game(1),
            Command::ListGames => self.list_games(),
            Command::ToggleAutoplay => self.toggle_autoplay(),
            Command::ChangeSpeed => self.autoplay.change_speed(),
            Command::ToggleStudy => self.toggle_study(),
            Command::PlayOn => self.offer_play_on(),

            Command::ToggleTools => self.toggle_tools(),
            Command::SwapTurn => _ = self.edit(&Edit::SwapTurn),
            Command::Promote => _ = self.edit(&Edit::Promote),
            Command::DeleteBranch => self.delete_branch(),
            Command::EditCopy => self.edit_copy(),
            Command::GameInfo => self.open_info(),
            Command::TakeAsGomoku => self.change_terms(&Edit::Kind(Kind::Gomoku)),
            Command::TakeAsRenju => self.change_terms(&Edit::rule(Rule::Renju)),
            Command::ChooseEncoding => {
                self.overlay = Overlay::None;
                self.offer_encodings();
            }

            Command::Hint => self.give_hint(),
            Command::ToggleAnalysis => self.toggle_analysis(),
            Command::ToggleReview => self.toggle_review(),
            Command::Next => self.next_mistake(),
            Command::TryAgain => self.try_again(),
            Command::Learn => self.offer_puzzles(),
            Command::Lesson => self.start_lesson(self.session.terms().rules.kind()),
            Command::SolveFile => self.solve_file(),
            Command::LeaveDrill => self.leave_drill(),

            Command::Rotate => self.orientation = self.orientation.rotated(),
            Command::Mirror => self.orientation = self.orientation.mirrored(),
            Command::Upright => self.orientation = Orientation::default(),
            Command::Settings => self.overlay = Overlay::Settings,
            Command::ToggleFullScreen => {
                self.window.window().set_fullscreen(!self.window.window().is_fullscreen())
            }
            Command::About => self.overlay = Overlay::About,
            Command::Shortcuts => self.overlay = Overlay::Shortcuts,
            Command::CloseOverlay => self.close_overlay(),
            Command::DismissNotice if wording::unseen_request(&self.session).is_some() => {
                self.session.tell(Deed::Decline)
            }
            Command::DismissNotice if self.notices.shown().is_none() => {
                self.judge.stop_estimating()
            }
            Command::DismissNotice => self.notices.dismiss(),

            Command::Place => {
                if let Aim::Finger(point) = self.pointer.aim() {
                    self.activate(point);
                }
            }
            Command::Menu => {
                let is_desktop = self.environment.device.is_none();
                let around = Surroundings { may_power_off: self.display.may_power_off, is_desktop };
                view::menu::show(&self.window, &self.session, &around);
                self.overlay = Overlay::Menu;
            }
            Command::KeepScreen => self.end_trial(true),
            Command::AskPowerOff => self.overlay = Overlay::PowerOff,
            Command::PowerOff => self.power_off(),
        }
        self.window.global::<Shell>().set_was_dismissed(command == Command::CloseOverlay);
        if self.is_modal() && !was_modal {
            self.autoplay.stop();
            self.pointer.drop_aim();
            self.notices.move_on();
        }
    }

    pub fn point(&mut self, gesture: Gesture, board: LogicalPosition, pointer: LogicalPosition) {
        let scale = self.window.window().scale_factor();
        let size = self.session.shown().size();
        let over = self.views.board.point_at(size, pointer.x * scale, pointer.y * scale);
        let in_window = LogicalPosition::new(board.x + pointer.x, board.y + pointer.y);
        match gesture {
            Gesture::Move if self.aims_first() => self.pointer.slide(over),
            Gesture::Press if self.aims_first() => self.pointer.touch(over, self.now),
            Gesture::Release if self.aims_first() => {
                // A long press on a candidate only asks for its line.
                let is_asking =
                    self.pointer.is_held(self.now) && over.is_some_and(|it| self.is_candidate(it));
                if let Some((point, is_second_tap)) = self.pointer.lift(over).filter(|_| !is_asking)
                    && (is_second_tap || !self.takes_two_taps())
                {
                    self.pointer.drop_aim();
                    self.activate(point);
                }
            }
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

    /// The step is along the screen, however the board is turned.
    pub fn step_cursor(&mut self, dx: i32, dy: i32) {
        let (dx, dy) = self.orientation.inverse().step(dx, dy);
        let point = self.pointer.step(dx, dy);
        let position = self.session.shown();
        let sight = wording::Sight::of(position, self.session.shown_scoring(), point);
        self.announce(&wording::point(&position.name(point), &sight));
    }

    pub fn activate(&mut self, point: Point) {
        if self.is_modal() || !self.session.shown().size().contains(point) {
            return;
        }
        match self.session.play() {
            None if self.session.drill().is_some() => self.attempt(Move::Place(point)),
            None if self.coach.live.is_none() && self.is_candidate(point) => {
                self.follow_alternative(point)
            }
            None => self.use_tool(point),
            Some(play) if play.is_replaying() => self.try_move(Move::Place(point)),
            Some(play) => self.act(match play.table.phase() {
                Phase::Paused => Action::Resume,
                Phase::Scoring => Action::Toggle(point, self.reach()),
                Phase::Play | Phase::Over(_) => Action::Place(point),
            }),
        }
    }

    /// One of the choices that the opening rule offers now.
    pub fn choose(&mut self, place: usize) {
        let choices = self.session.play().and_then(|play| Some(play.shown_opening()?.choices()));
        if let Some(&choice) = choices.unwrap_or_default().get(place).filter(|_| !self.is_modal()) {
            self.act(Action::Choose(choice));
        }
    }

    pub fn is_modal(&self) -> bool {
        self.overlay != Overlay::None
            || self.in_system_dialog
            || self.lock.is_asking()
            || self.display.is_blank
    }

    pub fn refuse(&mut self, illegal: Illegal) {
        let hint = Hint {
            advice: Advice {
                text: illegal.to_string(),
                stones: illegal.stones().into(),
                rows: illegal.lines().into(),
                ..Advice::default()
            },
            remedy: (illegal == Illegal::WasPlayed).then_some(Remedy::EditCopy),
        };
        self.play(Sound::Refusal);
        self.announce(&hint.advice.text);
        self.notices.hint(hint, self.now);
    }

    /// Each press leaves whatever is uppermost.
    fn close_overlay(&mut self) {
        if self.lock.is_asking() {
            self.lock.cancel();
            self.settings_are_stale = true;
        } else if self.display.trial.is_some() {
            self.end_trial(false);
        } else if let Some(browser) = self.browser.take() {
            self.overlay = browser.opened_from;
        } else if self.overlay == Overlay::Engine {
            self.leave_engine();
        } else if self.overlay != Overlay::None {
            self.close_library();
            (self.overlay, self.draft) = (Overlay::None, None);
        } else if self.notices.shown().is_some() {
            self.notices.dismiss();
        } else if self.session.drill().is_some() {
            self.leave_drill();
        } else if self.judge.is_estimating() {
            self.judge.stop_estimating();
        } else if self.coach.live.is_some() {
            self.toggle_analysis();
        } else if self.is_editing {
            self.is_editing = false;
        } else if self.coach.reviewing.is_some() {
            self.toggle_review();
        } else if self.session.study().is_some_and(Study::is_played) {
            self.toggle_study();
        } else if self.session.play().is_some_and(Play::is_replaying) {
            self.seek(Seek::Last);
        } else {
            self.window.window().set_fullscreen(false);
        }
    }

    fn resign(&mut self, stone: Stone) {
        self.overlay = Overlay::None;
        let seat = self.session.play().map(|play| play.table.seat_of(stone));
        if let Some(Err(illegal)) = seat.map(|seat| self.session.act_as(seat, Action::Resign)) {
            self.refuse(illegal);
        }
    }

    /// A stone needs confirming. What another tap would take back does not.
    fn takes_two_taps(&self) -> bool {
        let places_stone = match self.session.play() {
            Some(play) => play.is_replaying() || play.table.phase() == Phase::Play,
            None => matches!(self.tool(), Tool::Play),
        };
        places_stone && !self.settings.touch.direct
    }

    fn reach(&self) -> Reach {
        if self.window.global::<BoardAdapter>().get_shift() { Reach::Chain } else { Reach::Group }
    }

    fn act(&mut self, action: Action) {
        match self.session.act(action) {
            Ok(()) => {
                self.pointer.drop_aim();
                self.notices.move_on();
            }
            Err(illegal) => self.refuse(illegal),
        }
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
            | Command::Join
            | Command::Leave
            | Command::Grant
            | Command::TakeAsGomoku
            | Command::TakeAsRenju
            | Command::ChooseEncoding
            | Command::KeepScreen
            | Command::PowerOff
    )
}

/// What takes the board from the game, without ending that.
const fn strays_from_game(command: Command) -> bool {
    matches!(
        command,
        Command::ToggleStudy
            | Command::ToggleAutoplay
            | Command::ToggleTools
            | Command::GameInfo
            | Command::ToggleReview
            | Command::Learn
            | Command::Lesson
    )
}

/// What the PIN guards, where one is set.
const fn is_guarded(command: Command) -> bool {
    matches!(
        command,
        Command::Settings
            | Command::Open
            | Command::Save
            | Command::SaveAs
            | Command::ExportDiagram
            | Command::DeleteBranch
    )
}
