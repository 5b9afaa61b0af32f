//! New game, which edits a draft of the settings.

use crate::app::context::Context;
use crate::app::form::{Change, Form, Purpose};
use crate::app::players::seating;
use crate::app::request::{Replacement, Request};
use crate::board::Stone;
use crate::coach::course::PracticeGame;
use crate::game::{GameKind, GameSetup, Level, Rules};
use crate::go::RuleSet;
use crate::gomoku::Rule;
use crate::gomoku::opening::OpeningRule;
use crate::store::settings::{ColourChoice, GoChoices, Handicap, OpponentChoice, Settings};

#[derive(Clone, Debug)]
pub struct NewGame {
    draft: Box<Settings>,
    /// Whether a friend is to play over the network.
    hosts: bool,
    /// Whether the board is to shrink when Go is first chosen.
    offers_small_go: bool,
}

/// The board on which Go is learned, and the only one that suits the smallest panels.
const SMALL_GO_SIDE: i32 = 9;

impl NewGame {
    /// A draft like the last game of this kind.
    pub(in crate::app) fn of(game: GameKind, cx: &Context) -> Self {
        let settings = cx.settings();
        let is_new_to_go = settings.go == GoChoices::default();
        let is_too_dense = !cx.screen_size().fits_large_board() && settings.go.size.get() > 13;
        let offers_small_go = settings.game != GameKind::Go && (is_new_to_go || is_too_dense);
        let mut dialog = Self { draft: Box::new(settings.clone()), hosts: false, offers_small_go };
        dialog.change(Change::Game(game));
        dialog
    }

    /// The game that a unit of the course has taught, against the computer. A first game of its
    /// kind is at the easiest level.
    pub(in crate::app) fn for_practice(game: PracticeGame, cx: &Context) -> Self {
        let gomoku = |rule, opening| vec![Change::GomokuRules(rule), Change::Opening(opening)];
        let go = |rules| {
            let even = Change::Handicap(Handicap::clamped(0));
            vec![
                Change::GoRules(rules),
                Change::Side(SMALL_GO_SIDE),
                even,
                Change::Level(Level::WEAKEST),
            ]
        };
        let (kind, changes) = match game {
            PracticeGame::Gomoku => {
                let easiest = vec![Change::Level(Level::WEAKEST)];
                (GameKind::Gomoku, [gomoku(Rule::Freestyle, OpeningRule::Free), easiest].concat())
            }
            PracticeGame::Renju => (GameKind::Gomoku, gomoku(Rule::Renju, OpeningRule::Free)),
            PracticeGame::RenjuOpening => (GameKind::Gomoku, gomoku(Rule::Renju, OpeningRule::Rif)),
            PracticeGame::CaptureGo => (GameKind::Go, go(RuleSet::Capture)),
            PracticeGame::Go => (GameKind::Go, go(RuleSet::default())),
        };
        let mut dialog = Self::of(kind, cx);
        dialog.change(Change::Opponent(OpponentChoice::Computer));
        changes.into_iter().for_each(|change| dialog.change(change));
        dialog
    }

    pub(in crate::app) fn for_hosting(mut self) -> Self {
        self.change(Change::Opponent(OpponentChoice::Friend));
        Self { hosts: true, ..self }
    }

    pub fn draft(&self) -> &Settings {
        &self.draft
    }

    pub const fn hosts(&self) -> bool {
        self.hosts
    }

    /// The game between two players here that their ratings call for, if the draft is another.
    pub(in crate::app) fn suggestion(&self, cx: &Context) -> Option<GameSetup> {
        let mut draft = self.draft.clone();
        let drafted = Some(draft.next_setup()).filter(|it| it.are_friends() && !self.hosts)?;
        seating::balanced(drafted.clone(), cx).filter(|it| *it != drafted)
    }

    pub(super) fn balance(&mut self, cx: &Context) {
        let Some(setup) = self.suggestion(cx) else { return };
        let is_black = setup.players.black == self.draft.players.own();
        self.change(Change::Colour(if is_black {
            ColourChoice::Black
        } else {
            ColourChoice::White
        }));
        if let Rules::Go(rules) = setup.rules {
            self.change(Change::Handicap(Handicap::clamped(rules.handicap.into())));
            self.change(Change::Komi(rules.komi));
        }
    }

    pub(super) fn form(&self) -> Form {
        Form::of_draft(&self.draft, Purpose::NewGame)
    }

    pub(super) fn change(&mut self, change: Change) {
        let game = self.draft.game;
        change.apply(&mut self.draft, game);
        if self.draft.game == GameKind::Go && std::mem::take(&mut self.offers_small_go) {
            self.draft.set_side(GameKind::Go, SMALL_GO_SIDE);
        }
    }

    pub(super) const fn set_hosting(&mut self, hosts: bool) {
        self.hosts = hosts;
    }

    /// Saves the draft as the settings, and requests the game.
    pub(super) fn start(&self, cx: &mut Context) -> Request {
        if let Some(id) = self.draft.players.own().profile {
            seating::switch_to(id, cx);
        }
        let (setup, is_black) = cx.change_settings(|settings| {
            *settings = Settings { window: settings.window, ..self.draft().clone() };
            (settings.next_setup(), settings.seating(settings.game).played_black_last)
        });
        if self.hosts && setup.are_friends() {
            let own = if is_black { Stone::Black } else { Stone::White };
            return Request::Replace(Replacement::Host(setup, own));
        }
        Request::new_game(setup)
    }
}
