//! What the game waits for or how it ended, and the sum behind a count.

use tr::tr;

use super::{offer, opening};
use crate::app::session::Play;
use crate::app::ui::{Banner, Command, TallyRow};
use crate::app::wording;
use crate::engine::go::Estimate;
use crate::game::{Illegal, Phase};
use crate::go::{Score, Tally};

pub fn banner(play: Play, estimate: Option<&Estimate>) -> Banner {
    let banner = state(play);
    match estimate {
        None => banner,
        Some(estimate) if banner.title.is_empty() => {
            Banner { detail: wording::lead_guess(estimate).into(), ..titled(tr!("Estimate")) }
        }
        Some(estimate) => Banner { detail: wording::estimate(estimate).into(), ..banner },
    }
}

fn state(play: Play) -> Banner {
    let table = play.table;
    if play.is_replaying() {
        let title = tr!("Move {} of {}", play.shown().move_count(), table.position().move_count());
        return Banner {
            primary: offer(tr!("Back to the game"), Command::LastMove),
            secondary: offer(tr!("Study"), Command::ToggleStudy),
            ..titled(title)
        };
    }
    match (table.phase(), table.draw_offer()) {
        (Phase::Over(outcome), _) => Banner {
            detail: wording::joined(
                [wording::reason(outcome, table.terms().rules)]
                    .into_iter()
                    .chain(table.was_helped().then(|| tr!("With help"))),
            )
            .into(),
            primary: offer(tr!("Rematch"), Command::Rematch),
            secondary: offer(tr!("Review"), Command::ToggleReview),
            ..titled(wording::result(outcome, table.terms()))
        },
        (Phase::Scoring, _) if table.wants_proposal() => Banner {
            secondary: offer(tr!("Resume play"), Command::ResumePlay),
            ..titled(Illegal::Judging.to_string())
        },
        (Phase::Scoring, _) => Banner {
            detail: wording::lead(table).into(),
            primary: offer(tr!("Accept"), Command::AcceptCount),
            secondary: offer(tr!("Resume play"), Command::ResumePlay),
            ..titled(wording::game_status(play))
        },
        (Phase::Paused, _) => {
            Banner { primary: offer(tr!("Resume"), Command::TogglePause), ..titled(tr!("Paused")) }
        }
        _ if play.is_thinking => Banner::default(),
        (Phase::Play, Some(offerer)) => Banner {
            primary: offer(tr!("Accept"), Command::AcceptDraw),
            secondary: offer(tr!("Decline"), Command::DeclineDraw),
            ..titled(tr!(
                "{} offers a draw",
                wording::player(table.terms(), table.stone_of(offerer))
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

pub fn tally(play: Play) -> Vec<TallyRow> {
    let (Some(scoring), Some(counter)) = (play.shown_scoring(), play.shown().counter()) else {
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
        Some(if counter.rules().rule_set.counts_area() {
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
