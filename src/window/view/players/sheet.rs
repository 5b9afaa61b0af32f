//! The Players place.

use slint::ComponentHandle;
use tr::tr;

use super::progress;
use super::tables::{self, Table};
use crate::app::dialog::players::{PlayersInput, PlayersPage, PlayersTab};
use crate::app::labels::Listed;
use crate::app::{App, Command, Dialog, DialogInput, Input};
use crate::game::ProfileId;
use crate::language::Language;
use crate::players::Profile;
use crate::rating::Pool;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{
    self, MainWindow, Overlay, PlayersAction, PlayersAdapter, PlayersButton, TableRow,
};
use crate::window::view::options::Indexed;
use crate::window::view::rows::{Rows, changed, connected, index, sync};

const TABS: [(PlayersTab, ui::PlayersTab); 3] = [
    (PlayersTab::Progress, ui::PlayersTab::Progress),
    (PlayersTab::Standings, ui::PlayersTab::Standings),
    (PlayersTab::RoundRobin, ui::PlayersTab::RoundRobin),
];

pub struct PlayersView {
    rows: Rows<TableRow>,
    buttons: Rows<PlayersButton>,
    pools: Rows<slint::SharedString>,
    shown: Option<(PlayersPage, u64, ProfileId, Language)>,
}

impl PlayersView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let (adapter, input) = (window.global::<PlayersAdapter>(), DialogInput::Players);
        adapter.on_choose_tab(sending!(sender, window, |_, _, chosen| {
            TABS.into_iter().find(|it| it.1 == chosen).map(|it| input(PlayersInput::Tab(it.0)))
        }));
        adapter.on_choose_pool(sending!(sender, |it| input(PlayersInput::Pool(Indexed::at(it)))));
        adapter.on_choose_row(sending!(sender, window, |app, _, row| {
            table(app, page(app)?).get(index(row))?.1.map(input)
        }));
        adapter.on_act(sending!(sender, window, |app, _, action| meaning(action, app)));
        Self {
            rows: connected(|rows| adapter.set_rows(rows)),
            buttons: connected(|rows| adapter.set_buttons(rows)),
            pools: connected(|rows| adapter.set_pools(rows)),
            shown: None,
        }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App, page: &PlayersPage) -> Overlay {
        let (adapter, ledger) = (window.global::<PlayersAdapter>(), app.ledger());
        if !changed(
            &mut self.shown,
            (page.clone(), ledger.revision(), app.player(), Language::selected()),
        ) {
            return Overlay::Players;
        }
        if let Some(profile) = shown(app, page).filter(|_| page.tab() == PlayersTab::Progress) {
            progress::show(&adapter, app, profile, page.pool());
        }
        let is_of_event = page.tab() == PlayersTab::RoundRobin;
        let has_event = is_of_event && ledger.roster().round_robin().is_some();
        let pools = Pool::ALL.into_iter().filter(|_| !has_event);
        sync(&self.pools, pools.map(|it| it.label().into()).collect());
        sync(&self.rows, table(app, page).into_iter().map(|(row, _)| row).collect());
        sync(&self.buttons, buttons(app, page));
        adapter.set_tab(
            TABS.into_iter().find(|it| it.0 == page.tab()).map(|it| it.1).unwrap_or_default(),
        );
        adapter.set_pool(page.pool().index());
        adapter.set_absence(match is_of_event && !has_event {
            true => tr!("In a round-robin everyone plays everyone else once. Choose the game, and then who takes part.").into(),
            false => "".into(),
        });
        adapter.set_message(match (ledger.last_change(), ledger.bad_lines()) {
            (Some(change), _) => change.into(),
            (None, 0) => "".into(),
            (None, lines) => tr!("Lines of results.jsonl that cannot be read: {}", lines).into(),
        });
        Overlay::Players
    }
}

fn page(app: &App) -> Option<&PlayersPage> {
    if let Dialog::Players(page) = app.dialogs().top()? { Some(page) } else { None }
}

fn shown<'a>(app: &'a App, page: &PlayersPage) -> Option<&'a Profile> {
    page.shown(app.ledger().roster(), app.player())
}

fn table(app: &App, page: &PlayersPage) -> Table {
    match (page.tab(), app.ledger().roster().round_robin()) {
        (PlayersTab::Standings, _) => tables::standings(app, page.pool()),
        (PlayersTab::RoundRobin, Some(event)) => tables::round_robin(app, event),
        _ => Table::new(),
    }
}

fn buttons(app: &App, page: &PlayersPage) -> Vec<PlayersButton> {
    let (ledger, label) = (app.ledger(), |command: Command| command.label(app.situation()));
    let add = (label(Command::AddPlayer), PlayersAction::Add);
    let mut buttons = match page.tab() {
        PlayersTab::Progress => match shown(app, page).filter(|it| it.id != app.player()) {
            Some(_) => vec![
                (tr!("Edit…"), PlayersAction::Edit),
                (tr!("Switch to this player"), PlayersAction::Switch),
            ],
            None => vec![(tr!("Edit…"), PlayersAction::Edit), add],
        },
        PlayersTab::Standings => {
            vec![add, (label(Command::ExportStandings), PlayersAction::Export)]
        }
        PlayersTab::RoundRobin if ledger.roster().round_robin().is_some() => {
            vec![(tr!("End the round-robin"), PlayersAction::End)]
        }
        PlayersTab::RoundRobin if ledger.roster().active().count() < 2 => vec![add],
        PlayersTab::RoundRobin => vec![(tr!("Choose the players…"), PlayersAction::Start)],
    };
    buttons.extend(ledger.last_change().map(|_| (tr!("Undo the change"), PlayersAction::Undo)));
    buttons
        .into_iter()
        .map(|(label, action)| PlayersButton { label: label.into(), action })
        .collect()
}

fn meaning(action: PlayersAction, app: &App) -> Option<Input> {
    let input = |input| Input::Dialog(DialogInput::Players(input));
    Some(match action {
        PlayersAction::Switch => Input::SwitchTo(shown(app, page(app)?)?.id),
        PlayersAction::Add => Command::AddPlayer.into(),
        PlayersAction::Export => Command::ExportStandings.into(),
        PlayersAction::Edit => input(PlayersInput::Edit),
        PlayersAction::Start => input(PlayersInput::StartRoundRobin),
        PlayersAction::End => input(PlayersInput::EndRoundRobin),
        PlayersAction::Undo => input(PlayersInput::Undo),
    })
}
