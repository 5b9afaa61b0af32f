//! Each theme on a position that shows it, and a naive check of the themes that whole games get.

mod go;
mod gomoku;

use std::time::Duration;

use tengen::arena::{Contestant, Match, Openings};
use tengen::board::Size;
use tengen::coach::explain::Explanation;
use tengen::coach::review::Review;
use tengen::engine::{SearchLimits, StopSignal};
use tengen::game::{GameSetup, Level, Position, Rules};

/// The explained errors of games between low levels, each with the position in which its line
/// begins. `TENGEN_GAMES` asks for more games.
fn errors(rules: Rules, size: Size) -> Vec<(Explanation, Position)> {
    let games = std::env::var("TENGEN_GAMES").map_or(6, |it| it.parse().unwrap());
    let (signal, mut errors) = (StopSignal::default(), Vec::new());
    for seed in 0..games {
        let level = |number: u64| Contestant::Builtin(Level::new(2 + (number % 5) as u8).unwrap());
        let event = Match {
            contestants: [level(seed), level(seed + 1)],
            search_limits: [SearchLimits {
                time: Duration::from_secs(60),
                nodes: None,
                threads: 1,
                is_awaited: false,
            }; 2],
            rules,
            size,
            longest: Some(90),
            openings: Openings::Listed(vec![Vec::new()]),
            seed,
            pairs: 1,
            sprt: None,
            concurrency: 1,
            folder: None,
        };
        let record = event.play_one(0).1;
        let setup = GameSetup::of(&record, &mut Vec::new()).unwrap();
        let mut review = Review::new(&record, &setup);
        review.skim(1, &signal);
        for step in 0..review.steps().len() {
            if let Some(explanation) = review.explain(step, &signal) {
                let start = review.position(step + usize::from(!explanation.is_missed()));
                errors.push((explanation, start.clone()));
            }
        }
    }
    errors
}
