//! Judges a puzzle move and finds the reply. The solvers run afresh, so every solution counts.

use std::sync::Arc;

use tr::tr;

use super::answers::{Answers, next_moves};
use super::{Goal, Puzzle, Stage};
use crate::board::Point;
use crate::coach::Demonstration;
use crate::coach::hint::Tip;
use crate::coach::review::judge_move;
use crate::engine::StopSignal;
use crate::engine::analysis::{BuiltinAnalyst, Effort};
use crate::engine::gomoku::{SearchInput, best_defence};
use crate::game::{Move, NodeId, Position, Record, Rules, property};
use crate::go::reading::{CaptureSearch, LifeAndDeath};
use crate::language::paragraph;

const PROOF_NODES: u64 = 1_500_000;
/// The fallback search for wins that need quiet moves, which the prover does not try.
const SEARCH: Effort = Effort { work: 900, breadth: 1, threads: 1 };
/// The opponent concedes a lost life-and-death fight after this many of the player's moves.
const MAX_LIFE_AND_DEATH_MOVES: u8 = 4;

/// All that is needed to judge a move, owned so that it can go to another thread.
#[derive(Clone, Debug)]
pub struct Question {
    pub position: Position,
    pub goal: Goal,
    pub moves_made: u8,
    record: Arc<Record>,
    /// Where the puzzle began in the record, and how far it has come.
    start: NodeId,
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
}

impl Question {
    pub fn first(puzzle: &Puzzle) -> Self {
        let (goal, record) = (puzzle.goal.clone(), Arc::clone(&puzzle.record));
        let (start, node) = (puzzle.node, puzzle.node);
        Self { position: puzzle.start(), goal, moves_made: 0, record, start, node }
    }

    pub(super) fn next(&self, position: Position, goal: Goal, node: NodeId) -> Self {
        Self {
            position,
            goal,
            node,
            moves_made: self.moves_made.saturating_add(1),
            record: Arc::clone(&self.record),
            start: self.start,
        }
    }

    /// Judges the move `at`, which must be legal.
    pub fn rule(&self, at: Move, signal: &StopSignal) -> Ruling {
        let next = self.position.after(at);
        match &self.goal {
            Goal::Five(moves) => self.rule_five(&next, *moves, signal),
            Goal::Capture(moves, target) => self.rule_capture(&next, *moves, *target),
            Goal::LifeAndDeath(target, area) => self.rule_life_and_death(&next, *target, area),
            Goal::Answers => self.rule_by_record(at),
            Goal::Lesson(exercise) if exercise.accepts(&self.position, at) => {
                Ruling::solved((exercise.moral)())
            }
            Goal::Lesson(_) => Ruling::failed(None, String::new()),
            Goal::Better(played) if at == *played => {
                Ruling::failed(None, tr!("That is the move from the game."))
            }
            Goal::Better(_) => self.rule_by_review(at, &next, signal),
        }
    }

    /// A move that solves the puzzle from here.
    pub fn tip(&self, threads: usize, signal: &StopSignal) -> Option<Tip> {
        let position = &self.position;
        let is_legal = |at: &Move| position.check(*at).is_ok();
        let at = match &self.goal {
            Goal::Five(_) | Goal::Better(_) => return Tip::find(position, threads, signal),
            Goal::Capture(moves, target) => {
                let mut capture_search =
                    CaptureSearch::new(position.go_scoring()?.game(), *target)?;
                let fewest = capture_search.moves_needed(*moves)?;
                capture_search.winning_moves(fewest).into_iter().map(Move::Place).find(is_legal)?
            }
            Goal::LifeAndDeath(target, area) => self
                .life_and_death(position, *target, area)?
                .winning_moves()
                .into_iter()
                .flatten()
                .map(Move::Place)
                .find(is_legal)?,
            Goal::Answers => self.right_moves(self.node).first()?.1,
            Goal::Lesson(exercise) => exercise.answers(position).next()?,
        };
        Some(Tip { at, idea: None })
    }

    fn going_on(&self, reply: Move, goal: Goal, remark: String) -> Ruling {
        Ruling {
            stage: Stage::Open,
            next: Some((goal, self.node)),
            ..Ruling::failed(Some(reply), remark)
        }
    }

    fn rule_by_review(&self, at: Move, next: &Position, signal: &StopSignal) -> Ruling {
        let (judgement, explanation) = judge_move(&self.position, at, signal);
        let verdict = tr!("{}.", judgement.label());
        let Some(explanation) = explanation.filter(|_| !judgement.is_sound()) else {
            return Ruling::solved(verdict);
        };
        let remark = paragraph([verdict, explanation.text()]);
        Ruling { refutation: Some(explanation.refute(next)), ..Ruling::failed(None, remark) }
    }

    fn rule_five(&self, next: &Position, moves: u8, signal: &StopSignal) -> Ruling {
        let failed = |reply| Ruling::failed(reply, tr!("That lets the win slip."));
        let (Rules::Gomoku(rules), None) = (next.rules(), next.outcome()) else {
            let has_won = next.outcome().is_some_and(|it| it.winner == Some(self.position.turn()));
            return if has_won { Ruling::solved(tr!("Five in a row")) } else { failed(None) };
        };
        let input = SearchInput::new(next.grid(), rules.rule, next.turn());
        let (reply, left) = match best_defence(&input, PROOF_NODES, signal.flag()) {
            Some(line) if !line.is_empty() => (Move::Place(line[0]), (line.len() / 2) as u8),
            _ => match BuiltinAnalyst::default().look(next, SEARCH, signal).best() {
                Some(best) if best.evaluation.is_forced_loss() => {
                    (best.at(), best.evaluation.five.unwrap_or(1))
                }
                best => return failed(best.map(|it| it.at())),
            },
        };
        let remark = if left < moves {
            String::new()
        } else {
            tr!("That still wins, but there was a quicker way.")
        };
        self.going_on(reply, Goal::Five(left.max(1)), remark)
    }

    fn rule_capture(&self, next: &Position, moves: u8, target: Point) -> Ruling {
        let Some(mut capture_search) =
            next.go_scoring().and_then(|it| CaptureSearch::new(it.game(), target))
        else {
            return Ruling::solved(tr!("The stones are captured."));
        };
        let (reply, needed) =
            capture_search.best_flight(moves - 1, |point| next.check(Move::Place(point)).is_ok());
        let reply = reply.map_or(Move::Pass, Move::Place);
        match needed {
            Some(left) => self.going_on(reply, Goal::Capture(left, target), String::new()),
            None => Ruling::failed(Some(reply), tr!("Now they cannot be captured in time.")),
        }
    }

    fn rule_life_and_death(&self, next: &Position, target: Point, area: &[Point]) -> Ruling {
        let is_defending = self.position.grid()[target] == Some(self.position.turn());
        let [won, lost] = match is_defending {
            true => [tr!("The stones live."), tr!("Now the stones can be killed.")],
            false => [tr!("The stones are dead."), tr!("Now the stones can live.")],
        };
        let Some(life_and_death) = self.life_and_death(next, target, area) else {
            return Ruling::failed(None, lost);
        };
        let first_legal = |points: Vec<Point>| {
            points.into_iter().map(Move::Place).find(|&at| next.check(at).is_ok())
        };
        let refutations = life_and_death.winning_moves();
        if next.grid()[target].is_none() {
            return if is_defending { Ruling::failed(None, lost) } else { Ruling::solved(won) };
        } else if !refutations.is_empty() {
            return Ruling::failed(first_legal(refutations.into_iter().flatten().collect()), lost);
        }
        match first_legal(life_and_death.resistance()) {
            Some(reply) if self.moves_made + 1 < MAX_LIFE_AND_DEATH_MOVES => {
                self.going_on(reply, self.goal.clone(), String::new())
            }
            _ => Ruling::solved(won),
        }
    }

    fn life_and_death(
        &self,
        position: &Position,
        target: Point,
        area: &[Point],
    ) -> Option<LifeAndDeath> {
        let (target, opponent) =
            ((target, self.position.grid()[target]?), self.position.turn().other());
        LifeAndDeath::new(position.go_scoring()?.game(), position.turn(), target, area, opponent)
            .ok()
    }

    fn rule_by_record(&self, at: Move) -> Ruling {
        let find = |moves: Vec<(NodeId, Move)>| moves.into_iter().find(|it| it.1 == at);
        let right = find(self.right_moves(self.node));
        let Some((own, _)) = right.or_else(|| find(self.known_moves(self.node))) else {
            return Ruling::failed(None, tr!("That is not among the problem’s answers."));
        };
        let replies = if right.is_some() { self.right_moves(own) } else { self.known_moves(own) };
        let last = replies.first().map_or(own, |&(node, _)| node);
        let reply = replies.first().map(|&(_, at)| at);
        let comment = |node| self.record.comment(node).map(|it| it.trim().to_owned());
        let remark = comment(last).or_else(|| comment(own)).unwrap_or_default();
        if right.is_none() {
            Ruling::failed(reply, remark)
        } else if reply.is_some() && !self.right_moves(last).is_empty() {
            Ruling {
                stage: Stage::Open,
                next: Some((Goal::Answers, last)),
                ..Ruling::failed(reply, remark)
            }
        } else {
            Ruling { reply, ..Ruling::solved(remark) }
        }
    }

    fn known_moves(&self, from: NodeId) -> Vec<(NodeId, Move)> {
        self.with_moves(next_moves(&self.record, from))
    }

    fn right_moves(&self, from: NodeId) -> Vec<(NodeId, Move)> {
        self.with_moves(Answers::new(&self.record, self.start).right_moves(from))
    }

    fn with_moves(&self, nodes: Vec<NodeId>) -> Vec<(NodeId, Move)> {
        let played =
            |node| Some((node, property::played(&self.record, node, self.position.size())?.at));
        nodes.into_iter().filter_map(played).collect()
    }
}
