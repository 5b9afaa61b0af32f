//! The game on the board and the one before it, and the changes from one mode to another.

mod earlier;

use std::path::Path;

use tr::tr;

use self::earlier::{Earlier, Previous};
use super::context::Context;
use super::learn::Drill;
use super::mode::Mode;
use super::play::Play;
use super::puzzle_set::PuzzleSet;
use super::request::{Replacement, Request};
use super::seek::Seek;
use super::series::Series;
use super::study::StudyMode;
use super::wording;
use crate::board::{ByStone, Stone};
use crate::game::{Activity, Edit, Move, Position, Recorded, Warning};
use crate::net::{NetGame, NetSnapshot};
use crate::store::settings::Settings;
use crate::store::{GameId, OpenDocument, Opened, file_name};

/// More warnings would cover the panel, and the tree flags every illegal move anyway.
const MAX_WARNINGS: usize = 3;

pub struct Session {
    mode: Mode,
    earlier: Earlier,
    /// That of the game that was last played, wherever it is now.
    series: Series,
    /// The friend's colour, if the game was played over the network. The record does not tell.
    remote_stone: Option<Stone>,
}

impl Session {
    pub fn new(game: OpenDocument) -> Self {
        let mut earlier = Earlier::default();
        if game.activity.study().is_none_or(|study| study.is_played()) {
            earlier.adopt_board();
        }
        Self { mode: game.into(), earlier, series: Series::default(), remote_stone: None }
    }

    pub const fn mode(&self) -> &Mode {
        &self.mode
    }

    pub const fn mode_mut(&mut self) -> &mut Mode {
        &mut self.mode
    }

    /// Asks for the previous game's file, if the game is not held. The offer stands until it opens.
    pub fn reopen_previous(&self) -> Option<Request> {
        let Previous::File(path, bookmark) = self.earlier.previous()? else { return None };
        Some(Request::Reopen(path.clone(), *bookmark))
    }

    pub const fn has_previous(&self) -> bool {
        self.earlier.previous().is_some()
    }

    /// Whether the board has the game that was last played, rather than some record.
    pub const fn has_own_game(&self) -> bool {
        self.earlier.is_own_on_board()
    }

    pub const fn remote_stone(&self) -> Option<Stone> {
        self.remote_stone
    }

    pub const fn series(&self) -> Series {
        self.series
    }

    pub const fn set_series(&mut self, series: Series) {
        self.series = series;
    }

    /// The running score of two people, once either has won a game.
    pub fn wins(&self) -> Option<ByStone<u32>> {
        let table = self.mode.play()?.table();
        let wins = self.series.wins(table);
        let are_people = Stone::BOTH.iter().all(|&it| !table.setup().players[it].is_computer());
        (are_people && wins.black + wins.white > 0).then_some(wins)
    }

    /// The position that Play would return to.
    pub fn game_to_resume(&self) -> Option<&Position> {
        if self.has_own_game() { self.mode.played() } else { self.earlier.own_position() }
    }

    /// Returns to the game that was last played, or else asks for a new one.
    pub fn go_to_play(&mut self, cx: &mut Context) -> Option<Request> {
        if self.has_own_game() && self.mode.played().is_some() {
            self.end_study(cx);
            self.describe_position(cx);
            None
        } else if self.earlier.recall_own() {
            Some(Request::Replace(Replacement::Previous))
        } else {
            Some(Request::new_game(cx.change_settings(Settings::next_setup)))
        }
    }

    /// What the window's title says.
    pub fn status(&self) -> String {
        let study = match &self.mode {
            Mode::Play(play) => return play.status(),
            Mode::Puzzle(drill, _) => return drill.source().title(),
            Mode::Study(study) => study,
        };
        let name = study.game().path().map(file_name);
        let name =
            name.map(|it| if study.game().is_edited() { tr!("{} (edited)", it) } else { it });
        wording::joined(name.into_iter().chain([tr!("Move {}", self.mode.shown().move_count())]))
    }

    /// Puts another game on the board. The old one goes into the library if it has to.
    pub fn replace(&mut self, game: OpenDocument, cx: &mut Context) {
        let mut old = std::mem::replace(&mut self.mode, game.into()).into_game();
        let (was_blank, mut notice) = (old.activity.is_blank(), None);
        if old.needs_keeping() {
            cx.store.keep(&mut old);
            notice = why_kept(&old);
        }
        self.earlier.push(old, self.mode.game());
        self.remote_stone = None;
        // Trying several sizes in a row leaves the offer standing.
        cx.notices
            .replace_game(notice.filter(|_| self.has_previous()), was_blank && self.has_previous());
        self.after_switch(cx);
        cx.announce(self.status());
    }

    /// Restores the previous game. If it is in play, its size becomes that of new games.
    pub fn bring_back(&mut self, cx: &mut Context) {
        let Some(game) = self.earlier.take_previous_game() else { return };
        self.replace(game, cx);
        if let Some(setup) = self.mode.play().map(|play| play.table().setup()) {
            cx.change_settings(|it| it.set_side(setup.rules.kind(), setup.size.width().into()));
        }
    }

    /// Puts an opened record on the board, and shows its warnings.
    pub fn show_opened(&mut self, Opened { game, warnings }: Opened, cx: &mut Context) {
        let has_file = game.path().is_some();
        self.replace(game, cx);
        let (of_encoding, warnings): (Vec<_>, Vec<_>) =
            warnings.into_iter().partition(|it| has_file && it.is_about_encoding());
        cx.notices.doubt_encoding(of_encoding.first().map(Warning::to_string));
        let mut lines: Vec<_> =
            warnings.iter().take(MAX_WARNINGS).map(Warning::to_string).collect();
        if warnings.len() > MAX_WARNINGS {
            lines.push(tr!("More warnings: {}", warnings.len() - MAX_WARNINGS));
        }
        if !lines.is_empty() {
            cx.notices.file_problem(lines.join("\n"));
        }
        if let Mode::Study(study) = &mut self.mode {
            study.make_suggestions(cx);
        }
    }

    /// The game, its clocks and the computer wait until [`Session::end_study`]. Puzzles are left.
    pub fn start_study(&mut self, cx: &mut Context) -> Option<&mut StudyMode> {
        self.leave_puzzles(cx);
        if let Mode::Play(play) = &self.mode {
            self.mode = Mode::Study(StudyMode::new(play.game().switched_to(play.to_study())));
            self.after_switch(cx);
        }
        self.mode.study_mut()
    }

    /// Returns to the game, if the record is one that was played here.
    pub fn end_study(&mut self, cx: &mut Context) {
        self.leave_puzzles(cx);
        if let Mode::Study(study) = &self.mode
            && let Some(table) = study.study().to_table()
        {
            self.mode = Mode::Play(Play::new(study.game().switched_to(table)));
            self.after_switch(cx);
        }
    }

    pub fn toggle_study(&mut self, cx: &mut Context) {
        if self.mode.study().is_some() {
            self.end_study(cx);
        } else {
            self.start_study(cx);
        }
        self.describe_position(cx);
    }

    /// A game in progress goes on while an earlier position is shown. A finished one is studied.
    pub fn seek(&mut self, seek: Seek, cx: &mut Context) {
        match &mut self.mode {
            Mode::Study(study) => study.seek(seek, cx),
            Mode::Play(play) => {
                play.seek(seek);
                if play.is_replaying() && play.is_over() {
                    self.start_study(cx);
                }
                self.describe_position(cx);
            }
            Mode::Puzzle(..) => {}
        }
    }

    /// Steps through the moves, or through the puzzles in puzzle mode.
    pub fn step(&mut self, steps: isize, cx: &mut Context) {
        match &mut self.mode {
            Mode::Puzzle(drill, _) => drill.step(steps, cx),
            _ => self.seek(Seek::By(steps), cx),
        }
    }

    /// A move in an earlier position begins a study. One that is refused does not stop the game.
    pub fn try_move(&mut self, at: Move, cx: &mut Context) {
        if let Err(illegal) = self.mode.as_study().check(at) {
            return cx.refuse(illegal);
        }
        if let Some(study) = self.start_study(cx) {
            study.edit(&Edit::Play(at), cx);
        }
    }

    pub fn start_puzzles(&mut self, set: PuzzleSet, cx: &mut Context) {
        let Some(drill) = Drill::start(set, cx) else { return };
        match &mut self.mode {
            Mode::Puzzle(present, _) => return *present = drill,
            Mode::Play(play) => play.suspend(cx),
            Mode::Study(study) => study.stop_autoplay(),
        }
        self.mode = Mode::Puzzle(drill, Box::new(std::mem::take(&mut self.mode)));
    }

    /// The game comes back as it was left.
    pub fn leave_puzzles(&mut self, cx: &mut Context) {
        if let Mode::Puzzle(_, behind) = &mut self.mode {
            self.mode = std::mem::take(behind);
            self.describe_position(cx);
        }
    }

    /// Turns to the next puzzle, and after the last one leaves them.
    pub fn next_puzzle(&mut self, cx: &mut Context) -> Option<Request> {
        let Mode::Puzzle(drill, behind) = &mut self.mode else { return None };
        if !drill.is_last() {
            drill.step(1, cx);
            return None;
        }
        let goes_on = behind.play().is_some_and(|play| !play.is_over());
        let follow_up = drill.follow_up(goes_on.then(|| behind.setup().rules.kind()));
        self.leave_puzzles(cx);
        follow_up
    }

    pub fn note_help(&mut self, cx: &mut Context) {
        match &mut self.mode {
            Mode::Play(play) => play.note_help(cx),
            Mode::Study(study) => study.note_help(cx),
            Mode::Puzzle(drill, _) => drill.note_help(cx),
        }
    }

    /// `version` is none if the write failed.
    pub fn note_saved(&mut self, path: &Path, version: Option<u64>, cx: &mut Context) {
        self.mode.game_mut().note_saved(path, version);
        cx.note_board_change();
        cx.store.save_current(self.mode.game());
    }

    /// The player has deleted a file of the library.
    pub fn note_deleted(&mut self, path: &Path, cx: &Context) {
        let home = cx.store.home();
        if home.game(&self.mode.game().id()) == path {
            self.mode.game_mut().note_deleted();
            cx.store.save_current(self.mode.game());
        }
        self.earlier.forget(path, home);
    }

    /// Saves the current game with its clocks, which are not saved as they tick.
    pub fn save(&self, cx: &Context) {
        if !self.mode.game().activity.is_blank() {
            cx.store.save_current(self.mode.game());
        }
    }

    /// The document for a network game, or `None` if the one on the board can continue as it.
    pub fn game_for(&self, net_game: &NetGame, cx: &mut Context) -> Option<OpenDocument> {
        let game = self.mode.game();
        if game.id().as_str() == net_game.id() {
            // A finished game may have gained comments, and is left as it is.
            let is_whole = (net_game.is_over() && game.activity.has_result())
                || game
                    .activity
                    .to_games()
                    .iter()
                    .all(|it| net_game.table.to_record().includes(it));
            if is_whole {
                return None;
            }
            cx.notices.problem(tr!(
                "The network game resumes with less than was saved of it. The longer record is kept in the library."
            ));
        }
        let id = GameId::parse(&net_game.id()).unwrap_or_else(GameId::fresh);
        Some(OpenDocument::with_id(Activity::Play(net_game.table.clone()), id))
    }

    /// The score that a network game starts with: that of the last one, if it is a rematch.
    pub fn series_for(&self, net_game: &NetGame) -> Series {
        let Some(play) = self.mode.play().filter(|play| play.is_networked()) else {
            return Series::default();
        };
        let before = play.table().first_setup().opponent();
        self.series.after(play.table(), net_game.table.setup().opponent() != before)
    }

    /// `snapshot` must be that of the game on the board.
    pub fn follow(&mut self, snapshot: &NetSnapshot, cx: &mut Context) {
        if !self.mode.game().activity.has_result() {
            self.end_study(cx);
            if let Mode::Play(play) = &mut self.mode {
                play.mirror(snapshot, cx);
            }
        }
        self.remote_stone = snapshot.net_game.table.setup().opponent();
    }

    /// Turns the network game on the board into a local one.
    pub fn disconnect(&mut self, is_premature: bool, cx: &mut Context) {
        if let Mode::Play(play) = &mut self.mode {
            play.disconnect();
        }
        cx.note_board_change();
        if is_premature {
            cx.store.keep(self.mode.game_mut());
            cx.store.save_current(self.mode.game());
        }
    }

    fn after_switch(&mut self, cx: &mut Context) {
        if self.mode.play().is_some() && self.earlier.adopt_board() {
            self.series = Series::default();
        }
        cx.opponent.rest();
        cx.note_board_change();
        cx.store.save_current(self.mode.game());
    }

    fn describe_position(&self, cx: &mut Context) {
        cx.after_navigation(match self.mode.study() {
            Some(study) => wording::node(study.study()),
            None => wording::shown_move(self.mode.shown()),
        });
    }
}

/// What the player should hear of a game that has gone into the library.
fn why_kept(game: &OpenDocument) -> Option<String> {
    let is_played = game.activity.study().is_none_or(|study| study.is_played());
    match game.path() {
        _ if is_played && !game.activity.has_result() => {
            Some(tr!("Your unfinished game was kept."))
        }
        Some(path) if game.is_edited() => {
            Some(tr!("Your unsaved changes to {} were kept in the library.", file_name(path)))
        }
        None if !is_played => Some(tr!("The record was kept in the library.")),
        _ => None,
    }
}
