//! A review of the game on the board, from the first search to its place in the library.

use std::time::{Duration, Instant};

use tr::tr;

use crate::app::context::Context;
use crate::app::jobs::Job;
use crate::app::puzzle_set::{PuzzleSet, PuzzleSource};
use crate::app::request::Request;
use crate::app::{student, wording};
use crate::coach::explain::Explanation;
use crate::coach::puzzle::Puzzle;
use crate::coach::review::{Judgement, Lesson, Praise, Review, Reviewer, Student, remarks};
use crate::coach::{Advice, Demonstration};
use crate::engine::{EngineError, Fallback};
use crate::game::{Mark, Markup, NodeId, Record, Shape, Study};
use crate::protocol::AnalystChoice;

/// More frequent progress would only keep the window busy.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Reviewing {
    review: Review,
    judgements: Vec<Option<Judgement>>,
    student: Student,
    lessons: Vec<Lesson>,
    praise: Option<Praise>,
    /// A line that has the board in place of the reviewed position.
    line: Option<(LineKind, Demonstration)>,
    revision: u64,
    /// The study's game and version that the review is known to fit.
    fits: (usize, u64),
    /// The node that was shown when the review began. `None` once it has been concluded.
    began_at: Option<NodeId>,
    work: Job<Result<Review, Failure>>,
}

enum Failure {
    Network(Fallback),
    Engine(EngineError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Refutation,
    Better,
}

/// A review that has just been completed.
pub struct Conclusion {
    /// Whether it was made now, and not read from the record.
    pub is_new: bool,
    /// The step to show. A player who has begun to look around is left where they are.
    pub first_step: Option<usize>,
}

impl Reviewing {
    pub fn start(review: Review, analyst: AnalystChoice, study: &Study, cx: &Context) -> Self {
        let (mut running, threads) = (review.clone(), cx.environment.limits.threads);
        let work = cx.jobs.stream(move |stop, send| {
            let analysts = match analyst.start() {
                Ok(analysts) => analysts,
                Err(fallback) => return send(Err(Failure::Network(fallback))),
            };
            let mut sent_at = Instant::now();
            let outcome = running.run(&analysts, threads, stop, |review| {
                if review.is_done() || sent_at.elapsed() >= PROGRESS_INTERVAL {
                    sent_at = Instant::now();
                    send(Ok(review.clone()));
                }
            });
            if let Err(error) = outcome {
                send(Err(Failure::Engine(error)));
            }
        });
        Self {
            judgements: review.judgements(),
            review,
            student: student::of(study.setup(), cx),
            lessons: Vec::new(),
            praise: None,
            line: None,
            revision: 0,
            fits: (study.game(), study.version()),
            began_at: Some(study.node()),
            work,
        }
    }

    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    pub const fn praise(&self) -> Option<Praise> {
        self.praise
    }

    pub const fn line(&self) -> Option<&(LineKind, Demonstration)> {
        self.line.as_ref()
    }

    pub const fn review(&self) -> &Review {
        &self.review
    }

    pub fn judgements(&self) -> &[Option<Judgement>] {
        &self.judgements
    }

    /// Counts the changes to the review.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// The node after so many of the reviewed moves.
    pub fn node_after(&self, moves: usize) -> NodeId {
        self.review.steps().iter().take(moves).next_back().map_or(Record::ROOT, |it| it.node)
    }

    /// The step whose move is on the board.
    pub fn step(&self, study: &Study) -> Option<usize> {
        self.review.steps().iter().position(|step| step.node == study.node())
    }

    /// How many of the reviewed moves lead to the node that is shown.
    pub fn moves_shown(&self, study: &Study) -> usize {
        let steps = self.review.steps();
        let mut ancestry = study.record().ancestry(study.node()).take(Review::MAX_MOVES);
        ancestry
            .find_map(|node| steps.iter().rposition(|step| step.node == node))
            .map_or(0, |step| step + 1)
    }

    pub fn error(&self, study: &Study) -> Option<(usize, &Judgement)> {
        let step = self.step(study)?;
        Some((step, self.judgements[step].as_ref().filter(|it| it.correction().is_some())?))
    }

    pub fn explanation(&self, study: &Study) -> Option<&Explanation> {
        self.review.explanation(self.step(study)?)
    }

    /// What the board shows of the error on it, or of the line that has taken its place.
    pub fn advice(&self, study: &Study) -> Option<Advice> {
        match &self.line {
            Some((_, line)) => Some(line.advice()),
            None => self.explanation(study).map(Explanation::advice),
        }
    }

    /// Takes out the marks that the review has written into the record, since it draws them itself.
    pub fn drop_own_marks(&self, markup: &mut Markup, study: &Study) {
        let drawn = self.explanation(study).map(Explanation::marked).unwrap_or_default();
        let triangle = Mark::Shape(Shape::Triangle);
        markup.marks.retain(|point, mark| *mark != triangle || !drawn.contains(point));
    }

    /// What the term for the error on the board means.
    pub fn definition(&self, study: &Study) -> Option<Advice> {
        let text = self.explanation(study)?.theme()?.definition();
        Some(Advice { text, ..self.advice(study)? })
    }

    /// Sets the position before the error on the board as a puzzle.
    pub fn try_again(&self, study: &Study, cx: &mut Context) -> Option<Request> {
        let Some((step, _)) = self.error(study) else {
            cx.hint(tr!("Go to a mistake first"));
            return None;
        };
        let puzzles = vec![Puzzle::again(&self.review, step)];
        Some(Request::StartPuzzles(PuzzleSet::new(PuzzleSource::Review, puzzles)))
    }

    /// The steps that Next goes through: the lessons, the good move, and the player's other errors.
    pub fn tour(&self) -> Vec<usize> {
        let is_own = |step: usize| self.student.sides[self.review.steps()[step].played.stone];
        let is_told =
            |step| self.lessons.iter().any(|it| it.step == step || it.repeats.contains(&step));
        let others = remarks(&self.judgements).into_iter().filter(|&it| is_own(it) && !is_told(it));
        let lessons = self.lessons.iter().map(|it| it.step);
        lessons.chain(self.praise.map(|it| it.step)).chain(others).collect()
    }

    /// The stop of the tour after the one on the board, or else the first that lies ahead.
    pub fn next_stop(&self, study: &Study) -> Option<usize> {
        let (tour, shown) = (self.tour(), self.moves_shown(study));
        let next = match tour.iter().position(|&it| Some(it) == self.step(study)) {
            Some(index) => tour.get(index + 1),
            None => tour.iter().filter(|&&it| it >= shown).min(),
        };
        next.or(tour.first()).copied()
    }

    /// What a screen reader should say of the reviewed move on the board.
    pub fn describe(&self, study: &Study) -> Option<String> {
        let (step, played) = (self.step(study)?, wording::shown_move(study.position()));
        if let Some(praise) = self.praise.filter(|it| it.step == step) {
            return Some(format!("{played} {}", praise.text()));
        }
        let (verdict, explanation) = (self.error(study)?.1.label(), self.explanation(study)?);
        let points = explanation.stones.iter().map(|&it| study.position().name(it));
        let text = format!("{played} {verdict}. {}", explanation.text());
        Some(points.fold(text, |text, point| format!("{text} {point}")))
    }

    /// Puts a line on the board, if the move there is an error that has one.
    pub fn show_line(&mut self, kind: LineKind, study: &Study) -> Option<&Demonstration> {
        let (step, explanation) = (self.step(study)?, self.explanation(study)?);
        let mut line = match kind {
            LineKind::Refutation => explanation.refute(self.review.position(step + 1)),
            LineKind::Better => explanation.improve(self.review.position(step)),
        };
        line.step(1);
        Some(&self.line.insert((kind, line)).1)
    }

    /// Steps along the line. A step back from its first move ends it.
    pub fn step_line(&mut self, steps: isize) -> Option<&Demonstration> {
        self.line.take_if(|(_, line)| line.progress().0.saturating_add_signed(steps) == 0);
        let (_, line) = self.line.as_mut()?;
        line.step(steps);
        Some(line)
    }

    pub fn end_line(&mut self) {
        self.line = None;
    }

    /// Whether the review still matches the study's game after any edits.
    pub fn still_fits(&mut self, study: &Study) -> bool {
        let (game, version) = std::mem::replace(&mut self.fits, (study.game(), study.version()));
        game == study.game()
            && (version == study.version() || self.review.is_of(study.record(), study.setup()))
    }

    /// If the chosen engine or network fails, the player is told, and Tengen reviews in its place.
    pub fn take_progress(&mut self, study: &Study, cx: &mut Context) {
        let Reviewer { name, depth } = self.review.reviewer().clone();
        match std::iter::from_fn(|| self.work.take()).last() {
            None => return,
            Some(Ok(review)) => return self.show(review),
            Some(Err(Failure::Network(fallback))) => cx.notices.problem(fallback.to_string()),
            Some(Err(Failure::Engine(error))) => {
                cx.report_analyst(&name.unwrap_or_default(), &error)
            }
        }
        let review = Review::by(Reviewer { name: None, depth }, study.record(), study.setup());
        *self = Self::start(review, AnalystChoice::Builtin, study, cx);
        cx.note_board_change();
    }

    fn show(&mut self, review: Review) {
        if review.is_done() {
            self.lessons = review.lessons(self.student);
            self.praise = review.praise(self.student.sides);
        }
        (self.judgements, self.review) = (review.judgements(), review);
        self.revision += 1;
    }

    /// The conclusion of a completed review. It is returned only once.
    pub fn take_conclusion(&mut self, study: &Study) -> Option<Conclusion> {
        let began_at = self.began_at.take_if(|_| self.review.is_done())?;
        let first_step = self.tour().first().copied().filter(|_| began_at == study.node());
        Some(Conclusion { is_new: !self.review.was_stored(), first_step })
    }
}
