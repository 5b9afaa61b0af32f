use tr::tr;

use crate::app::dialog::library::Library;
use crate::app::dialog::menu::MenuKind;
use crate::app::dialog::new_game::NewGame;
use crate::app::dialog::play_on::PlayOn;
use crate::app::dialog::players::PlayersTab;
use crate::app::dialog::question::Question;
use crate::app::dialog::settings::Tab;
use crate::app::files::Saver;
use crate::app::learn::{Drill, Selection};
use crate::app::next_game::NextLevel;
use crate::app::puzzle_set::LearnState;
use crate::app::request::{PickPurpose, Replacement, Request};
use crate::app::study::{LineKind, StudyTab};
use crate::app::{
    Aim, App, Command, Dialog, DialogInput, Effect, FilePurpose, Mode, Seek, banner, next_game,
};
use crate::board::{Orientation, Stone};
use crate::coach::review::{Review, Reviewer};
use crate::engine::gomoku::Threats;
use crate::engine::query::Query;
use crate::formats::sgf;
use crate::game::{Action, Edit, GameKind, Level, Move, Reach};
use crate::gomoku::Rule;
use crate::net::{NetAction, NetRequest};
use crate::paint::QrCode;
use crate::rating::Pool;

impl App {
    /// Runs a command that is known to be allowed.
    pub(super) fn perform(&mut self, command: Command) -> Option<Request> {
        let cx = &mut self.cx;
        match command {
            Command::Play => return self.session.go_to_play(cx),
            Command::Analyse => self.show_tab(StudyTab::Engine),
            Command::Home => self.go_home(),
            Command::Back => match self.way_back() {
                Some(command) => self.take_input(command.into()),
                None => self.go_home(),
            },

            Command::NewGame => self.open(Dialog::NewGame(self.new_game(self.settings().game))),
            Command::NewGomoku => self.open(Dialog::NewGame(self.new_game(GameKind::Gomoku))),
            Command::NewGo => self.open(Dialog::NewGame(self.new_game(GameKind::Go))),
            Command::Rematch if self.network.snapshot().is_some() => {
                self.network.ask_for(NetRequest::Rematch)
            }
            Command::Rematch if self.session.remote_stone().is_some() => {
                return self.perform(Command::Host);
            }
            Command::Rematch => return self.rematch(NextLevel::AsChosen),
            Command::LevelUp => return self.rematch(NextLevel::Up),
            Command::MatchMe => return self.rematch(NextLevel::Matched),
            Command::Openings => self.open(Dialog::Openings),
            Command::BringBack => return Some(Request::Replace(Replacement::Previous)),
            Command::Host => {
                self.open(Dialog::NewGame(self.new_game(self.settings().game).for_hosting()))
            }
            Command::Join => return Some(Request::Replace(Replacement::Join)),
            Command::Leave => return Some(Request::Replace(Replacement::Nothing)),
            Command::Grant | Command::AcceptDraw | Command::AcceptCount
                if self.network.has_just_asked(cx.now) => {}
            Command::Grant => self.network.tell(NetAction::Grant),
            Command::Decline => self.network.tell(NetAction::Decline),
            Command::ShowLog if matches!(self.dialogs.top(), Some(Dialog::EngineLog(_))) => {}
            Command::ShowLog => self.open(Dialog::EngineLog(self.notices().engine_log()?.into())),
            Command::Quit => {
                self.session.save(cx);
                self.saver.quit(cx);
            }

            Command::Players => self.open_players(PlayersTab::Progress),
            Command::RoundRobin => self.open_players(PlayersTab::RoundRobin),
            Command::SwitchPlayer => return Some(Request::Pick(PickPurpose::Switch)),
            Command::AddPlayer => self.add_player(),
            Command::ExportStandings => {
                let Some(Dialog::Players(page)) = self.dialogs.top() else { return None };
                return Some(Request::ChooseFile(FilePurpose::Standings(page.pool())));
            }

            Command::Open => return Some(Request::ChooseFile(FilePurpose::Open)),
            Command::Library => {
                let library = Library::open(self.session.mode().game().library_file().clone(), cx);
                self.open(Dialog::Library(library));
            }
            Command::Save => return self.saver.save(self.session.mode_mut(), cx),
            Command::SaveAs => return Some(Request::ChooseFile(FilePurpose::Save)),
            Command::ExportDiagram => self.edit_diagram(),
            Command::ShowQrCode => {
                let text = sgf::write_brief(self.mode().as_study().record());
                self.open(Dialog::QrCode(QrCode::of(&text)));
            }
            Command::CopySgf => Saver::copy_sgf(self.session.mode(), cx),
            Command::CopyMoves => Saver::copy_moves(self.session.mode(), cx),
            Command::Paste => cx.emit(Effect::ReadClipboard),
            Command::ChooseEncoding => {
                self.opener.preview_encodings(self.session.mode().game().path()?.into(), cx);
            }

            Command::Undo | Command::Redo | Command::Pass | Command::TryAgain => {
                return self.perform_in_mode(command);
            }
            Command::StartCount => return self.act(Action::StartCount),
            Command::ResetMarks => return self.act(Action::ResetMarks),
            Command::AcceptCount => return self.act(Action::AcceptCount),
            Command::ResumePlay => return self.act(Action::ResumePlay),
            Command::ToggleEstimate => self.coach.set_estimating(!self.coach.is_estimating()),
            Command::MoveNow => {
                cx.opponent.hurry();
                // The lower levels have found their move before anyone can ask for it.
                return (self.mode().setup().level() > Level::new(8)).then_some(Request::NoteHelp);
            }
            Command::TogglePause => {
                return self.act(if self.situation().is_paused() {
                    Action::Resume
                } else {
                    Action::Pause
                });
            }
            Command::OfferDraw => return self.act(Action::OfferDraw),
            Command::AcceptDraw => return self.act(Action::AcceptDraw),
            Command::DeclineDraw => return self.act(Action::DeclineDraw),
            Command::TakeOffer => self.take_input(banner::of(self).primary?.command.into()),
            Command::Resign => self.open(Dialog::Question(Question::Resign)),
            Command::BlackResigns | Command::PlayedBlack => {
                return self.dialogs.update(DialogInput::ChooseSide(Stone::Black), cx);
            }
            Command::WhiteResigns | Command::PlayedWhite => {
                return self.dialogs.update(DialogInput::ChooseSide(Stone::White), cx);
            }
            Command::Place => {
                let Aim::Finger(point) = self.pointer().aim() else { return None };
                return self.click(point, Reach::Group);
            }

            Command::FirstMove => self.session.seek(Seek::First, cx),
            Command::PreviousMove => self.session.step(-1, cx),
            Command::NextMove => self.session.step(1, cx),
            Command::LastMove => self.session.seek(Seek::Last, cx),
            Command::VariationAbove => self.session.start_study(cx)?.step_aside(-1, cx),
            Command::VariationBelow => self.session.start_study(cx)?.step_aside(1, cx),
            Command::PreviousGame => self.session.start_study(cx)?.step_game(-1, cx),
            Command::NextGame => self.session.start_study(cx)?.step_game(1, cx),
            Command::ListGames => self.open(Dialog::Games),
            Command::ToggleAutoplay => self.session.start_study(cx)?.toggle_autoplay(cx),
            Command::ChangeSpeed => self.session.start_study(cx)?.change_speed(),
            Command::ToggleStudy => self.session.toggle_study(cx),
            Command::PlayOn => {
                self.open(Dialog::PlayOn(PlayOn::new(self.mode().shown(), self.settings())))
            }

            Command::ToggleTools => self.session.start_study(cx)?.toggle_tools(cx),
            Command::SwapTurn => self.session.start_study(cx)?.edit(&Edit::SwapTurn, cx),
            Command::Promote => self.session.start_study(cx)?.edit(&Edit::Promote, cx),
            Command::DeleteBranch => self.session.start_study(cx)?.edit(&Edit::Delete, cx),
            Command::EditCopy => {
                self.session.note_help(cx);
                return Some(next_game::editable_copy(self.mode()));
            }
            Command::GameInfo => {
                self.session.start_study(cx);
                self.open(Dialog::GameInfo(None));
            }
            Command::TakeAsGomoku => {
                self.session.start_study(cx)?.change_setup(&Edit::GameKind(GameKind::Gomoku), cx)
            }
            Command::TakeAsRenju => {
                self.session.start_study(cx)?.change_setup(&Edit::rule(Rule::Renju), cx)
            }

            Command::Hint => self.give_hint(),
            Command::ToggleAnalysis => self.toggle_analysis(),
            Command::ToggleReview => self.toggle_review(),
            Command::Next if self.session.mode().drill().is_some() => {
                return self.session.next_puzzle(cx);
            }
            Command::Next => self.session.start_study(cx)?.next_mistake(cx),
            Command::ShowWhy => self.session.start_study(cx)?.show_line(LineKind::Refutation, cx),
            Command::ShowBetter => self.session.start_study(cx)?.show_line(LineKind::Better, cx),
            Command::Define => {
                let mode = self.session.mode().study()?;
                cx.advise(mode.reviewing()?.definition(mode.study())?);
            }
            Command::CloseLine => self.session.start_study(cx)?.close_line(cx),
            Command::KeepMove => self.session.mode_mut().play_mut()?.keep_move(cx),
            Command::Learn => {
                let origin = self.mode().drill().and_then(Drill::origin);
                let pool = Pool::of(self.mode().shown().rules());
                return Some(Request::OpenLearn(origin.unwrap_or(LearnState::new(pool))));
            }
            Command::Lesson => {
                let is_go = self.session.mode().setup().rules.kind() == GameKind::Go;
                let pool = if is_go { Pool::Go } else { Pool::Gomoku };
                return Some(Request::StartPuzzles(Selection::Unit(0).puzzles(pool, cx)));
            }
            Command::PreviousPuzzle => self.session.step(-1, cx),
            Command::SolveFile => self.session.start_study(cx)?.solve_problems(cx),
            Command::LeaveDrill => {
                let origin = self.session.mode().drill()?.origin();
                self.session.leave_puzzles(cx);
                return origin.map(Request::OpenLearn);
            }

            Command::EmptyBoard => {
                self.session.note_help(cx);
                self.carry_out(Some(next_game::empty_board(self.mode())));
                self.show_tab(StudyTab::Engine);
            }
            Command::FindWin => self.find_win(Threats::FoursAndThrees),
            Command::FindWinByFours => self.find_win(Threats::Fours),
            Command::AllDefences => self.ask(Query::Defences),
            Command::FifthMoves => self.ask(Query::FifthMoves),
            Command::BalancedMoves => self.ask(Query::Balance),
            Command::SearchArea => self.search_area(),
            Command::SearchAll => self.coach.reset_scope(),
            Command::ToggleBook => self.toggle_book(),
            Command::AddBookFolder => {
                self.show_tab(StudyTab::Book);
                return Some(Request::ChooseFile(FilePurpose::BookFolder));
            }
            Command::Merge => return Some(Request::ChooseFile(FilePurpose::Merge)),
            Command::CarryProofs => self.session.start_study(cx)?.toggle_proving(cx),
            Command::ToggleGuessing => {
                self.coach.set_analysing(false);
                self.session.start_study(cx)?.toggle_guessing(cx);
            }

            Command::Rotate => self.board.turn(Orientation::rotated),
            Command::Mirror => self.board.turn(Orientation::mirrored),
            Command::Upright => self.board.turn(|_| Orientation::default()),
            Command::Settings => self.open(Dialog::Settings(Tab::Board)),
            Command::ToggleFullScreen => cx.emit(Effect::ToggleFullScreen),
            Command::Shortcuts => self.open(Dialog::Shortcuts),
            Command::ToggleBoardOnly => cx.change_settings(|it| it.window.board_only ^= true),
            Command::Menu if self.dialogs.menu().is_some() => self.dialogs.dismiss(),
            Command::Menu | Command::More if cx.is_touch() => {
                if self.dialogs.is_empty() {
                    self.open(Dialog::More);
                }
            }
            Command::Menu => self.open_menu(MenuKind::Game),
            Command::More => self.open_menu(MenuKind::More),
            Command::About => self.open(Dialog::About),
            Command::Confirm => return self.dialogs.update(DialogInput::Confirm, cx),
            Command::CloseOverlay => self.escape(),
            Command::DismissNotice => self.dismiss_notice(),
            Command::PowerOff => self.open(Dialog::Question(Question::PowerOff)),
        }
        None
    }

    pub(super) fn act(&mut self, action: Action) -> Option<Request> {
        self.session.mode_mut().play_mut()?.act(action, &mut self.cx)
    }

    /// The commands that mean something else in each mode.
    fn perform_in_mode(&mut self, command: Command) -> Option<Request> {
        let cx = &mut self.cx;
        match (self.session.mode_mut(), command) {
            (Mode::Play(play), Command::Undo) => return play.act(Action::Undo, cx),
            (Mode::Play(play), Command::Redo) => return play.act(Action::Redo, cx),
            (Mode::Play(play), Command::Pass) => return play.act(Action::Pass, cx),
            (Mode::Study(study), Command::Undo) => study.undo(cx),
            (Mode::Study(study), Command::Redo) => study.redo(cx),
            (Mode::Study(study), Command::Pass) => study.edit(&Edit::Play(Move::Pass), cx),
            (Mode::Study(mode), Command::TryAgain) => {
                return mode.reviewing()?.try_again(mode.study(), cx);
            }
            (Mode::Puzzle(drill, _), Command::Undo | Command::TryAgain) => drill.retry(cx),
            (Mode::Puzzle(drill, _), Command::Pass) => drill.play(Move::Pass, cx),
            _ => {}
        }
        None
    }

    pub(super) fn new_game(&self, game: GameKind) -> NewGame {
        NewGame::of(game, &self.cx)
    }

    fn rematch(&mut self, next: NextLevel) -> Option<Request> {
        self.session.end_study(&mut self.cx);
        next_game::rematch(self.session.mode(), self.session.series(), next, &mut self.cx)
    }

    fn give_hint(&mut self) {
        if !self.coach.has_begun_hint() {
            self.session.note_help(&mut self.cx);
        }
        if self.coach.give_hint(self.session.mode(), &mut self.cx)
            && let Mode::Puzzle(drill, _) = self.session.mode_mut()
        {
            drill.note_answer(&mut self.cx);
        }
    }

    fn toggle_review(&mut self) {
        if let Some(study) =
            self.session.mode_mut().study_mut().filter(|it| it.reviewing().is_some())
        {
            return study.close_pane(&mut self.cx);
        }
        let study = self.mode().as_study();
        let analyst = self.cx.analyst(study.setup().rules);
        let reviewer = Reviewer { name: analyst.name(), depth: self.settings().coach.review_depth };
        let review = Review::by(reviewer, study.record(), study.setup());
        if review.steps().is_empty() {
            return self.cx.hint(tr!("There are no moves to review"));
        }
        self.coach.set_analysing(false);
        if let Some(study) = self.session.start_study(&mut self.cx) {
            study.start_review(review, analyst, &mut self.cx);
        }
    }

    /// A friend's request and the estimate are shown as notices too.
    fn dismiss_notice(&mut self) {
        if self.unseen_request().is_some() {
            self.network.tell(NetAction::Decline);
        } else if self.notices().shown().is_some() {
            self.cx.notices.dismiss();
        } else {
            self.coach.set_estimating(false);
        }
    }
}
