//! The commands of the Analyse place, which each bring their tab into view.

use crate::app::App;
use crate::app::study::StudyTab;
use crate::engine::gomoku::Threats;
use crate::engine::query::Query;

impl App {
    /// A review and the editing tools stay in view, with the candidates on the board.
    pub(super) fn toggle_analysis(&mut self) {
        self.coach.set_analysing(!self.coach.is_analysing());
        let study = self.session.mode_mut().study_mut();
        if let Some(study) = study.filter(|it| self.coach.is_analysing() && it.tab().is_some()) {
            study.show_tab(StudyTab::Engine, &mut self.cx);
        }
    }

    pub(super) fn find_win(&mut self, threats: Threats) {
        self.ask(Query::Win(self.mode().shown().turn(), threats));
    }

    pub(super) fn ask(&mut self, query: Query) {
        self.show_tab(StudyTab::Engine);
        self.coach.toggle_query(query);
    }

    pub(super) fn search_area(&mut self) {
        self.show_tab(StudyTab::Engine);
        self.coach.choose_area(&mut self.cx);
    }

    pub(super) fn toggle_book(&mut self) {
        let is_shown = self.mode().study().is_some_and(|it| it.tab() == Some(StudyTab::Book));
        self.show_tab(if is_shown { StudyTab::Comment } else { StudyTab::Book });
    }

    pub(super) fn show_tab(&mut self, tab: StudyTab) {
        if let Some(study) = self.session.start_study(&mut self.cx) {
            study.show_tab(tab, &mut self.cx);
        }
    }
}
