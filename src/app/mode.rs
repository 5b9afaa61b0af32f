//! The board's mode (play, study or puzzle), and the queries that all modes answer.

use std::borrow::Cow;

use super::context::Context;
use super::learn::Drill;
use super::play::Play;
use super::study::{StudyMode, Tool};
use crate::board::{Point, Rect};
use crate::coach::puzzle::Stage;
use crate::coach::{Advice, Demonstration};
use crate::game::{
    Activity, GameSetup, Illegal, Level, Markup, Move, Position, Recorded, Scoring, Study, Table,
};
use crate::gomoku::opening::Opening;
use crate::store::OpenDocument;

pub enum Mode {
    Play(Play),
    Study(StudyMode),
    /// The puzzles, and the mode that is suspended behind them.
    Puzzle(Drill, Box<Self>),
}

impl Default for Mode {
    fn default() -> Self {
        Self::Play(Play::new(OpenDocument::new(Table::default())))
    }
}

impl From<OpenDocument> for Mode {
    fn from(game: OpenDocument) -> Self {
        match game.take_activity() {
            (Activity::Play(table), files) => Self::Play(Play::new(files.map(|()| table))),
            (Activity::Study(study), files) => Self::Study(StudyMode::new(files.map(|()| study))),
        }
    }
}

impl Mode {
    pub fn into_game(self) -> OpenDocument {
        match self {
            Self::Play(play) => play.into_game().map(Activity::Play),
            Self::Study(study) => study.into_game().map(Activity::Study),
            Self::Puzzle(_, behind) => behind.into_game(),
        }
    }

    pub fn game(&self) -> &OpenDocument<dyn Recorded> {
        match self {
            Self::Play(play) => play.game(),
            Self::Study(study) => study.game(),
            Self::Puzzle(_, behind) => behind.game(),
        }
    }

    pub fn game_mut(&mut self) -> &mut OpenDocument<dyn Recorded> {
        match self {
            Self::Play(play) => play.game_mut(),
            Self::Study(study) => study.game_mut(),
            Self::Puzzle(_, behind) => behind.game_mut(),
        }
    }

    pub const fn play(&self) -> Option<&Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    pub const fn study(&self) -> Option<&StudyMode> {
        if let Self::Study(study) = self { Some(study) } else { None }
    }

    pub const fn drill(&self) -> Option<&Drill> {
        if let Self::Puzzle(drill, _) = self { Some(drill) } else { None }
    }

    pub const fn play_mut(&mut self) -> Option<&mut Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    pub const fn study_mut(&mut self) -> Option<&mut StudyMode> {
        if let Self::Study(study) = self { Some(study) } else { None }
    }

    /// Sets the computer's level in the game being played, even behind a puzzle.
    pub(super) fn set_level(&mut self, level: Level, cx: &mut Context) {
        match self {
            Self::Play(play) => play.set_level(level, cx),
            Self::Study(_) => {}
            Self::Puzzle(_, behind) => behind.set_level(level, cx),
        }
    }

    pub(super) fn rename_seats(&mut self, cx: &mut Context) {
        match self {
            Self::Play(play) => play.rename_seats(cx),
            Self::Study(_) => {}
            Self::Puzzle(_, behind) => behind.rename_seats(cx),
        }
    }

    /// Whether the board has a game between people that is not over yet, even in a study of it.
    pub fn has_open_game_of_people(&self) -> bool {
        let is_played = self.drill().is_none() && self.played().is_some();
        is_played && self.setup().is_between_people() && !self.game().activity.has_result()
    }

    /// The game's setup, even while a puzzle has the board.
    pub fn setup(&self) -> &GameSetup {
        self.game().activity.setup()
    }

    /// The game's setup before any swap.
    pub fn first_setup(&self) -> GameSetup {
        self.play().map_or_else(|| self.setup().clone(), |play| play.table().first_setup())
    }

    /// The position on the board.
    pub fn shown(&self) -> &Position {
        if let Some(line) = self.demonstration() {
            return line.position();
        }
        match self {
            Self::Play(play) => play.shown(),
            Self::Study(study) => study.study().position(),
            Self::Puzzle(drill, _) => drill.attempt().shown(),
        }
    }

    /// The part of the board that is shown.
    pub fn view(&self) -> Rect {
        self.drill().map_or_else(|| Rect::whole(self.shown().size()), Drill::view)
    }

    /// The line that the coach is playing on the board.
    pub fn demonstration(&self) -> Option<&Demonstration> {
        match self {
            Self::Play(play) => Some(play.blunder()?.1),
            Self::Study(study) => study.demonstration(),
            Self::Puzzle(drill, _) => drill.refutation(),
        }
    }

    /// What the coach draws on the board, without a notice.
    pub fn advice(&self) -> Option<Advice> {
        match self.study() {
            Some(study) => study.reviewing()?.advice(study.study()),
            None => self.demonstration().map(Demonstration::advice),
        }
    }

    /// The position of the game, even behind a puzzle, unless it is only a record.
    pub fn played(&self) -> Option<&Position> {
        match self {
            Self::Play(play) => Some(play.table().position()),
            Self::Study(study) => study.study().is_played().then(|| study.study().position()),
            Self::Puzzle(_, behind) => behind.played(),
        }
    }

    pub fn markup(&self) -> Markup {
        match self {
            Self::Play(_) => Markup::default(),
            _ if self.demonstration().is_some() => Markup::default(),
            Self::Study(study) => study.markup(),
            Self::Puzzle(drill, _) => drill.attempt().markup(),
        }
    }

    /// The count, if it belongs to the position on the board.
    pub fn shown_scoring(&self) -> Option<&Scoring> {
        self.play()?.shown_scoring()
    }

    pub fn shown_opening(&self) -> Option<&Opening> {
        self.play()?.shown_opening()
    }

    /// The game's record at the position shown, whether or not it is being studied.
    pub fn as_study(&self) -> Cow<'_, Study> {
        match self {
            Self::Play(play) => Cow::Owned(play.to_study()),
            Self::Study(study) => Cow::Borrowed(study.study()),
            Self::Puzzle(_, behind) => behind.as_study(),
        }
    }

    /// Whether a stone could go there, on the board as it is shown.
    pub fn check_point(&self, point: Point) -> Result<(), Illegal> {
        match self {
            Self::Play(play) => play.check_point(point),
            _ => self.shown().check(Move::Place(point)),
        }
    }

    /// Whether the person at the window could make a move or a choice.
    pub fn awaits_move(&self) -> bool {
        let is_open = match self {
            Self::Play(play) => play.is_replaying() || play.awaits_move(),
            Self::Study(_) => true,
            Self::Puzzle(drill, _) => drill.attempt().stage() == Stage::Open,
        };
        is_open && self.demonstration().is_none() && self.shown().outcome().is_none()
    }

    /// The tool that a click on the board uses.
    pub fn tool(&self) -> Tool {
        self.study().map_or(Tool::Play, StudyMode::tool)
    }

    pub fn can_estimate(&self) -> bool {
        self.shown().go_scoring().is_some()
            && self.shown_scoring().is_none()
            && self.drill().is_none()
    }
}
