//! Switching players, and carrying a picked one to the dialog that asked.

use crate::app::dialog::library::LibraryInput;
use crate::app::dialog::picker::Picker;
use crate::app::dialog::players::{PlayersPage, PlayersTab};
use crate::app::dialog::profile::ProfileEditor;
use crate::app::players::seating;
use crate::app::request::{PickPurpose, Request};
use crate::app::{App, Change, Dialog, DialogInput};
use crate::game::{GameSetup, Player, ProfileId, Recorded};
use crate::players::{Profile, RosterEdit};
use crate::rating::Pool;
use crate::store::settings::Settings;
use crate::store::{GameId, OpenDocument};

impl App {
    pub(super) fn open_players(&mut self, tab: PlayersTab) {
        let page = PlayersPage::open(tab, Pool::of(self.mode().setup().rules), &mut self.cx);
        self.open(Dialog::Players(page));
    }

    pub(super) fn open_picker(&mut self, purpose: PickPurpose) {
        let chosen = match (purpose, self.dialogs.top()) {
            (PickPurpose::Switch, _) => vec![Some(self.cx.player())],
            (PickPurpose::Own, Some(Dialog::NewGame(it))) => vec![it.draft().players.own().profile],
            (PickPurpose::Friend, Some(Dialog::NewGame(it))) => {
                vec![it.draft().players.other().profile]
            }
            (PickPurpose::LibraryFilter, Some(Dialog::Library(it))) => vec![it.filter().player],
            _ => Vec::new(),
        };
        self.open(Dialog::Picker(Picker::new(purpose, chosen)));
    }

    /// A player who is added from a picker is then its answer, and one added from Home plays next.
    pub(super) fn add_player(&mut self) {
        let purpose = match self.dialogs.top() {
            Some(Dialog::Picker(picker)) if picker.can_add() => Some(picker.purpose()),
            Some(Dialog::Home) => Some(PickPurpose::Switch),
            Some(Dialog::Players(_)) => None,
            _ => return,
        };
        self.dialogs.close_where(|dialog| matches!(dialog, Dialog::Picker(_)));
        self.open(Dialog::Profile(ProfileEditor::adding(purpose, self.cx.ledger.roster())));
    }

    pub(super) fn use_picked(
        &mut self,
        purpose: PickPurpose,
        id: Option<ProfileId>,
    ) -> Option<Request> {
        let profile = id.and_then(|id| self.cx.ledger.roster().find(id));
        let player = profile.map_or_else(Player::default, Profile::to_player);
        let input = match purpose {
            PickPurpose::Own => DialogInput::Draft(Change::Own(player)),
            PickPurpose::Friend => DialogInput::Draft(Change::Friend(player)),
            PickPurpose::LibraryFilter => DialogInput::Library(LibraryInput::FilterPlayer(id)),
            PickPurpose::Switch => return self.switch_to(id?),
            PickPurpose::Merge(_) | PickPurpose::RoundRobin(_) => return None,
        };
        self.dialogs.update(input, &mut self.cx)
    }

    pub(super) fn switch_to(&mut self, id: ProfileId) -> Option<Request> {
        match self.situation().can_suspend_game() {
            Err(reason) => self.cx.refuse(reason),
            Ok(()) if id == self.cx.player() || !self.dialogs.allows_navigation() => {}
            Ok(()) => {
                seating::switch_to(id, &mut self.cx);
                self.hand_over_board();
            }
        }
        None
    }

    pub(in crate::app) fn follow_roster(&mut self) {
        let before = self.cx.player();
        seating::follow_roster(&mut self.cx);
        self.session.mode_mut().rename_seats(&mut self.cx);
        if self.cx.player() != before && !self.network.is_in_game() {
            self.hand_over_board();
        }
    }

    /// Puts the player's unfinished game in place of the blank one that they were given.
    pub(super) fn resume(&mut self, game: OpenDocument) {
        let is_blank =
            self.mode().play().is_some_and(|it| it.table().is_blank() && !it.is_networked());
        if is_blank && self.seats_player(game.activity.setup()) {
            self.staying_home(|app| app.put_on_board(game));
        }
    }

    /// The new player gets a game of their own, so that they cannot go on with someone else's.
    fn hand_over_board(&mut self) {
        self.dialogs.close_where(|it| matches!(it, Dialog::Learn(_) | Dialog::Library(_)));
        self.session.leave_puzzles(&mut self.cx);
        let game = self.mode().game();
        let (setup, is_blank) = (game.activity.setup(), game.activity.is_blank());
        if self.mode().played().is_none() || (self.seats_player(setup) && !is_blank) {
            return;
        }
        let unfinished =
            (!is_blank && !game.activity.has_result()).then(|| game.id().as_str().to_owned());
        let seated = self.cx.ledger.roster().seated(setup);
        for id in
            [seated.black, seated.white].into_iter().flatten().filter(|_| unfinished.is_some())
        {
            self.cx.ledger.edit(RosterEdit::Unfinished(id, unfinished.clone()), &self.cx.store);
        }
        let request = Request::new_game(self.cx.change_settings(Settings::next_setup));
        self.staying_home(|app| app.carry_out(Some(request)));
        // The game that has gone into the library is not the new player's concern.
        self.cx.notices.replace_game(None, false);

        let player = self.cx.player();
        if let Some(id) = self
            .cx
            .ledger
            .roster()
            .get(player)
            .and_then(|it| GameId::parse(it.unfinished.as_ref()?))
        {
            self.cx.ledger.edit(RosterEdit::Unfinished(player, None), &self.cx.store);
            self.opener.resume(&id, &self.cx);
        }
    }

    fn seats_player(&self, setup: &GameSetup) -> bool {
        let seated = self.cx.ledger.roster().seated(setup);
        [seated.black, seated.white].contains(&Some(self.cx.player()))
    }

    /// Another game on the board closes Home, where the player may have just been switched.
    fn staying_home(&mut self, replace_game: impl FnOnce(&mut Self)) {
        let was_home = matches!(self.dialogs.top(), Some(Dialog::Home));
        replace_game(self);
        if was_home {
            self.go_home();
        }
    }
}
