//! What the game waits for or how it ended, and the sum behind a count.

use tr::tr;

use crate::app::session::Session;
use crate::app::ui::{Banner, Command, Offer, TallyRow};
use crate::app::wording;
use crate::board::Stone;
use crate::game::Phase;
use crate::go::{Score, Tally};

pub fn banner(session: &Session) -> Banner {
    let table = session.table();
    if session.is_replaying() {
        let label =
            if session.is_over() { tr!("Back to the result") } else { tr!("Back to the game") };
        let title =
            tr!("Move {} of {}", session.shown().moves().len(), table.position().moves().len());
        return Banner { primary: offer(label, Command::LastMove), ..titled(title) };
    }
    match (table.phase(), table.draw_offer()) {
        (Phase::Over(outcome), _) => Banner {
            detail: wording::reason(outcome, table.terms().rules).into(),
            primary: offer(tr!("Rematch"), Command::Rematch),
            secondary: offer(tr!("Replay"), Command::FirstMove),
            ..titled(wording::result(outcome, table.terms()))
        },
        (Phase::Scoring, _) => Banner {
            detail: wording::lead(table).into(),
            primary: offer(tr!("Accept"), Command::AcceptCount),
            secondary: offer(tr!("Resume play"), Command::ResumePlay),
            ..titled(wording::status(session))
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

/// Friends share the window, so it has to ask which of them resigns.
pub fn resignation(session: &Session) -> Banner {
    let resigns =
        |stone| if stone == Stone::Black { Command::BlackResigns } else { Command::WhiteResigns };
    match session.table().terms().computer() {
        Some(computer) => Banner {
            primary: offer(tr!("Yes, resign"), resigns(computer.other())),
            secondary: offer(tr!("Keep playing"), Command::CloseOverlay),
            ..titled(tr!("Resign this game?"))
        },
        None => Banner {
            primary: offer(tr!("White resigns"), resigns(Stone::White)),
            secondary: offer(tr!("Black resigns"), resigns(Stone::Black)),
            ..titled(tr!("Who resigns?"))
        },
    }
}

pub fn tally(session: &Session) -> Vec<TallyRow> {
    let (Some(scoring), Some(counter)) = (session.shown_scoring(), session.shown().counter())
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

fn offer(label: String, command: Command) -> Offer {
    Offer { label: label.into(), command }
}

fn titled(title: String) -> Banner {
    Banner { title: title.into(), ..Banner::default() }
}
