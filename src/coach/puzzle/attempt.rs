//! The state of one attempt at a puzzle. It has no thread: the caller has each move judged.

use super::{Goal, Puzzle, Question, Ruling, Stage};
use crate::board::Rect;
use crate::game::{GameKind, Illegal, Mark, Markup, Move, Position, Shape};
use crate::go::chain;

#[derive(Clone, Debug)]
pub struct Attempt {
    /// The position with the player to move, and what is left to do in it.
    question: Question,
    /// The question's position, or the one that the player's move has led to.
    shown: Position,
    area: Rect,
    stage: Stage,
    /// The last ruling's message.
    remark: String,
    /// Whether there has been no wrong move and no hint so far.
    is_clean: bool,
    /// Whether a hint has shown a move of the solution.
    was_told: bool,
}

impl Attempt {
    pub fn new(puzzle: &Puzzle) -> Self {
        let question = Question::first(puzzle);
        Self {
            shown: question.position.clone(),
            area: area(puzzle),
            question,
            stage: Stage::Open,
            remark: String::new(),
            is_clean: true,
            was_told: false,
        }
    }

    pub const fn puzzle(&self) -> &Puzzle {
        self.question.puzzle()
    }

    pub const fn shown(&self) -> &Position {
        &self.shown
    }

    pub const fn question(&self) -> &Question {
        &self.question
    }

    /// The part of the board that the puzzle is about.
    pub const fn area(&self) -> Rect {
        self.area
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
        let (puzzle, Question { goal, position, .. }) = (self.puzzle(), &self.question);
        match (puzzle.script, puzzle.record.comment(puzzle.node)) {
            (Some(script), _) => script.task.get().into(),
            (_, Some(text)) if *goal == Goal::Answers && !text.trim().is_empty() => {
                text.trim().into()
            }
            _ => goal.task(position),
        }
    }

    pub fn markup(&self) -> Markup {
        let mut markup = if self.has_begun() { Markup::default() } else { self.puzzle().markup() };
        let (grid, start) = (self.shown.grid(), self.question.position.grid());
        let target =
            self.question.goal.target().filter(|&it| grid[it].is_some() && grid[it] == start[it]);
        let marked = target.into_iter().flat_map(|target| chain(grid, target));
        markup.marks.extend(marked.map(|point| (point, Mark::Shape(Shape::Triangle))));
        if let Goal::Better(Move::Place(played)) = self.question.goal
            && grid[played].is_none()
        {
            markup.marks.insert(played, Mark::Shape(Shape::Cross));
        }
        if self.stage == Stage::Solved
            && self.puzzle().script.is_some_and(|script| script.counted)
            && let Some(go_scoring) = self.shown.go_scoring()
        {
            markup.territory.extend(go_scoring.count(&go_scoring.surely_dead()).territory.stones());
        }
        markup
    }

    /// Puts the stone on the board. [`Question::rule`] then has to judge it.
    pub fn play(&mut self, at: Move) -> Result<(), Illegal> {
        if self.stage != Stage::Open {
            return Err(Illegal::NotYourTurn);
        }
        if let Err(illegal) = self.shown.check(at) {
            if let (Goal::OneOf(answers), Some(script)) =
                (&self.question.goal, self.puzzle().script)
                && answers.contains(&at)
            {
                (self.stage, self.remark) = (Stage::Solved, script.right.get().into());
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
            self.question.advance(self.shown.clone(), goal, node);
        }
        (self.stage, self.remark) = (stage, remark);
        self.is_clean &= stage != Stage::Failed;
    }

    /// Goes back to just before a wrong move, or else to the start.
    pub fn retry(&mut self) {
        if self.stage != Stage::Failed {
            self.question = Question::first(self.puzzle());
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

/// Only a local fight in Go has an area of its own. The course shows beginners the whole board.
fn area(puzzle: &Puzzle) -> Rect {
    let size = puzzle.setup.size;
    match puzzle.goal {
        _ if puzzle.setup.rules.kind() != GameKind::Go || puzzle.is_scripted() => Rect::whole(size),
        Goal::LifeAndDeath(..) => Rect::around(&puzzle.points(), 1, size),
        Goal::Capture(..) | Goal::Save(_) | Goal::Answers => {
            Rect::around(&puzzle.points(), 2, size)
        }
        _ => Rect::whole(size),
    }
}
