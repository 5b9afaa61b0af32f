//! Makes the puzzles in `assets/puzzles/`. `docs/development/puzzles.md` has the method.

mod go;
mod gomoku;
mod levels;
mod life;
mod proof;
mod shelf;
mod strip;

use std::error::Error;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tengen::coach::puzzle::{Attempt, Goal, Puzzle, Stage, Topic};
use tengen::engine::StopSignal;
use tengen::game::Position;
use tengen::gomoku::Rule;

use crate::proof::{ANY_WAYS, Demands, Proof, Task};
use crate::shelf::Shelf;

#[derive(Parser)]
struct Options {
    game: Game,
    /// The puzzles in it are kept, so a run can be stopped and taken up again with another seed.
    file: PathBuf,
    /// How many puzzles the file is to have.
    #[arg(long, default_value_t = 0)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Strips, names and rates the file's puzzles again. They keep their ids.
    #[arg(long)]
    refine: bool,
    /// Only rates them again.
    #[arg(long, conflicts_with = "refine")]
    rate: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    Gomoku,
    Renju,
    Go,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options { game, file, count, seed, refine, rate } = Options::parse();
    let (mut shelf, mut rng) = (Shelf::new(count), StdRng::seed_from_u64(seed));
    for old in shelf::read(&file)? {
        let new = match (refine, rate) {
            (true, _) => refined(&old, &shelf, &mut rng),
            (_, true) => rated(&old, &mut rng),
            _ => None,
        };
        shelf.add(new.unwrap_or(old));
    }
    shelf.write(&file)?;
    while !shelf.is_full() {
        let candidates = match game {
            Game::Gomoku => gomoku::candidates(Rule::Freestyle, &mut rng),
            Game::Renju => gomoku::candidates(Rule::Renju, &mut rng),
            Game::Go => [go::candidates(&mut rng), life::candidates(&mut rng)].concat(),
        };
        // Positions of one game are alike, so it gives each topic one try.
        let mut tried = Vec::new();
        for (position, task) in candidates {
            let wants = |topic| shelf.wants(topic) && !tried.contains(&topic);
            let demands = Demands { wants: &wants, most_ways: None, is_final: false };
            let Some(proof) = prove(&position, &task, demands) else { continue };
            tried.push(proof.topic);
            if let Some(puzzle) = finished(
                &stripped(&position, &task, &proof, |_| true),
                &task,
                None,
                &shelf,
                &mut rng,
            ) {
                shelf.add(puzzle);
                shelf.write(&file)?;
            }
        }
    }
    println!("{shelf}");
    Ok(())
}

fn prove(position: &Position, task: &Task, demands: Demands) -> Option<Proof> {
    let proof = match task {
        Task::Win => gomoku::win(position, demands),
        Task::Defend => gomoku::defence(position, demands),
        Task::Capture(target) => go::capture(position, *target, demands),
        Task::Save(target) => go::save(position, *target, demands),
        Task::Life(target, area) => life::prove(position, *target, area),
    };
    proof.filter(|it| (demands.wants)(it.topic))
}

fn stripped(
    position: &Position,
    task: &Task,
    proof: &Proof,
    is_new: impl Fn(&Position) -> bool,
) -> Position {
    // The reader would not miss a wall, since it keeps to the area inside.
    if matches!(task, Task::Life(..)) {
        return position.clone();
    }
    let wants = |topic: Topic| topic == proof.topic;
    let demands = Demands { wants: &wants, most_ways: Some(proof.ways), is_final: false };
    strip::strip(position, proof, |position| {
        let other = prove(position, task, demands);
        is_new(position)
            && other.is_some_and(|it| it.goal == proof.goal && it.answers == proof.answers)
    })
}

/// The puzzle with its topic and rating, if it is new and passes the full proof.
fn finished(
    position: &Position,
    task: &Task,
    most_ways: Option<usize>,
    shelf: &Shelf,
    rng: &mut StdRng,
) -> Option<Puzzle> {
    if shelf.has(position) {
        return None;
    }
    let proof = prove(position, task, Demands { wants: &|_| true, most_ways, is_final: true })?;
    let puzzle = Puzzle::set(position, &[], proof.goal.clone()).with_topic(proof.topic);
    is_solved_by_its_hints(&puzzle)
        .then(|| puzzle.with_rating(levels::rating(position, &proof, rng)))
}

fn refined(old: &Puzzle, shelf: &Shelf, rng: &mut StdRng) -> Option<Puzzle> {
    let (position, task, most_ways) = (old.start(), Task::of(old.goal())?, ANY_WAYS);
    let proof = prove(&position, &task, Demands { wants: &|_| true, most_ways, is_final: true })?;
    let mut versions =
        [stripped(&position, &task, &proof, |it| !shelf.has(it)), position].into_iter();
    let new = versions.find_map(|it| finished(&it, &task, Some(proof.ways), shelf, rng))?;
    Some(new.with_id(old.id()))
}

fn rated(old: &Puzzle, rng: &mut StdRng) -> Option<Puzzle> {
    let demands = Demands { wants: &|_| true, most_ways: ANY_WAYS, is_final: true };
    let proof = prove(&old.start(), &Task::of(old.goal())?, demands)?;
    Some(old.clone().with_rating(levels::rating(&old.start(), &proof, rng)))
}

/// Plays it through as the window would, and wants no remark about a quicker way.
fn is_solved_by_its_hints(puzzle: &Puzzle) -> bool {
    let (mut attempt, signal) = (Attempt::new(puzzle), StopSignal::default());
    while attempt.stage() == Stage::Open && attempt.remark().is_empty() {
        let question = attempt.question().clone();
        let Some(tip) = question.tip(1, &signal).filter(|tip| attempt.play(tip.at).is_ok()) else {
            return false;
        };
        attempt.take(question.rule(tip.at, &signal));
    }
    let moves = attempt.question().moves_made + 1;
    let is_as_stated = match *puzzle.goal() {
        Goal::Five(stated) | Goal::Capture(stated, _) => moves == stated,
        _ => true,
    };
    attempt.stage() == Stage::Solved && is_as_stated
}
