//! What the game waits for, or how it ended, with the buttons that answer it.

mod opening;
mod result;

use tr::tr;

use super::command::Command;
use super::play::Play;
use super::players::ResultCard;
use super::{App, wording};
use crate::game::{Action, Illegal, Phase};
use crate::language::paragraph;
use crate::net::NetSnapshot;

/// It has no title during plain play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Banner {
    pub title: String,
    pub detail: String,
    /// The running score of two friends, once the game is over.
    pub score: String,
    pub ending: Option<Ending>,
    pub card: ResultCard,
    pub primary: Option<Offer>,
    pub secondary: Option<Offer>,
    /// It joins the panel's buttons.
    pub tertiary: Option<Offer>,
}

/// How a game ended for those at the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    Lost,
    /// A draw, or a game that was only watched.
    Neither,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub label: String,
    pub command: Command,
}

pub fn of(app: &App) -> Banner {
    let Some(play) = app.mode().play() else { return Banner::default() };
    let banner = state(play, app);
    match app.coach().estimate_to_tell() {
        None => banner,
        Some(estimate) if banner.title.is_empty() => {
            Banner { detail: wording::lead_guess(estimate), ..titled(tr!("Estimate")) }
        }
        Some(estimate) => Banner { detail: wording::estimate(estimate), ..banner },
    }
}

fn state(play: &Play, app: &App) -> Banner {
    let (table, snapshot) = (play.table(), app.snapshot());
    if play.is_replaying() {
        let title = tr!("Move {} of {}", play.shown().move_count(), table.position().move_count());
        return Banner {
            primary: offer(tr!("Back to the game"), Command::LastMove),
            secondary: match snapshot {
                None => offer(tr!("Study"), Command::ToggleStudy),
                Some(_) => None,
            },
            ..titled(title)
        };
    }
    if let Some(banner) = snapshot.and_then(|snapshot| remote(play, snapshot, app)) {
        return banner;
    }
    if let Some((blunder, _)) = play.blunder() {
        let (undo, keep) =
            (offer(tr!("Take it back"), Command::Undo), offer(tr!("Keep it"), Command::KeepMove));
        let (primary, secondary) =
            if play.check(Action::Undo).is_ok() { (undo, keep) } else { (keep, None) };
        return Banner {
            detail: blunder.text.clone(),
            primary,
            secondary,
            ..titled(blunder.verdict.clone())
        };
    }
    match (table.phase(), table.draw_offer()) {
        (Phase::Over(outcome), _) => result::banner(play, outcome, app),
        (Phase::Scoring, _) if table.wants_proposal() => Banner {
            secondary: offer(tr!("Resume play"), Command::ResumePlay),
            ..titled(Illegal::Judging.to_string())
        },
        (Phase::Scoring, _) => count(play, play.status(), app),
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
                ),
                ..titled(tr!("The only block is forbidden"))
            })
        }
    }
}

/// A count that is up for agreement. Its buttons keep their places as the marks change.
fn count(play: &Play, title: String, app: &App) -> Banner {
    let (table, has_room) = (play.table(), app.cx.screen_size().fits_large_board());
    let (title, advice, accept) = match wording::open_borders(table) {
        Some((warning, advice)) => (warning, has_room.then_some(advice), tr!("Accept anyway")),
        None => (title, None, tr!("Accept")),
    };
    Banner {
        title,
        detail: paragraph(advice.into_iter().chain([wording::lead(table)])),
        primary: offer(accept, Command::AcceptCount),
        secondary: offer(tr!("Resume play"), Command::ResumePlay),
        tertiary: offer(tr!("Reset the marks"), Command::ResetMarks),
        ..Banner::default()
    }
}

/// The banner for the waits that only a network game has.
fn remote(play: &Play, snapshot: &NetSnapshot, app: &App) -> Option<Banner> {
    let (table, own) = (play.table(), snapshot.net_game.seat(snapshot.own));
    let waiting = |secondary| Banner { secondary, ..titled(tr!("Waiting for your friend…")) };
    let accepted_by = table.scoring().and_then(|it| it.accepted_by).filter(|_| !play.is_over());
    Some(match (snapshot.net_game.request, wording::request(snapshot)) {
        _ if !snapshot.is_linked && !play.is_over() => Banner {
            detail: tr!("The game and its clocks wait."),
            secondary: offer(tr!("Leave"), Command::Leave),
            ..titled(tr!("Reconnecting…"))
        },
        (_, Some(question)) => Banner {
            detail: tr!("Your friend asks."),
            primary: offer(tr!("Accept"), Command::Grant),
            secondary: offer(tr!("Decline"), Command::Decline),
            ..titled(question)
        },
        (Some((_, net_request)), None) => Banner {
            detail: wording::net_request(net_request),
            ..waiting(offer(tr!("Withdraw"), Command::Decline))
        },
        _ if table.draw_offer() == Some(own) => {
            Banner { detail: tr!("A draw is offered."), ..waiting(None) }
        }
        _ if accepted_by == Some(own) => Banner {
            detail: wording::lead(table),
            ..waiting(offer(tr!("Resume play"), Command::ResumePlay))
        },
        _ if accepted_by.is_some() => count(play, tr!("Your friend accepts"), app),
        _ => return None,
    })
}

fn titled(title: String) -> Banner {
    Banner { title, ..Banner::default() }
}

const fn offer(label: String, command: Command) -> Option<Offer> {
    Some(Offer { label, command })
}
