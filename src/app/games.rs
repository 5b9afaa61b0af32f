//! Putting another game on the board.

use slint::ComponentHandle;
use tr::tr;

use super::notices::{Hint, Remedy};
use super::session::begun;
use super::state::App;
use super::ui::{NewGameAdapter, Overlay};
use super::view::options::Listed;
use super::{view, wording};
use crate::board::{Orientation, Stone};
use crate::game::{Kind, Level, Mind, Outcome, Phase, Rules, Table, Terms};
use crate::gomoku::Rule;
use crate::gomoku::opening::RenjuOpening;
use crate::store::settings::{ColourChoice, OpponentChoice, Settings};
use crate::store::{Game, file_name};

impl App {
    pub fn offer_new_game(&mut self) {
        self.offer(self.settings.clone(), false);
    }

    /// For someone who has just learned its rules.
    pub fn offer_first_game(&mut self, game: Kind) {
        let mut draft = Settings { game, ..self.settings.clone() };
        draft.seating_mut(game).level = Level::LADDER[0];
        if game == Kind::Go {
            draft.set_side(game, 9);
        }
        self.offer(draft, false);
    }

    pub fn offer_hosting(&mut self) {
        let mut draft = self.settings.clone();
        draft.seating_mut(draft.game).opponent = OpponentChoice::Friend;
        self.offer(draft, true);
    }

    fn offer(&mut self, draft: Settings, hosts: bool) {
        view::new_game::show(&self.window, &draft);
        self.window.global::<NewGameAdapter>().set_hosts(hosts);
        (self.draft, self.overlay) = (Some(draft), Overlay::NewGame);
    }

    pub fn draft_edited(&mut self) {
        if let Some(draft) = &mut self.draft {
            view::new_game::read(&self.window, draft);
            view::new_game::show(&self.window, draft);
        }
    }

    /// Starts the game that the New game dialog describes.
    pub fn start_game(&mut self) {
        self.draft_edited();
        let Some(draft) = self.draft.take() else { return };
        self.settings = Settings { window: self.settings.window, ..draft };
        self.overlay = Overlay::None;
        let terms = self.settings.deal();
        if terms.are_friends() && self.window.global::<NewGameAdapter>().get_hosts() {
            let is_black = self.settings.seating(self.settings.game).played_black_last;
            self.save_settings();
            self.host(terms, if is_black { Stone::Black } else { Stone::White });
        } else {
            self.begin(terms);
        }
    }

    pub fn begin(&mut self, terms: Terms) {
        self.begin_at(Table::new(terms));
    }

    pub fn offer_openings(&mut self) {
        view::opening::show_all(&self.window);
        self.overlay = Overlay::Openings;
    }

    /// A game of Renju like the one being played, or else as the settings have it.
    pub fn start_from_opening(&mut self, place: usize) {
        self.overlay = Overlay::None;
        let terms = if self.session.play().is_some() && self.session.terms().rules.is_renju() {
            self.session.first_terms()
        } else {
            (self.settings.game, self.settings.gomoku.rules) = (Kind::Gomoku, Rule::Renju);
            self.settings.deal()
        };
        let stones = RenjuOpening::all().nth(place).and_then(|it| it.moves(terms.size));
        let mut table = Table::new(terms);
        match table.lay(stones.as_slice().as_flattened()) {
            Ok(()) => self.begin_at(table),
            Err(illegal) => self.refuse(illegal),
        }
    }

    /// It goes by the level of the game, so a result that is undone and redone counts once.
    pub fn adapt_level(&mut self, outcome: Outcome) {
        let Some(table) = self.session.play().map(|play| play.table) else { return };
        let (terms, kind) = (table.terms(), table.terms().rules.kind());
        let Some(computer) = terms.builtin().filter(|_| self.settings.seating(kind).adaptive)
        else {
            return;
        };
        let step = match outcome.winner {
            Some(winner) if winner == computer => -1,
            Some(_) if table.is_fair() => 1,
            _ => return,
        };
        let Some(level) = terms.players[computer].level() else { return };
        let (next, rebalanced) = (level.shifted(step), terms.rebalanced(outcome));
        let has_moved = std::mem::replace(&mut self.settings.seating_mut(kind).level, next) != next;
        let text = tr!("The next game is at level {} · {}", next, next.label());
        if let Some(terms) = &rebalanced {
            let advice = wording::handicap_advice(terms, level);
            let text = if next == level { advice } else { format!("{text}\n{advice}") };
            self.notices.advise(Hint::offering(text, Remedy::Rebalance), self.now);
        } else if has_moved {
            self.notices.hint(text, self.now);
        }
        self.save_settings();
    }

    /// A rematch at the same level, with the handicap that the result calls for.
    pub fn rebalance(&mut self) {
        let Some(table) = self.session.play().map(|play| play.table) else { return };
        let Phase::Over(outcome) = table.phase() else { return };
        let Some(terms) = table.terms().rebalanced(outcome) else { return };
        if let Some(level) = terms.builtin().and_then(|stone| terms.players[stone].level()) {
            self.settings.go.seating.level = level;
        }
        self.begin(terms);
    }

    fn begin_at(&mut self, mut table: Table) {
        // Its terms may be those of a network game.
        table.free_seats();
        self.replace_game(begun(table));
        self.save_settings();
    }

    pub fn rematch(&mut self) {
        let mut terms = self.session.first_terms();
        let choices = self.settings.seating_mut(terms.rules.kind());
        // A handicap stays with the player who needs it.
        let has_handicap = matches!(terms.rules, Rules::Go(rules) if rules.handicap > 0);
        if choices.colour == ColourChoice::Alternate && !has_handicap {
            choices.played_black_last = !choices.played_black_last;
            terms.exchange_players();
        }
        if let Some(stone) = terms.builtin() {
            terms.players[stone].mind = Mind::Builtin(choices.level);
        }
        self.begin(terms);
    }

    pub fn bring_back(&mut self) {
        let Some(game) = self.session.take_previous() else { return };
        self.replace_game(game);
        if let Some(terms) = self.session.play().map(|play| play.table.terms()) {
            self.settings.set_side(terms.rules.kind(), terms.size.width().into());
            self.save_settings();
        }
    }

    pub fn replace_game(&mut self, game: Game) {
        self.leaving(|app| app.put_on_board(game));
    }

    pub fn put_on_board(&mut self, game: Game) {
        // These sheets speak of the old game.
        self.close_library();
        let about_it = [
            Overlay::Resign,
            Overlay::Learn,
            Overlay::GameInfo,
            Overlay::PlayOn,
            Overlay::Games,
            Overlay::Encodings,
            Overlay::Log,
        ];
        if about_it.contains(&self.overlay) {
            self.overlay = Overlay::None;
        }
        let was_blank = self.session.game().activity.is_blank();
        let kept = self.session.replace(game).and_then(why_kept);
        // Trying several sizes in a row leaves the offer standing.
        self.notices.replace_game(kept, was_blank && self.session.has_previous());
        self.pointer.reset(self.session.shown().size());
        self.autoplay.stop();
        self.judge.stop_estimating();
        self.coach.forget_game();
        (self.orientation, self.is_editing) = (Orientation::default(), false);
        self.settings_are_stale = true;
        self.announce(&wording::status(&self.session));
    }
}

/// What the player should hear of a game that has gone into the library.
fn why_kept(game: &Game) -> Option<String> {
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
