//! A review of the game on the board, from the first glance to its place in the library.

use std::time::{Duration, Instant};

use tr::tr;

use super::Suggestions;
use crate::app::errand::Errand;
use crate::app::session::{Drill, Source};
use crate::app::state::App;
use crate::app::wording;
use crate::board::Point;
use crate::coach::hint::Advice;
use crate::coach::puzzle::{self, Puzzle};
use crate::coach::review::{Judgement, Reason, Review, remarks};
use crate::engine::analysis::Candidate;
use crate::engine::cores;
use crate::game::{Edit, Mind, Move, NodeId, Record, Study};

/// More news than this would only keep the window busy.
const NEWS_GAP: Duration = Duration::from_millis(100);

pub struct Reviewing {
    pub review: Review,
    pub judgements: Vec<Option<Judgement>>,
    /// Counts the changes to the review.
    pub edition: u64,
    /// The study's game and version that the review is known to fit.
    fits: (usize, u64),
    /// Where the player stood at the start. There is none once the review has been concluded.
    began_at: Option<NodeId>,
    work: Option<Errand>,
}

impl Reviewing {
    /// The step whose move is on the board.
    pub fn step(&self, study: &Study) -> Option<usize> {
        self.review.steps().iter().position(|step| step.node == study.node())
    }

    /// How many of the reviewed moves lead to the node that is shown.
    pub fn moves_shown(&self, study: &Study) -> usize {
        let steps = self.review.steps();
        let mut ancestry = study.record().ancestry(study.node()).take(Review::MOST_MOVES);
        ancestry
            .find_map(|node| steps.iter().rposition(|step| step.node == node))
            .map_or(0, |step| step + 1)
    }

    pub fn error(&self, study: &Study) -> Option<(usize, &Judgement)> {
        let step = self.step(study)?;
        Some((step, self.judgements[step].as_ref().filter(|it| it.verdict.is_error())?))
    }

    pub(super) fn alternatives(&self, study: &Study) -> Option<Suggestions<'_>> {
        let (step, judgement) = self.error(study)?;
        let (played, all) =
            (self.review.steps()[step].played, &self.review.analysis(step)?.candidates);
        let is_better = |it: &&Candidate| it.at() != played.at && it.worth.beats(judgement.played);
        Some(Suggestions { turn: played.stone, candidates: all.iter().filter(is_better).collect() })
    }

    /// What is said of the move on the board.
    pub fn advice(&self, study: &Study) -> Option<Advice> {
        let step = self.step(study)?;
        let judgement = self.judgements[step].as_ref()?;
        let reasons = self.review.reasons(step, judgement);
        Some(Advice {
            text: Reason::explanation(&reasons, judgement, self.review.position(step)),
            stones: reasons.iter().flat_map(Reason::stones).copied().collect(),
            rows: reasons.iter().flat_map(Reason::rows).cloned().collect(),
            ..Advice::default()
        })
    }

    /// Those that are remarked on. Against the computer only the player's own, if there are any.
    pub fn errors(&self, study: &Study) -> Vec<usize> {
        let is_own = |&step: &usize| {
            Some(self.review.steps()[step].played.stone) != study.terms().opponent()
        };
        let all = remarks(&self.judgements);
        let own: Vec<_> = all.iter().copied().filter(is_own).collect();
        if own.is_empty() { all } else { own }
    }

    fn take(&mut self, review: Review) {
        (self.judgements, self.review) = (review.judgements(), review);
        self.edition += 1;
    }
}

impl App {
    pub fn toggle_review(&mut self) {
        if self.coach.reviewing.take().is_some() {
            return;
        }
        let study = self.session.as_study();
        let review = Review::new(study.record(), study.terms());
        drop(study);
        if review.steps().is_empty() {
            return self.notices.hint(tr!("There are no moves to review"), self.now);
        }
        self.session.note_help();
        self.session.start_study();
        self.arrive();
        (self.is_editing, self.coach.live) = (false, None);
        let Some(study) = self.session.study() else { return };
        let work = (!review.is_done()).then(|| self.start_reviewing(review.clone()));
        let (fits, began_at) = ((study.game(), study.version()), Some(study.node()));
        self.coach.reviewing = Some(Reviewing {
            judgements: review.judgements(),
            review,
            edition: 0,
            fits,
            began_at,
            work,
        });
    }

    /// Goes to the position after so many of the reviewed moves.
    pub fn show_reviewed(&mut self, moves: usize) {
        let Some(reviewing) = &self.coach.reviewing else { return };
        let node = reviewing
            .review
            .steps()
            .iter()
            .take(moves)
            .next_back()
            .map_or(Record::ROOT, |it| it.node);
        self.navigate(|study| {
            study.rewind();
            study.select(node);
        });
        let said =
            self.coach.reviewing.as_ref().zip(self.session.study()).and_then(|(it, study)| {
                let (_, judgement) = it.error(study)?;
                Some(format!(
                    "{} {}. {}",
                    wording::shown_move(study.position()),
                    judgement.verdict.label(),
                    it.advice(study)?.text
                ))
            });
        said.into_iter().for_each(|text| self.announce(&text));
    }

    /// After the last it starts over.
    pub fn next_mistake(&mut self) {
        let Some((reviewing, study)) = self.coach.reviewing.as_ref().zip(self.session.study())
        else {
            return;
        };
        let (errors, shown) = (reviewing.errors(study), reviewing.moves_shown(study));
        match errors.iter().find(|&&step| step >= shown).or(errors.first()) {
            Some(step) => self.show_reviewed(step + 1),
            None => self.notices.hint(tr!("No mistakes were found"), self.now),
        }
    }

    pub fn try_again(&mut self) {
        let Some((reviewing, study)) = self.coach.reviewing.as_ref().zip(self.session.study())
        else {
            return;
        };
        match reviewing.error(study).map(|(step, it)| Puzzle::again(&reviewing.review, step, it)) {
            Some(puzzle) => self.start_drill(Drill::new(Source::Review, vec![puzzle], 0)),
            None => self.notices.hint(tr!("Go to a mistake first"), self.now),
        }
    }

    /// Shows a better move in place of the played one.
    pub fn follow_alternative(&mut self, point: Point) {
        self.navigate(|study| study.step(-1));
        self.try_move(Move::Place(point));
    }

    pub(super) fn tend_review(&mut self) {
        if self.session.drill().is_some() {
            return;
        }
        let study = self.session.study().filter(|_| !self.is_editing);
        let Some((mut reviewing, study)) = self.coach.reviewing.take().zip(study) else { return };
        let state = (study.game(), study.version());
        let (game, version) = std::mem::replace(&mut reviewing.fits, state);
        if game != state.0
            || (version != state.1 && !reviewing.review.is_of(study.record(), study.terms()))
        {
            return;
        }
        let began_at =
            reviewing.began_at.take_if(|_| reviewing.review.is_done() && !self.is_modal());
        let importance =
            |&step: &usize| reviewing.judgements[step].as_ref().map_or(0.0, Judgement::importance);
        let worst = || {
            reviewing
                .errors(study)
                .into_iter()
                .max_by(|a, b| importance(a).total_cmp(&importance(b)))
        };
        // A player who has begun to look around is left where they are.
        let worst = began_at.filter(|&node| node == study.node()).and_then(|_| worst());
        if began_at.is_some() && reviewing.work.take().is_some() {
            self.conclude(&reviewing.review);
        }
        self.coach.reviewing = Some(reviewing);
        worst.into_iter().for_each(|step| self.show_reviewed(step + 1));
    }

    fn start_reviewing(&self, mut review: Review) -> Errand {
        self.errand(move |runner| {
            let mut told = Instant::now();
            review.run(cores(), &runner.urge, |review| {
                if review.is_done() || told.elapsed() >= NEWS_GAP {
                    told = Instant::now();
                    let review = review.clone();
                    runner.send(|app| {
                        if let Some(reviewing) = &mut app.coach.reviewing {
                            reviewing.take(review);
                        }
                    });
                }
            });
        })
    }

    fn conclude(&mut self, review: &Review) {
        let edit = Edit::Annotate(review.annotations());
        if let Some(Err(illegal)) = self.session.with_study(|study| study.apply(&edit)) {
            return self.refuse(illegal);
        }
        self.session.keep();
        let Some(study) = self.session.study().filter(|study| study.is_played()) else { return };
        let mut terms = study.terms().clone();
        if let Some(stone) = self.session.remote_stone() {
            terms.players[stone].mind = Mind::Remote;
        }
        puzzle::from_review(review, &terms).iter().for_each(|it| self.remember_mistake(it));
    }
}
