//! Proofs of forced wins, held against the referee and against every defence.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use tengen::board::{Grid, Point, Size, Stone};
use tengen::engine::gomoku::{SearchInput, defences, replay, solve};
use tengen::gomoku::{Rule, is_forbidden, winning_line, winning_points};

use crate::support::{grid, points, shared_table};

fn proof(grid: &Grid, rule: Rule, stone: Stone) -> Option<Vec<Point>> {
    solve(&SearchInput::new(grid, rule, stone), Duration::from_secs(600), &AtomicBool::new(false))
}

fn is_legal(grid: &Grid, rule: Rule, stone: Stone, point: Point) -> bool {
    grid[point].is_none() && !(rule.restricts(stone) && is_forbidden(grid, point))
}

fn with(grid: &Grid, point: Point, stone: Stone) -> Grid {
    let mut grid = grid.clone();
    grid[point] = Some(stone);
    grid
}

/// Every move is legal, and only the attacker's last makes five.
fn assert_is_played_out(grid: &Grid, rule: Rule, attacker: Stone, line: &[Point]) {
    let (mut grid, mut stone) = (grid.clone(), attacker);
    for (ply, &point) in line.iter().enumerate() {
        assert!(is_legal(&grid, rule, stone, point), "{line:?}");
        assert_eq!(
            winning_line(&grid, point, stone, rule).is_some(),
            ply + 1 == line.len(),
            "{line:?}"
        );
        (grid, stone) = (with(&grid, point, stone), stone.other());
    }
    assert_eq!(stone, attacker.other());
}

/// Follows the solver against every legal reply, with nothing but the referee.
fn assert_wins(grid: &Grid, rule: Rule, attacker: Stone, moves_left: usize) {
    if winning_points(grid, attacker, rule).next().is_some() {
        return;
    }
    let line = proof(grid, rule, attacker)
        .unwrap_or_else(|| panic!("{rule:?}: no win follows in {grid:?}"));
    assert!(line.len() <= moves_left);
    assert_is_played_out(grid, rule, attacker, &line);
    let (grid, defender) = (with(grid, line[0], attacker), attacker.other());
    for reply in grid.empty_points().filter(|&point| is_legal(&grid, rule, defender, point)) {
        assert!(winning_line(&grid, reply, defender, rule).is_none());
        assert_wins(&with(&grid, reply, defender), rule, attacker, line.len() - 2);
    }
}

#[test]
fn short_proofs_in_random_positions_hold_against_every_reply() {
    let mut rng = StdRng::seed_from_u64(3);
    for (rule, attacker) in
        Rule::ALL.into_iter().flat_map(|rule| Stone::BOTH.map(|stone| (rule, stone)))
    {
        let mut proved = 0;
        while proved < 4 {
            let mut grid = Grid::new(Size::square(8).unwrap());
            for stone in Stone::BOTH.into_iter().cycle().take(rng.random_range(14..30)) {
                let quiet = grid
                    .empty_points()
                    .filter(|&it| winning_line(&grid, it, stone, Rule::Freestyle).is_none());
                let point = quiet.choose(&mut rng).unwrap();
                grid[point] = Some(stone);
            }
            if let Some(line) =
                proof(&grid, rule, attacker).filter(|line| (5..=7).contains(&line.len()))
            {
                assert_wins(&grid, rule, attacker, line.len());
                proved += 1;
            }
        }
    }
}

#[test]
fn a_four_in_reply_and_a_forbidden_point_each_spoil_a_double_three() {
    let threes = "f8 g8 h9 h10";
    assert!(proof(&grid(threes, "a1 a3 o1 o15"), Rule::Freestyle, Stone::Black).is_some());
    assert_eq!(proof(&grid(threes, "b2 c2 d2 o15"), Rule::Freestyle, Stone::Black), None);
    let in_renju = proof(&grid(threes, "a1 a3 o1 o15"), Rule::Renju, Stone::Black);
    assert!(in_renju.is_none_or(|line| line[0] != points("h8")[0] && line.len() > 5));
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn reference_wins_are_proved_and_no_losing_move_is() {
    let rows = shared_table("gomoku/forced-wins.tsv");
    for row in rows {
        let rule = if row[0] == "renju" { Rule::Renju } else { Rule::Freestyle };
        let (grid, stone) = replay(&row[1]);
        let line = proof(&grid, rule, stone).unwrap_or_else(|| panic!("{row:?}"));
        assert_is_played_out(&grid, rule, stone, &line);
        assert!(row[5] == "no" || points(&row[4]).contains(&line[0]), "{row:?}");
        assert_eq!(proof(&with(&grid, line[0], stone), rule, stone.other()), None, "{row:?}");
    }
}

fn command(record: &str, arguments: &[&str]) -> std::process::Output {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    std::fs::write(&file, record).unwrap();
    assert_cmd::cargo_bin_cmd!("tengen").arg("solve").arg(file).args(arguments).output().unwrap()
}

#[test]
fn the_command_answers_in_words_or_json_and_refuses_go() {
    let json =
        |record| serde_json::from_slice::<Value>(&command(record, &["--json"]).stdout).unwrap();
    let four = "(;GM[4]AB[ba][ca][da][ea]AW[aa][cc][ee][gg])";
    assert_eq!(json(four), json!({"win": true, "line": ["f15"]}));
    assert_eq!(command(four, &[]).stdout, b"Black wins in 1: f15\n");
    assert_eq!(json("(;GM[4];B[hh])"), json!({"win": false}));
    assert_eq!(json("(;GM[4]AB[ba][ca][da][ea]AW[bc][cc][dc][ec];B[fa])"), json!({"win": false}));

    let odd = command("(;GM[4]RU[Pente];B[hh];W[hh])", &[]);
    assert_eq!(String::from_utf8_lossy(&odd.stderr).lines().count(), 2);
    let go = command("(;GM[1];B[dd])", &[]);
    assert!(
        go.status.code() == Some(1)
            && String::from_utf8_lossy(&go.stderr).contains("game.sgf: it is a game of Go")
    );
    assert_eq!(command(four, &["--seconds", "nan"]).status.code(), Some(2));
}

#[test]
fn the_defences_of_a_three_are_its_ends_and_a_five_needs_none() {
    let found = |record: &str| {
        let output = command(record, &["--defences", "--json", "--seconds", "1"]).stdout;
        serde_json::from_slice::<Value>(&output).unwrap()["defences"].clone()
    };
    assert_eq!(found("(;GM[4]AB[ab][ad][oa]AW[gh][hh][ih]PL[B])"), json!(["f8", "j8"]));
    assert_eq!(found("(;GM[4]AB[ba][ca][da][ea]AW[aa][gh][hh][ih][jh]PL[B])"), json!(["f15"]));
    assert_eq!(found("(;GM[4]AB[aa]AW[gh][hh][ih][jh]PL[B])"), json!([]));
    // Black's only block would make two threes.
    assert_eq!(found("(;GM[4]RU[Renju]AB[fh][gh][hg][hf][mm]AW[ii][jj][kk][ll]PL[B])"), json!([]));
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn no_reference_win_is_left_out_of_the_defences() {
    for row in shared_table("gomoku/forced-wins.tsv").into_iter().filter(|row| row[5] == "yes") {
        let rule = if row[0] == "renju" { Rule::Renju } else { Rule::Freestyle };
        let ((grid, stone), time) = (replay(&row[1]), Duration::from_millis(500));
        let found = defences(&SearchInput::new(&grid, rule, stone), time, &AtomicBool::new(false));
        assert!(points(&row[4]).iter().all(|it| found.moves.contains(it)), "{row:?}");
    }
}
