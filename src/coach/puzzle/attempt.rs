//! The state of one attempt at a puzzle. It has no thread: the caller has each move judged.

use super::{Goal, Puzzle, Question, Ruling, Stage};
use crate::game::{Illegal, Mark, Markup, Move, Position, Shape};
use crate::go::chain;

#[derive(Clone, Debug)]
pub struct Attempt {
    puzzle: Puzzle,
    /// The position with the player to move, and what is left to do in it.
    question: Question,
    /// The question's position, or the one that the player's move has led to.
    shown: Position,
    stage: Stage,
    /// The last ruling's message.
    remark: String,
    /// Whether there has been no wrong move and no hint so far.
    is_clean: bool,
    /// Whether a hint has shown a move of the solution.
    was_told: bool,
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Self {
        let question = Question::first(&puzzle);
        Self {
            shown: question.position.clone(),
            question,
            puzzle,
            stage: Stage::Open,
            remark: String::new(),
            is_clean: true,
            was_told: false,
        }
    }

    pub const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub const fn shown(&self) -> &Position {
        &self.shown
    }

    pub const fn question(&self) -> &Question {
        &self.question
    }

    pub const fn stage(&self) -> Stage {
        self.stage
    }

    pub fn remark(&self) -> &str {
        &self.remark
    }

    pub const fn is_clean(&self) -> bool {
        self.is_clean
    }

    pub const fn was_told(&self) -> bool {
        self.was_told
    }

    pub const fn has_begun(&self) -> bool {
        self.question.moves_made > 0 || !matches!(self.stage, Stage::Open)
    }

    pub fn task(&self) -> String {
        let node = self.puzzle.node;
        let own = self
            .puzzle
            .record
            .comment(node)
            .filter(|it| self.puzzle.goal == Goal::Answers && !it.trim().is_empty());
        own.map_or_else(
            || self.question.goal.task(&self.question.position),
            |text| text.trim().into(),
        )
    }

    pub fn markup(&self) -> Markup {
        let mut markup = if self.has_begun() { Markup::default() } else { self.puzzle.markup() };
        let grid = self.shown.grid();
        let target = self.question.goal.target().filter(|&it| grid[it].is_some());
        let marked = target.into_iter().flat_map(|target| chain(grid, target));
        markup.marks.extend(marked.map(|point| (point, Mark::Shape(Shape::Triangle))));
        match self.puzzle.goal {
            Goal::Lesson(exercise) => {
                exercise.mark(&self.shown, self.stage == Stage::Solved, &mut markup);
            }
            Goal::Better(Move::Place(played)) if grid[played].is_none() => {
                markup.marks.insert(played, Mark::Shape(Shape::Cross));
            }
            _ => {}
        }
        markup
    }

    /// Puts the stone on the board. [`Question::rule`] then has to judge it.
    pub fn play(&mut self, at: Move) -> Result<(), Illegal> {
        if self.stage != Stage::Open {
            return Err(Illegal::NotYourTurn);
        }
        if let Err(illegal) = self.shown.check(at) {
            // A lesson may ask for a move only to show that it is refused.
            if let Goal::Lesson(exercise) = self.puzzle.goal
                && exercise.accepts(&self.shown, at)
            {
                (self.stage, self.remark) = (Stage::Solved, (exercise.moral)());
            }
            return Err(illegal);
        }
        (self.shown, self.stage) = (self.shown.after(at), Stage::Judging);
        self.remark.clear();
        Ok(())
    }

    pub fn take(&mut self, Ruling { stage, reply, remark, next, .. }: Ruling) {
        if let Some(reply) = reply {
            self.shown = self.shown.after(reply);
        }
        if let Some((goal, node)) = next {
            self.question = self.question.next(self.shown.clone(), goal, node);
        }
        (self.stage, self.remark) = (stage, remark);
        self.is_clean &= stage != Stage::Failed;
    }

    /// Goes back to just before a wrong move, or else to the start.
    pub fn retry(&mut self) {
        if self.stage != Stage::Failed {
            self.question = Question::first(&self.puzzle);
        }
        (self.shown, self.stage) = (self.question.position.clone(), Stage::Open);
        self.remark.clear();
    }

    pub const fn note_hint(&mut self) {
        self.is_clean = false;
    }

    pub const fn note_answer(&mut self) {
        self.was_told = true;
    }
}
