use crate::app::request::Request;
use crate::app::{App, BoardInput, Dialog, DialogInput, Effect, Input, Mode, SystemInput};
use crate::board::Point;
use crate::game::{Action, Move, Reach};
use crate::net::NetRequest;

impl App {
    pub(in crate::app) fn take_input(&mut self, input: Input) {
        let input = match input {
            Input::Change(change) if self.dialogs.top().and_then(Dialog::form).is_some() => {
                DialogInput::Draft(change).into()
            }
            input => input,
        };
        if let Input::Command(command) = input {
            if let Err(reason) = self.availability(command) {
                return self.cx.refuse(reason);
            }
            if command.is_help() && !self.network.may_help() {
                self.dialogs.make_way_for(command);
                return self.network.ask_for(NetRequest::Help);
            }
            // The PIN holds for one dialog, and not for the next that takes its place.
            if !self.dialogs.blocks(command) {
                self.cx.lock.set_open(false);
            }
        }
        if input.needs_pin() && self.cx.is_locked() {
            self.prepare_for_dialog();
            return self.dialogs.ask_pin_for(input);
        }
        self.take_allowed(input);
    }

    /// Takes an input that has passed the checks.
    pub(super) fn take_allowed(&mut self, input: Input) {
        if let Input::Command(command) = input {
            self.dialogs.make_way_for(command);
        }
        let revision = self.cx.board_revision();
        let request = self.route(input);
        self.carry_out(request);
        if self.cx.board_revision() != revision {
            self.board.drop_aim();
        }
    }

    pub(super) fn click(&mut self, point: Point, reach: Reach) -> Option<Request> {
        if self.is_modal() || !self.mode().shown().size().contains(point) {
            return None;
        }
        if self.coach.take_corner(point) {
            return None;
        }
        let can_study = self.situation().can_study();
        match self.session.mode_mut() {
            Mode::Play(play) if !play.is_replaying() => {
                return play.click(point, reach, &mut self.cx);
            }
            Mode::Play(_) => match can_study {
                Ok(()) => self.session.try_move(Move::Place(point), &mut self.cx),
                Err(reason) => self.cx.refuse(reason),
            },
            Mode::Study(study) => study.click(point, &mut self.cx),
            Mode::Puzzle(drill, _) => drill.play(Move::Place(point), &mut self.cx),
        }
        None
    }

    fn route(&mut self, input: Input) -> Option<Request> {
        match input {
            Input::Wake => {}
            Input::Command(command) => return self.perform(command),
            Input::Board(input) => return self.route_to_board(input),
            Input::Dialog(input) => return self.dialogs.update(input, &mut self.cx),
            Input::Change(change) => {
                let game = self.mode().setup().rules.kind();
                return self.preferences.change(change, game, &mut self.cx);
            }
            Input::Settings(input) => return self.preferences.update(input, &mut self.cx),
            Input::Study(_) | Input::Seek(_) | Input::Choose(_) if self.is_modal() => {}
            Input::Study(input) => self.session.mode_mut().study_mut()?.update(input, &mut self.cx),
            Input::Candidate(_) | Input::Book(_) if self.is_modal() => {}
            Input::Candidate(input) => return self.coach.update(input),
            Input::Book(input) => {
                return self.book.update(input, self.session.mode().study()?.study(), &mut self.cx);
            }
            Input::Seek(seek) => self.session.seek(seek, &mut self.cx),
            Input::Choose(choice) => return self.act(Action::Choose(choice)),
            Input::Arrow(dx, dy) => self.take_input(self.meaning_of_arrow(dx, dy)),
            Input::OpenMenu(kind) => self.open_menu(kind),
            Input::FromMenu(input) => {
                self.dialogs.close_menu();
                self.take_input(*input);
            }
            Input::Resize(size) => self.cx.emit(Effect::Resize(size)),
            Input::StartGame(setup) => return Some(Request::new_game(setup)),
            Input::SwitchTo(id) => return self.switch_to(id),
            Input::Open(path, encoding) => self.opener.open(path, encoding, &self.cx),
            Input::OpenBehindPin(path) => self.opener.open(path, None, &self.cx),
            Input::Pasted(text) => self.opener.paste(text, &self.cx),
            Input::System(input) => self.route_from_system(input),
        }
        None
    }

    fn route_to_board(&mut self, input: BoardInput) -> Option<Request> {
        let mode = self.session.mode();
        let is_candidate = |point| self.coach.suggests(point);
        let (point, reach) = self.board.update(input, mode, is_candidate, &mut self.cx)?;
        self.click(point, reach)
    }

    fn route_from_system(&mut self, input: SystemInput) {
        match input {
            SystemInput::Activity => self.screen.wake(&mut self.cx),
            SystemInput::Touch => {
                self.cx.note_touch();
                self.screen.wake(&mut self.cx);
            }
            SystemInput::Covered(is_covered) => self.screen.set_covered(is_covered),
            SystemInput::Resized(window) => self.cx.change_settings(|it| it.window = window),
            SystemInput::ScreenSize(size) => self.cx.set_screen_size(size),
            SystemInput::SoundCards(cards) => self.cx.set_sound_cards(cards),
            SystemInput::NoInputDevice(problem) => self.cx.notices.input_problem(problem),
            SystemInput::Closing => self.session.save(&self.cx),
        }
    }
}
