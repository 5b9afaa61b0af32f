//! What the application does, with no knowledge of the window.
//!
//! Every [`Input`] goes through [`App::update`], which routes it to a feature and returns the
//! [`Effect`]s. A feature touches only itself and the `Context`. What it needs from another, it
//! returns as a `Request`, which the app carries out.

pub mod banner;
mod board;
pub mod book;
pub mod coach;
mod command;
mod context;
mod device;
pub mod dialog;
mod dialogs;
mod dispatch;
mod effect;
mod environment;
mod file_request;
mod files;
mod form;
mod input;
mod jobs;
pub mod labels;
pub mod learn;
mod ledger;
mod lock;
pub mod menus;
mod mode;
mod network;
mod next_game;
pub mod notices;
mod pace;
mod place;
pub mod play;
mod playback;
pub mod players;
mod pointer;
pub mod preferences;
mod progress;
mod puzzle_set;
mod refusal;
mod request;
mod screen;
mod seek;
mod series;
mod session;
mod sound;
mod student;
pub mod study;
pub mod wording;

use std::time::Instant;

use chrono::NaiveDate;
use tr::tr;

use self::board::Board;
use self::book::BookPane;
use self::coach::Coach;
#[cfg(all(window, not(test)))]
pub(crate) use self::command::convert_command;
pub use self::command::{Command, Keys, Situation};
use self::context::{Context, waker};
pub use self::device::{Device, Hardware, SoundCard, SoundOutput};
use self::dialog::question::Question;
pub use self::dialog::{Dialog, DialogInput};
pub use self::dialogs::Dialogs;
pub use self::effect::{Effect, WindowSize};
pub use self::environment::{Environment, ScreenSize};
pub use self::file_request::{FilePurpose, FileRequest, SystemDialogAnswer};
use self::files::{Opener, Saver};
pub use self::form::{Change, Form};
pub use self::input::{BoardInput, Input, SystemInput};
pub use self::jobs::Wake;
pub use self::ledger::Ledger;
pub use self::mode::Mode;
use self::network::Network;
use self::notices::Notices;
pub use self::place::Place;
use self::play::Link;
use self::players::{ResultKeeper, seating};
pub use self::pointer::{Aim, Gesture, Pointer};
use self::preferences::Preferences;
pub use self::puzzle_set::{LearnTab, PuzzleSet, PuzzleSource};
pub use self::refusal::Unavailable;
pub use self::request::PickPurpose;
use self::screen::Screen;
pub use self::seek::Seek;
use self::session::Session;
pub use self::sound::Sound;
use self::study::StudyTab;
use crate::board::{ByStone, Orientation};
use crate::game::{GameSetup, Position, ProfileId};
use crate::language::io_cause;
use crate::net::NetSnapshot;
use crate::paint::Surface;
use crate::store::settings::{self, Settings};
use crate::store::{Failure, Home, Progress, Recent, Store, file_name};

/// The application's state. Dropping it waits for pending writes.
pub struct App {
    session: Session,
    board: Board,
    coach: Coach,
    book: BookPane,
    results: ResultKeeper,
    network: Network,
    dialogs: Dialogs,
    opener: Opener,
    saver: Saver,
    preferences: Preferences,
    screen: Screen,
    /// Declared last, so that the store outlasts everything that may still write.
    cx: Context,
}

impl App {
    /// `wake` is called from other threads, to ask for an update with [`Input::Wake`].
    pub fn new(environment: Environment, wake: Wake, now: Instant) -> Self {
        let (store, found) = Store::open(environment.home.clone(), waker(&wake));
        let mut settings = found.settings;
        let mut ledger = Ledger::new(found.roster);
        let player = seating::at_launch(&mut settings, &mut ledger, &store);
        let game = found.game.ok_or_else(|| settings.next_setup());
        let mut cx = Context::new(environment, store, settings, ledger, player, wake, now);
        for problem in found.problems {
            cx.notices.problem(problem.to_string());
        }
        let session =
            Session::new(game.unwrap_or_else(|setup| {
                next_game::begin(next_game::new_table(setup, &mut cx), &cx)
            }));
        let mut app = Self {
            board: Board::new(session.mode().shown().size(), Orientation::default()),
            session,
            coach: Coach::default(),
            book: BookPane::default(),
            results: ResultKeeper::default(),
            network: Network::default(),
            dialogs: Dialogs::default(),
            opener: Opener::new(found.recent),
            saver: Saver::default(),
            preferences: Preferences::new(&mut cx),
            screen: Screen::new(&cx),
            cx,
        };
        let resumed = Network::resume(&mut app.cx);
        app.carry_out(resumed);
        app
    }

    /// Catches up with the present, takes the input, and starts whatever that calls for.
    pub fn update(&mut self, now: Instant, input: impl Into<Input>) -> Vec<Effect> {
        self.cx.now = now;
        self.catch_up();
        self.take_input(input.into());
        self.settle();
        self.cx.take_effects()
    }

    /// When something next changes by itself, and [`Input::Wake`] is due.
    pub fn next_deadline(&self) -> Option<Instant> {
        let of_mode = match self.mode() {
            Mode::Play(play) => play.next_deadline(),
            Mode::Study(study) => study.next_deadline(),
            Mode::Puzzle(drill, _) => drill.next_deadline(),
        };
        let of_dialog = self.dialogs.next_deadline(self.cx.now);
        let others = [self.cx.notices.next_deadline(), self.screen.next_deadline(&self.cx)];
        [of_mode, of_dialog].into_iter().chain(others).flatten().min()
    }

    pub fn availability(&self, command: Command) -> Result<(), Unavailable> {
        command.check(self.situation(), self.screen.is_blank() || self.dialogs.blocks(command))
    }

    /// Whether the command's keys are taken from a dialog, which would otherwise get them.
    pub fn takes_keys_of(&self, command: Command) -> bool {
        let is_free = self.dialogs.allows_navigation()
            && self.availability(command) != Err(Unavailable::DialogOpen);
        is_free
            || !self.dialogs.blocks(command)
            || command.keys().is_some_and(|keys| keys.is_global)
    }

    /// Whether a job or the computer is at work, so that the app will change with no input.
    pub fn is_busy(&self) -> bool {
        self.cx.jobs.is_busy() || self.cx.opponent.is_busy()
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation {
            mode: self.mode(),
            network: self.network.snapshot(),
            has_previous: self.session.has_previous(),
            has_engine_log: self.cx.notices.engine_log().is_some(),
            is_analysing: self.coach.is_analysing(),
            is_estimating: self.coach.is_estimating(),
            scope: self.coach.scope(),
            may_power_off: self.screen.may_power_off(),
            enforces_fair_play: self.settings().enforces_fair_play(),
        }
    }

    fn catch_up(&mut self) {
        self.cx.notices.expire(self.cx.now);
        self.poll_results();
        let request = match self.session.mode_mut() {
            Mode::Play(play) => play.poll(&mut self.cx),
            Mode::Study(study) => study.poll(&mut self.cx),
            Mode::Puzzle(drill, _) => {
                drill.poll(&mut self.cx);
                None
            }
        };
        self.carry_out(request);
        self.follow_game();
        while let Some(request) = self.saver.poll(&mut self.cx) {
            self.carry_out(Some(request));
        }
        if self.saver.unsaved().is_none() {
            self.dialogs.close_where(|dialog| matches!(dialog, Dialog::Question(Question::Quit)));
        }
        let request = self.opener.poll(&mut self.cx);
        self.carry_out(request);
        let request = self.preferences.poll(&mut self.cx);
        self.carry_out(request);
        self.poll_coach();
        self.poll_screen();
        self.board.fit(self.mode().view());
    }

    fn settle(&mut self) {
        // Network events come after the input, which was a reply to what was on the screen.
        let request = self.dialogs.poll(&mut self.cx);
        self.carry_out(request);
        while let Some(request) = self.network.poll(&mut self.cx) {
            self.carry_out(Some(request));
            self.follow_game();
        }
        let is_modal = self.is_modal();
        let clocks_run = !self.screen.is_blank() && !self.dialogs.iter().any(Dialog::stops_clocks);
        let request = match self.session.mode_mut() {
            Mode::Play(play) => {
                play.set_link(Link::of(self.network.snapshot()));
                play.proceed(clocks_run, &mut self.cx);
                None
            }
            Mode::Study(study) => study.proceed(is_modal, &mut self.cx),
            Mode::Puzzle(..) => None,
        };
        self.carry_out(request);
        self.poll_coach();
        self.follow_game();
        if self.dialogs.is_empty() || self.screen.is_blank() {
            self.cx.lock.set_open(false);
        }
        self.board.fit(self.mode().view());
    }

    fn poll_results(&mut self) {
        if self.cx.ledger.poll(&self.cx.store) {
            self.follow_roster();
        }
        if let Some(error) = self.cx.ledger.take_error() {
            let name = file_name(&self.cx.store.home().results());
            self.cx.notices.problem(tr!("Cannot open {}: {}", name, io_cause(&error)));
        }
        self.results.poll(&mut self.cx);
    }

    /// Follows whatever may end a game, so that nothing can take the ending away before it counts.
    fn follow_game(&mut self) {
        if let Some(play) = self.session.mode().play() {
            self.results.follow(play, &mut self.cx);
        }
    }

    fn poll_coach(&mut self) {
        let is_hidden = self.screen.is_blank() || self.screen.is_covered();
        let request = self.coach.poll(self.session.mode(), is_hidden, &mut self.cx);
        self.carry_out(request);
        let is_allowed = self.situation().can_coach().is_ok();
        let study = self.session.mode().study().filter(|it| it.tab() == Some(StudyTab::Book));
        let request = self.book.poll(study.filter(|_| is_allowed), &mut self.cx);
        self.carry_out(request);
    }

    fn poll_screen(&mut self) {
        let is_watched = self.mode().study().is_some_and(|study| study.autoplay().is_running());
        if self.screen.poll(is_watched, &mut self.cx) {
            self.board.drop_aim();
            // Blanking closes every dialog that the PIN had unlocked.
            let was_unlocked = self.settings().pin.is_set() && self.cx.lock.is_open();
            self.dialogs.close_where(|dialog| was_unlocked || dialog.closes_on_blanking());
        }
    }
}

/// What the views read.
impl App {
    pub const fn mode(&self) -> &Mode {
        self.session.mode()
    }

    /// Changes whenever the stones on the board or their record may have.
    pub const fn board_revision(&self) -> u64 {
        self.cx.board_revision()
    }

    /// What the window's title says.
    pub fn status(&self) -> String {
        match self.dialogs.top() {
            Some(Dialog::Lobby(lobby)) => {
                lobby.code().map_or_else(|| self.session.status(), wording::code)
            }
            _ => self.session.status(),
        }
    }

    pub fn place(&self) -> Place {
        Place::of(self.mode(), self.session.has_own_game(), &self.dialogs)
    }

    /// The position that Play would return to.
    pub fn game_to_resume(&self) -> Option<&Position> {
        self.session.game_to_resume()
    }

    /// What another board size would do to the game on the board.
    pub fn effect_of_resizing(&self) -> String {
        next_game::effect_of_resizing(self.mode(), self.network.is_in_game())
    }

    /// The running score of two people, once either has won a game.
    pub fn wins(&self) -> Option<ByStone<u32>> {
        self.session.wins()
    }

    /// Whether the board is still empty, and the rules of its game have not been learned here.
    pub fn offers_lesson(&self) -> bool {
        let is_fresh =
            |play: &play::Play| play.table().position().move_count() == 0 && !play.is_networked();
        let lesson = crate::coach::course::first_unit_id(self.mode().setup().rules.kind());
        self.mode().play().is_some_and(is_fresh) && !self.progress().solved.contains(lesson)
    }

    pub const fn now(&self) -> Instant {
        self.cx.now
    }

    pub const fn home(&self) -> &Home {
        self.cx.store.home()
    }

    pub fn today(&self) -> NaiveDate {
        self.cx.today()
    }

    pub const fn environment(&self) -> &Environment {
        &self.cx.environment
    }

    pub const fn store(&self) -> &Store {
        &self.cx.store
    }

    pub const fn settings(&self) -> &Settings {
        self.cx.settings()
    }

    pub const fn settings_revision(&self) -> u64 {
        self.cx.settings_revision()
    }

    /// A device's rotation and scale, which may be on trial. `None` on a desktop.
    pub fn panel(&self) -> Option<settings::Screen> {
        let on_trial = self.dialogs.screen_trial().map(|trial| trial.screen());
        self.environment().device.as_ref().map(|_| on_trial.unwrap_or(self.settings().screen))
    }

    /// Where to play a sound: on the first of these that opens.
    pub fn sound_outputs(&self) -> Vec<SoundOutput> {
        self.cx.sound_outputs()
    }

    pub const fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub fn surface(&self) -> Surface {
        let look = &self.settings().board;
        self.preferences.surface(look.background, look).unwrap_or(Surface::Wood)
    }

    /// Whether moves are numbered. A finished game always is, except in Go, which shows territory.
    pub fn is_numbered(&self) -> bool {
        self.settings().board.move_numbers
            || (self.situation().is_over() && self.mode().shown().go_scoring().is_none())
    }

    pub const fn orientation(&self) -> Orientation {
        self.board.orientation()
    }

    pub const fn pointer(&self) -> &Pointer {
        self.board.pointer()
    }

    pub const fn coach(&self) -> &Coach {
        &self.coach
    }

    pub const fn book(&self) -> &BookPane {
        &self.book
    }

    pub const fn ledger(&self) -> &Ledger {
        &self.cx.ledger
    }

    /// The player at the window.
    pub const fn player(&self) -> ProfileId {
        self.cx.player()
    }

    pub const fn results(&self) -> &ResultKeeper {
        &self.results
    }

    /// The more even game that New game suggests to two players, if it is open.
    pub fn suggested_game(&self) -> Option<GameSetup> {
        if let Dialog::NewGame(dialog) = self.dialogs.shown()? {
            dialog.suggestion(&self.cx)
        } else {
            None
        }
    }

    pub const fn progress(&self) -> &Progress {
        self.cx.progress()
    }

    pub fn snapshot(&self) -> Option<&NetSnapshot> {
        self.network.snapshot()
    }

    /// What the friend has asked for, if the panel that would show it is out of sight.
    pub fn unseen_request(&self) -> Option<String> {
        self.snapshot().filter(|_| self.mode().play().is_none()).and_then(wording::request)
    }

    pub const fn dialogs(&self) -> &Dialogs {
        &self.dialogs
    }

    /// What the controls of the settings stand for: the draft of the dialog in view, if it has one.
    pub fn form(&self) -> Form {
        let draft = self.dialogs.shown().and_then(Dialog::form);
        draft.unwrap_or_else(|| Form::of_board(self.mode(), &self.cx))
    }

    pub const fn notices(&self) -> &Notices {
        &self.cx.notices
    }

    pub const fn recent(&self) -> &Recent {
        self.opener.recent()
    }

    /// Why part of a game is still unsaved, if any is.
    pub fn unsaved(&self) -> Option<&Failure> {
        self.saver.unsaved()
    }

    pub const fn is_touch(&self) -> bool {
        self.cx.is_touch()
    }

    pub const fn is_blank(&self) -> bool {
        self.screen.is_blank()
    }

    pub const fn is_covered(&self) -> bool {
        self.screen.is_covered()
    }

    /// Whether the board is out of reach.
    pub const fn is_modal(&self) -> bool {
        !self.dialogs.is_empty() || self.screen.is_blank()
    }
}
