use super::gomoku::{Engine, Limits, Problem, Resources};
use super::{Allowance, Breakdown, Opponent, Urge};
use crate::game::{Action, Level, Request, Rules};
use crate::gomoku::opening::Step;

/// The opponent that comes with Tengen.
pub struct Builtin {
    gomoku: Engine,
    allowance: Allowance,
}

impl Builtin {
    pub fn new(seed: u64, allowance: Allowance) -> Self {
        let mut gomoku = Engine::new(seed);
        gomoku.resources = Resources { threads: allowance.threads, ..Resources::default() };
        Self { gomoku, allowance }
    }
}

impl Opponent for Builtin {
    fn answer(&mut self, request: &Request, urge: &Urge) -> Result<Action, Breakdown> {
        let position = &request.position;
        // No table seats the computer at Go.
        let Rules::Gomoku(rules) = position.rules() else { return Ok(Action::Resign) };
        let problem = Problem::new(position.grid(), rules.rule, position.turn());
        let level = request.player.level().unwrap_or(Level::STRONGEST);
        let limits = Limits::new(level, self.allowance.time_for(request), &urge.hurried);
        let limits = Limits { nodes: self.allowance.nodes.unwrap_or(u64::MAX), ..limits };
        Ok(match &request.opening {
            _ if request.draw_offered => {
                match self.gomoku.accepts_draw(&problem, request.stone, &limits) {
                    true => Action::AcceptDraw,
                    false => Action::DeclineDraw,
                }
            }
            Some(opening) => match self.gomoku.open(&problem, opening, &limits) {
                Some(Step::Stone(point) | Step::Offer(point)) => Action::Place(point),
                Some(Step::Choose(choice)) => Action::Choose(choice),
                None => Action::Resign,
            },
            None => self.gomoku.choose(&problem, &limits).map_or(Action::Pass, Action::Place),
        })
    }
}
