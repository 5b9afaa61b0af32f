//! How the built-in opponent plays Go, and how it judges a finished game.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen::board::{ByStone, Point, Size, Stone};
use tengen::engine::go::network::Network;
use tengen::engine::go::{Engine, Limits, Position, dead_stones, estimate};
use tengen::engine::{Builtin, Opponent, SearchLimits, StopSignal};
use tengen::formats;
use tengen::game::{
    Action, GameSetup, GoRules, Level, Move, Outcome, Phase, Player, Reason, Rules, Table,
};
use tengen::go::{Game, RuleSet, Score, notation};

use crate::support;
use crate::support::go::{diagram, point};

static GO_ON: AtomicBool = AtomicBool::new(false);

fn limits(level: u8) -> Limits<'static> {
    Limits { visits: Some(150), ..Limits::new(Level::new(level).unwrap(), Duration::MAX, &GO_ON) }
}

fn choose(position: &Position, limits: &Limits) -> Action {
    Engine::new(None, 1).choose(position, limits)
}

/// Black's territory holds a dead stone, and nothing is left to play.
const FINISHED: &str = "
    . . . X O . . . .
    . . . X O . . . .
    . o . X O . O . .
    . X . X O . . . .
    X X X X O O O O O
    . . . X O . . . .
    . X . X O . O . .
    . . . X O . . . .
    . . . X O . . . .";

#[test]
fn every_level_passes_when_the_game_is_over_unless_dead_stones_would_count() {
    for rules in RuleSet::ALL {
        for (level, turn, komi) in [
            (1, Stone::Black, 0.5),
            (5, Stone::White, -30.5),
            (10, Stone::Black, -9.5),
            (10, Stone::White, 7.5),
            (8, Stone::Black, 20.5),
            (7, Stone::Black, 40.5),
        ] {
            let position = Position::new(diagram(FINISHED, rules).0, turn, komi);
            let action = choose(&position, &limits(level));
            if rules.removes_dead_stones() {
                assert_eq!(action, Action::Pass, "{rules:?}, level {level}, {turn:?}");
            } else if turn == Stone::Black {
                assert_ne!(action, Action::Pass, "level {level}");
            }
        }
    }
}

#[test]
fn it_closes_its_border_before_it_passes() {
    let open = FINISHED.replacen(". . . X O", ". . . . O", 1);
    for rules in [RuleSet::Chinese, RuleSet::Japanese] {
        let mut position = Position::new(diagram(&open, rules).0, Stone::White, -12.5);
        position.play(Move::Pass);
        for level in [6, 10] {
            assert!(matches!(choose(&position, &limits(level)), Action::Place(at) if at.y == 0));
        }
    }
}

#[test]
fn it_runs_from_a_ladder_only_if_that_is_broken() {
    let size = Size::square(19).unwrap();
    for (breaker, runs) in [("R3", false), ("Q16", true)] {
        let mut position = Position::new(Game::new(size, RuleSet::Chinese), Stone::Black, 7.5);
        for name in format!("D6 E6 E5 D16 F5 {breaker} E7 F6 G6 F7 F8 G7 H7 G8 G9 H8 J8").split(' ')
        {
            position.play(Move::Place(notation::parse(name, size).unwrap()));
        }
        let escape = Action::Place(point(position.game(), "H9"));
        assert_eq!(choose(&position, &limits(9)) == escape, runs, "White on {breaker}");
    }
}

#[test]
fn it_resigns_only_a_hopeless_game_and_only_if_it_may() {
    let open = FINISHED.replacen("X O", ". .", 1);
    for (komi, may_resign, resigns) in
        [(25.5, true, true), (25.5, false, false), (-25.5, true, false)]
    {
        let mut position = Position::new(diagram(&open, RuleSet::Chinese).0, Stone::Black, komi);
        // As if it had been played this far.
        (0..40).for_each(|_| position.play(Move::Pass));
        let action = choose(&position.afresh(Stone::Black), &Limits { may_resign, ..limits(8) });
        assert_eq!(action == Action::Resign, resigns, "{komi}");
    }
}

#[test]
fn it_answers_when_stopped_at_once_and_on_several_threads() {
    let game = Game::new(Size::square(9).unwrap(), RuleSet::Chinese);
    let (position, stop) = (Position::new(game, Stone::Black, 7.5), AtomicBool::new(true));
    let stopped = Limits { visits: None, stop: &stop, threads: 3, ..limits(10) };
    for limits in [stopped, Limits { threads: 4, ..limits(10) }] {
        let Action::Place(at) = choose(&position, &limits) else { panic!() };
        assert!((2..7).contains(&at.x) && (2..7).contains(&at.y));
    }
}

fn play_out(size: Size, rules: GoRules, levels: [u8; 2], seed: u64) -> Table {
    let players =
        ByStone::from_fn(|stone| Player::computer(Level::new(levels[stone as usize]).unwrap()));
    let mut table =
        Table::new(GameSetup { size, rules: Rules::Go(rules), players, ..GameSetup::default() });
    let mut builtin = Builtin::new(
        seed,
        SearchLimits { time: Duration::MAX, threads: 1, ..SearchLimits::usual() },
    );
    builtin.resigns = false;
    while let Some(request) = table.request() {
        assert!(request.position.move_count() < 3 * size.area() + 30, "{size}, {rules:?}");
        table
            .answer(request.generation, builtin.answer(&request, &StopSignal::default()).unwrap())
            .unwrap();
    }
    let dead = dead_stones(&Network::built_in(), &Position::of(table.position()).unwrap());
    table.propose(table.generation(), dead);
    table
}

#[test]
fn games_come_to_a_count_on_any_board_under_any_rules() {
    let sizes = [(2, 2), (3, 5), (5, 5), (6, 11), (7, 7), (9, 9)];
    for ((width, height), rule_set) in sizes.into_iter().zip(RuleSet::ALL) {
        let table = play_out(Size::new(width, height).unwrap(), rule_set.into(), [2, 7], 1);
        assert!(matches!(table.phase(), Phase::Over(Outcome { reason: Reason::Count(_), .. })));
    }
    let large =
        Position::new(Game::new(Size::square(25).unwrap(), RuleSet::Aga), Stone::Black, 7.5);
    assert!(matches!(choose(&large, &limits(7)), Action::Place(_)));
}

#[test]
fn a_strong_level_gives_a_weak_one_three_stones_and_wins() {
    let rules =
        GoRules { handicap: 3, komi: Score::ZERO, free_handicap: true, ..RuleSet::Japanese.into() };
    let Phase::Over(outcome) = play_out(Size::square(9).unwrap(), rules, [1, 7], 2).phase() else {
        panic!()
    };
    assert_eq!(outcome.winner, Some(Stone::White));
}

#[test]
fn white_plays_on_against_any_handicap() {
    for (side, handicap, level) in [(9, 5, 1), (9, 9, 6), (7, 4, 8)] {
        let rules = GoRules { handicap, free_handicap: true, ..RuleSet::Chinese.into() };
        let table = play_out(Size::square(side).unwrap(), rules, [6, level], 1);
        let moves = table.position().moves().iter();
        let mut first = moves.filter(|played| played.stone == Stone::White).take(4);
        assert!(first.all(|played| played.at != Move::Pass), "{side}, {handicap}");
    }
}

/// Twelve moves and 15 handicap stones.
fn sample_of_play(mut engine: Engine, level: u8) -> Vec<Point> {
    let empty =
        Position::new(Game::new(Size::square(13).unwrap(), RuleSet::Chinese), Stone::Black, 7.5);
    let (limits, mut points) = (limits(level), Vec::new());
    let mut position = empty.clone();
    while points.len() < 12 {
        let Action::Place(point) = engine.choose(&position, &limits) else { panic!() };
        position.play(Move::Place(point));
        points.push(point);
    }
    let mut position = empty;
    for _ in 0..15 {
        let point = engine.handicap_stone(&position, 15, limits.level).unwrap();
        position.play(Move::Place(point));
        position.give_turn(Stone::Black);
        points.push(point);
    }
    points
}

#[test]
fn all_levels_but_the_top_play_with_the_network_that_they_were_rated_with() {
    let path = "assets/networks/go-levels.bin.gz";
    assert_eq!(crc32fast::hash(&std::fs::read(path).unwrap()), 0x9b8b_7874);
    let rated = Arc::new(Network::open(path.as_ref()).unwrap());
    let plays_alike = |level| {
        sample_of_play(Engine::new(None, 1), level)
            == sample_of_play(Engine::new(Some(Arc::clone(&rated)), 1), level)
    };
    assert_eq!([3, 9, 10].map(plays_alike), [true, true, false]);
}

#[test]
fn weak_levels_vary_their_play() {
    let position =
        Position::new(Game::new(Size::square(9).unwrap(), RuleSet::Chinese), Stone::Black, 7.5);
    let mut engine = Engine::new(None, 1);
    let first = |_| {
        if let Action::Place(at) = engine.choose(&position, &limits(2)) { at } else { panic!() }
    };
    let moves: BTreeSet<_> = (0..30).map(first).collect();
    assert!(
        moves.len() > 6 && moves.iter().all(|at| (1..8).contains(&at.x) && (1..8).contains(&at.y))
    );
}

#[test]
fn dead_groups_are_told_from_living_ones_and_from_seki() {
    let one_eye_and_two = "
        . o X . . X O . O
        o o X . . X O O .
        X X X . . X O . O
        . . . . . X O O O
        . . . o . X X X X
        X X X X X X X . .
        O O O O O O X X X
        . . . x . O O O O
        . . . . . . . . .";
    let seki = "
        . O O O . X O . .
        X X X X X X O . .
        O O O O O O O O .
        . . O . . . . . .
        O O O O O O O O O
        X X X X X X X X X
        . . . . . . . . .
        . . X . . o . X .
        . . . . . . . . .";
    for (text, rules) in [
        (FINISHED, RuleSet::Japanese),
        (one_eye_and_two, RuleSet::Chinese),
        (seki, RuleSet::Japanese),
    ] {
        let (game, dead) = diagram(text, rules);
        assert_eq!(
            dead_stones(&Network::built_in(), &Position::new(game, Stone::Black, 6.5)),
            dead,
            "{text}"
        );
    }
    let as_it_stands = Position::new(diagram(FINISHED, RuleSet::TrompTaylor).0, Stone::Black, 6.5);
    assert_eq!(dead_stones(&Network::built_in(), &as_it_stands), BTreeSet::new());
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn most_reference_games_are_marked_exactly_right() {
    let rows = support::shared_table("go/scoring/EXPECTED.tsv");
    let is_wrong = |row: &&Vec<String>| {
        let path = support::shared(&format!("go/scoring/{}", row[0]));
        let table = Table::from_record(formats::read_file(&path).unwrap().first, &mut Vec::new());
        let position = Position::of(table.unwrap().position()).unwrap();
        let listed = |names: &str| support::go::points(position.game(), names.trim_matches('-'));
        let (dead, either_way) = (BTreeSet::from_iter(listed(&row[6])), listed(&row[7]));
        let found = dead_stones(&Network::built_in(), &position);
        found.symmetric_difference(&dead).any(|point| !either_way.contains(point))
    };
    let wrong: Vec<_> = rows.iter().filter(is_wrong).map(|row| &row[0]).collect();
    assert!(rows.len() - wrong.len() >= 69, "{wrong:?}");
}

/// Black's long group has one eye, too far from its other end for the network to see.
const ONE_EYED: &str = "
    . x x x x x x x x x x x x
    x x O O O O O O O O O x x
    x x O . . . . . . . O . x
    x x O . . . . . . . O x x
    x . O . . . . . . . O x x
    x x O . . . . . . . O . x
    O O O O O O O O O O O O O
    X X X X X X X X X X X X X
    . . . . . . . . . . . . .
    . . . X . . . . . X . . .
    . . . . . . . . . . . . .";

#[test]
fn a_large_group_with_one_eye_is_dead() {
    let (game, dead) = diagram(ONE_EYED, RuleSet::Japanese);
    assert_eq!(dead_stones(&Network::built_in(), &Position::new(game, Stone::Black, 6.5)), dead);
}

#[test]
fn the_estimate_of_a_finished_game_is_its_count() {
    let network = Network::built_in();
    for (text, passes, lead) in [(FINISHED, 0, 13.5), (FINISHED, 2, 13.5), (ONE_EYED, 2, 59.5)] {
        let (game, dead) = diagram(text, RuleSet::Japanese);
        let mut position = Position::new(game, Stone::Black, 6.5);
        (0..passes).for_each(|_| position.play(Move::Pass));
        let estimate = estimate(&network, &position);
        assert_eq!((estimate.lead, estimate.is_count), (lead, true), "{text}");
        assert_eq!(estimate.ownership.lost_stones(position.grid()), dead);
    }
    let (open, _) = diagram(&FINISHED.replacen("X O", ". O", 1), RuleSet::Japanese);
    let mut unplayed =
        Position::new(Game::new(open.grid().size(), open.rules()), Stone::Black, 6.5);
    (0..2).for_each(|_| unplayed.play(Move::Pass));
    for position in [Position::new(open, Stone::Black, 6.5), unplayed] {
        assert!(!estimate(&network, &position).is_count);
    }
}

#[test]
fn it_lets_a_long_cycle_void_only_a_game_that_it_would_lose() {
    let three_kos = "
        . X . X O . O . O
        X X X X X O O O O
        X X X X O . O O O
        X X X X X O O O O
        X X X X . X O O O
        X X X X X O O O O
        X X X X O . O O O
        X X X X X O O O O
        . X . X O O O . O";
    for (level, komi, voids) in [(1, 30.5, false), (9, 30.5, false), (9, -30.5, true)] {
        let mut position =
            Position::new(diagram(three_kos, RuleSet::Japanese).0, Stone::Black, komi);
        for name in "F7 E5 F3 E7 F5 E3".split(' ').cycle().take(11) {
            position.play(Move::Place(point(position.game(), name)));
        }
        let repeats = Action::Place(point(position.game(), "E3"));
        assert_eq!(choose(&position, &limits(level)) == repeats, voids, "level {level}, {komi}");
    }
}

#[test]
fn level_1_plays_a_lost_game_on_to_the_count() {
    let resigns = |weak: Level, seed| {
        let players =
            ByStone { black: Player::computer(weak), white: Player::computer(Level::LADDER[5]) };
        let (size, rules) = (Size::square(9).unwrap(), Rules::Go(RuleSet::Chinese.into()));
        let mut table = Table::new(GameSetup { size, rules, players, ..GameSetup::default() });
        let mut builtin = Builtin::new(seed, SearchLimits::usual());
        while let Some(request) = table.request() {
            assert!(request.position.move_count() < 3 * size.area());
            table
                .answer(
                    request.generation,
                    builtin.answer(&request, &StopSignal::default()).unwrap(),
                )
                .unwrap();
        }
        table.phase() == Phase::Over(Outcome::win(Stone::White, Reason::Resignation))
    };
    assert!((0..6).all(|seed| !resigns(Level::nearest(1.0 + 0.1 * seed as f64), seed)));
    assert!((0..6).any(|seed| resigns(Level::LADDER[1], seed)));
}
