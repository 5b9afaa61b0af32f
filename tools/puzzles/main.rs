//! Makes the puzzles in `assets/puzzles/`. `docs/manual/coach.md` says how they are chosen and graded.

mod capture;
mod five;
mod life;

use std::collections::HashSet;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tengen::board::{Orientation, Point, Stone};
use tengen::coach::puzzle::{Attempt, GRADES, Goal, Puzzle, Stage};
use tengen::engine::StopSignal;
use tengen::formats::sgf;
use tengen::game::{Position, Record, property};
use tengen::gomoku::Rule;

#[derive(Parser)]
struct Options {
    shelf: Shelf,
    output: PathBuf,
    /// For each grade.
    #[arg(long)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shelf {
    Gomoku,
    Renju,
    Capture,
    Life,
}

/// A position that a solver has proved, and its grade.
pub struct Find {
    pub position: Position,
    pub goal: Goal,
    pub grade: u8,
}

/// Tells whether more puzzles of a grade are wanted, which spares the work of proving others.
pub type Wants<'a> = &'a dyn Fn(u8) -> bool;

fn main() -> Result<(), Box<dyn Error>> {
    let Options { shelf, output, count, seed } = Options::parse();
    let mut rng = StdRng::seed_from_u64(seed);
    let (mut grades, mut seen) = (vec![Vec::new(); GRADES.into()], HashSet::new());
    while grades.iter().any(|texts| texts.len() < count) {
        let wants = |grade: u8| grades[usize::from(grade - 1)].len() < count;
        let find = match shelf {
            Shelf::Gomoku => five::find(Rule::Freestyle, &wants, &mut rng),
            Shelf::Renju => five::find(Rule::Renju, &wants, &mut rng),
            Shelf::Capture => capture::find(&wants, &mut rng),
            Shelf::Life => life::find(&wants, &mut rng),
        };
        let Some(find) = find.filter(|it| wants(it.grade) && seen.insert(likeness(&it.position)))
        else {
            continue;
        };
        let puzzle = Puzzle::set(&find.position, &[], find.goal);
        if is_solved_by_its_hints(&puzzle) {
            let mut record = puzzle.record().clone();
            record.retain(Record::ROOT, |it| {
                !["AP", "CA", "FF", property::VERSION].contains(&it.name())
            });
            record.set(Record::ROOT, property::GRADE, &find.grade.to_string());
            grades[usize::from(find.grade - 1)].push(sgf::write(&record));
            println!("{:?}", grades.iter().map(Vec::len).collect::<Vec<_>>());
        }
    }
    Ok(fs::write(output, grades.concat().concat())?)
}

/// The same for a position and its mirror images.
fn likeness(position: &Position) -> Vec<(Point, bool)> {
    let seen = |view: Orientation| {
        let stones = position
            .grid()
            .stones()
            .map(|(at, stone)| (view.point(at, position.size()), stone == Stone::Black));
        let mut stones: Vec<_> = stones.collect();
        stones.sort_unstable();
        stones
    };
    Orientation::all().map(seen).min().unwrap_or_default()
}

/// Plays it through as the window would, and wants no remark about a quicker way.
fn is_solved_by_its_hints(puzzle: &Puzzle) -> bool {
    let (mut attempt, signal) = (Attempt::new(puzzle.clone()), StopSignal::default());
    while attempt.stage() == Stage::Open && attempt.remark().is_empty() {
        let question = attempt.question().clone();
        let Some(tip) = question.tip(1, &signal).filter(|tip| attempt.play(tip.at).is_ok()) else {
            return false;
        };
        attempt.take(question.rule(tip.at, &signal));
    }
    let length = if let Goal::Five(moves) = puzzle.goal() {
        *moves - 1
    } else {
        attempt.question().moves_made
    };
    attempt.stage() == Stage::Solved && attempt.question().moves_made == length
}
