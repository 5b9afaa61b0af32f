//! The review's panel: its graph, and what it says of the move on the board.

use slint::ComponentHandle;
use tr::tr;

use crate::app::App;
use crate::app::labels::Listed;
use crate::app::study::{LineKind, Reviewing, StudyInput};
use crate::app::wording;
use crate::board::Stone;
use crate::coach::Theme;
use crate::coach::explain::Explanation;
use crate::coach::review::{Judgement, Review, ReviewDepth, Reviewer, Verdict, accuracy, remarks};
use crate::engine::analysis::Evaluation;
use crate::game::Study;
use crate::language::paragraph;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{Dot, MainWindow, Moment, ReviewAdapter, Tone};
use crate::window::view::pictures::polyline;
use crate::window::view::rows::{Edition, Rows, changed, connected, edition, index, sync};

/// The score graph's scale spans at least this many points either way.
const MIN_RANGE: f32 = 15.0;

pub struct ReviewView {
    dots: Rows<Dot>,
    moments: Rows<Moment>,
    shown: Option<(Edition, Option<u64>)>,
}

impl ReviewView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<ReviewAdapter>();
        adapter.on_seek(sending!(sender, |moves| StudyInput::ShowReviewed(index(moves))));
        Self {
            dots: connected(|rows| adapter.set_dots(rows)),
            moments: connected(|rows| adapter.set_moments(rows)),
            shown: None,
        }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let adapter = window.global::<ReviewAdapter>();
        let shown = app.mode().study().and_then(|mode| Some((mode.reviewing()?, mode.study())));
        adapter.set_active(shown.is_some());
        let has_changed =
            changed(&mut self.shown, (edition(app), shown.map(|(it, _)| it.revision())));
        if let Some((reviewing, study)) = shown.filter(|_| has_changed) {
            self.show_game(&adapter, reviewing);
            show_move(&adapter, reviewing, study);
            show_line(&adapter, reviewing, study);
        }
    }

    fn show_game(&self, adapter: &ReviewAdapter, reviewing: &Reviewing) {
        let (review, judgements) = (reviewing.review(), reviewing.judgements());
        adapter.set_progress(review.progress());
        adapter.set_moves(review.steps().len() as i32);
        adapter.set_chances(curve(review, |evaluation| Some(evaluation.chances)).into());
        let leads = (0..=review.steps().len()).filter_map(|it| review.standing(it)?.lead);
        let range = leads.map(f32::abs).fold(MIN_RANGE, f32::max);
        adapter.set_leads(
            curve(review, |evaluation| Some(0.5 + evaluation.lead? / range / 2.0)).into(),
        );

        let verdict = |step: usize| Some(judgements[step].as_ref()?.verdict);
        let dot = |step: usize| {
            let verdict = verdict(step).filter(|&it| it >= Verdict::Mistake)?;
            Some(Dot {
                moves: step as i32 + 1,
                chances: review.standing(step + 1)?.chances,
                tone: tone(verdict),
            })
        };
        sync(&self.dots, remarks(judgements).into_iter().filter_map(dot).collect());
        let moment = |step: usize| {
            let black = review.steps()[step].played.stone == Stone::Black;
            Some(Moment { moves: step as i32 + 1, black, tone: tone(verdict(step)?) })
        };
        let moments = reviewing.lessons().iter().map(|it| it.step);
        sync(&self.moments, moments.filter_map(moment).collect());

        let accuracy = accuracy(review.steps(), judgements);
        let text =
            |stone: Stone| accuracy[stone].map_or_else(|| "–".into(), |it| format!("{it:.0}%"));
        adapter.set_black_accuracy(text(Stone::Black).into());
        adapter.set_white_accuracy(text(Stone::White).into());
    }
}

fn show_move(adapter: &ReviewAdapter, reviewing: &Reviewing, study: &Study) {
    let (review, moves, step) =
        (reviewing.review(), reviewing.moves_shown(study), reviewing.step(study));
    adapter.set_moves_shown(moves as i32);
    let standing = |it: Evaluation| {
        wording::joined([format!("{:.0}%", 100.0 * it.chances), wording::lead_mark(it)])
    };
    adapter.set_standing(review.standing(moves).map(standing).unwrap_or_default().into());
    let judgement = step.and_then(|step| reviewing.judgements()[step].as_ref());
    let verdict = judgement.map(|it| if it.is_oversight() { Verdict::Mistake } else { it.verdict });
    adapter.set_verdict(judgement.map(Judgement::label).unwrap_or_default().into());
    adapter.set_tone(verdict.map_or(Tone::Plain, tone));
    let explanation = reviewing.explanation(study);
    adapter.set_is_error(explanation.is_some());
    adapter.set_can_refute(explanation.is_some_and(|it| !it.refutation.is_empty()));
    let theme = explanation.and_then(Explanation::theme);
    adapter.set_term(theme.map(Theme::term).unwrap_or_default().into());
    adapter.set_definition(theme.map(Theme::definition).unwrap_or_default().into());
    adapter.set_has_mistakes(!reviewing.tour().is_empty());

    let lessons = reviewing.lessons();
    let lesson = lessons.iter().position(|it| Some(it.step) == step);
    let praise = reviewing.praise().filter(|it| Some(it.step) == step);
    let place = lesson.map(|it| tr!("Lesson {} of {}", it + 1, lessons.len()));
    let place = place.or(praise.map(|_| tr!("Well played")));
    let Reviewer { name, depth } = review.reviewer();
    let depth = (*depth != ReviewDepth::Normal).then(|| depth.label());
    let name = name.as_deref().map(wording::label);
    adapter.set_place(wording::joined([place, name, depth].into_iter().flatten()).into());

    let repeats = lesson.and_then(|it| repeats(&lessons[it].repeats));
    let said = explanation.map(|it| paragraph([it.text()].into_iter().chain(repeats)));
    let comment = Some(wording::shortened(&study.comment())).filter(|text| !text.is_empty());
    let text = said.or(praise.map(|it| it.text())).or(comment).unwrap_or_else(|| match verdict {
        Some(Verdict::Decided) => tr!("The game was decided either way."),
        _ if !review.is_done() => tr!("Reviewing…"),
        _ if !review.is_whole() => tr!("Only the first {} moves are reviewed.", Review::MAX_MOVES),
        _ if reviewing.tour().is_empty() => tr!("No mistakes were found"),
        _ => String::new(),
    });
    adapter.set_text(text.into());
}

fn repeats(steps: &[usize]) -> Option<String> {
    match steps {
        [] => None,
        [step] => Some(tr!("The same happened at move {}.", step + 1)),
        steps => Some(tr!("The same happened at {} other moves.", steps.len())),
    }
}

fn show_line(adapter: &ReviewAdapter, reviewing: &Reviewing, study: &Study) {
    let line = reviewing.line().map(|(_, line)| line);
    let step = line.map(|it| it.progress()).map(|(step, last)| tr!("Step {} of {}", step, last));
    adapter.set_step(step.unwrap_or_default().into());
    adapter.set_step_text(line.map(|it| it.advice().text).unwrap_or_default().into());
    let is_better = matches!(reviewing.line(), Some((LineKind::Better, _)));
    adapter.set_is_better(is_better);
    if let Some(text) = reviewing
        .step(study)
        .filter(|_| is_better)
        .and_then(|it| reviewing.review().better_text(it))
    {
        adapter.set_verdict(tr!("Better").into());
        adapter.set_tone(Tone::Best);
        adapter.set_text(text.into());
    }
}

pub const fn tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Best => Tone::Best,
        Verdict::Good => Tone::Good,
        Verdict::Decided => Tone::Plain,
        Verdict::Inaccuracy => Tone::Doubtful,
        Verdict::Mistake => Tone::Bad,
        Verdict::Blunder => Tone::Worst,
    }
}

/// A path in a square of side 1, as far as the review has got.
fn curve(review: &Review, height: impl Fn(Evaluation) -> Option<f32>) -> String {
    let last = review.steps().len();
    let points = (0..=last).filter_map(|moves| Some((moves, height(review.standing(moves)?)?)));
    polyline(points, last)
}
