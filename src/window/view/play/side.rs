use slint::{ComponentHandle, SharedString};
use tr::tr;

use super::banner::tally;
use crate::app::labels::Listed;
use crate::app::learn::lesson_id;
use crate::app::play::Play;
use crate::app::{App, Command, wording};
use crate::board::Stone;
use crate::game::{Move, Phase, Played};
use crate::gomoku::opening::Opening;
use crate::paint::{self, Colour, StoneStyle};
use crate::window::ui::{
    Available, Banner, Card, MainWindow, MovesAdapter, OpeningsAdapter, Shell, SideAdapter,
    TallyRow,
};
use crate::window::view::commands::allows;
use crate::window::view::dialogs::opening;
use crate::window::view::pictures::{from_slint, image};
use crate::window::view::rows::{Rows, changed, connected, sync};

pub struct SideView {
    tally: Rows<TallyRow>,
    choices: Rows<SharedString>,
    icons: Option<(i32, i32, Colour, StoneStyle)>,
}

impl SideView {
    pub fn new(window: &MainWindow) -> Self {
        let tally = connected(|rows| window.global::<SideAdapter>().set_tally(rows));
        let choices = connected(|rows| window.global::<OpeningsAdapter>().set_choices(rows));
        Self { tally, choices, icons: None }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App, banner: Banner) {
        let adapter = window.global::<SideAdapter>();
        self.show_icons(window, app.settings().board.stones);
        adapter.set_banner(banner);
        show_help(window, app);
        let Some(play) = app.mode().play() else {
            // The board-only view reads these during a study too.
            adapter.set_brief(app.status().into());
            adapter.set_low_on_time(false);
            return;
        };
        let table = play.table();
        adapter.set_game(table.setup().rules.kind().label().into());
        adapter.set_terms(wording::setup_at(table.setup(), play.shown()).into());
        let [black, white] = Stone::BOTH.map(|stone| card(play, stone));
        let time =
            |card: &Card| [card.clock.as_str(), &card.overtime].join(" ").trim_end().to_owned();
        let brief = tr!("{} · Black {} · White {}", play.status(), time(&black), time(&white));
        adapter
            .set_low_on_time([&black, &white].iter().any(|card| card.active && card.low_on_time));
        adapter.set_brief(brief.into());
        adapter.set_black(black);
        adapter.set_white(white);
        sync(&self.tally, tally(play));
        let asked =
            play.shown_opening().filter(|_| play.awaits_move() && table.draw_offer().is_none());
        window.global::<OpeningsAdapter>().set_asks(asked.is_some());
        let choices = asked.into_iter().flat_map(Opening::choices);
        sync(&self.choices, choices.map(|choice| opening::choice(choice).into()).collect());
        adapter.set_available(available(app, play));
        adapter.set_paused(table.phase() == Phase::Paused);
        adapter.set_is_counted(table.position().go_scoring().is_some());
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

fn card(play: &Play, stone: Stone) -> Card {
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
    Card {
        name: wording::player(table.setup(), stone).into(),
        colour: stone.label().into(),
        status: status.into(),
        clock: wording::time(table.clock(stone).face()).into(),
        overtime: wording::overtime(table.setup().time, table.clock(stone)).into(),
        prisoners: wording::prisoners(play.shown(), stone).into(),
        brief: brief.into(),
        active,
        thinking: active && play.is_thinking(),
        low_on_time: table.clock(stone).is_low(),
    }
}

fn available(app: &App, play: &Play) -> Available {
    Available {
        undo: allows(app, Command::Undo),
        redo: allows(app, Command::Redo),
        pass: allows(app, Command::Pass),
        count: allows(app, Command::StartCount),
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
    shell.set_takes_hint(allows(app, Command::Hint));
    shell.set_is_analysing(app.coach().is_analysing());
    let is_fresh = |it: &Play| it.table().position().move_count() == 0 && !it.is_networked();
    let has_learned = app.progress().solved.contains(lesson_id(app.mode().setup().rules.kind()));
    shell.set_offers_lesson(app.mode().play().is_some_and(is_fresh) && !has_learned);
}
