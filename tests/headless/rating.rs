//! The scale, and how ratings and Match me behave on it.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use tengen::board::{ByStone, Size, Stone};
use tengen::game::{GameSetup, Level, Rules};
use tengen::go::RuleSet;
use tengen::rating::{self, Conditions, Pool, Rank, Rating, Scale, Score};

fn usual(pool: Pool) -> Conditions {
    match pool {
        Pool::Go => Conditions { pool, side: 9, head_start: 0.0 },
        Pool::Gomoku | Pool::Renju => Conditions { pool, side: 15, head_start: 1.0 },
    }
}

#[test]
fn each_level_is_stronger_than_the_one_below_and_a_head_start_helps() {
    for pool in Pool::ALL {
        let scale = Scale::of(pool);
        assert!(scale.levels.is_sorted_by(|a, b| a + 100.0 < *b), "{pool:?}");
        let ahead = Conditions { head_start: 1.0, ..usual(pool) };
        let [black, white] = Stone::BOTH.map(|it| scale.expected_score(ahead, it, [1500.0; 2]));
        assert!(black > 0.51 && (black + white - 1.0).abs() < 1e-9);
    }
}

#[test]
fn only_go_has_ranks_and_they_run_from_kyu_to_dan() {
    assert_eq!(Rank::of(Pool::Gomoku, 1500.0), None);
    let levels = Scale::of(Pool::Go).levels.map(|it| Rank::of(Pool::Go, it).unwrap());
    assert!(matches!(levels, [Rank::Kyu(15..), .., Rank::Dan(_)]), "{levels:?}");
}

#[test]
fn a_suggested_handicap_is_about_the_difference_in_rank() {
    let (scale, size) = (Scale::of(Pool::Go), Size::square(19).unwrap());
    let setup =
        GameSetup { size, rules: Rules::Go(RuleSet::Japanese.into()), ..GameSetup::default() };
    let (black, white) = (scale.levels[3], scale.levels[4]);
    let Rules::Go(rules) = rating::balanced(setup, ByStone { black, white }).rules else {
        panic!()
    };
    let ranks = scale.kyu_of(black).unwrap() - scale.kyu_of(white).unwrap();
    assert!((f64::from(rules.handicap) - 0.5 - ranks).abs() <= 0.6, "{rules:?} for {ranks}");
}

#[test]
fn a_first_game_against_the_top_level_earns_a_high_rating_only_if_it_is_won() {
    for pool in Pool::ALL {
        let scale = Scale::of(pool);
        let top = Some(Rating::fixed(scale.rating_of(Level::STRONGEST)));
        let [lost, won] = [Score::Loss, Score::Win]
            .map(|score| Rating::after_game(None, top, usual(pool), Stone::Black, score).points());
        assert!(lost < scale.middle() && won > scale.levels[8], "{pool:?}: {lost}, {won}");
    }
}

#[test]
fn a_settled_rating_is_provisional_again_after_a_long_absence() {
    let (level, conditions) = (Some(Rating::fixed(1500.0)), usual(Pool::Go));
    let scores = [Score::Win, Score::Loss].into_iter().cycle().take(40);
    let play = |own, score| Some(Rating::after_game(own, level, conditions, Stone::Black, score));
    let rating = scores.fold(None, play).unwrap();
    assert_eq!([0, 30, 200].map(|days| rating.idle(days).is_provisional()), [false, false, true]);
}

/// The players here win by the scale's own odds. `tools/ratings` does the same with real games.
#[test]
fn match_me_finds_a_players_strength_and_then_gives_even_games() {
    let mut rng = StdRng::seed_from_u64(1);
    for pool in Pool::ALL {
        let (scale, conditions) = (Scale::of(pool), usual(pool));
        let mut play = |truth: f64, rating: Option<Rating>, game: usize| {
            let stone = Stone::BOTH[game % 2];
            let level =
                scale.even_level(conditions, stone, rating.map_or(scale.middle(), Rating::points));
            let opponent = scale.rating_of(level);
            let wins = rng.random_bool(scale.expected_score(conditions, stone, [truth, opponent]));
            let score = if wins { Score::Win } else { Score::Loss };
            (
                Some(Rating::after_game(
                    rating,
                    Some(Rating::fixed(opponent)),
                    conditions,
                    stone,
                    score,
                )),
                wins,
            )
        };
        let (mut near, mut even, runs) = (0, 0, 800);
        for run in 0..runs {
            let truth = scale.rating_of(Level::nearest(1.5 + 0.9 * (run % 8) as f64));
            let mut rating = (0..12).fold(None, |rating, game| play(truth, rating, game).0);
            near += usize::from((rating.unwrap().points() - truth).abs() <= 150.0);
            let mut wins = 0;
            for game in 0..100 {
                let has_won;
                (rating, has_won) = play(truth, rating, game);
                wins += usize::from(has_won);
            }
            even += usize::from((40..=60).contains(&wins));
        }
        assert!(
            100 * near >= 78 * runs && 100 * even >= 97 * runs,
            "{pool:?}: {near} and {even} of {runs}"
        );
    }
}
