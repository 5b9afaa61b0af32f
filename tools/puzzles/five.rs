//! Forced wins, from games between the middle levels.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::Rng;
use rand::rngs::StdRng;
use tengen::coach::hint::Danger;
use tengen::coach::puzzle::Goal;
use tengen::engine::gomoku::{Engine, Limits, SearchInput, best_defence, shortest_win};
use tengen::game::{Level, Move, Position};
use tengen::gomoku::{DEFAULT_SIZE, Rule};

use crate::{Find, Wants};

static GO_ON: AtomicBool = AtomicBool::new(false);
const MAX_STONES: usize = 44;

pub fn find(rule: Rule, wants: Wants, rng: &mut StdRng) -> Option<Find> {
    let (mut engine, mut position) =
        (Engine::new(rng.random()), Position::new(DEFAULT_SIZE, rule.into()));
    let limits = Limits::new(Level::new(rng.random_range(3..=6))?, Duration::MAX, &GO_ON);
    while position.outcome().is_none() && position.move_count() < MAX_STONES {
        let input = SearchInput::new(position.grid(), rule, position.turn());
        if let Some(find) = examine(&position, &input, wants).filter(|_| rng.random_bool(0.5)) {
            return Some(find);
        }
        position = position.after(Move::Place(engine.choose(&input, &limits)?));
    }
    None
}

fn examine(position: &Position, input: &SearchInput, wants: Wants) -> Option<Find> {
    let moves = shortest_win(input, 3000, &GO_ON)?.len().div_ceil(2);
    let grade = match moves {
        3 => 1,
        4 => 2,
        5 | 6 => 3,
        7 | 8 => 4,
        _ => return None,
    };
    // A forced first move is no puzzle.
    if !wants(grade) || matches!(Danger::of(position), Some(Danger::Four(_))) {
        return None;
    }
    let wins_as_fast = |&at: &Move| {
        let next = position.after(at);
        let defence = SearchInput { grid: next.grid(), stone: next.turn(), ..*input };
        Danger::of(&next).is_some()
            && best_defence(&defence, 20_000, &GO_ON).is_some_and(|line| line.len() / 2 < moves)
    };
    let legal =
        position.grid().empty_points().map(Move::Place).filter(|&at| position.check(at).is_ok());
    if legal.filter(wins_as_fast).count() > 2
        || shortest_win(input, 300_000, &GO_ON)?.len().div_ceil(2) < moves
    {
        return None;
    }
    // The search also sees wins that begin quietly.
    let limits = Limits { nodes: 60_000, ..Limits::new(Level::STRONGEST, Duration::MAX, &GO_ON) };
    let plies = Engine::new(0).think(input, &limits, |_| ())?.plies_to_five()?;
    (plies + 1 >= 2 * moves as i32).then(|| Find {
        position: position.clone(),
        goal: Goal::Five(moves as u8),
        grade,
    })
}
