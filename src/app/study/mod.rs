//! A record while it is being stepped through, edited or reviewed.

mod autoplay;
mod guess;
mod pane;
mod problem_search;
mod proving;
mod review;
mod tools;

use std::time::Instant;

use tr::tr;

pub use self::autoplay::Autoplay;
pub use self::guess::Guessing;
use self::pane::Pane;
pub use self::pane::StudyTab;
use self::problem_search::ProblemSearch;
use self::proving::Proving;
pub use self::review::{LineKind, Reviewing};
pub use self::tools::Tool;
use super::context::Context;
use super::notices::{Doubt, Hint, Remedy};
use super::request::Request;
use super::seek::Seek;
use super::sound::Sound;
use super::wording;
use crate::board::Point;
use crate::coach::Demonstration;
use crate::coach::review::Review;
use crate::game::{
    Edit, EditError, Event, GameKind, Markup, Move, NodeId, Played, Recorded, Study,
    resembles_gomoku,
};
use crate::protocol::AnalystChoice;
use crate::store::OpenDocument;

pub struct StudyMode {
    game: OpenDocument<Study>,
    pane: Pane,
    tab: StudyTab,
    tool: Tool,
    /// The text that was typed for the label tool.
    label: String,
    autoplay: Autoplay,
    problem_search: Option<ProblemSearch>,
    proving: Option<Proving>,
}

#[derive(Clone, Debug)]
pub enum StudyInput {
    GoToDepth(usize),
    Select(NodeId),
    /// Goes to the position after so many of the reviewed moves.
    ShowReviewed(usize),
    Comment(String),
    ChooseTool(Tool),
    TypeLabel(String),
    ShowTab(StudyTab),
}

impl StudyMode {
    pub fn new(game: OpenDocument<Study>) -> Self {
        Self {
            game,
            pane: Pane::default(),
            tab: StudyTab::default(),
            tool: Tool::default(),
            label: String::new(),
            autoplay: Autoplay::default(),
            problem_search: None,
            proving: None,
        }
    }

    pub const fn game(&self) -> &OpenDocument<Study> {
        &self.game
    }

    pub const fn game_mut(&mut self) -> &mut OpenDocument<Study> {
        &mut self.game
    }

    pub fn into_game(self) -> OpenDocument<Study> {
        self.game
    }

    pub const fn study(&self) -> &Study {
        &self.game.activity
    }

    pub const fn is_editing(&self) -> bool {
        matches!(self.pane, Pane::Tools)
    }

    /// The tool that a click on the board uses.
    pub const fn tool(&self) -> Tool {
        if self.is_editing() { self.tool } else { Tool::Play }
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub const fn autoplay(&self) -> &Autoplay {
        &self.autoplay
    }

    pub const fn reviewing(&self) -> Option<&Reviewing> {
        self.pane.reviewing()
    }

    /// The tab that is in view.
    pub fn tab(&self) -> Option<StudyTab> {
        matches!(self.pane, Pane::Tabs).then_some(self.tab)
    }

    pub const fn guessing(&self) -> Option<&Guessing> {
        self.pane.guessing()
    }

    pub const fn is_proving(&self) -> bool {
        self.proving.is_some()
    }

    pub fn show_tab(&mut self, tab: StudyTab, cx: &mut Context) {
        self.tab = tab;
        if self.tab().is_none() {
            self.close_pane(cx);
        }
    }

    /// Goes back to the tabs from the tools, guessing or a review.
    pub fn close_pane(&mut self, cx: &mut Context) {
        self.show_pane(Pane::Tabs, cx);
    }

    pub fn update(&mut self, input: StudyInput, cx: &mut Context) {
        match input {
            StudyInput::GoToDepth(depth) => self.navigate(|study| study.go_to(depth), cx),
            StudyInput::Select(node) => self.navigate(|study| study.select(node), cx),
            StudyInput::ShowReviewed(moves) => self.show_reviewed(moves, cx),
            StudyInput::Comment(text) => {
                self.autoplay.stop();
                _ = self.edit_quietly(&Edit::Comment(text), cx);
            }
            StudyInput::ChooseTool(tool) => self.tool = tool,
            StudyInput::TypeLabel(text) => self.label = text,
            StudyInput::ShowTab(tab) => self.show_tab(tab, cx),
        }
    }

    /// The record's marks, without those that the review has written and draws by itself.
    pub fn markup(&self) -> Markup {
        // A label may name the move that is to be guessed.
        let mut markup =
            if self.guessing().is_some() { Markup::default() } else { self.study().markup() };
        if let Some(reviewing) = self.reviewing() {
            reviewing.drop_own_marks(&mut markup, self.study());
        }
        markup
    }

    /// The line that the review has put on the board.
    pub fn demonstration(&self) -> Option<&Demonstration> {
        Some(&self.reviewing()?.line()?.1)
    }

    pub fn seek(&mut self, seek: Seek, cx: &mut Context) {
        if let (Seek::By(steps), Some(reviewing)) = (seek, self.pane.reviewing_mut())
            && reviewing.line().is_some()
        {
            return match reviewing.step_line(steps) {
                Some(line) => tell_step(line, cx),
                None => self.after_navigation(cx),
            };
        }
        let go = |study: &mut Study| match seek {
            Seek::First => study.rewind(),
            Seek::By(steps) => study.step(steps),
            Seek::Move(number) => study.go_to_move(number),
            Seek::Last => study.go_to(usize::MAX),
        };
        self.navigate(go, cx);
    }

    /// Goes to the variation that is drawn above or below.
    pub fn step_aside(&mut self, rows: isize, cx: &mut Context) {
        if let Some(node) = self.study().beside(rows) {
            self.navigate(|study| study.select(node), cx);
        }
    }

    pub fn step_game(&mut self, games: isize, cx: &mut Context) {
        if let Some(game) = self.study().game().checked_add_signed(games) {
            self.choose_game(game, cx);
        }
    }

    /// Shows a game of the collection, or tells the player why it cannot be shown.
    pub fn choose_game(&mut self, game: usize, cx: &mut Context) {
        if let Err(cause) = self.game.activity.choose_game(game) {
            return cx.hint(tr!("Cannot show game {}: {}", game + 1, cause));
        }
        self.after_navigation(cx);
        self.suggest_other_setup(cx);
    }

    pub fn show_position_in(&mut self, game: usize, cx: &mut Context) {
        let position = self.study().position().clone();
        self.choose_game(game, cx);
        self.navigate(|study| study.go_to_position(&position), cx);
    }

    /// Starts or stops autoplay. At the end of the line it starts from the beginning.
    pub fn toggle_autoplay(&mut self, cx: &mut Context) {
        if self.autoplay.is_running() {
            return self.autoplay.stop();
        }
        self.close_line(cx);
        if self.study().depth() == self.study().last_depth() {
            self.navigate(|study| study.go_to(0), cx);
        }
        self.autoplay.wait_from(cx.now);
    }

    pub const fn stop_autoplay(&mut self) {
        self.autoplay.stop();
    }

    pub const fn change_speed(&mut self) {
        self.autoplay.change_speed();
    }

    pub fn toggle_tools(&mut self, cx: &mut Context) {
        self.show_pane(if self.is_editing() { Pane::Tabs } else { Pane::Tools }, cx);
    }

    /// Guessing begins where the board is, or at the start if no move follows.
    pub fn toggle_guessing(&mut self, cx: &mut Context) {
        if self.guessing().is_some() {
            return self.close_pane(cx);
        }
        let guessing = Guessing::new(cx.environment.seed ^ cx.board_revision());
        self.show_pane(Pane::Guessing(Box::new(guessing)), cx);
        if self.study().depth() == self.study().last_depth() {
            self.navigate(Study::rewind, cx);
        }
    }

    pub fn toggle_proving(&mut self, cx: &mut Context) {
        if self.proving.take().is_none() {
            self.proving = Some(Proving::start(self.study(), cx));
            cx.advise(tr!("Searching…"));
        }
    }

    pub fn click(&mut self, point: Point, cx: &mut Context) {
        if self.demonstration().is_some() {
            return self.seek(Seek::By(1), cx);
        }
        self.edit(&self.tool().edit(self.study(), point, &self.label), cx);
    }

    pub fn edit(&mut self, edit: &Edit, cx: &mut Context) {
        if let (&Edit::Play(at), Pane::Guessing(guessing)) = (edit, &mut self.pane) {
            let Some(node) = guessing.guess(at, &self.game.activity) else {
                return cx.hint(match self.study().next_move() {
                    Some(_) => tr!("The record has another move"),
                    None => tr!("The line ends here"),
                });
            };
            self.navigate(|study| study.select(node), cx);
            return cx.play(Sound::Stone);
        }
        let nodes = self.study().tree().nodes();
        let stone = self.study().position().turn();
        if !self.change(|study| study.apply(edit), cx) {
            return;
        }
        match *edit {
            Edit::Play(at) => play_sound(Played { stone, at }, cx),
            Edit::Merge(_) => {
                cx.advise(tr!("Moves added: {}", self.study().tree().nodes() - nodes))
            }
            Edit::Delete => {
                cx.hint(Hint::offering(tr!("The branch was deleted"), Remedy::UndoDeletion))
            }
            _ => {}
        }
    }

    pub fn add_line(&mut self, line: &[Move], cx: &mut Context) {
        let (study, mut rest) = (&mut self.game.activity, line);
        let start = study.position().move_count();
        while let Some(node) = rest.first().and_then(|&at| study.recorded(at)) {
            study.select(node);
            rest = &rest[1..];
        }
        if rest.is_empty() || self.change(|study| study.apply(&Edit::AddLine(rest.into())), cx) {
            cx.play(Sound::Stone);
        }
        self.navigate(|study| study.go_to_move(study.position().move_count().min(start + 1)), cx);
    }

    pub fn undo(&mut self, cx: &mut Context) {
        self.change(Study::undo, cx);
    }

    pub fn redo(&mut self, cx: &mut Context) {
        self.change(Study::redo, cx);
    }

    /// For the Game information dialog, which shows its own refusals.
    pub fn edit_info(&mut self, edit: &Edit, cx: &mut Context) -> Result<(), EditError> {
        self.edit_quietly(edit, cx)?;
        if matches!(edit, Edit::GameKind(_)) {
            cx.notices.forget_file_problem();
        }
        if !self.study().assumes_rules() {
            cx.notices.doubt_setup(None);
        }
        Ok(())
    }

    /// Edits the setup, and drops the warnings that applied to the old one.
    pub fn change_setup(&mut self, edit: &Edit, cx: &mut Context) {
        cx.notices.forget_file_problem();
        self.edit(edit, cx);
        self.suggest_other_setup(cx);
    }

    /// Offers another setup, or solving the problems, for a record that has just been opened.
    pub fn make_suggestions(&mut self, cx: &mut Context) {
        self.suggest_other_setup(cx);
        if !self.game.activity.has_result() && self.study().position().move_count() == 0 {
            self.problem_search = Some(ProblemSearch::start(self.study(), false, cx));
        }
    }

    pub fn solve_problems(&mut self, cx: &Context) {
        self.problem_search = Some(ProblemSearch::start(self.study(), true, cx));
    }

    /// Marks an unfinished game as played with help.
    pub fn note_help(&mut self, cx: &mut Context) {
        let study = &mut self.game.activity;
        if study.is_played() && !study.has_result() && !study.was_helped() {
            study.note_help();
            cx.store.save_current(&self.game);
        }
    }

    pub fn start_review(&mut self, review: Review, analyst: AnalystChoice, cx: &mut Context) {
        self.note_help(cx);
        self.after_navigation(cx);
        self.pane = Pane::Review(Box::new(Reviewing::start(review, analyst, self.study(), cx)));
    }

    /// Goes to the next lesson or mistake, wrapping round after the last.
    pub fn next_mistake(&mut self, cx: &mut Context) {
        let Some(reviewing) = self.reviewing() else { return };
        match reviewing.next_stop(self.study()) {
            Some(step) => self.show_reviewed(step + 1, cx),
            None => cx.hint(tr!("No mistakes were found")),
        }
    }

    pub fn show_line(&mut self, kind: LineKind, cx: &mut Context) {
        self.autoplay.stop();
        if let Some(line) =
            self.pane.reviewing_mut().and_then(|it| it.show_line(kind, &self.game.activity))
        {
            tell_step(line, cx);
        }
    }

    pub fn close_line(&mut self, cx: &mut Context) {
        if self.demonstration().is_some() {
            self.after_navigation(cx);
        }
    }

    /// Does what has fallen due, and takes what other threads have found.
    pub fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        if self.autoplay.next_deadline().is_some_and(|due| due <= cx.now) {
            self.autoplay_step(cx);
        }
        if let Some(reviewing) = self.pane.reviewing_mut() {
            reviewing.take_progress(&self.game.activity, cx);
        }
        self.take_proofs(cx);
        self.problem_search.as_mut()?.poll(&self.game.activity, cx)
    }

    /// Ends a review that no longer fits the record. One that is complete goes into the record,
    /// unless a dialog is open.
    pub fn proceed(&mut self, is_modal: bool, cx: &mut Context) -> Option<Request> {
        let study = &self.game.activity;
        if !self.pane.reviewing_mut()?.still_fits(study) {
            self.pane = Pane::Tabs;
        }
        let reviewing = self.pane.reviewing_mut().filter(|_| !is_modal)?;
        let conclusion = reviewing.take_conclusion(study)?;
        let new_review = conclusion.is_new.then(|| Box::new(reviewing.review().clone()));
        if let Some(review) = &new_review {
            self.keep_review(review, cx);
        }
        if let Some(step) = conclusion.first_step {
            self.show_reviewed(step + 1, cx);
        }
        new_review.map(Request::LearnFrom)
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.autoplay.next_deadline()
    }

    fn show_pane(&mut self, pane: Pane, cx: &mut Context) {
        self.pane = pane;
        cx.note_board_change();
    }

    fn navigate(&mut self, go: impl FnOnce(&mut Study), cx: &mut Context) {
        go(&mut self.game.activity);
        self.after_navigation(cx);
    }

    fn take_proofs(&mut self, cx: &mut Context) {
        let Some(outcome) = self.proving.as_ref().and_then(|it| it.take(self.study())) else {
            return;
        };
        self.proving = None;
        let Ok(marks) = outcome.map_err(|cause| cx.advise(cause)) else { return };
        let count = marks.len();
        if count == 0 || self.change(|study| study.apply(&Edit::Annotate(marks)), cx) {
            cx.advise(tr!("Positions newly proved: {}", count));
        }
    }

    fn after_navigation(&mut self, cx: &mut Context) {
        self.autoplay.stop();
        if let Some(reviewing) = self.pane.reviewing_mut() {
            reviewing.end_line();
        }
        cx.after_navigation(wording::node(self.study()));
    }

    fn autoplay_step(&mut self, cx: &mut Context) {
        self.seek(Seek::By(1), cx);
        if self.study().depth() < self.study().last_depth() {
            self.autoplay.wait_from(cx.now);
        }
        if let Some(played) = self.study().played(self.study().node()) {
            play_sound(played, cx);
        }
    }

    /// Tells whether the change was made. If not, the player is told why.
    fn change(
        &mut self,
        change: impl FnOnce(&mut Study) -> Result<(), EditError>,
        cx: &mut Context,
    ) -> bool {
        if let Err(error) = self.change_quietly(change, cx) {
            cx.refuse(error);
            return false;
        }
        self.after_navigation(cx);
        true
    }

    fn edit_quietly(&mut self, edit: &Edit, cx: &mut Context) -> Result<(), EditError> {
        self.change_quietly(|study| study.apply(edit), cx)
    }

    fn change_quietly(
        &mut self,
        change: impl FnOnce(&mut Study) -> Result<(), EditError>,
        cx: &mut Context,
    ) -> Result<(), EditError> {
        let version = self.study().version();
        cx.note_board_change();
        change(&mut self.game.activity)?;
        if self.study().version() != version {
            self.game.note_edit();
            cx.store.save_change(&mut self.game);
        }
        Ok(())
    }

    fn suggest_other_setup(&self, cx: &mut Context) {
        let study = self.study();
        cx.notices.doubt_setup(match study.setup().rules.kind() {
            GameKind::Go => resembles_gomoku(study.record()).then_some(Doubt::LooksLikeGomoku),
            GameKind::Gomoku => study.assumes_rules().then_some(Doubt::AssumedRules),
        });
    }

    fn show_reviewed(&mut self, moves: usize, cx: &mut Context) {
        let Some(node) = self.reviewing().map(|it| it.node_after(moves)) else { return };
        self.game.activity.rewind();
        self.navigate(|study| study.select(node), cx);
        if let Some(text) = self.reviewing().and_then(|it| it.describe(self.study())) {
            cx.announce(text);
        }
    }

    fn keep_review(&mut self, review: &Review, cx: &mut Context) {
        if let Err(error) = self.edit_quietly(&Edit::Annotate(review.annotations()), cx) {
            return cx.refuse(error);
        }
        cx.store.keep(&mut self.game);
        cx.store.save_current(&self.game);
    }
}

fn tell_step(line: &Demonstration, cx: &mut Context) {
    cx.after_navigation(wording::step(line));
    cx.play(Sound::Stone);
}

fn play_sound(played: Played, cx: &mut Context) {
    if let Some(sound) = Sound::of(Event::Moved(played), None) {
        cx.play(sound);
    }
}
