//! The result, and the natural step after it.

use tr::tr;

use super::{Banner, Ending, offer};
use crate::app::command::Command;
use crate::app::play::Play;
use crate::app::players::ResultCard;
use crate::app::{App, wording};
use crate::board::Stone;
use crate::game::{Level, Outcome};

pub fn banner(play: &Play, outcome: Outcome, app: &App) -> Banner {
    let (setup, card) = (play.table().setup(), ResultCard::of(play, &app.cx));
    let ending = match outcome.winner {
        Some(winner) if setup.players[winner].is_here() => Ending::Won,
        Some(winner) if setup.players[winner.other()].is_here() => Ending::Lost,
        _ => Ending::Neither,
    };
    let rematch = offer(tr!("Rematch"), Command::Rematch);
    let review = offer(tr!("Review"), Command::ToggleReview);
    let match_me = offer(tr!("Match me"), Command::MatchMe);
    let has_earned_more = ending == Ending::Won && !card.ratings.is_empty();
    let harder = setup.level().and_then(Level::next).filter(|_| has_earned_more);
    let harder = harder.and_then(|level| offer(tr!("Play level {}", level), Command::LevelUp));
    let is_matched =
        setup.builtin().is_some() && app.settings().seating(setup.rules.kind()).adaptive;
    let (primary, secondary, tertiary) = match card.matched_level {
        _ if card.is_of_round_robin => {
            (offer(tr!("Next pairing"), Command::RoundRobin), review, None)
        }
        _ if is_matched => (match_me, review, None),
        Some(_) => (match_me, harder.or(rematch), review),
        None => (rematch, review, None),
    };
    let score = app.wins().map(|wins| {
        let [black, white] = Stone::BOTH.map(|stone| wording::player(setup, stone));
        format!("{black} {} – {} {white}", wins.black, wins.white)
    });
    let remark = match card.remark.as_str() {
        "" if play.table().was_helped() => tr!("With help"),
        remark => remark.into(),
    };
    Banner {
        title: wording::result(outcome, setup),
        detail: wording::joined([wording::reason(outcome, setup.rules), remark]),
        score: score.unwrap_or_default(),
        ending: Some(ending),
        card,
        primary,
        secondary,
        tertiary,
    }
}
