use std::path::PathBuf;

use crate::app::board::Board;
use crate::app::book::BookPane;
use crate::app::coach::Coach;
use crate::app::dialog::about_device::AboutDevice;
use crate::app::dialog::diagram::DiagramEditor;
use crate::app::dialog::engine::EngineEditor;
use crate::app::dialog::file_browser::FileBrowser;
use crate::app::dialog::learn::LearnPage;
use crate::app::dialog::lobby::Lobby;
use crate::app::dialog::new_game::NewGame;
use crate::app::dialog::pin::PinPad;
use crate::app::dialog::profile::ProfileEditor;
use crate::app::dialog::question::Question;
use crate::app::dialog::screen_trial::ScreenTrial;
use crate::app::dialog::settings::Tab;
use crate::app::players::{mistakes, seating};
use crate::app::request::{Replacement, Request};
use crate::app::study::{StudyInput, StudyTab};
use crate::app::{App, Dialog, Effect, FilePurpose, next_game};
use crate::board::Orientation;
use crate::game::{Edit, GameSetup, Level, Study};
use crate::net::NetSnapshot;
use crate::paint::Diagram;
use crate::store::settings::Screen;
use crate::store::{OpenDocument, OpenMode};

impl App {
    /// Carries out a request, and any that follow from it.
    pub(in crate::app) fn carry_out(&mut self, mut request: Option<Request>) {
        while let Some(next) = request {
            request = self.grant(next);
        }
    }

    pub(super) fn open(&mut self, dialog: Dialog) {
        self.prepare_for_dialog();
        self.dialogs.push(dialog);
    }

    /// The first dialog stops autoplay, and clears the aim and the hint.
    pub(super) fn prepare_for_dialog(&mut self) {
        if self.dialogs.is_empty() {
            if let Some(study) = self.session.mode_mut().study_mut() {
                study.stop_autoplay();
            }
            self.board.drop_aim();
            self.cx.notices.move_on();
        }
    }

    fn grant(&mut self, request: Request) -> Option<Request> {
        let cx = &mut self.cx;
        match request {
            Request::ChooseFile(purpose) => self.choose_file(purpose),
            Request::Browse(request) => {
                self.open(Dialog::Files(FileBrowser::open(request, &self.cx)))
            }
            Request::UseFile(purpose, path) => self.use_file(purpose, path),
            Request::Reopen(path, bookmark) => self.opener.reopen(path, bookmark, cx),
            Request::ListEncodings(rows) if self.dialogs.is_empty() => {
                self.open(Dialog::Encodings(rows))
            }
            Request::ReadAgainAs(encoding) => {
                self.opener.open(self.session.mode().game().path()?.into(), Some(encoding), cx);
            }
            Request::EditEngine(program, index) => {
                self.open(Dialog::Engine(EngineEditor::new(program, index)))
            }
            Request::ProbeEngine(program) => self.preferences.probe(program, cx),
            Request::ChoosePin => self.open(Dialog::Pin(PinPad::to_choose())),
            Request::Unlocked => {
                let input = self.dialogs.take_unlocked()?;
                self.take_allowed(input);
            }
            Request::DescribeDevice => self.open(Dialog::AboutDevice(AboutDevice::new(&self.cx))),
            Request::TryScreen(screen) => self.try_screen(screen),
            Request::PowerOff => {
                self.session.save(cx);
                self.screen.power_off(cx);
            }
            Request::OpenSettings if self.dialogs.is_empty() => {
                self.open(Dialog::Settings(Tab::Board))
            }
            Request::ListEncodings(_) | Request::OpenSettings => {}
            Request::OpenLearn(state) => {
                let page = LearnPage::open(state, cx);
                self.open(Dialog::Learn(Box::new(page)));
            }
            Request::OfferGame(game) => {
                self.open(Dialog::NewGame(NewGame::for_practice(game, &self.cx)))
            }

            Request::Replace(replacement) if self.network.is_in_game() => {
                self.dialogs.close_where(|dialog| !dialog.must_be_answered());
                self.open(Dialog::Question(Question::Leave(replacement)));
            }
            Request::Replace(replacement) | Request::LeaveFor(replacement) => {
                self.replace(replacement)
            }
            Request::StartOpening(opening) => {
                return next_game::from_opening(opening, self.session.mode(), cx);
            }
            Request::PlayOn(players) => {
                // The game can be brought back, after its position has been tried out in the copy.
                if !self.network.is_in_game() {
                    self.session.note_help(cx);
                }
                return next_game::from_position(players, self.session.mode(), cx);
            }
            Request::ShowGame(index) => self.session.mode_mut().study_mut()?.choose_game(index, cx),
            Request::EditRecord(edit) => self.session.mode_mut().study_mut()?.edit(&edit, cx),
            Request::AddLine(line) => self.session.mode_mut().study_mut()?.add_line(&line, cx),
            Request::ShowNode(node) => {
                self.session.mode_mut().study_mut()?.update(StudyInput::Select(node), cx)
            }
            Request::ShowPositionIn(game) => {
                self.session.mode_mut().study_mut()?.show_position_in(game, cx)
            }
            Request::OpenAt(path, game, position) => self.opener.open_at(path, game, *position, cx),
            Request::EditInfo(edit) => self.edit_info(&edit),
            Request::Resign(stone) => return self.session.mode_mut().play_mut()?.resign(stone, cx),
            Request::ReturnToGame(open_mode) => self.return_to_game(open_mode),
            Request::StartPuzzles(set) => match self.situation().can_suspend_game() {
                Ok(()) => self.session.start_puzzles(set, &mut self.cx),
                Err(reason) => self.cx.refuse(reason),
            },
            Request::NoteHelp => self.session.note_help(cx),
            Request::SetLevel(level) => self.set_level(level),
            Request::MatchLevel => {
                let play = self.session.mode().play().filter(|it| !it.table().has_begun())?;
                let level = seating::prepared(play.table().setup().clone(), cx).level()?;
                self.session.mode_mut().set_level(level, cx);
            }
            Request::SetSide(side) => return next_game::with_side(side, self.session.mode(), cx),
            Request::FollowSettings => {
                let kind = self.mode().setup().rules.kind();
                self.set_level(self.settings().seating(kind).level);
                let side = self.settings().size(kind).width().into();
                return self.mode().play().map(|_| Request::SetSide(side));
            }

            Request::Pick(purpose) => self.open_picker(purpose),
            Request::Picked(purpose, id) => return self.use_picked(purpose, id),
            Request::EditProfile(id) => {
                self.open(Dialog::Profile(ProfileEditor::of(self.ledger().roster().get(id)?)))
            }
            Request::Resume(game) => self.resume(*game),
            Request::FollowRoster => self.follow_roster(),
            Request::LearnFrom(review) => {
                return mistakes::learn_from(review, self.session.mode().study()?.game(), cx);
            }
            Request::AskSide(review) => self.open(Dialog::Question(Question::WhichSide(review))),
            Request::ClaimSide(stone, review) => {
                mistakes::claim(stone, &review, self.session.mode().setup(), cx)
            }

            Request::NoteSaved(path, version) => {
                self.session.note_saved(&path, version, cx);
                if version.is_some() {
                    self.opener.add_recent(&path, cx);
                }
            }
            Request::NoteConflict(path) => {
                self.session.note_saved(&path, None, cx);
                let is_on_board = self.mode().game().path() == Some(&path) && !self.is_modal();
                return is_on_board.then_some(Request::ChooseFile(FilePurpose::Save));
            }
            Request::NoteDeleted(path) => self.session.note_deleted(&path, cx),
            Request::AskToQuit => self.open(Dialog::Question(Question::Quit)),

            Request::Send(action) => self.network.send(action, cx),
            Request::Tell(net_action) => self.network.tell(net_action),
            Request::Connect(peer, snapshot) => {
                self.network.connect(peer, (*snapshot).clone());
                self.follow(&snapshot, true);
            }
            Request::Follow { snapshot, is_rematch } => self.follow(&snapshot, is_rematch),
            Request::Disconnect { is_premature } => self.session.disconnect(is_premature, cx),
        }
        None
    }

    /// Ends the network game, if there is one, and carries out the replacement.
    fn replace(&mut self, replacement: Replacement) {
        if self.network.hang_up() {
            self.session.disconnect(false, &mut self.cx);
        }
        match replacement {
            Replacement::NewGame(setup) => self.start_game(*setup),
            Replacement::Rematch(setup, series) => {
                self.start_game(*setup);
                self.session.set_series(series);
            }
            Replacement::Prepared(table) => self.put_on_board(next_game::begin(*table, &self.cx)),
            Replacement::Derived(game) => {
                let orientation = self.orientation();
                self.put_on_board(*game);
                self.board.turn(|_| orientation);
            }
            Replacement::Opened(opened) => {
                let is_in_book =
                    self.mode().study().is_some_and(|it| it.tab() == Some(StudyTab::Book));
                self.session.show_opened(*opened, &mut self.cx);
                self.forget_old_game();
                if let Some(study) = self.session.mode_mut().study_mut().filter(|_| is_in_book) {
                    study.show_tab(StudyTab::Book, &mut self.cx);
                }
            }
            Replacement::Previous => {
                if let Some(request) = self.session.reopen_previous() {
                    return self.carry_out(Some(request));
                }
                self.session.bring_back(&mut self.cx);
                self.forget_old_game();
            }
            Replacement::Host(setup, own) => {
                self.open(Dialog::Lobby(Lobby::host(setup, own, &self.cx)))
            }
            Replacement::Join => self.open(Dialog::Lobby(Lobby::browse(&self.cx))),
            Replacement::Nothing => {}
        }
    }

    fn start_game(&mut self, setup: GameSetup) {
        let table = next_game::new_table(setup, &mut self.cx);
        self.put_on_board(next_game::begin(table, &self.cx));
    }

    pub(super) fn put_on_board(&mut self, game: OpenDocument) {
        self.session.replace(game, &mut self.cx);
        self.forget_old_game();
    }

    fn forget_old_game(&mut self) {
        self.dialogs.close_where(Dialog::is_about_game);
        self.board = Board::new(self.mode().shown().size(), Orientation::default());
        self.coach = Coach::default();
        self.book.close();
    }

    fn return_to_game(&mut self, open_mode: OpenMode) {
        if open_mode == OpenMode::Resume && !self.mode().game().activity.has_result() {
            self.session.end_study(&mut self.cx);
        } else if !self.network.is_in_game() {
            self.session.start_study(&mut self.cx);
        }
    }

    fn edit_info(&mut self, edit: &Edit) {
        if let Some(study) = self.session.mode_mut().study_mut()
            && let Some(Dialog::GameInfo(refusal)) = self.dialogs.top_mut()
        {
            *refusal = study.edit_info(edit, &mut self.cx).err();
        }
    }

    fn try_screen(&mut self, screen: Screen) {
        if let Some(trial) = ScreenTrial::start(screen, &self.cx) {
            self.dialogs.close_where(|dialog| matches!(dialog, Dialog::Settings(_)));
            self.open(Dialog::Question(Question::KeepScreen(trial)));
        }
    }

    fn set_level(&mut self, level: Level) {
        let kind = self.mode().setup().rules.kind();
        self.cx.change_settings(|settings| settings.seating_mut(kind).choose_level(level));
        self.session.mode_mut().set_level(level, &mut self.cx);
    }

    /// `may_be_other` says that the network game may not be the one on the board.
    fn follow(&mut self, snapshot: &NetSnapshot, may_be_other: bool) {
        if may_be_other && let Some(game) = self.session.game_for(&snapshot.net_game, &mut self.cx)
        {
            let series = self.session.series_for(&snapshot.net_game);
            self.put_on_board(game);
            self.session.set_series(series);
        }
        if snapshot.is_new_question() {
            self.board.drop_aim();
        }
        self.session.follow(snapshot, &mut self.cx);
    }

    fn choose_file(&mut self, purpose: FilePurpose) {
        let request = self.opener.file_request(purpose, self.mode(), &self.cx);
        if self.cx.environment.has_file_dialogs && !self.cx.is_touch() {
            self.cx.emit(Effect::ShowFileDialog(request.clone()));
            self.open(Dialog::SystemFiles(request));
        } else {
            self.open(Dialog::Files(FileBrowser::open(request, &self.cx)));
        }
    }

    fn use_file(&mut self, purpose: FilePurpose, path: PathBuf) {
        self.cx.notices.forget_file_remarks();
        if matches!(purpose, FilePurpose::Open | FilePurpose::Merge) || purpose.writes() {
            self.opener.note_choice(&path);
        }
        match purpose {
            FilePurpose::Open => self.opener.open(path, None, &self.cx),
            FilePurpose::Save => self.saver.save_as(path, self.session.mode_mut(), &mut self.cx),
            FilePurpose::Diagram => {
                if let Some(Dialog::Diagram(editor)) = self.dialogs.top() {
                    self.saver.export_diagram(path, editor.diagram().clone(), &self.cx);
                    self.dialogs.dismiss();
                }
            }
            FilePurpose::Merge => self.opener.read_to_merge(path, &self.cx),
            FilePurpose::BookFolder => BookPane::add_folder(&path, &mut self.cx),
            FilePurpose::Standings(pool) => self.saver.export_standings(path, pool, &self.cx),
            FilePurpose::Picture => self.preferences.use_picture(path, &self.cx),
            FilePurpose::Network => match self.dialogs.top_mut() {
                Some(Dialog::Engine(editor)) => editor.set_network(&path.to_string_lossy()),
                _ => self.preferences.use_network(path, &self.cx),
            },
            FilePurpose::Program => {
                if let Some(Dialog::Engine(editor)) = self.dialogs.top_mut() {
                    editor.set_path(&path);
                }
            }
        }
    }

    /// The diagram starts as the board is shown.
    pub(super) fn edit_diagram(&mut self) {
        let (look, mode) = (self.settings().board, self.mode());
        let line = mode.demonstration().is_none().then(|| mode.as_study().into_owned());
        let diagram = Diagram {
            orientation: self.orientation(),
            surface: self.surface(),
            stones: look.stones,
            coordinates: look.coordinates,
            numbered_from: self.is_numbered().then_some(1),
            ..Diagram::new(
                mode.shown().clone(),
                line.as_ref().map(Study::markup).unwrap_or_default(),
            )
        };
        self.open(Dialog::Diagram(Box::new(DiagramEditor::new(diagram, line, &self.cx))));
    }
}
