//! What the board, the tools and the fields do to a record that is being studied.

use slint::ComponentHandle;
use tr::tr;

use super::notices::{Doubt, Hint, Remedy};
use super::state::App;
use super::ui::{Overlay, StudyAdapter, Tool};
use super::{Sound, view};
use crate::board::{Point, Stone};
use crate::game::{
    Activity, Edit, Event, Illegal, Kind, Mark, Markup, Move, Played, Shape, Study, property,
    resembles_gomoku,
};
use crate::store::Game;

impl App {
    /// The tool that a click on the board uses.
    pub fn tool(&self) -> Tool {
        if self.is_editing { self.window.global::<StudyAdapter>().get_tool() } else { Tool::Play }
    }

    pub fn toggle_tools(&mut self) {
        self.session.start_study();
        self.is_editing = !self.is_editing;
    }

    pub fn use_tool(&mut self, point: Point) {
        let Some(study) = self.session.study() else { return };
        let markup = study.markup();
        let stone = |stone: Stone| {
            Edit::SetUp(point, Some(stone).filter(|&it| study.position().grid()[point] != Some(it)))
        };
        let shape = |shape| {
            let mark = Some(Mark::Shape(shape)).filter(|it| markup.marks.get(&point) != Some(it));
            Edit::Mark(point, mark)
        };
        let edit = match self.tool() {
            Tool::Play => return self.try_move(Move::Place(point)),
            Tool::Black => stone(Stone::Black),
            Tool::White => stone(Stone::White),
            Tool::Triangle => shape(Shape::Triangle),
            Tool::Square => shape(Shape::Square),
            Tool::Circle => shape(Shape::Circle),
            Tool::Cross => shape(Shape::Cross),
            Tool::Label => {
                let has_label = matches!(markup.marks.get(&point), Some(Mark::Label(_)));
                let typed = self.window.global::<StudyAdapter>().get_label();
                Edit::Mark(point, (!has_label).then(|| Mark::Label(next_label(&markup, &typed))))
            }
        };
        self.edit(&edit);
    }

    /// A move that is refused does not interrupt a game that is only being looked back on.
    pub fn try_move(&mut self, at: Move) {
        let verdict = self.session.as_study().check(at);
        if let Err(illegal) = verdict {
            return self.refuse(illegal);
        }
        if !self.may_stray() {
            return;
        }
        self.session.start_study();
        let stone = self.session.shown().turn();
        if self.edit(&Edit::Play(at))
            && let Some(sound) = Sound::of(Event::Moved(Played { stone, at }), None)
        {
            self.play(sound);
        }
    }

    pub fn delete_branch(&mut self) {
        if self.edit(&Edit::Delete) {
            self.notices.hint(
                Hint::offering(tr!("The branch was deleted"), Remedy::UndoDeletion),
                self.now,
            );
        }
    }

    /// The game that was played goes to the library as it is.
    pub fn edit_copy(&mut self) {
        let (copy, orientation) = (self.session.as_study().to_copy(), self.orientation);
        self.replace_game(Game::new(Activity::Study(copy)));
        self.orientation = orientation;
    }

    pub fn comment_typed(&mut self) {
        let text = self.window.global::<StudyAdapter>().get_comment();
        self.autoplay.stop();
        self.session.with_study(|study| study.apply(&Edit::Comment(text.into())));
    }

    pub fn open_info(&mut self) {
        self.session.start_study();
        if let Some(study) = self.session.study() {
            view::info::show(&self.window, study, self.session.game().path().is_some());
            self.overlay = Overlay::GameInfo;
        }
    }

    /// An edit from the Game information sheet, which shows its own refusals.
    pub fn edit_info(&mut self, edit: Edit) {
        let refusal = self.session.with_study(|study| study.apply(&edit).err()).flatten();
        let Some(study) = self.session.study() else { return };
        if matches!(edit, Edit::Kind(_)) {
            view::info::show(&self.window, study, self.session.game().path().is_some());
            self.notices.forget_file_problem();
            self.settings_are_stale = true;
        }
        view::info::show_remark(&self.window, study, refusal);
        if !study.assumes_rules() {
            self.notices.doubt_terms(None);
        }
    }

    pub fn suggest_other_terms(&mut self) {
        let doubt = self.session.study().and_then(|study| match study.terms().rules.kind() {
            Kind::Go => resembles_gomoku(study.record()).then_some(Doubt::LooksLikeGomoku),
            Kind::Gomoku => study.assumes_rules().then_some(Doubt::AssumedRules),
        });
        self.notices.doubt_terms(doubt);
    }

    /// What was said of the moves under the old terms no longer holds.
    pub fn change_terms(&mut self, edit: &Edit) {
        self.notices.forget_file_problem();
        self.edit(edit);
        self.suggest_other_terms();
    }

    /// Tells whether the edit was made.
    pub fn edit(&mut self, edit: &Edit) -> bool {
        self.change_study(|study| study.apply(edit))
    }

    pub fn change_study(&mut self, change: impl FnOnce(&mut Study) -> Result<(), Illegal>) -> bool {
        let kind = self.session.terms().rules.kind();
        let Some(result) = self.session.with_study(change) else { return false };
        self.settings_are_stale |= kind != self.session.terms().rules.kind();
        match result.clone() {
            Ok(()) => self.arrive(),
            Err(illegal) => self.refuse(illegal),
        }
        result.is_ok()
    }
}

/// The first letter that is free, the first free number from a typed one, or else what was typed.
fn next_label(markup: &Markup, typed: &str) -> String {
    let typed = property::one_line(typed);
    let is_free = |text: &String| !markup.marks.values().any(|it| *it == Mark::Label(text.clone()));
    let number_from = |first: u32| (first..).map(|number| number.to_string()).find(is_free);
    let free = match typed.parse::<u16>() {
        Ok(first) => number_from(first.into()),
        Err(_) if typed.is_empty() => {
            let mut letters = ('A'..='Z').chain('a'..='z').map(String::from);
            letters.find(is_free).or_else(|| number_from(1))
        }
        Err(_) => None,
    };
    free.unwrap_or(typed)
}
