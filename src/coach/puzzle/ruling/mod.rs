//! Judges a puzzle move and finds the reply. The solvers run afresh, so every solution counts.

mod go;
mod gomoku;
mod record;

use tr::tr;

use super::{Goal, Puzzle, Stage};
use crate::coach::Demonstration;
use crate::coach::explain::Explanation;
use crate::coach::hint::Tip;
use crate::coach::review::{Verdict, judge_move};
use crate::engine::StopSignal;
use crate::game::{Move, NodeId, Position};
use crate::language::paragraph;

/// All that is needed to judge a move, owned so that it can go to another thread.
#[derive(Clone, Debug)]
pub struct Question {
    pub position: Position,
    /// What is left to do.
    pub goal: Goal,
    pub moves_made: u8,
    puzzle: Puzzle,
    /// How far the puzzle has come in its record.
    node: NodeId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub stage: Stage,
    /// The best defence, or the refutation.
    pub reply: Option<Move>,
    pub remark: String,
    /// A longer refutation, in place of a reply.
    pub refutation: Option<Demonstration>,
    /// What is left to do, if the puzzle goes on.
    pub(super) next: Option<(Goal, NodeId)>,
}

impl Ruling {
    const fn solved(remark: String) -> Self {
        Self { stage: Stage::Solved, reply: None, remark, refutation: None, next: None }
    }

    const fn failed(reply: Option<Move>, remark: String) -> Self {
        Self { stage: Stage::Failed, reply, remark, refutation: None, next: None }
    }

    /// `next` is the position that the wrong move has led to.
    fn refuted(explanation: &Explanation, next: &Position) -> Self {
        Self {
            refutation: Some(explanation.refute(next)),
            ..Self::failed(None, explanation.text())
        }
    }

    const fn going_on(reply: Move, goal: Goal, node: NodeId, remark: String) -> Self {
        let next = Some((goal, node));
        Self { stage: Stage::Open, reply: Some(reply), remark, refutation: None, next }
    }
}

impl Question {
    pub fn first(puzzle: &Puzzle) -> Self {
        let (position, goal) = (puzzle.start(), puzzle.goal.clone());
        Self { position, goal, moves_made: 0, puzzle: puzzle.clone(), node: puzzle.node }
    }

    pub const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(super) fn advance(&mut self, position: Position, goal: Goal, node: NodeId) {
        self.position = position;
        self.goal = goal;
        self.node = node;
        self.moves_made = self.moves_made.saturating_add(1);
    }

    /// Judges the move `at`, which must be legal.
    pub fn rule(&self, at: Move, signal: &StopSignal) -> Ruling {
        let next = self.position.after(at);
        let ruling = match &self.goal {
            Goal::Five(moves) => gomoku::five(self, &next, *moves, signal),
            Goal::Defend(answers) => gomoku::defence(at, &next, answers, signal),
            Goal::Capture(moves, target) => go::capture(self, &next, *moves, *target),
            Goal::Ladder(target) => go::ladder(self, at, *target),
            Goal::Save(target) => go::save(&next, *target),
            Goal::LifeAndDeath(target, area) => go::life_and_death(self, &next, *target, area),
            Goal::Answers => record::rule(self, at),
            Goal::OneOf(answers) => self.rule_by_list(at, &next, answers),
            Goal::Better(played) if at == *played => {
                Ruling::failed(None, tr!("That is the move from the game."))
            }
            Goal::Better(_) | Goal::Sound => self.rule_by_review(at, &next, signal),
        };
        let words = self.puzzle.script.and_then(|script| match ruling.stage {
            Stage::Solved => Some(&script.right),
            Stage::Failed => script.wrong.as_ref(),
            Stage::Open | Stage::Judging => None,
        });
        Ruling { remark: words.map_or(ruling.remark, |text| text.get().into()), ..ruling }
    }

    /// A move that solves the puzzle from here.
    pub fn tip(&self, threads: usize, signal: &StopSignal) -> Option<Tip> {
        let position = &self.position;
        let at = match &self.goal {
            Goal::Five(_) => {
                return gomoku::win(position, signal)
                    .or_else(|| Tip::find(position, threads, signal));
            }
            Goal::Defend(answers) => return gomoku::block(position, *answers.first()?, signal),
            Goal::Better(_) | Goal::Sound => return Tip::find(position, threads, signal),
            Goal::Answers => record::right_moves(self, self.node).first()?.1,
            Goal::OneOf(answers) => *answers.first()?,
            Goal::Capture(..) | Goal::Ladder(_) | Goal::Save(_) | Goal::LifeAndDeath(..) => {
                return go::tip(self);
            }
        };
        Some(Tip { at, idea: None })
    }

    fn rule_by_list(&self, at: Move, next: &Position, answers: &[Move]) -> Ruling {
        if answers.contains(&at) {
            return Ruling::solved(String::new());
        }
        let replies = self.puzzle.script.is_none_or(|script| !script.no_reply);
        let reply = answers.iter().copied().find(|&it| replies && next.check(it).is_ok());
        Ruling::failed(reply, String::new())
    }

    fn rule_by_review(&self, at: Move, next: &Position, signal: &StopSignal) -> Ruling {
        let (judgement, explanation) = judge_move(&self.position, at, signal);
        let verdict = tr!("{}.", judgement.label());
        let passes = judgement.is_sound()
            || (self.goal == Goal::Sound && judgement.verdict < Verdict::Mistake);
        let Some(explanation) = explanation.filter(|_| !passes) else {
            return Ruling::solved(verdict);
        };
        let remark = paragraph([verdict, explanation.text()]);
        Ruling { remark, ..Ruling::refuted(&explanation, next) }
    }
}
