//! Follows the game on the board: logs its first ending, and says when it stops being rated.

use tr::tr;

use super::labels;
use super::mistakes::log_accuracy;
use super::short_review::ShortReview;
use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::play::Play;
use crate::app::student;
use crate::board::{ByStone, Stone};
use crate::coach::review::Review;
use crate::game::{Position, ProfileId, Table};
use crate::players::{GameResult, LogEntry, Pairing, Schedule};
use crate::rating::Unrated;

#[derive(Default)]
pub struct ResultKeeper {
    /// The game that was last played, even if it is now being studied.
    game: Option<Followed>,
    /// It goes on after the game has left the board, for the sake of the accuracy.
    reviewing: Option<Job<(Ending, ShortReview)>>,
    /// The ending that was last reviewed, or is being so.
    ending: Option<Ending>,
    review: Option<ShortReview>,
}

struct Followed {
    id: String,
    /// Whether it has been on the board unfinished.
    was_live: bool,
    unrated: Option<Unrated>,
}

#[derive(Clone, PartialEq)]
struct Ending {
    id: String,
    position: Position,
    /// Whether it is the one that the log has.
    is_logged: bool,
}

impl ResultKeeper {
    /// Why the game being played will move no rating.
    pub fn unrated(&self) -> Option<Unrated> {
        self.game.as_ref()?.unrated
    }

    /// The review of the game on the board, once that is over.
    pub fn short_review(&self, play: &Play) -> Option<&ShortReview> {
        let is_shown = |it: &Ending| play.is_over() && it.position == *play.table().position();
        self.review.as_ref().filter(|_| self.ending.as_ref().is_some_and(is_shown))
    }

    pub(in crate::app) fn poll(&mut self, cx: &mut Context) {
        let Some((ending, short)) = jobs::finished(&mut self.reviewing) else { return };
        let logged = cx.ledger.history().game(&ending.id).filter(|_| ending.is_logged);
        let is_new = |it: ByStone<Option<u8>>| {
            it == ByStone::default() && short.accuracy != ByStone::default()
        };
        if logged.is_some_and(|it| is_new(it.accuracy)) {
            log_accuracy(&ending.id, &short.review, cx);
        }
        self.review = Some(short);
    }

    pub(in crate::app) fn follow(&mut self, play: &Play, cx: &mut Context) {
        let (table, id, owners) = (play.table(), game_id(play), owners(play, cx));
        let before = self.game.take().filter(|it| it.id == id);
        let was_live = !play.is_over() || before.as_ref().is_some_and(|it| it.was_live);
        let unrated = GameResult::why_unrated(table, owners);
        if let Some(cause) = unrated.filter(|_| !play.is_over())
            && before.is_some_and(|it| it.unrated.is_none())
            && cx.notices.can_offer()
            && play.blunder().is_none()
        {
            cx.hint(match cx.ledger.history().game(&id) {
                Some(_) => tr!("The first result stands. From here the game is unrated."),
                None => labels::unrated(cause),
            });
        }
        if play.is_over() && was_live {
            cx.ledger.finish_loading(&cx.store);
        }
        if play.is_over() && cx.ledger.is_loaded() {
            // A game with an id of its own can have missed the log only through a crash.
            if was_live || (table.play_id().is_some() && play.game().is_own()) {
                log_result(table, &id, owners, cx);
            }
            self.start_review(table, &id, cx);
        }
        self.game = Some(Followed { id, was_live, unrated });
    }

    fn start_review(&mut self, table: &Table, id: &str, cx: &Context) {
        let is_known = |it: &Ending| it.id == id && it.position == *table.position();
        if self.ending.as_ref().is_some_and(is_known)
            || table.setup().is_watched()
            || !table.has_begun()
        {
            return;
        }
        let is_logged = cx.ledger.history().game(id).is_some_and(|it| it.result.is_shown_by(table));
        let ending = Ending { id: id.into(), position: table.position().clone(), is_logged };
        let (record, setup) = (table.to_record(), table.setup().clone());
        let (threads, student) = (cx.environment.limits.threads, student::of(&setup, cx));
        self.ending = Some(ending.clone());
        self.review = None;
        self.reviewing = Some(cx.jobs.spawn(move |stop| {
            let mut review = Review::new(&record, &setup);
            review.skim(threads, stop);
            (ending, ShortReview::new(review, student, stop))
        }));
    }
}

/// A network game, and one that release 0.1.0 began, go by the name of their file.
pub(super) fn game_id(play: &Play) -> String {
    play.table().play_id().unwrap_or_else(|| play.game().id().as_str().into())
}

/// The players here whose game it is. A file or pasted text may be anyone's, unless it names them.
fn owners(play: &Play, cx: &Context) -> ByStone<Option<ProfileId>> {
    let (table, roster) = (play.table(), cx.ledger.roster());
    if table.play_id().is_none() && play.game().is_own() && !table.is_copy() {
        roster.seated_by_name(table.setup(), cx.player())
    } else {
        roster.seated(table.setup())
    }
}

fn log_result(table: &Table, id: &str, owners: ByStone<Option<ProfileId>>, cx: &mut Context) {
    if cx.ledger.history().game(id).is_none()
        && let Some(result) = GameResult::of(table, id, owners, cx.today())
    {
        let round_robin = table.round_robin().filter(|&id| is_awaited(id, owners, cx));
        cx.ledger.record(LogEntry::Result(GameResult { round_robin, ..result }), &cx.store);
    }
}

/// Whether these two have yet to meet in that round-robin.
fn is_awaited(id: u32, owners: ByStone<Option<ProfileId>>, cx: &Context) -> bool {
    let (roster, pair) = (cx.ledger.roster(), [owners.black, owners.white]);
    let is_pair =
        |it: Pairing| Stone::BOTH.iter().all(|&stone| pair.contains(&Some(it.players[stone])));
    let event = roster.round_robin().filter(|it| it.id == id);
    event.is_some_and(|it| Schedule::new(it, roster, cx.ledger.history()).open().any(is_pair))
}
