//! Counting, seki and dead stones, on small diagrams.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tengen::board::Stone::{Black, White};
use tengen::board::{Point, Size};
use tengen::go::RuleSet::{Aga, Chinese, Japanese, Korean, NewZealand, TrompTaylor};
use tengen::go::{
    Borders, Count, Game, RuleSet, Score, Tally, chain, group, read_out, surely_dead,
};

use crate::support::go::{diagram, point, points};

const WALLS: &str = "
    . X O . .
    . X O . x
    o X O . x";

fn score(text: &str) -> Score {
    Score::parse(text).unwrap()
}

fn count(text: &str, rules: RuleSet) -> Count {
    let (game, dead) = diagram(text, rules);
    game.count(&dead, Score::ZERO, 0)
}

/// Black's and White's.
fn territory(text: &str, rules: RuleSet) -> (u32, u32) {
    let tally = count(text, rules).tally;
    (tally.black.territory, tally.white.territory)
}

/// Asserts that these points are territory under area counting and no other.
#[track_caller]
fn assert_seki_eyes(text: &str, eyes: &str) {
    let (game, _) = diagram(text, Chinese);
    let enclosed = count(text, Chinese).territory;
    for rules in RuleSet::ALL.into_iter().filter(|rules| rules.removes_dead_stones()) {
        let counted = count(text, rules).territory;
        let lost = enclosed.stones().map(|(at, _)| at).filter(|&at| counted[at].is_none());
        let expected = points(&game, if rules.counts_area() { "" } else { eyes });
        assert_eq!(BTreeSet::from_iter(lost), BTreeSet::from_iter(expected), "{rules:?}");
    }
}

#[test]
fn scores_are_exact_and_written_with_a_decimal_point() {
    for (text, written) in [("6,5", "6.5"), (" 7.00", "7"), ("-.5", "-0.5"), ("-0", "0")] {
        assert_eq!(score(text).to_string(), written);
    }
    assert_eq!(score("0.1") + score("0.2"), score("0.3"));
    assert_eq!((score("3") - score("3.75")).abs().points(), 0.75);
    for text in ["", "six", "NaN", "inf", "1e9"] {
        assert_eq!(Score::parse(text), None, "{text}");
    }
}

#[test]
fn komi_follows_the_rules_and_the_handicap() {
    let komis = |handicap| RuleSet::ALL.map(|rules| rules.default_komi(handicap).points());
    assert_eq!(komis(0), [7.5, 6.5, 6.5, 7.5, 7.0, 7.5]);
    assert_eq!([komis(1), komis(9)], [[0.5; 6]; 2]);
}

#[test]
fn area_is_territory_and_living_stones() {
    for rules in [Chinese, Aga, NewZealand] {
        let count = count(WALLS, rules);
        assert_eq!(count.tally.black, Tally { territory: 3, stones: 3, ..Tally::default() });
        assert_eq!(count.tally.white, Tally { territory: 6, stones: 3, ..Tally::default() });
        assert_eq!(count.lead(), Some((White, score("3"))));
    }
}

#[test]
fn a_dead_stone_is_a_prisoner_for_the_other_colour_and_leaves_territory() {
    for rules in [Japanese, Korean] {
        let (mut game, dead) = diagram(WALLS, rules);
        game.force(Black, Some(point(&game, "A2")));
        let count = game.count(&dead, score("0.5"), 0);
        assert_eq!(count.tally.black, Tally { territory: 2, prisoners: 1, ..Tally::default() });
        assert_eq!((count.tally.white.prisoners, count.tally.white.total()), (2, score("8.5")));
        assert_eq!(count.territory[point(&game, "E1")], Some(White));
    }
}

#[test]
fn tromp_taylor_counts_the_board_as_it_stands() {
    let tally = count(WALLS, TrompTaylor).tally;
    assert_eq!(tally.black, Tally { stones: 5, ..Tally::default() });
    assert_eq!(tally.white, Tally { stones: 4, ..Tally::default() });
}

#[test]
fn handicap_compensation_is_a_line_of_whites_count() {
    let compensation = |handicap| {
        RuleSet::ALL.map(|rules| {
            let (game, dead) = diagram(WALLS, rules);
            game.count(&dead, Score::ZERO, handicap).tally.white.handicap
        })
    };
    assert_eq!(compensation(4), [4, 0, 0, 3, 0, 0]);
    assert_eq!([compensation(0), compensation(1)], [[0; 6]; 2]);
    let (game, dead) = diagram(WALLS, Chinese);
    assert_eq!(game.count(&dead, score("0.5"), 4).lead(), Some((White, score("7.5"))));
}

#[test]
fn an_empty_board_is_jigo_whatever_is_called_dead() {
    for rules in RuleSet::ALL {
        let (game, _) = diagram(". . \n . .", rules);
        let dead = BTreeSet::from([Point::new(0, 0), Point::new(9, 9)]);
        assert_eq!(game.count(&dead, Score::ZERO, 0).lead(), None);
    }
}

#[test]
fn eyes_in_a_seki_score_only_under_area_counting() {
    let seki = "
        . X . O . O X .
        X X X O O O X .
        O O O X X X X .
        . . O X . . . .
        . . O X . . . .
        . . O X . . . .";
    assert_seki_eyes(seki, "A6 E6");
}

#[test]
fn a_false_eye_does_not_lift_a_group_out_of_seki() {
    let seki = "
        . X . X . O . O X .
        X X X O O O O O X .
        O O O X X X X X X .
        . . O X . . . . . .
        . . O X . . . . . .
        . . O X . . . . . .";
    assert_seki_eyes(seki, "A6 C6 G6");
}

#[test]
fn two_one_eyed_groups_are_in_seki_with_an_eyeless_one_between_them() {
    let seki = "
        . X . O O O . X .
        X X X O O O X X X
        O O O X X X O O O
        . . O X . X O . .
        . . O X . X O . .
        . . O X . X O . .";
    assert_seki_eyes(seki, "A6 J6");
}

#[test]
fn a_big_eye_with_a_dead_stone_on_its_vital_point_is_one_eye() {
    let seki = "
        . o . X . O . x . O X .
        X X X X X O O O O O X .
        O O O O O X X X X X X .
        . . . . O X . . . . . .";
    assert_seki_eyes(seki, "A4 B4 C4 G4 H4 J4");
}

#[test]
fn an_eye_of_six_points_with_a_dead_shape_in_it_is_one_eye() {
    let seki = "
        X X X X X . O O O O O X . .
        X o o X X O O x x O O X . .
        X o o o X O O x x x O X . .
        X X . X X O O O . O O X . .
        X X X X X O O O O O O X . .
        O O O O O X X X X X X X . .
        . . . . O X . . . . . . . .";
    assert_seki_eyes(seki, "B6 C6 B5 C5 D5 C4 H6 J6 H5 J5 K5 J4");
    let two_eyes = seki.replace("o o", ". .").replace("x x", ". .");
    assert_seki_eyes(&two_eyes, "");
}

/// Asserts that reading finds the dead stones of the diagram from either wrong guess about the
/// chain on `name`: that it lives with all else, or that it alone is dead.
#[track_caller]
fn assert_read_out(text: &str, name: &str) {
    let (game, dead) = diagram(text, Japanese);
    let in_doubt = BTreeSet::from_iter(chain(game.grid(), point(&game, name)));
    for guess in [BTreeSet::new(), in_doubt] {
        assert_eq!(read_out(game.grid(), guess.clone()), dead, "from {guess:?} in {text}");
    }
}

#[test]
fn reading_tells_a_dead_shape_from_life_and_from_seki() {
    let wall = "O O O O O O O . . \n . . . . . . . . . \n . . . . . . . . .";
    for (top, second) in [
        (". O O O . X O . .", "X X X X X X O . ."),
        (". O O O . X . O .", "X X X X X X O O ."),
        (". X . X X X O . .", "X X X X X X O . ."),
        (". O . x x x O . .", "x x x x x x O . ."),
        (". . x x x . O . .", "x x x x x . O . ."),
        (". x x . x O O . .", "x x x x O . O . ."),
    ] {
        assert_read_out(&format!("{top}\n{second}\n{wall}"), "A4");
    }
}

#[test]
fn bent_four_in_the_corner_is_dead() {
    let corner = "
        O O . x O . .
        O x x x O . .
        . x O O O . .
        x x O . . . .
        O O O . . . .
        . . . . . . .";
    assert_read_out(corner, "B5");
}

#[test]
fn a_race_is_read_with_its_outside_liberties() {
    let race = "
        . . O . . . X o . X . .
        . . O X X X X o X X . .
        . . O O O O X o X . . .
        . . . . . O X o X . . .
        . . . . . O O X X . . .";
    let (game, dead) = diagram(race, Japanese);
    assert_eq!(read_out(game.grid(), BTreeSet::new()), dead);
}

#[test]
fn a_large_group_without_eye_space_is_dead_however_many_liberties_it_has() {
    let dragon = "
        . O O O O O O O O O O O O O O X .
        . O . . . . . . . . . . . . O X .
        . O . x x x x x x x x x . . O X .
        . O . x . x x x x x x x . . O X .
        . O . x x x x x x x x x . . O X .
        . O . . . . . . . . . . . . O X .
        . O O O O O O O O O O O O O O X .";
    assert_read_out(dragon, "D5");
    let (game, _) = diagram(&dragon.replace("x . x x x", "x . x . x"), Japanese);
    assert_eq!(read_out(game.grid(), BTreeSet::new()), BTreeSet::new());
}

#[test]
fn unfilled_dame_make_no_seki() {
    let bamboo_joints = "
        . X . O .
        X X . O O
        . . . . .
        X X . O O
        . X . O .";
    assert_eq!(territory(bamboo_joints, Japanese), (2, 2));
    let straight_threes = "
        . X . O .
        . X . O .
        . X . O .";
    assert_eq!(territory(straight_threes, Japanese), (3, 3));
}

#[test]
fn a_false_eye_is_territory_only_under_area_counting() {
    let in_atari = "
        . X . X . X O . O .
        X X X X X O O O O O";
    let once_the_dame_is_filled = "
        . X . X . X . O . O .
        X X X X X O O O O O O";
    for text in [in_atari, once_the_dame_is_filled] {
        assert_eq!([territory(text, Japanese), territory(text, Chinese)], [(2, 2), (3, 2)]);
    }
}

#[test]
fn filling_one_false_eye_can_force_the_next() {
    let position = "
        . X . X . X X . X O . O .
        X X X X X O X X O O O O O
        O O O O O O O O O O O O O";
    assert_eq!(territory(position, Japanese), (2, 2));
}

#[test]
fn a_point_is_territory_if_the_stones_beside_it_can_connect_by_a_dame() {
    let position = "
        . X X . O O O
        X X . X O . O
        . X X . O O .";
    assert_eq!(territory(position, Japanese), (3, 2));
}

fn borders(text: &str) -> (Game, Borders) {
    let (game, dead) = diagram(text, Japanese);
    let borders = game.borders(&dead);
    (game, borders)
}

const CLOSED: &str = "
    . . . O X . . . .
    . . . O X . . . .
    . x . O X . . . .
    . . O . X . . . .
    . . O . . X . . .
    . . O . . X . o .
    . . O O . X . . .
    . . . O X X . . .
    . . . O X . . . .";

#[test]
fn a_gap_in_a_wall_is_found_but_dame_are_no_gaps() {
    let (top, foot) = (". . . O X . . . .\n", "X X . . .\n    . . . O X");
    for (text, gaps) in [
        (CLOSED.into(), ""),
        (CLOSED.replacen(top, ". . . O . . . . .\n", 1), "E9"),
        (CLOSED.replacen(top, ". . . O . . . . .\n", 2), "E9 E8"),
        (CLOSED.replace("x . O X", "x . . X"), "D7"),
        (CLOSED.replace(foot, "X X . . .\n    . . . . ."), "D1 E1"),
    ] {
        let (game, borders) = borders(&text);
        assert_eq!(Vec::from_iter(borders.gaps), points(&game, gaps), "{text}");
        assert!(!borders.is_wide_open, "{text}");
    }
}

#[test]
fn a_board_that_nobody_has_walled_off_is_wide_open() {
    let middle_game = "C3 g7 C7 g3 E5 f6 E6 f4 E4 f7 E2 c5 B5";
    for stones in ["", "E5", "C3 g7", "C3 G7 C7 G3 E5", "D5 E5", middle_game] {
        let mut game = Game::new(Size::square(9).unwrap(), Chinese);
        for name in stones.split_whitespace() {
            let stone = if name.starts_with(char::is_uppercase) { Black } else { White };
            game.set_up(point(&game, name), Some(stone));
        }
        let white = game.grid().stones().filter(|&(_, stone)| stone == White);
        for dead in [BTreeSet::new(), white.map(|(at, _)| at).collect()] {
            assert!(game.borders(&dead).is_wide_open, "{stones} without {dead:?}");
        }
    }
}

#[test]
fn a_two_headed_dragon_is_alive_and_makes_no_seki() {
    let dragon = "
        . X X X X X X
        X O O O O O X
        X O . O . O X
        X O O O O O X
        X X X X X X .";
    assert_eq!(territory(dragon, Japanese), (2, 2));
}

#[test]
fn only_stones_inside_unconditional_life_are_surely_dead() {
    let two_eyes = "
        . X . o X . .
        X X X X X . .
        . . . . . O .";
    let one_eye = "
        X X . O X . .
        X X X X X . .
        . . . . . O .";
    let false_eye = "
        X . X . O X .
        O X X X X X .
        O O . . . . .";
    for text in [two_eyes, one_eye, false_eye, "O O \n O ."] {
        let (game, dead) = diagram(text, Chinese);
        assert_eq!(surely_dead(game.grid(), Chinese), dead, "{text}");
        assert_eq!(surely_dead(game.grid(), TrompTaylor), BTreeSet::new());
    }
}

#[test]
fn suicide_can_spoil_an_unconditional_eye() {
    let corner = "
        o . X . X .
        . X X X X .
        X X . . . .";
    let (game, dead) = diagram(corner, Japanese);
    assert_eq!(surely_dead(game.grid(), Japanese), dead);
    assert_eq!(surely_dead(game.grid(), NewZealand), BTreeSet::new());
}

#[test]
fn a_click_takes_along_the_chains_that_share_liberties_and_are_no_larger() {
    let position = "
        X X X . X O X . . X
        . . . X . O X . . .
        X X . . . O X X X X";
    let (game, _) = diagram(position, Chinese);
    for (click, stones) in [
        ("B3", "A3 B3 C3 D2 E3 A1 B1"),
        ("A1", "A1 B1"),
        ("D2", "D2 E3"),
        ("G2", "G1 G2 G3 H1 J1 K1 K3"),
        ("A2", ""),
    ] {
        assert_eq!(group(game.grid(), point(&game, click)), points(&game, stones), "{click}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    /// Even on a board that play could not reach, with marks that split chains or hold no stone.
    #[test]
    fn any_stones_can_be_read_out_and_counted(
        (width, height) in (2..6u8, 2..6u8),
        cells in prop::collection::vec((0..7u8, any::<bool>()), 25),
    ) {
        let mut game = Game::new(Size::new(width, height).unwrap(), Japanese);
        let mut marks = BTreeSet::new();
        for (point, (cell, is_marked)) in game.grid().size().points().zip(cells) {
            game.set_up(point, (cell > 0).then_some(if cell < 4 { Black } else { White }));
            marks.extend(is_marked.then_some(point));
        }
        let grid = game.grid();
        prop_assert!(read_out(grid, BTreeSet::new()).iter().all(|&point| grid[point].is_some()));
        let dead = read_out(grid, marks);
        let (count, borders) = (game.count(&dead, Score::ZERO, 0), game.borders(&dead));
        let is_open = |point| grid[point].is_none() || dead.contains(&point);
        prop_assert!(count.territory.stones().all(|(point, _)| is_open(point)));
        prop_assert!(borders.gaps.iter().all(|&gap| is_open(gap) && count.territory[gap].is_none()));
    }
}
