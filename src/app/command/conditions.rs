//! When commands are allowed.

use crate::app::coach::AnalysisScope;
use crate::app::mode::Mode;
use crate::app::refusal::Unavailable;
use crate::board::Stone;
use crate::coach::explain::Explanation;
use crate::engine::query::Query;
use crate::game::{Action, GameKind, Illegal, Move, Phase, Recorded, Study};
use crate::net::{NetRequest, NetSnapshot};

/// All that decides whether a command is allowed, and what it is called.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub mode: &'a Mode,
    pub network: Option<&'a NetSnapshot>,
    pub has_previous: bool,
    pub has_engine_log: bool,
    pub is_analysing: bool,
    pub is_estimating: bool,
    pub scope: &'a AnalysisScope,
    pub may_power_off: bool,
    pub enforces_fair_play: bool,
}

pub type Availability = Result<(), Unavailable>;

pub const fn only_if(holds: bool) -> Availability {
    if holds { Ok(()) } else { Err(Unavailable::NotApplicable) }
}

impl<'a> Situation<'a> {
    pub fn study(self) -> Option<&'a Study> {
        self.mode.study().map(|mode| mode.study())
    }

    pub fn is_reviewing(self) -> bool {
        self.mode.study().is_some_and(|study| study.reviewing().is_some())
    }

    pub fn is_coached(self) -> bool {
        self.is_reviewing() || self.mode.drill().is_some()
    }

    pub const fn is_playing(self) -> bool {
        self.mode.play().is_some()
    }

    pub fn is_go(self) -> bool {
        self.mode.shown().rules().kind() == GameKind::Go
    }

    pub fn is_collection(self) -> bool {
        self.study().is_some_and(|study| study.games().len() > 1)
    }

    pub fn has_computer(self) -> bool {
        self.is_playing()
            && Stone::BOTH.iter().any(|&it| self.mode.setup().players[it].is_computer())
    }

    pub fn is_paused(self) -> bool {
        self.mode.play().is_some_and(|play| play.table().phase() == Phase::Paused)
    }

    pub fn is_over(self) -> bool {
        self.mode.play().is_some_and(|play| play.is_over())
    }

    /// Whether a game that was played here is over, even while it is being stepped through.
    pub fn has_ended(self) -> bool {
        self.is_over() || self.study().is_some_and(|study| study.is_played() && study.has_result())
    }

    /// No command reaches the game behind a puzzle.
    pub const fn has_game(self) -> Availability {
        if self.mode.drill().is_some() { Err(Unavailable::InPuzzle) } else { Ok(()) }
    }

    /// Whether the game may be set aside, as for a study or a puzzle. A network game may not.
    pub fn can_suspend_game(self) -> Availability {
        match self.network {
            Some(snapshot) if !snapshot.net_game.is_over() => Err(Unavailable::InNetworkGame),
            _ => Ok(()),
        }
    }

    /// Whether an engine may look at the board, or at a copy of it.
    pub fn can_coach(self) -> Availability {
        let is_barred = self.enforces_fair_play && self.mode.has_open_game_of_people();
        if is_barred { Err(Unavailable::FairPlay) } else { Ok(()) }
    }

    pub fn can_grant(self) -> Availability {
        match self.network.ok_or(Unavailable::NotApplicable)?.net_game.request {
            Some((_, NetRequest::Help)) => self.can_coach(),
            _ => Ok(()),
        }
    }

    pub fn can_study(self) -> Availability {
        self.has_game().and(self.can_suspend_game())
    }

    /// Whether a tool of the Analyse place may look at the board.
    pub fn can_analyse(self) -> Availability {
        self.can_coach().and(self.when_studying(|_| true))
    }

    pub fn can_ask(self, query: Query) -> Availability {
        self.can_analyse().and(only_if(query.fits(self.mode.shown())))
    }

    /// Whether the Analyse place is shown, rather than a review.
    pub fn is_analysing_record(self) -> bool {
        self.study().is_some() && !self.is_reviewing()
    }

    pub fn is_guessing(self) -> bool {
        self.mode.study().is_some_and(|study| study.guessing().is_some())
    }

    pub fn when_studying(self, holds: impl FnOnce(&Study) -> bool) -> Availability {
        let is_shown = self.mode.demonstration().is_none();
        self.has_game().and(only_if(is_shown && self.study().is_some_and(holds)))
    }

    /// Whether the board has an error of a review, whose explanation passes the test.
    pub fn when_explained(self, holds: impl FnOnce(&Explanation) -> bool) -> Availability {
        let explanation = self.mode.study().and_then(|it| it.reviewing()?.explanation(it.study()));
        only_if(explanation.is_some_and(holds))
    }

    pub fn can_act(self, action: Action) -> Availability {
        self.has_game()?;
        self.mode.play().ok_or(Unavailable::NotInPlay)?.check(action)
    }

    /// Whether a pass or a count is allowed. Neither is while an earlier position is shown.
    pub fn can_end_turn(self, action: Action) -> Availability {
        self.can_act(action).and(only_if(self.mode.play().is_some_and(|play| !play.is_replaying())))
    }

    pub fn can_reset_marks(self) -> Availability {
        let is_changed = self.mode.shown_scoring().is_some_and(|it| it.changed_mark().is_some());
        self.can_act(Action::ResetMarks).and(only_if(is_changed))
    }

    pub fn can_pass(self) -> Availability {
        match self.mode {
            Mode::Play(_) => self.can_end_turn(Action::Pass),
            _ if self.mode.demonstration().is_some() => Err(Unavailable::NotApplicable),
            Mode::Study(study) => Ok(study.study().check(Move::Pass)?),
            Mode::Puzzle(..) => Ok(()),
        }
    }

    pub fn can_undo(self) -> Availability {
        match self.mode {
            Mode::Play(_) => self.can_act(Action::Undo),
            Mode::Study(study) if !study.study().can_undo() => Err(Illegal::NothingToUndo.into()),
            _ => Ok(()),
        }
    }

    pub fn can_redo(self) -> Availability {
        match self.study() {
            Some(study) if study.can_redo() => Ok(()),
            Some(_) => Err(Illegal::NothingToRedo.into()),
            None => self.can_act(Action::Redo),
        }
    }

    pub fn can_pause(self) -> Availability {
        self.can_act(Action::Pause)?;
        let table = self.mode.play().map(|play| play.table());
        let is_running =
            table.is_some_and(|it| it.on_the_clock().is_some() || it.setup().is_watched());
        only_if(is_running || self.is_paused())
    }

    pub fn can_hint(self) -> Availability {
        if self.mode.awaits_move() && self.mode.shown().handicap_left() == 0 {
            Ok(())
        } else {
            Err(Unavailable::NoMoveToHint)
        }
    }

    pub fn can_play_on(self) -> Availability {
        self.has_game().and(only_if(self.mode.demonstration().is_none()))?;
        self.mode.shown().outcome().map_or(Ok(()), |_| Err(Illegal::GameOver.into()))
    }
}
