use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Opponent;
use super::gomoku::{Engine, Limits, Problem};
use crate::game::{Action, Request, Rules};

/// Leaves room under two seconds for the answer to reach the board.
pub const LONGEST_THOUGHT: Duration = Duration::from_millis(1800);

/// The opponent that comes with Tengen.
pub struct Builtin {
    gomoku: Engine,
}

impl Builtin {
    pub fn new(seed: u64) -> Self {
        Self { gomoku: Engine::new(seed) }
    }
}

impl Opponent for Builtin {
    fn answer(&mut self, request: &Request, stop: &AtomicBool) -> Action {
        let position = &request.position;
        // No table seats the computer at Go.
        let Rules::Gomoku(rules) = position.rules() else { return Action::Resign };
        let problem = Problem { grid: position.grid(), rule: rules.rule, stone: position.turn() };
        let time = request.clock.share_for_move().min(LONGEST_THOUGHT);
        let limits = Limits { level: request.level, time, stop };
        if !request.draw_offered {
            self.gomoku.choose(&problem, &limits).map_or(Action::Pass, Action::Place)
        } else if self.gomoku.accepts_draw(&problem, request.stone, &limits) {
            Action::AcceptDraw
        } else {
            Action::DeclineDraw
        }
    }
}
