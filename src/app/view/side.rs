use std::rc::Rc;

use slint::{ComponentHandle, VecModel};
use tr::tr;

use super::banner::{banner, resignation, tally};
use super::options::Listed;
use super::{Scene, changed, from_slint, image, sync};
use crate::app::session::Session;
use crate::app::ui::{Available, Card, MainWindow, MovesAdapter, SideAdapter, TallyRow};
use crate::app::wording;
use crate::board::Stone;
use crate::game::{Action, Move, Phase, Played};
use crate::paint::{self, Colour, StoneStyle};

pub struct SideView {
    tally: Rc<VecModel<TallyRow>>,
    icons: Option<(i32, i32, Colour, StoneStyle)>,
}

impl SideView {
    pub fn new(window: &MainWindow) -> Self {
        let tally = Rc::<VecModel<TallyRow>>::default();
        window.global::<SideAdapter>().set_tally(Rc::clone(&tally).into());
        Self { tally, icons: None }
    }

    pub fn show(&mut self, window: &MainWindow, scene: &Scene) {
        let (adapter, session) = (window.global::<SideAdapter>(), scene.session);
        let table = session.table();
        adapter.set_game(table.terms().rules.kind().label().into());
        adapter.set_terms(wording::terms(table.terms()).into());
        let [black, white] = Stone::BOTH.map(|stone| card(session, stone));
        let time =
            |card: &Card| [card.clock.as_str(), &card.overtime].join(" ").trim_end().to_owned();
        let brief =
            tr!("{} · Black {} · White {}", wording::status(session), time(&black), time(&white));
        adapter
            .set_low_on_time([&black, &white].iter().any(|card| card.active && card.low_on_time));
        adapter.set_brief(brief.into());
        adapter.set_black(black);
        adapter.set_white(white);
        sync(&self.tally, tally(session));
        adapter.set_banner(banner(session));
        adapter.set_available(available(session));
        adapter.set_paused(table.phase() == Phase::Paused);
        adapter.set_is_counted(table.position().counter().is_some());
        adapter.set_replaying(session.is_replaying());
        adapter.set_allows_pass(table.position().allows_pass());
        adapter.set_resignation(resignation(session));
        self.show_icons(window, scene.look.stones);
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

fn card(session: &Session, stone: Stone) -> Card {
    let table = session.table();
    let level = table.terms().players[stone].level;
    let active = match table.terms().computer() {
        _ if table.phase() != Phase::Play => false,
        Some(computer) if session.is_thinking() => stone == computer,
        _ => stone == table.position().turn(),
    };
    let status = match level {
        _ if active => wording::status(session),
        _ if table.position().moves().last() == Some(&Played { stone, at: Move::Pass }) => {
            tr!("Passed")
        }
        Some(level) => tr!("Level {} · {}", level, level.label()),
        None if table.phase() == Phase::Play => tr!("Waiting"),
        None => String::new(),
    };
    Card {
        name: wording::player(table.terms(), stone).into(),
        colour: wording::colour(stone).into(),
        status: status.into(),
        clock: wording::time(table.clock(stone).face()).into(),
        overtime: wording::overtime(table.terms().time, table.clock(stone)).into(),
        prisoners: session
            .shown()
            .counter()
            .map(|it| tr!("Captures: {}", it.prisoners(stone)))
            .unwrap_or_default()
            .into(),
        active,
        thinking: active && session.is_thinking(),
        low_on_time: table.clock(stone).is_low(),
    }
}

fn available(session: &Session) -> Available {
    let table = session.table();
    let can_pass = session.awaits_move() && table.position().check(Move::Pass).is_ok();
    Available {
        undo: table.can_undo(session.seat_for(Action::Undo)),
        redo: table.can_redo(),
        pass: can_pass,
        count: can_pass && table.position().counter().is_some(),
        move_now: session.is_thinking(),
        pause: table.on_the_clock().is_some() || table.phase() == Phase::Paused,
        draw: table.phase() == Phase::Play && table.draw_offer().is_none(),
        resign: !session.is_over(),
        rematch: session.is_over(),
        bring_back: session.has_previous(),
        earlier: !session.shown().moves().is_empty(),
        later: session.is_replaying(),
    }
}
