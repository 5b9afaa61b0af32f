//! What a finished game has done for its players.

use tr::tr;

use super::results::game_id;
use super::{labels, seating};
use crate::app::context::Context;
use crate::app::play::Play;
use crate::board::Stone;
use crate::game::Level;
use crate::players::{LoggedGame, Profile};
use crate::rating::{self, Pool, Rating, Unrated};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ResultCard {
    /// A first win against the level, or why the game is unrated.
    pub remark: String,
    /// The number of the highest level that the player has beaten, or 0. `None` between people.
    pub ladder: Option<u8>,
    pub ratings: Vec<RatingChange>,
    /// The level of Match me's next game, once anything is known of the player.
    pub matched_level: Option<Level>,
    /// The mean accuracy of the earlier games of whoever faced the computer.
    pub usual_accuracy: Option<u8>,
    pub is_of_round_robin: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RatingChange {
    /// Empty if only one player here has played.
    pub name: String,
    pub pool: Pool,
    pub rating: Rating,
    /// `None` for a first rating.
    pub change: Option<i32>,
}

impl ResultCard {
    pub(in crate::app) fn of(play: &Play, cx: &Context) -> Self {
        let (table, history) = (play.table(), cx.ledger.history());
        let matched = |estimate| rating::matched(table.setup().clone(), estimate).level();
        let matched_level = seating::estimate(table.setup(), cx).and_then(matched);
        let card = Self { matched_level, ..Self::default() };
        let Some(index) = history.index_of(&game_id(play)) else { return card };
        let game = &history.games()[index];
        if game.result.is_shown_by(table) {
            card.with_game(index, game, cx)
        } else {
            Self { remark: tr!("Only the first result counts"), ..card }
        }
    }

    fn with_game(mut self, index: usize, game: &LoggedGame, cx: &Context) -> Self {
        let (history, pool) = (cx.ledger.history(), game.result.conditions.pool);
        let are_friends = game.owners.black.is_some() && game.owners.white.is_some();
        // Friends who have not asked for ratings need not hear of them after each game.
        let unrated = game.result.unrated.filter(|&it| it != Unrated::UnknownOpponent);
        self.remark = unrated.map(labels::unrated).unwrap_or_default();
        self.is_of_round_robin = game.result.round_robin.is_some();
        for stone in Stone::BOTH {
            let Some(id) = game.owners[stone] else { continue };
            let Some(career) = history.career(id, pool) else { continue };
            let Some((appearance, before)) = career.appearance(index) else { continue };
            if let Some(level) = game.result.sides[stone.other()].level() {
                self.ladder = Some(career.best_level.map_or(0, Level::number));
                self.usual_accuracy = history.usual_accuracy(id, pool, index);
                if appearance.is_best_win {
                    self.remark = tr!("Your first win against level {}", level.floor());
                }
            }
            let profile = cx.ledger.roster().get(id).filter(|_| are_friends);
            self.ratings.extend(appearance.rating.map(|rating| RatingChange {
                name: profile.map(Profile::label).unwrap_or_default(),
                change: before.map(|it| (rating.points().round() - it.points().round()) as i32),
                pool,
                rating,
            }));
        }
        self
    }
}
