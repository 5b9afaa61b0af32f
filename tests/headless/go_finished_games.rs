//! The count of whole games from the reference data.

use std::collections::BTreeSet;

use tengen::board::{Point, Size};
use tengen::formats;
use tengen::game::{Move, Property, Record, Table, property};
use tengen::go::RuleSet::Chinese;
use tengen::go::{Game, RuleSet, Score, surely_dead};

use crate::support::go::points;
use crate::support::{shared, shared_table};

/// A finished game of the reference data, at the end of its main line.
struct Finished {
    game: Game,
    handicap: u8,
}

impl Finished {
    fn read(file: &str, side: &str, rules: RuleSet) -> Self {
        let path = shared("go/scoring").join(file);
        let record = formats::read_file(&path).unwrap().first;
        let mut game = Game::new(Size::square(side.parse().unwrap()).unwrap(), rules);
        for property in record.line_from(Record::ROOT).flat_map(|node| record.properties(node)) {
            apply(&mut game, property);
        }
        let handicap = record.get(Record::ROOT, "HA").map_or(0, |text| text.parse().unwrap());
        Self { game, handicap }
    }
}

fn apply(game: &mut Game, found: &Property) {
    let (size, text) = (game.grid().size(), found.text());
    if let Some(stone) = property::mover(found.name()) {
        match property::parse_move(&text, size).unwrap() {
            Move::Place(point) => game.force(stone, Some(point)),
            Move::Pass => game.force(stone, None),
        }
    } else if let Some(colour @ ("B" | "W" | "E")) = found.name().strip_prefix('A') {
        for point in property::parse_points(&text, size).unwrap() {
            game.set_up(point, property::parse_stone(colour));
        }
    }
}

fn listed(game: &Game, names: &str) -> BTreeSet<Point> {
    points(game, names.trim_matches('-')).into_iter().collect()
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn reference_games_come_to_their_listed_results() {
    for row in shared_table("go/scoring/EXPECTED.tsv") {
        let [file, _, _, side, rules, komi, dead, _, result, ..] = &row[..] else { panic!() };
        if result != "-" {
            let Finished { game, handicap } =
                Finished::read(file, side, RuleSet::parse(rules).unwrap());
            let (winner, margin) = game
                .count(&listed(&game, dead), Score::parse(komi).unwrap(), handicap)
                .lead()
                .unwrap();
            assert_eq!(&format!("{}+{margin}", property::of(winner).play), result, "{file}");
        }
    }
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn no_living_stone_of_a_reference_game_is_called_surely_dead() {
    for row in shared_table("go/scoring/EXPECTED.tsv") {
        let [file, _, _, side, _, _, dead, ..] = &row[..] else { panic!() };
        let game = Finished::read(file, side, Chinese).game;
        assert!(surely_dead(game.grid(), Chinese).is_subset(&listed(&game, dead)), "{file}");
    }
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn counted_games_are_closed_and_come_to_their_results_with_the_players_marks() {
    let path = shared("go/counted.sgf");
    let text = std::fs::read_to_string(path).unwrap();
    let (mut miscounted, mut with_gaps, mut wide_open) = (Vec::new(), Vec::new(), Vec::new());
    for (game, line) in text.lines().zip(1..) {
        let record = formats::read(game.as_bytes()).unwrap().first;
        let table = Table::from_record(record, &mut Vec::new()).unwrap();
        // A table shows the count only if it gives the recorded result.
        let Some(scoring) = table.scoring() else {
            miscounted.push(line);
            continue;
        };
        let borders = table.position().go_scoring().unwrap().borders(&scoring.dead);
        with_gaps.extend((!borders.gaps.is_empty()).then_some(line));
        wide_open.extend(borders.is_wide_open.then_some(line));
    }
    assert!(miscounted.len() <= 3, "{miscounted:?}");
    assert!(with_gaps.len() <= 2 && wide_open.is_empty(), "{with_gaps:?}, {wide_open:?}");
}
