//! Making a game even: by the computer's level, or by the colours and a handicap.

use super::scale::Conditions;
use crate::board::{ByStone, Stone};
use crate::game::{GameSetup, GoRules, PlayerKind, Rules};
use crate::go;

/// A game is near enough to even if the weaker player can expect this share of the points.
const NEARLY_EVEN: f64 = 0.4;
/// On a small board, Black cannot use more stones than this share of its side.
const STONES_PER_LINE: f64 = 0.6;

/// The game with the computer at the level that suits a person of this rating. In Go, someone
/// beyond the levels gets or gives a handicap too, unless they have chosen one.
pub fn matched(mut setup: GameSetup, rating: f64) -> GameSetup {
    let Some(computer) = setup.builtin() else { return setup };
    let (conditions, person) = (Conditions::of(&setup), computer.other());
    let scale = conditions.scale();
    let level = scale.even_level(conditions, person, rating);
    setup.players[computer].kind = PlayerKind::Builtin(level);

    let opponent = scale.rating_of(level);
    let score = scale.expected_score(conditions, person, [rating, opponent]);
    let is_uneven = score.min(1.0 - score) < NEARLY_EVEN;
    if is_uneven && matches!(setup.rules, Rules::Go(GoRules { handicap: 0, .. })) {
        return balanced(
            setup,
            ByStone::from_fn(|it| if it == person { rating } else { opponent }),
        );
    }
    setup
}

/// The game with Black for the weaker player, and in Go with the handicap that is nearest to even.
pub fn balanced(mut setup: GameSetup, ratings: ByStone<f64>) -> GameSetup {
    if ratings.black > ratings.white {
        setup.exchange_players();
    }
    let Rules::Go(rules) = setup.rules else { return setup };
    let ratings = [ratings.black.min(ratings.white), ratings.black.max(ratings.white)];
    let most = (f64::from(setup.size.width()) * STONES_PER_LINE) as u8;
    let with_stones = |stones: u8| {
        // A handicap of one is Black with no komi.
        let (handicap, komi) = match stones {
            1 => (0, rules.rule_set.default_komi(2)),
            _ => (stones, rules.rule_set.default_komi(stones)),
        };
        GameSetup { rules: Rules::Go(GoRules { handicap, komi, ..rules }), ..setup.clone() }
    };
    let unevenness = |setup: &GameSetup| {
        let conditions = Conditions::of(setup);
        (conditions.scale().expected_score(conditions, Stone::Black, ratings) - 0.5).abs()
    };
    let candidates =
        (0..=go::max_fixed_handicap(setup.size).clamp(1, most.max(1))).map(with_stones);
    candidates.min_by(|a, b| unevenness(a).total_cmp(&unevenness(b))).unwrap_or(setup)
}
