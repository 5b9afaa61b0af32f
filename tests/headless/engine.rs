//! The computer's play, as the referee sees it.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use proptest::prelude::*;
use tengen::board::Stone::{Black, White};
use tengen::board::{ByStone, Grid, Point, Size, Stone};
use tengen::engine::gomoku::{Engine, Limits, SearchInput, Variant, replay};
use tengen::game::Level;
use tengen::gomoku::{DEFAULT_SIZE, Rule, SIDES, is_forbidden, winning_line, winning_points};

use crate::support::{grid, point, points, seeded, shared_table};

static GO_ON: AtomicBool = AtomicBool::new(false);
static STOPPED: AtomicBool = AtomicBool::new(true);

/// With no ceiling, so that the result does not depend on the machine.
fn untimed(level: u8) -> Limits<'static> {
    Limits::new(Level::new(level).unwrap(), Duration::MAX, &GO_ON)
}

/// Each of `levels` already stopped, with no time, and with a little.
fn hurried(levels: RangeInclusive<u8>) -> impl Iterator<Item = Limits<'static>> {
    levels.map(untimed).flat_map(|limits| {
        let within = |time| Limits { time, ..limits };
        [
            Limits { stop: &STOPPED, ..limits },
            within(Duration::ZERO),
            within(Duration::from_millis(1)),
        ]
    })
}

fn choice(grid: &Grid, rule: Rule, stone: Stone, limits: &Limits) -> Point {
    Engine::new(1).choose(&SearchInput::new(grid, rule, stone), limits).unwrap()
}

fn is_legal(&SearchInput { grid, variant, stone, .. }: &SearchInput, point: Point) -> bool {
    grid[point].is_none() && !(variant.restricts(stone) && is_forbidden(grid, point))
}

struct Game {
    moves: Vec<Point>,
    winner: Option<Stone>,
}

/// Plays a position out, and checks every move with the referee.
fn play_out(start: &SearchInput, levels: ByStone<u8>, engine: &mut Engine) -> Game {
    let (mut grid, mut stone) = (start.grid.clone(), start.stone);
    let Variant::Table(rule) = start.variant else { panic!("the referee knows no such rule") };
    let mut moves = Vec::new();
    loop {
        let input = SearchInput::new(&grid, rule, stone);
        let Some(point) = engine.choose(&input, &untimed(levels[stone])) else {
            assert!(!grid.empty_points().any(|point| is_legal(&input, point)));
            return Game { moves, winner: None };
        };
        assert!(is_legal(&input, point), "{point:?} after {moves:?}");
        moves.push(point);
        if winning_line(&grid, point, stone, rule).is_some() {
            return Game { moves, winner: Some(stone) };
        }
        grid[point] = Some(stone);
        stone = stone.other();
    }
}

fn whole_game(size: Size, rule: Rule, levels: ByStone<u8>, engine: &mut Engine) -> Game {
    play_out(&SearchInput::new(&Grid::new(size), rule, Black), levels, engine)
}

#[test]
fn every_level_opens_in_the_centre() {
    for limits in hurried(Level::RANGE) {
        assert_eq!(choice(&grid("", ""), Rule::Renju, Black, &limits), point("h8"));
    }
}

#[test]
fn every_level_varies_its_reply() {
    let grid = grid("h8", "");
    let input = SearchInput::new(&grid, Rule::Freestyle, White);
    for level in Level::RANGE {
        let limits = Limits { time: Duration::from_millis(2), ..untimed(level) };
        let replies: HashSet<_> =
            (0..12).map(|seed| Engine::new(seed).choose(&input, &limits)).collect();
        assert!(replies.len() > 1, "level {level}");
    }
}

#[test]
fn a_seed_fixes_the_game() {
    let levels = ByStone { black: 3, white: 6 };
    let game =
        |seed| whole_game(DEFAULT_SIZE, Rule::Standard, levels, &mut Engine::new(seed)).moves;
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn a_stone_that_makes_six_is_blocked_in_freestyle_and_ignored_in_standard() {
    let grid = grid("c8 d8 e8 g8 h8", "h3 i3 j3 b8");
    for limits in hurried(3..=10) {
        assert_eq!(choice(&grid, Rule::Freestyle, White, &limits), point("f8"));
    }
    assert!(points("g3 k3").contains(&choice(&grid, Rule::Standard, White, &untimed(10))));
}

#[test]
fn in_caro_a_five_is_also_stopped_at_its_far_end() {
    // Only i8 stops both the five on f8 and the one on i8 itself.
    let grid = grid("d8 e8 g8 h8 i9 i10 i11 i12", "c8 i13");
    for limits in hurried(3..=10) {
        assert_eq!(choice(&grid, Rule::Caro, White, &limits), point("i8"));
    }
}

#[test]
fn a_forbidden_only_block_is_not_played_and_the_search_ends() {
    let (grid, stone) = replay("h8 g6 f6 g5 f7 g4 h7 g3 g2 a1");
    assert!(is_forbidden(&grid, point("g7")));
    for limits in hurried(Level::RANGE).chain(Level::RANGE.map(untimed)) {
        let chosen = choice(&grid, Rule::Renju, stone, &limits);
        assert!(is_legal(&SearchInput::new(&grid, Rule::Renju, stone), chosen));
    }
}

#[test]
fn white_wins_with_a_four_whose_block_is_forbidden() {
    let grid = grid("h8 f6 f7 h7 g2", "g5 g4 g3 a1");
    for level in 5..=10 {
        assert_eq!(choice(&grid, Rule::Renju, White, &untimed(level)), point("g6"));
    }
}

#[test]
fn a_won_game_is_ended_by_the_shortest_line() {
    // The four-three on h8 takes five moves, and the spare fours would only add to them.
    let grid = grid("e8 f8 g8 h9 h10 a1 b1 c1 o13 o14 o15", "d8 a15 c14 m2 o4");
    let start = SearchInput::new(&grid, Rule::Freestyle, Black);
    for level in 6..=10 {
        let game = play_out(&start, ByStone { black: level, white: 10 }, &mut Engine::new(1));
        assert_eq!((game.winner, game.moves.len()), (Some(Black), 5), "level {level}");
    }
}

#[test]
fn a_lost_side_still_blocks() {
    let open_four = grid("e8 f8 g8 h8", "a1");
    let two_threes = grid("f8 g8 h8 h9 h10", "a1");
    for level in 4..=10 {
        let block = |grid| choice(grid, Rule::Freestyle, White, &untimed(level));
        assert!(points("d8 i8").contains(&block(&open_four)));
        assert!(points("e8 i8 h7 h11").contains(&block(&two_threes)));
    }
}

#[test]
fn another_thread_can_stop_an_endless_search() {
    let stop = AtomicBool::new(false);
    let limits = Limits { stop: &stop, ..untimed(10) };
    std::thread::scope(|scope| {
        let search = scope.spawn(|| choice(&grid("h8", ""), Rule::Renju, White, &limits));
        std::thread::sleep(Duration::from_millis(20));
        stop.store(true, Ordering::Relaxed);
        assert_ne!(search.join().unwrap(), point("h8"));
    });
}

#[test]
fn more_threads_search_more_and_find_the_same_win() {
    let mut engine = Engine::new(1);
    engine.resources.threads = 3;
    let (won, open) = (grid("e8 f8 g8 h9 h10", "d8 a15 c14 m2 o4"), grid("h8 h5", "i9"));
    assert_eq!(
        engine.choose(&SearchInput::new(&won, Rule::Renju, Black), &untimed(10)),
        Some(point("h8"))
    );

    let (input, mut own_nodes) = (SearchInput::new(&open, Rule::Renju, White), 0);
    let limits = Limits { depth: 14, ..untimed(10) };
    let result = engine.think(&input, &limits, |it| own_nodes = it.nodes).unwrap();
    assert!(result.nodes > own_nodes && is_legal(&input, result.best()));
}

#[test]
fn one_engine_plays_whole_games_under_every_rule_on_every_size() {
    let mut engine = Engine::new(7);
    for (side, level) in SIDES.zip((1..=6).cycle()) {
        for (rule, height) in Rule::ALL.into_iter().zip([side, 27 - side].repeat(2)) {
            let levels = ByStone { black: level, white: 7 - level };
            whole_game(Size::new(side, height).unwrap(), rule, levels, &mut engine);
        }
    }
}

#[test]
fn a_level_beats_one_well_below_it() {
    let mut engine = Engine::new(3);
    for (weak, strong) in [(1, 3), (3, 5), (5, 8)] {
        let wins = Rule::ALL.into_iter().flat_map(|rule| Stone::BOTH.map(|stone| (rule, stone)));
        let wins = wins.filter(|&(rule, stone)| {
            let levels = ByStone::from_fn(|side| if side == stone { strong } else { weak });
            whole_game(DEFAULT_SIZE, rule, levels, &mut engine).winner == Some(stone)
        });
        assert!(wins.count() >= 6, "level {strong} against level {weak}");
    }
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn short_reference_wins_are_converted() {
    let rows = shared_table("gomoku/forced-wins.tsv");
    for row in rows.iter().filter(|row| row[3].parse::<u8>().unwrap() <= 7) {
        let rule = if row[0] == "renju" { Rule::Renju } else { Rule::Freestyle };
        let (grid, stone) = replay(&row[1]);
        let start = SearchInput::new(&grid, rule, stone);
        let game = play_out(&start, ByStone::from_fn(|_| 8), &mut Engine::new(1));
        assert_eq!(game.winner, Some(stone), "{row:?}");
    }
}

fn accepts_draw(grid: &Grid, stone: Stone, engine: Stone) -> bool {
    let input = SearchInput::new(grid, Rule::Freestyle, stone);
    Engine::new(1).accepts_draw(&input, engine, &untimed(3))
}

#[test]
fn a_draw_is_declined_early_on() {
    for engine in Stone::BOTH {
        assert!(!accepts_draw(&grid("", ""), Black, engine));
        assert!(!accepts_draw(&grid("h8 i7", "h9"), White, engine));
    }
}

#[test]
fn only_the_losing_side_takes_a_draw_whoever_is_to_move() {
    let grid = grid("f8 g8 h8 h9 h10", "a1 a15 o1 o15");
    for stone in Stone::BOTH {
        assert!(accepts_draw(&grid, stone, White));
        assert!(!accepts_draw(&grid, stone, Black));
    }
}

#[test]
fn a_draw_is_taken_in_a_dead_or_late_and_level_game() {
    for empty_rows in [0, 1] {
        let mut grid = grid("", "");
        for point in DEFAULT_SIZE.points().filter(|point| point.y >= empty_rows) {
            grid[point] = Some(Stone::BOTH[usize::from((point.x / 2 + point.y) % 2)]);
        }
        assert!(Stone::BOTH.into_iter().all(|engine| accepts_draw(&grid, Black, engine)));
    }
}

/// Any size, from nearly empty to full, with either colour in any excess.
fn any_grid() -> impl Strategy<Value = Grid> {
    let draws = prop::collection::vec((0.0..1.0, 0.0..1.0), 22 * 22);
    let setup = (SIDES, SIDES, 0.0..1.05, 0.2..0.8, draws);
    setup.prop_map(|(width, height, density, black_share, draws)| {
        let mut grid = Grid::new(Size::new(width, height).unwrap());
        for (point, (filled, colour)) in grid.size().points().zip(draws) {
            grid[point] =
                (filled < density).then_some(if colour < black_share { Black } else { White });
        }
        grid
    })
}

fn any_side() -> impl Strategy<Value = (Rule, Stone)> {
    (prop::sample::select(&Rule::ALL), prop::sample::select(&Stone::BOTH))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_legal_point_is_chosen_if_there_is_one(grid in any_grid(), (rule, stone) in any_side()) {
        let input = SearchInput::new(&grid, rule, stone);
        let mut engine = Engine::new(1);
        for limits in hurried(Level::RANGE) {
            match engine.choose(&input, &limits) {
                Some(point) => prop_assert!(is_legal(&input, point)),
                None => prop_assert!(!grid.empty_points().any(|point| is_legal(&input, point))),
            }
        }
    }

    #[test]
    fn from_level_three_no_five_or_block_is_missed(grid in any_grid(), (rule, stone) in any_side()) {
        let input = SearchInput::new(&grid, rule, stone);
        let fives: Vec<_> = winning_points(&grid, stone, rule).collect();
        let threats: Vec<_> = winning_points(&grid, stone.other(), rule).collect();
        let blocks = |&point: &Point| {
            let mut next = grid.clone();
            next[point] = Some(stone);
            let stopped = |&at: &Point| at == point || winning_line(&next, at, stone.other(), rule).is_none();
            is_legal(&input, point) && threats.iter().all(stopped)
        };
        let duties = if fives.is_empty() { grid.empty_points().filter(blocks).collect() } else { fives };
        let mut engine = Engine::new(1);
        for limits in hurried(3..=10) {
            let chosen = engine.choose(&input, &limits);
            prop_assert!(duties.is_empty() || duties.contains(&chosen.unwrap()));
        }
    }
}

#[test]
fn above_level_1_the_computer_never_misses_its_own_five() {
    // A diagonal is the likeliest to be overlooked, and White's four asks to be blocked.
    let grid = grid("e5 f6 g7 h8 a1 a2 a3 a4", "d4 k2 l2 m2 n2 a5");
    let takes = |level: f64, seed| {
        let limits = Limits::new(Level::nearest(level), Duration::MAX, &GO_ON);
        Engine::new(seed).choose(&SearchInput::new(&grid, Rule::Freestyle, Black), &limits)
            == Some(point("i9"))
    };
    assert!([1.1, 2.0, 2.5, 3.0, 3.5].iter().all(|&level| (0..100).all(|seed| takes(level, seed))));
    assert!(!(0..100).all(|seed| takes(1.0, seed)));
}
