use slint::{ComponentHandle, SharedString};
use tr::tr;

use super::result::ResultView;
use super::tally;
use crate::app::banner::{self, Ending};
use crate::app::labels::Listed;
use crate::app::play::Play;
use crate::app::{App, Command, menus, wording};
use crate::board::Stone;
use crate::game::{Move, Phase, Played};
use crate::gomoku::opening::Opening;
use crate::paint::{self, Colour, StoneStyle};
use crate::rating::Unrated;
use crate::window::ui::{
    self, Available, Card, MainWindow, MovesAdapter, Offer, OpeningsAdapter, Shell, SideAdapter,
    TallyRow,
};
use crate::window::view::commands::{allows, button};
use crate::window::view::dialogs::opening;
use crate::window::view::pictures::{from_slint, image};
use crate::window::view::rows::{Rows, changed, connected, sync};

pub struct SideView {
    result: ResultView,
    tally: Rows<TallyRow>,
    buttons: Rows<Offer>,
    choices: Rows<SharedString>,
    icons: Option<(i32, i32, Colour, StoneStyle)>,
}

impl SideView {
    pub fn new(window: &MainWindow) -> Self {
        let tally = connected(|rows| window.global::<SideAdapter>().set_tally(rows));
        let choices = connected(|rows| window.global::<OpeningsAdapter>().set_choices(rows));
        let buttons = connected(|rows| window.global::<SideAdapter>().set_buttons(rows));
        Self { result: ResultView::new(window), tally, buttons, choices, icons: None }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let adapter = window.global::<SideAdapter>();
        self.show_icons(window, app.settings().board.stones);
        let banner = banner::of(app);
        adapter.set_banner(to_markup(&banner, app));
        self.result.render(window, app, &banner.card);
        show_help(window, app);
        let Some(play) = app.mode().play() else {
            // The board-only view reads these during a study too.
            adapter.set_brief(app.status().into());
            adapter.set_low_on_time(false);
            return;
        };
        let buttons = menus::buttons(app, &banner).into_iter();
        sync(&self.buttons, buttons.map(|it| button(app, it.label, it.command)).collect());
        let table = play.table();
        adapter.set_game(table.setup().rules.kind().label().into());
        adapter.set_terms(wording::setup_at(table.setup(), play.shown()).into());
        let [black, white] = Stone::BOTH.map(|stone| card(app, play, stone));
        let time =
            |card: &Card| [card.clock.as_str(), &card.overtime].join(" ").trim_end().to_owned();
        let brief = tr!("{} · Black {} · White {}", play.status(), time(&black), time(&white));
        adapter
            .set_low_on_time([&black, &white].iter().any(|card| card.active && card.low_on_time));
        adapter.set_brief(brief.into());
        adapter.set_black(black);
        adapter.set_white(white);
        sync(&self.tally, tally::rows(play));
        let asked =
            play.shown_opening().filter(|_| play.awaits_move() && table.draw_offer().is_none());
        window.global::<OpeningsAdapter>().set_asks(asked.is_some());
        let choices = asked.into_iter().flat_map(Opening::choices);
        sync(&self.choices, choices.map(|choice| opening::choice(choice).into()).collect());
        adapter.set_available(available(app, play));
        adapter.set_paused(table.phase() == Phase::Paused);
        adapter.set_is_go(table.position().go_scoring().is_some());
        adapter.set_replaying(play.is_replaying());
        adapter.set_allows_pass(table.position().allows_pass());
    }

    fn show_icons(&mut self, window: &MainWindow, style: StoneStyle) {
        let canvas = window.get_canvas();
        let ground = from_slint(canvas.behind_stones);
        if changed(&mut self.icons, (canvas.card_stone, canvas.list_stone, ground, style)) {
            let icon =
                |stone, side: i32| image(&paint::icon(stone, style, ground, side.unsigned_abs()));
            let (cards, list) = (window.global::<SideAdapter>(), window.global::<MovesAdapter>());
            cards.set_black_stone(icon(Stone::Black, canvas.card_stone));
            cards.set_white_stone(icon(Stone::White, canvas.card_stone));
            list.set_black(icon(Stone::Black, canvas.list_stone));
            list.set_white(icon(Stone::White, canvas.list_stone));
        }
    }
}

fn to_markup(banner: &banner::Banner, app: &App) -> ui::Banner {
    let offer = |offer: &Option<banner::Offer>| {
        offer.as_ref().map(|it| button(app, it.label.clone(), it.command)).unwrap_or_default()
    };
    ui::Banner {
        title: banner.title.as_str().into(),
        detail: banner.detail.as_str().into(),
        score: banner.score.as_str().into(),
        ending: match banner.ending {
            None => ui::Ending::None,
            Some(Ending::Won) => ui::Ending::Won,
            Some(Ending::Lost) => ui::Ending::Lost,
            Some(Ending::Neither) => ui::Ending::Neither,
        },
        primary: offer(&banner.primary),
        secondary: offer(&banner.secondary),
    }
}

fn card(app: &App, play: &Play, stone: Stone) -> Card {
    let table = play.table();
    let level = table.setup().players[stone].level();
    let active = match table.setup().opponent() {
        _ if table.phase() != Phase::Play => false,
        Some(computer) if play.is_thinking() => stone == computer,
        _ => stone == table.stone_of(table.to_move()),
    };
    let status = match level {
        _ if active => play.status(),
        _ if table.position().moves().last() == Some(&Played { stone, at: Move::Pass }) => {
            tr!("Passed")
        }
        Some(level) => tr!("Level {} · {}", level, level.label()),
        None if table.phase() == Phase::Play => tr!("Waiting"),
        None => String::new(),
    };
    let brief = match (play.shown().go_scoring(), level) {
        (Some(go_scoring), _) => tr!("Took {}", go_scoring.prisoners(stone)),
        _ if active && play.awaits_move() && play.shown_opening().is_none() => tr!("To move"),
        (_, Some(level)) if !active => tr!("Level {}", level),
        _ => status.clone(),
    };
    // A game against a guest was never going to be rated, and need not say so.
    let is_unrated = app.results().unrated().is_some_and(|it| it != Unrated::UnknownOpponent);
    let is_marked = is_unrated && table.setup().players[stone].is_here() && !play.is_over();
    Card {
        tag: if is_marked { tr!("Unrated").into() } else { SharedString::new() },
        name: wording::player(table.setup(), stone).into(),
        colour: stone.label().into(),
        status: status.into(),
        clock: wording::time(table.clock(stone).face()).into(),
        overtime: wording::overtime(table.setup().time, table.clock(stone)).into(),
        prisoners: wording::prisoners(play.shown(), stone).into(),
        wins: app.wins().map(|it| tr!("Wins: {}", it[stone])).unwrap_or_default().into(),
        brief: brief.into(),
        active,
        thinking: active && play.is_thinking(),
        low_on_time: table.clock(stone).is_low(),
    }
}

fn available(app: &App, play: &Play) -> Available {
    Available {
        undo: allows(app, Command::Undo),
        pass: allows(app, Command::Pass),
        pause: allows(app, Command::TogglePause),
        resign: allows(app, Command::Resign),
        earlier: !play.shown().moves().is_empty(),
    }
}

/// What the buttons for the coach need, in every panel.
fn show_help(window: &MainWindow, app: &App) {
    let shell = window.global::<Shell>();
    shell.set_can_estimate(allows(app, Command::ToggleEstimate));
    shell.set_is_estimating(app.coach().is_estimating());
    shell.set_is_analysing(app.coach().is_analysing());
    shell.set_offers_lesson(app.offers_lesson());
}
