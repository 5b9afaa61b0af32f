//! Captures, ko and handicap, by example and against a referee that follows the rule book.

use proptest::prelude::*;
use tengen::board::Stone::{Black, White};
use tengen::board::{ByStone, Grid, Point, Size, Stone};
use tengen::game::{Action, Outcome, Phase};
use tengen::go::RuleSet::{Aga, Chinese, Japanese, Korean, NewZealand, TrompTaylor};
use tengen::go::{
    DEFAULT_SIZE, Game, Refusal, RuleSet, SIDES, fixed_handicap, max_fixed_handicap, notation,
};

use crate::support;
use crate::support::go::{diagram, point, points};

const KO: &str = "
    . X O . .
    X O . O .
    . X O . .";

const SEND_TWO_RETURN_ONE: &str = "
    . . . .
    O O X .
    . X . X";

const TRIPLE_KO: &str = "
    . X O .
    X O . O
    . X O .
    X . X O
    . X O .
    X O . O
    . X O .";

const CORNER: &str = "
    . O .
    X O O
    O . .";

/// The diagram after these moves, which must be legal, with the colours taking turns.
fn after(text: &str, rules: RuleSet, mut stone: Stone, moves: &str) -> Game {
    let (mut game, _) = diagram(text, rules);
    for name in moves.split_whitespace() {
        let at = (name != "pass").then(|| point(&game, name));
        assert_eq!(at.and_then(|at| game.check(stone, at).err()), None, "{name}, {rules:?}");
        game.force(stone, at);
        stone = stone.other();
    }
    game
}

fn check(game: &Game, stone: Stone, name: &str) -> Result<(), Refusal> {
    game.check(stone, point(game, name))
}

/// The rule sets that allow the last of these moves.
fn allowing(text: &str, first: Stone, moves: &str) -> Vec<RuleSet> {
    let (earlier, last) = moves.rsplit_once(' ').unwrap_or(("", moves));
    let stone = if earlier.split_whitespace().count() % 2 == 0 { first } else { first.other() };
    let allows = |&rules: &RuleSet| check(&after(text, rules, first, earlier), stone, last).is_ok();
    RuleSet::ALL.into_iter().filter(allows).collect()
}

fn stones(game: &Game, stone: Stone) -> Vec<Point> {
    let mut points: Vec<_> = game.grid().size().points().collect();
    points.retain(|&point| game.grid()[point] == Some(stone));
    points.sort();
    points
}

#[test]
fn one_move_takes_every_chain_whose_last_liberty_it_fills() {
    let game = after("O O . O X \n X X O X . \n . . X . .", Chinese, Black, "C3");
    assert_eq!(stones(&game, White), []);
    assert_eq!((game.prisoners(Black), game.prisoners(White)), (4, 0));
}

#[test]
fn a_ko_may_be_retaken_only_after_a_move_elsewhere() {
    for rules in RuleSet::ALL {
        let game = after(KO, rules, Black, "C2");
        assert_eq!(check(&game, White, "B2"), Err(Refusal::Ko { stone: point(&game, "C2") }));
        assert_eq!(check(&game, Black, "B2"), Ok(()));
    }
    assert_eq!(allowing(KO, Black, "C2 E3 E1 B2"), RuleSet::ALL);
}

#[test]
fn passes_lift_a_simple_ko_ban_but_not_superko() {
    assert_eq!(allowing(KO, Black, "C2 pass pass B2"), [Japanese, Korean]);
}

#[test]
fn taking_one_stone_that_took_two_is_refused_only_by_positional_superko() {
    assert_eq!(
        allowing(SEND_TWO_RETURN_ONE, Black, "A1 C1 B1"),
        [Japanese, Korean, Aga, NewZealand]
    );
    let game = after(SEND_TWO_RETURN_ONE, Chinese, Black, "A1 C1");
    assert_eq!(check(&game, Black, "B1"), Err(Refusal::Superko { captures: points(&game, "C1") }));
}

#[test]
fn situational_superko_remembers_a_position_in_which_a_side_passed() {
    assert_eq!(allowing(SEND_TWO_RETURN_ONE, White, "pass A1 C1 B1"), [Japanese, Korean]);
}

#[test]
fn a_snapback_is_not_ko() {
    let snapback = ". . O X \n O O O X \n X X X .";
    assert_eq!(allowing(snapback, Black, "A3 B3 A3"), RuleSet::ALL);
    assert_eq!(after(snapback, Chinese, Black, "A3 B3 A3").prisoners(Black), 5);
}

#[test]
fn a_triple_ko_goes_on_only_without_superko() {
    let cycle = "C6 B4 C2 B6 C4 B2";
    assert_eq!(allowing(TRIPLE_KO, Black, cycle), [Japanese, Korean]);
    let game = after(TRIPLE_KO, Japanese, Black, &[cycle; 3].join(" "));
    assert_eq!(game.grid(), diagram(TRIPLE_KO, Japanese).0.grid());
}

#[test]
fn twice_round_a_long_cycle_voids_the_game() {
    let moves: Vec<_> = "C6 B4 C2 B6 C4 B2".split(' ').cycle().take(12).collect();
    for rules in [Japanese, Korean] {
        for played in 0..=moves.len() {
            let game = after(TRIPLE_KO, rules, Black, &moves[..played].join(" "));
            assert_eq!((game.is_repeating(), game.is_void()), (played >= 6, played == 12));
        }
    }
}

#[test]
fn a_repetition_that_needs_a_pass_or_an_illegal_move_voids_nothing() {
    for (text, cycle) in [
        (SEND_TWO_RETURN_ONE, "A1 C1 B1 pass"),
        (TRIPLE_KO, "pass pass"),
        (KO, "pass C2 B2 C2 B2 C2 B2 C2"),
    ] {
        let (mut game, _) = diagram(text, Japanese);
        for (name, stone) in cycle.split(' ').cycle().zip([White, Black].repeat(10)) {
            game.force(stone, (name != "pass").then(|| point(&game, name)));
            assert!(!game.is_repeating(), "{cycle}");
        }
    }
}

#[test]
fn a_triple_ko_ends_the_game_without_result_and_a_record_may_go_on_past_it() {
    let start = "(;GM[1]SZ[4:7]RU[Japanese]AB[ba][ab][bc][ad][cd][be][af][bg]\
                 AW[ca][bb][db][cc][dd][ce][bf][df][cg]";
    let round = ";B[cb];W[bd];B[cf];W[bb];B[cd];W[bf]";
    let open = |rest: &str| support::load(&format!("{start}{round}{rest})"));

    let mut table = open(round.strip_suffix(";W[bf]").unwrap());
    assert_eq!(table.phase(), Phase::Play);
    table.apply(table.to_move(), Action::Place(Point::new(1, 5))).unwrap();
    assert_eq!(table.phase(), Phase::Over(Outcome::VOID));
    assert!(support::saved(&table).contains("RE[Void]"));
    assert_eq!(support::load(&support::saved(&table)).phase(), Phase::Over(Outcome::VOID));

    let longer = open(&format!("{round}{round};B[aa]"));
    assert_eq!((longer.position().move_count(), longer.phase()), (19, Phase::Play));
}

#[test]
fn some_rules_allow_the_suicide_of_a_chain_but_none_of_a_lone_stone() {
    assert_eq!(allowing(CORNER, Black, "A3"), [NewZealand, TrompTaylor]);
    assert_eq!(allowing(CORNER, Black, "C3"), []);
    let (game, _) = diagram(CORNER, Chinese);
    assert_eq!(check(&game, Black, "A3"), Err(Refusal::Suicide { stones: points(&game, "A2 A3") }));
}

#[test]
fn a_forced_suicide_gives_the_other_side_prisoners() {
    let (mut game, _) = diagram(CORNER, Japanese);
    game.force(Black, Some(point(&game, "A3")));
    assert_eq!(stones(&game, Black), []);
    assert_eq!((game.prisoners(Black), game.prisoners(White)), (0, 2));
}

#[test]
fn a_forced_move_replaces_a_stone_in_its_way_and_off_the_board_is_a_pass() {
    let (mut game, _) = diagram(CORNER, Japanese);
    game.force(Black, Some(point(&game, "B2")));
    game.force(White, Some(Point::new(200, 3)));
    assert_eq!(stones(&game, Black), points(&game, "A2 B2"));
    assert_eq!(game.prisoners(Black), 0);
}

#[test]
fn setup_captures_nothing_even_on_the_whole_of_the_largest_board() {
    let size = Size::square(*SIDES.end()).unwrap();
    let mut game = Game::new(size, Chinese);
    for stone in [Black, White] {
        size.points().for_each(|point| game.set_up(point, Some(stone)));
        assert_eq!(game.grid().count(stone), size.area());
    }
    game.force(Black, Some(size.centre()));
    assert_eq!(game.prisoners(Black), 624);
}

#[test]
fn handicap_stones_stand_on_the_star_points() {
    let game = Game::new(DEFAULT_SIZE, Chinese);
    let placed = |stones| {
        let mut placed = fixed_handicap(DEFAULT_SIZE, stones).unwrap();
        placed.sort();
        placed
    };
    assert_eq!(placed(2), points(&game, "D4 Q16"));
    assert_eq!(placed(5), points(&game, "D4 Q16 D16 Q4 K10"));
    assert_eq!(placed(6), points(&game, "D4 Q16 D16 Q4 D10 Q10"));

    for size in SIDES.flat_map(|width| SIDES.filter_map(move |height| Size::new(width, height))) {
        let most = max_fixed_handicap(size);
        assert_eq!([1, most + 1].map(|stones| fixed_handicap(size, stones)), [None, None]);
        let placed = fixed_handicap(size, most).unwrap_or_default();
        assert_eq!(size.points().filter(|point| placed.contains(point)).count(), usize::from(most));
        let (stars, on_star) = (size.star_points(), |star: &&Point| placed.contains(star));
        if stars.len() >= 4 {
            assert_eq!(stars.iter().filter(on_star).count(), stars.len().min(usize::from(most)));
        }
    }
}

#[test]
fn columns_skip_the_letter_i() {
    assert_eq!(notation::name(Point::new(15, 3), DEFAULT_SIZE), "Q16");
    assert_eq!(notation::parse("j1", DEFAULT_SIZE), Some(Point::new(8, 18)));
    assert_eq!(notation::column(24), 'Z');
    for text in ["", "Q", "16", "I5", "U1", "A0", "A20", "A-1", "天元"] {
        assert_eq!(notation::parse(text, DEFAULT_SIZE), None, "{text}");
    }
}

#[test]
fn rule_sets_are_read_as_records_spell_them() {
    for rules in RuleSet::ALL {
        assert_eq!(RuleSet::parse(&rules.name().to_uppercase()), Some(rules));
    }
    for (text, rules) in [
        ("JP", Some(Japanese)),
        ("chinese-ogs", Some(Chinese)),
        (" New Zealand ", Some(NewZealand)),
        ("koPOSITIONALscoreAREAtaxNONEsui1", Some(TrompTaylor)),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", Some(Japanese)),
        ("GOE", None),
        ("", None),
    ] {
        assert_eq!(RuleSet::parse(text), rules, "{text}");
    }
}

/// The rules with nothing kept up to date: every question is a walk over whole positions.
struct Naive {
    rules: RuleSet,
    grid: Grid,
    prisoners: ByStone<u32>,
    /// Each earlier position, with the side that moved in it.
    history: Vec<(Grid, Stone)>,
    set_up_since_move: bool,
}

impl Naive {
    fn new(size: Size, rules: RuleSet) -> Self {
        let (grid, prisoners) = (Grid::new(size), ByStone::default());
        Self { rules, grid, prisoners, history: Vec::new(), set_up_since_move: false }
    }

    fn set_up(&mut self, point: Point, stone: Option<Stone>) {
        self.set_up_since_move |= self.grid[point] != stone;
        self.grid[point] = stone;
    }

    fn force(&mut self, stone: Stone, at: Option<Point>) {
        self.history.push((self.grid.clone(), stone));
        self.set_up_since_move = false;
        if let Some(point) = at {
            let (grid, lost) = self.outcome(stone, point);
            let captor = if grid[point].is_some() { stone } else { stone.other() };
            self.prisoners[captor] += lost.len() as u32;
            self.grid = grid;
        }
    }

    fn check(&self, stone: Stone, point: Point) -> Result<(), Refusal> {
        let (grid, lost) = self.outcome(stone, point);
        let allows_suicide = matches!(self.rules, NewZealand | TrompTaylor) && lost.len() > 1;
        let repeats = |(earlier, mover): &(Grid, Stone)| match self.rules {
            Japanese | Korean => false,
            Chinese | TrompTaylor | RuleSet::Capture => *earlier == grid,
            Aga | NewZealand => *earlier == grid && *mover != stone,
        };
        let undoes_last_move = self.history.last() == Some(&(grid.clone(), stone.other()));
        if grid[point].is_none() && !allows_suicide {
            Err(Refusal::Suicide { stones: lost })
        } else if undoes_last_move && lost.len() == 1 && !self.set_up_since_move {
            Err(Refusal::Ko { stone: lost[0] })
        } else if self.history.iter().any(repeats) {
            Err(Refusal::Superko { captures: lost })
        } else {
            Ok(())
        }
    }

    /// The position after a move, and the stones that it removed.
    fn outcome(&self, stone: Stone, point: Point) -> (Grid, Vec<Point>) {
        let mut grid = self.grid.clone();
        grid[point] = Some(stone);
        let opposing = grid.stones().filter(|&(at, it)| it != stone && adjacent(at, point));
        let mut lost: Vec<_> = opposing.flat_map(|(at, _)| smothered(&grid, at)).collect();
        if lost.is_empty() {
            lost = smothered(&grid, point);
        }
        lost.sort();
        lost.dedup();
        lost.iter().for_each(|&at| grid[at] = None);
        (grid, lost)
    }
}

fn adjacent(a: Point, b: Point) -> bool {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y) == 1
}

/// The chain on `start` if it has no liberty, or else nothing.
fn smothered(grid: &Grid, start: Point) -> Vec<Point> {
    let mut chain = vec![start];
    while let Some(next) = grid.size().points().find(|&point| {
        grid[point] != grid[start].map(Stone::other)
            && !chain.contains(&point)
            && chain.iter().any(|&member| adjacent(member, point))
    }) {
        if grid[next].is_none() {
            return Vec::new();
        }
        chain.push(next);
    }
    chain
}

#[derive(Clone, Copy, Debug)]
enum Step {
    /// On the empty point of this rank, legal or not.
    Play(Stone, usize),
    Pass(Stone),
    SetUp(Option<Stone>, usize),
}

fn step() -> impl Strategy<Value = Step> {
    let stone = || prop::sample::select(&Stone::BOTH);
    prop_oneof![
        12 => (stone(), 0..60_usize).prop_map(|(stone, rank)| Step::Play(stone, rank)),
        1 => stone().prop_map(Step::Pass),
        1 => (prop::option::of(stone()), 0..60_usize).prop_map(|(it, at)| Step::SetUp(it, at)),
    ]
}

fn pick(points: impl Iterator<Item = Point>, rank: usize) -> Option<Point> {
    Vec::from_iter(points).into_iter().cycle().nth(rank)
}

fn take_step(game: &mut Game, naive: &mut Naive, step: Step) {
    let (stone, at) = match step {
        Step::Play(stone, rank) => (stone, pick(naive.grid.empty_points(), rank)),
        Step::Pass(stone) => (stone, None),
        Step::SetUp(stone, rank) => {
            let point = pick(naive.grid.size().points(), rank).unwrap();
            game.set_up(point, stone);
            return naive.set_up(point, stone);
        }
    };
    game.force(stone, at);
    naive.force(stone, at);
}

proptest! {
    #![proptest_config(support::seeded(400))]

    /// The boards are tiny so that positions come round again.
    #[test]
    fn the_referee_agrees_with_a_naive_one(
        (width, height) in (2..=5_u8, 2..=4_u8),
        rules in prop::sample::select(&RuleSet::ALL),
        steps in prop::collection::vec(step(), 1..150),
    ) {
        let size = Size::new(width, height).unwrap();
        let (mut game, mut naive) = (Game::new(size, rules), Naive::new(size, rules));
        for step in steps {
            take_step(&mut game, &mut naive, step);
            prop_assert_eq!(game.grid(), &naive.grid);
            prop_assert_eq!(ByStone::from_fn(|stone| game.prisoners(stone)), naive.prisoners);
            for point in naive.grid.empty_points() {
                for stone in Stone::BOTH {
                    prop_assert_eq!(game.check(stone, point), naive.check(stone, point));
                }
            }
        }
    }
}
