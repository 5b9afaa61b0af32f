use crate::app::dialog::file_browser::FileBrowser;
use crate::app::dialog::pin::PinPad;
use crate::app::dialog::screen_trial::ScreenTrial;
use crate::app::request::Request;
use crate::app::{
    App, BoardInput, Dialog, DialogInput, Input, Mode, SystemDialogAnswer, SystemInput, next_game,
};
use crate::board::Point;
use crate::game::{Action, Move, Reach};

impl App {
    pub(in crate::app) fn take_input(&mut self, input: Input) {
        if let Input::Command(command) = input {
            let availability = self.availability(command);
            self.close_menu_for(command);
            if let Err(reason) = availability {
                return self.cx.refuse(reason);
            }
        }
        if input.needs_pin() && self.cx.is_locked() {
            return self.open(Dialog::Pin(PinPad::to_unlock(), Some(input)));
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
        let is_alternative = !self.coach.is_analysing() && self.coach.suggests(point, self.mode());
        let can_study = self.situation().can_study();
        match self.session.mode_mut() {
            Mode::Play(play) if !play.is_replaying() => {
                return play.click(point, reach, &mut self.cx);
            }
            Mode::Play(_) => match can_study {
                Ok(()) => self.session.try_move(Move::Place(point), &mut self.cx),
                Err(reason) => self.cx.refuse(reason),
            },
            Mode::Study(study) if is_alternative => study.follow_alternative(point, &mut self.cx),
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
            Input::Dialog(input) => return self.route_to_dialog(input),
            Input::Settings(input) => return self.preferences.update(input, &mut self.cx),
            Input::Study(_) | Input::Seek(_) | Input::Choose(_) if self.is_modal() => {}
            Input::Study(input) => self.session.mode_mut().study_mut()?.update(input, &mut self.cx),
            Input::Seek(seek) => self.session.seek(seek, &mut self.cx),
            Input::Choose(choice) => return self.act(Action::Choose(choice)),
            Input::StartGame(setup) => return Some(Request::new_game(setup)),
            Input::Open(path, encoding) => self.opener.open(path, encoding, &self.cx),
            Input::OpenGuarded(path) => self.opener.open(path, None, &self.cx),
            Input::Pasted(text) => self.opener.paste(text, &self.cx),
            Input::System(input) => self.route_from_system(input),
        }
        None
    }

    fn route_to_board(&mut self, input: BoardInput) -> Option<Request> {
        let mode = self.session.mode();
        let is_candidate = |point| self.coach.suggests(point, mode);
        let (point, reach) = self.board.update(input, mode, is_candidate, &mut self.cx)?;
        self.click(point, reach)
    }

    fn route_from_system(&mut self, input: SystemInput) {
        match input {
            SystemInput::Activity => self.screen.wake(&mut self.cx),
            SystemInput::Touch => {
                self.cx.has_touched = true;
                self.screen.wake(&mut self.cx);
            }
            SystemInput::Covered(is_covered) => self.screen.set_covered(is_covered),
            SystemInput::Resized(window) => self.cx.change_settings(|it| it.window = window),
            SystemInput::NoInputDevice(problem) => self.cx.notices.input_problem(problem),
            SystemInput::Closing => self.session.save(&self.cx),
        }
    }

    fn route_to_dialog(&mut self, input: DialogInput) -> Option<Request> {
        let cx = &mut self.cx;
        match (input, self.dialogs.top_mut()?) {
            (DialogInput::Library(input), Dialog::Library(library)) => {
                return library.update(input, cx);
            }
            (DialogInput::Engine(input, form), Dialog::Engine(editor)) => {
                return editor.update(input, form, cx);
            }
            (DialogInput::Files(input, typed), Dialog::Files(browser)) => {
                browser.update(input, typed, cx)
            }
            (DialogInput::Lobby(input), Dialog::Lobby(lobby)) => lobby.update(input, cx),
            (DialogInput::EditDraft(draft), Dialog::NewGame(dialog)) => dialog.edit(draft),
            (DialogInput::EditDraft(draft), Dialog::PlayOn(dialog)) => dialog.draft = draft,
            (DialogInput::SetHosting(hosts), Dialog::NewGame(dialog)) => dialog.hosts = hosts,
            (DialogInput::EditInfo(edit), Dialog::GameInfo(refusal)) => {
                *refusal = self.session.mode_mut().study_mut()?.edit_info(&edit, cx).err();
            }
            (DialogInput::PinKey(digit), Dialog::Pin(pad, _)) => {
                if pad.press(digit, cx)
                    && let Some(Dialog::Pin(_, Some(waiting))) = self.dialogs.pop()
                {
                    self.take_input(waiting);
                }
            }
            (input, _) => return self.answer_dialog(input),
        }
        None
    }

    /// Takes the inputs that close their dialog, or put another in its place.
    fn answer_dialog(&mut self, input: DialogInput) -> Option<Request> {
        let (mode, cx) = (self.session.mode(), &mut self.cx);
        match (input, self.dialogs.pop()?) {
            (DialogInput::Start, Dialog::NewGame(dialog)) => return Some(dialog.start(cx)),
            (DialogInput::Start, Dialog::PlayOn(dialog)) => {
                return next_game::from_position(dialog.players(), mode, cx);
            }
            (DialogInput::ChooseOpening(opening), Dialog::Openings) => {
                return next_game::from_opening(opening, mode, cx);
            }
            (DialogInput::ChoosePuzzles(selection), Dialog::Learn) => {
                return Some(Request::StartPuzzles(selection.puzzles(cx)));
            }
            (DialogInput::ChooseRow(row), Dialog::Games) => {
                self.session.mode_mut().study_mut()?.choose_game(row, cx);
            }
            (DialogInput::ChooseRow(row), Dialog::Encodings(rows)) => {
                self.opener.open(mode.game().path()?.into(), Some(rows.get(row)?.0), cx);
            }
            (DialogInput::TryScreen(screen), Dialog::Settings) => {
                let trial = ScreenTrial::start(screen, self.saver.unsaved().is_some(), cx);
                self.dialogs.push(trial.map_or(Dialog::Settings, Dialog::ScreenTrial));
            }
            (DialogInput::SystemDialog(answer), Dialog::SystemFiles(request)) => match answer {
                SystemDialogAnswer::Chosen(path) => {
                    return Some(Request::UseFile(request.purpose, path));
                }
                SystemDialogAnswer::Cancelled => {}
                SystemDialogAnswer::Unavailable => {
                    self.dialogs.push(Dialog::Files(FileBrowser::open(request, cx)));
                }
            },
            (_, dialog) => self.dialogs.push(dialog),
        }
        None
    }
}
