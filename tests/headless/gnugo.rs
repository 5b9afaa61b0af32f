//! Random games beside GNU Go, which must see the same legal moves and the same stones.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use tengen::board::{Point, Size, Stone};
use tengen::go::{Game, Refusal, RuleSet, fixed_handicap, max_fixed_handicap, notation};

use crate::support;

/// Sides and numbers of games. Small boards are where positions repeat.
const GAMES: [(u8, usize); 5] = [(2, 6), (3, 10), (4, 6), (9, 1), (19, 1)];

struct GnuGo {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl GnuGo {
    fn start(options: &[&str]) -> Self {
        let mut command = Command::new(support::gnugo());
        command.args(["--mode", "gtp"]).args(options);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        Self { process, replies }
    }

    fn ask(&mut self, command: &str) -> String {
        self.process.stdin.as_mut().unwrap().write_all(format!("{command}\n").as_bytes()).unwrap();
        let lines = (&mut self.replies).lines().map(Result::unwrap);
        let reply = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
        reply.strip_prefix('=').unwrap_or_else(|| panic!("{command}: {reply}")).trim().into()
    }

    fn points(&mut self, command: &str, size: Size) -> BTreeSet<Point> {
        let reply = self.ask(command);
        reply.split_whitespace().map(|name| notation::parse(name, size).unwrap()).collect()
    }

    fn clear_board(&mut self, side: u8) -> Size {
        self.ask(&format!("boardsize {side}"));
        self.ask("clear_board");
        Size::square(side).unwrap()
    }
}

impl Drop for GnuGo {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn compare_games(rules: RuleSet, options: &[&str]) {
    let mut gnugo = GnuGo::start(options);
    let mut random = StdRng::seed_from_u64(rules as u64);
    for (side, games) in GAMES {
        for _ in 0..games {
            let size = gnugo.clear_board(side);
            let mut game = Game::new(size, rules);
            for stone in Stone::BOTH.into_iter().cycle().take(size.area() + 100) {
                compare_turn(&mut gnugo, &mut game, stone, &mut random);
            }
        }
    }
}

/// GNU Go lets a suicide bring back an earlier position, so that one refusal is waived.
fn is_legal(game: &Game, stone: Stone, point: Point) -> bool {
    match game.check(stone, point) {
        Err(Refusal::Superko { captures }) => captures.contains(&point),
        verdict => verdict.is_ok(),
    }
}

fn compare_turn(gnugo: &mut GnuGo, game: &mut Game, stone: Stone, random: &mut StdRng) {
    let size = game.grid().size();
    let legal = game.grid().empty_points().filter(|&point| is_legal(game, stone, point));
    let legal: BTreeSet<_> = legal.collect();
    assert_eq!(legal, gnugo.points(&format!("all_legal {stone:?}"), size), "{:?}", game.grid());

    let at = legal.into_iter().map(Some).chain([None]).choose(random).flatten();
    let name = at.map_or("pass".into(), |point| notation::name(point, size));
    gnugo.ask(&format!("play {stone:?} {name}"));
    game.force(stone, at);

    for colour in Stone::BOTH {
        let stones = size.points().filter(|&point| game.grid()[point] == Some(colour));
        assert_eq!(gnugo.points(&format!("list_stones {colour:?}"), size), stones.collect());
        assert_eq!(gnugo.ask(&format!("captures {colour:?}")), game.prisoners(colour).to_string());
    }
}

#[test]
#[ignore = "needs GNU Go"]
fn simple_ko() {
    compare_games(RuleSet::Japanese, &["--simple-ko"]);
}

#[test]
#[ignore = "needs GNU Go"]
fn positional_superko() {
    compare_games(RuleSet::Chinese, &["--positional-superko"]);
}

#[test]
#[ignore = "needs GNU Go"]
fn situational_superko() {
    compare_games(RuleSet::Aga, &["--situational-superko"]);
}

#[test]
#[ignore = "needs GNU Go"]
fn suicide_with_positional_superko() {
    compare_games(RuleSet::TrompTaylor, &["--positional-superko", "--allow-suicide"]);
}

#[test]
#[ignore = "needs GNU Go"]
fn suicide_with_situational_superko() {
    compare_games(RuleSet::NewZealand, &["--situational-superko", "--allow-suicide"]);
}

#[test]
#[ignore = "needs GNU Go"]
fn fixed_handicaps() {
    let mut gnugo = GnuGo::start(&[]);
    for side in 7..=19 {
        for stones in 2..=max_fixed_handicap(Size::square(side).unwrap()) {
            let size = gnugo.clear_board(side);
            let theirs = gnugo.points(&format!("fixed_handicap {stones}"), size);
            let ours = BTreeSet::from_iter(fixed_handicap(size, stones).unwrap());
            assert_eq!(ours, theirs, "{stones} stones on {size}");
        }
    }
}
