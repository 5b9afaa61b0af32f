//! What the game waits for or how it ended, and the sum behind a count.

use tr::tr;

use crate::app::App;
use crate::app::play::Play;
use crate::app::wording;
use crate::game::{Illegal, Phase};
use crate::go::{Score, Tally};
use crate::language::paragraph;
use crate::net::NetSnapshot;
use crate::window::ui::{Banner, Command, Offer, TallyRow};
use crate::window::view::dialogs::opening;
use crate::window::view::rows::offer;

pub fn of(app: &App) -> Banner {
    let Some(play) = app.mode().play() else { return Banner::default() };
    let banner = state(play, app.snapshot());
    match app.coach().estimate() {
        None => banner,
        Some(estimate) if banner.title.is_empty() => {
            Banner { detail: wording::lead_guess(estimate).into(), ..titled(tr!("Estimate")) }
        }
        Some(estimate) => Banner { detail: wording::estimate(estimate).into(), ..banner },
    }
}

fn state(play: &Play, snapshot: Option<&NetSnapshot>) -> Banner {
    let table = play.table();
    if play.is_replaying() {
        let title = tr!("Move {} of {}", play.shown().move_count(), table.position().move_count());
        return Banner {
            primary: offer(tr!("Back to the game"), Command::LastMove),
            secondary: match snapshot {
                None => offer(tr!("Study"), Command::ToggleStudy),
                Some(_) => Offer::default(),
            },
            ..titled(title)
        };
    }
    if let Some(banner) = snapshot.and_then(|snapshot| remote(play, snapshot)) {
        return banner;
    }
    match (table.phase(), table.draw_offer()) {
        (Phase::Over(outcome), _) => Banner {
            detail: wording::joined(
                [wording::reason(outcome, table.setup().rules)]
                    .into_iter()
                    .chain(table.was_helped().then(|| tr!("With help"))),
            )
            .into(),
            primary: offer(tr!("Rematch"), Command::Rematch),
            secondary: offer(tr!("Review"), Command::ToggleReview),
            ..titled(wording::result(outcome, table.setup()))
        },
        (Phase::Scoring, _) if table.wants_proposal() => Banner {
            secondary: offer(tr!("Resume play"), Command::ResumePlay),
            ..titled(Illegal::Judging.to_string())
        },
        (Phase::Scoring, _) => count(play, play.status()),
        (Phase::Paused, _) => {
            Banner { primary: offer(tr!("Resume"), Command::TogglePause), ..titled(tr!("Paused")) }
        }
        _ if play.is_thinking() => Banner::default(),
        (Phase::Play, Some(offerer)) => Banner {
            primary: offer(tr!("Accept"), Command::AcceptDraw),
            secondary: offer(tr!("Decline"), Command::DeclineDraw),
            ..titled(tr!(
                "{} offers a draw",
                wording::player(table.setup(), table.stone_of(offerer))
            ))
        },
        (Phase::Play, None) if table.opening().is_some() => {
            let asked = table.opening().filter(|_| play.awaits_move());
            asked.and_then(|it| opening::banner(table, it)).unwrap_or_default()
        }
        (Phase::Play, None) => {
            table.position().forbidden_block().map_or_else(Banner::default, |block| Banner {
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

/// A count that is up for agreement. Its buttons keep their places as the marks change.
fn count(play: &Play, title: String) -> Banner {
    let table = play.table();
    let (title, advice, accept) = match wording::open_borders(table) {
        Some((warning, advice)) => (warning, Some(advice), tr!("Accept anyway")),
        None => (title, None, tr!("Accept")),
    };
    let is_changed = table.scoring().is_some_and(|scoring| scoring.changed_mark().is_some());
    let reset = is_changed.then(|| offer(tr!("Reset the marks"), Command::ResetMarks));
    Banner {
        title: title.into(),
        detail: paragraph(advice.into_iter().chain([wording::lead(table)])).into(),
        primary: offer(accept, Command::AcceptCount),
        secondary: offer(tr!("Resume play"), Command::ResumePlay),
        tertiary: reset.unwrap_or_default(),
    }
}

/// The banner for the waits that only a network game has.
fn remote(play: &Play, snapshot: &NetSnapshot) -> Option<Banner> {
    let (table, own) = (play.table(), snapshot.net_game.seat(snapshot.own));
    let waiting = |secondary| Banner { secondary, ..titled(tr!("Waiting for your friend…")) };
    let accepted_by = table.scoring().and_then(|it| it.accepted_by).filter(|_| !play.is_over());
    Some(match (snapshot.net_game.request, wording::request(snapshot)) {
        _ if !snapshot.is_linked && !play.is_over() => Banner {
            detail: tr!("The game and its clocks wait.").into(),
            secondary: offer(tr!("Leave"), Command::Leave),
            ..titled(tr!("Reconnecting…"))
        },
        (_, Some(question)) => Banner {
            detail: tr!("Your friend asks.").into(),
            primary: offer(tr!("Accept"), Command::Grant),
            secondary: offer(tr!("Decline"), Command::Decline),
            ..titled(question)
        },
        (Some((_, net_request)), None) => Banner {
            detail: wording::net_request(net_request).into(),
            ..waiting(offer(tr!("Withdraw"), Command::Decline))
        },
        _ if table.draw_offer() == Some(own) => {
            Banner { detail: tr!("A draw is offered.").into(), ..waiting(Offer::default()) }
        }
        _ if accepted_by == Some(own) => Banner {
            detail: wording::lead(table).into(),
            ..waiting(offer(tr!("Resume play"), Command::ResumePlay))
        },
        _ if accepted_by.is_some() => count(play, tr!("Your friend accepts")),
        _ => return None,
    })
}

pub fn tally(play: &Play) -> Vec<TallyRow> {
    let (Some(scoring), Some(go_scoring)) = (play.shown_scoring(), play.shown().go_scoring())
    else {
        return Vec::new();
    };
    let (black, white) = (&scoring.count.tally.black, &scoring.count.tally.white);
    let row = |label: String, part: fn(&Tally) -> Score| TallyRow {
        label: label.into(),
        black: part(black).to_string().into(),
        white: part(white).to_string().into(),
    };
    let rows = [
        Some(row(tr!("Territory"), |tally| tally.territory.into())),
        Some(if go_scoring.rules().rule_set.counts_area() {
            row(tr!("Living stones"), |tally| tally.stones.into())
        } else {
            row(tr!("Prisoners"), |tally| tally.prisoners.into())
        }),
        Some(row(tr!("Komi"), |tally| tally.komi)),
        (white.handicap > 0).then(|| row(tr!("Handicap"), |tally| tally.handicap.into())),
        Some(row(tr!("Total"), Tally::total)),
    ];
    rows.into_iter().flatten().collect()
}

fn titled(title: String) -> Banner {
    Banner { title: title.into(), ..Banner::default() }
}
