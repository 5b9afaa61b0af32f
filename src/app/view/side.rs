use slint::ComponentHandle;
use tr::tr;

use super::options::Listed;
use super::{Scene, changed, from_slint, image};
use crate::app::session::Session;
use crate::app::ui::{
    Available, Banner, Card, Command, MainWindow, MovesAdapter, Offer, SideAdapter,
};
use crate::app::wording;
use crate::board::Stone;
use crate::game::{Action, Phase};
use crate::paint::{self, Colour, StoneStyle};

#[derive(Default)]
pub struct SideView {
    icons: Option<(i32, i32, Colour, StoneStyle)>,
}

impl SideView {
    pub fn show(&mut self, window: &MainWindow, scene: &Scene) {
        let (adapter, session) = (window.global::<SideAdapter>(), scene.session);
        let table = session.table();
        adapter.set_game(tr!("Gomoku").into());
        adapter.set_terms(wording::terms(table.terms()).into());
        adapter.set_black(card(session, Stone::Black));
        adapter.set_white(card(session, Stone::White));
        adapter.set_banner(banner(session));
        adapter.set_available(available(session));
        adapter.set_paused(table.phase() == Phase::Paused);
        adapter.set_over(session.is_over());
        adapter.set_replaying(session.is_replaying());
        adapter.set_allows_pass(table.position().allows_pass());
        adapter.set_resign_question(
            tr!("Resign as {}?", wording::colour(session.person_stone())).into(),
        );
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
        Some(level) => tr!("Level {} · {}", level, level.label()),
        None if table.phase() == Phase::Play => tr!("Waiting"),
        None => String::new(),
    };
    Card {
        name: wording::player(table.terms(), stone).into(),
        colour: wording::colour(stone).into(),
        status: status.into(),
        clock: wording::clock(table.clock(stone)).into(),
        active,
        thinking: active && session.is_thinking(),
        low_on_time: table.clock(stone).is_low(),
    }
}

fn banner(session: &Session) -> Banner {
    let table = session.table();
    let offer = |label: String, command| Offer { label: label.into(), command };
    let titled = |title: String| Banner { title: title.into(), ..Banner::default() };
    if session.is_replaying() {
        let label =
            if session.is_over() { tr!("Back to the result") } else { tr!("Back to the game") };
        let title =
            tr!("Move {} of {}", session.shown().moves().len(), table.position().moves().len());
        return Banner { primary: offer(label, Command::LastMove), ..titled(title) };
    }
    match (table.phase(), table.draw_offer()) {
        (Phase::Over(outcome), _) => Banner {
            detail: wording::reason(outcome).into(),
            primary: offer(tr!("Rematch"), Command::Rematch),
            secondary: offer(tr!("Replay"), Command::FirstMove),
            ..titled(wording::result(outcome, table.terms()))
        },
        (Phase::Paused, _) => {
            Banner { primary: offer(tr!("Resume"), Command::TogglePause), ..titled(tr!("Paused")) }
        }
        _ if session.is_thinking() => Banner::default(),
        (Phase::Play, Some(offerer)) => Banner {
            primary: offer(tr!("Accept"), Command::AcceptDraw),
            secondary: offer(tr!("Decline"), Command::DeclineDraw),
            ..titled(tr!(
                "{} offers a draw",
                wording::player(table.terms(), table.stone_of(offerer))
            ))
        },
        (Phase::Play, None) => {
            table.position().barred_block().map_or_else(Banner::default, |block| Banner {
                detail: tr!(
                    "White threatens five at {}, which Black may not play.",
                    table.position().name(block)
                )
                .into(),
                ..titled(tr!("The only block is forbidden"))
            })
        }
    }
}

fn available(session: &Session) -> Available {
    let table = session.table();
    Available {
        undo: table.can_undo(session.seat_for(Action::Undo)),
        redo: table.can_redo(),
        pass: table.position().allows_pass() && session.awaits_move(),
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
