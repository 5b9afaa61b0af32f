//! Choosing the puzzles to play.

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{mistakes, topics};
use crate::app::context::Context;
use crate::app::puzzle_set::{PuzzleSet, PuzzleSource};
use crate::coach::course;
use crate::coach::puzzle::{self, Puzzle, Topic, stock};
use crate::rating::Pool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    /// A unit of the course, by its index.
    Unit(usize),
    Topic(Topic),
    ForPlayer,
    Daily,
    Mistakes,
}

impl Selection {
    pub fn puzzles(self, pool: Pool, cx: &mut Context) -> PuzzleSet {
        match self {
            Self::Unit(index) => {
                let puzzles = course::units(pool).get(index).map(|unit| unit.puzzles(pool));
                let set =
                    PuzzleSet::new(PuzzleSource::Unit(pool, index), puzzles.unwrap_or_default());
                set.at_unsolved(0, cx.progress())
            }
            Self::Topic(topic) => {
                let puzzles = stock(pool).iter().filter(|it| it.topic() == Some(topic)).cloned();
                let set = PuzzleSet::new(PuzzleSource::Topic(topic), Vec::from_iter(puzzles));
                set.at_unsolved(0, cx.progress())
            }
            Self::ForPlayer => PuzzleSet::new(PuzzleSource::ForPlayer, for_player(pool, cx)),
            Self::Daily => {
                let puzzle = puzzle::of_the_day(stock(pool), cx.today());
                PuzzleSet::new(PuzzleSource::Daily, Vec::from_iter(puzzle.cloned()))
            }
            Self::Mistakes => PuzzleSet::new(PuzzleSource::Mistakes, mistakes::to_practise(cx)),
        }
    }
}

/// Puzzles that the player has not met. Once those run out, the others come again.
fn for_player(pool: Pool, cx: &mut Context) -> Vec<Puzzle> {
    let (ratings, progress) = (cx.puzzle_ratings(pool), cx.progress());
    let rated = |it: &'static Puzzle| Some((it, ratings.of_puzzle(it.id(), it.rating()?)));
    let is_new =
        |(it, _): &(&Puzzle, f64)| !progress.knows(it.id()) && !progress.has_tried(it.id());
    let (new, met): (Vec<_>, Vec<_>) = stock(pool).iter().filter_map(rated).partition(is_new);
    let needs = topics::topics(pool, progress).into_iter().map(|(topic, it)| (topic, it.need()));
    let mut rng = StdRng::seed_from_u64(cx.environment.seed ^ cx.board_revision());
    let candidates = if new.is_empty() { met } else { new };
    puzzle::for_player(&candidates, ratings.of_player(cx.player()), &needs.collect(), &mut rng)
}
