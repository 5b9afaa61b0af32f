//! A review in its record: standard properties for any program, and one for Tengen to read back.

use std::sync::Arc;

use tr::tr;

use super::{Finding, Judgement, Review, ReviewedLine, Reviewer, Verdict, remarks};
use crate::board::{Size, Stone};
use crate::coach::fingerprint::fingerprint;
use crate::coach::in_turn;
use crate::engine::analysis::{Analysis, Candidate, Evaluation};
use crate::game::{
    Annotation, Move, MoveQuality, NodeId, Played, Position, Property, Record, property,
};

impl Review {
    /// The annotations that the review adds to the record.
    pub fn annotations(&self) -> Vec<Annotation> {
        let judgements = self.judgements();
        let remarks = remarks(&judgements);
        let annotate = |index: usize| {
            let mut note = Annotation {
                node: self.line.node_before(index),
                properties: Vec::new(),
                marked: Vec::new(),
                alternative: None,
            };
            let finding = self.findings[index].as_ref()?;
            note.properties.push(Property::new(
                property::REVIEW,
                &finding.to_text(self.position(index), &self.reviewer),
            ));
            let Evaluation { chances, lead, .. } = self.standing(index)?;
            note.properties
                .push(Property::new(property::WIN_RATE, &format!("{:.1}", 100.0 * chances)));
            note.properties
                .extend(lead.map(|lead| Property::new(property::LEAD, &format!("{lead:.1}"))));
            let error =
                index.checked_sub(1).and_then(|step| Some((step, judgements[step].as_ref()?)));
            if let Some((step, judgement)) = error.filter(|(_, it)| it.verdict.is_error()) {
                self.annotate_error(step, judgement, &mut note);
                if !remarks.contains(&step) {
                    note.alternative = None;
                }
            }
            Some(note)
        };
        (0..self.findings.len()).filter_map(annotate).collect()
    }

    fn annotate_error(&self, step: usize, judgement: &Judgement, note: &mut Annotation) {
        let Some((explanation, comment)) = self.explanation(step).zip(self.comment(step)) else {
            return;
        };
        let text = tr!("{}. {}", judgement.verdict.label(), comment);
        let quality = match judgement.verdict {
            Verdict::Blunder => MoveQuality::VeryBad,
            Verdict::Mistake => MoveQuality::Bad,
            _ => MoveQuality::Doubtful,
        };
        note.properties.push(quality.to_property());
        note.properties.push(Property::new(property::COMMENT, &text));
        note.marked = explanation.marked().to_vec();
        let line = in_turn(explanation.mover, &explanation.better);
        // In Gomoku a pass only stands for any move that does not defend.
        let is_played =
            |(_, at): &(Stone, Move)| self.position(step).allows_pass() || *at != Move::Pass;
        let line = line.take_while(is_played).map(|(stone, at)| Played { stone, at });
        // A user's comment on the move blocks ours, so the variation repeats the text.
        note.alternative = Some((line.collect(), tr!("In place of move {}. {}", step + 1, text)));
    }
}

/// All findings or none: an earlier release's engine, mixed with today's, would blame the moves
/// at which the two disagree.
pub(super) fn read(
    record: &Record,
    line: &ReviewedLine,
    reviewer: &Reviewer,
) -> Option<Vec<Arc<Finding>>> {
    let finding = |(index, position)| {
        Finding::parse(&record.get(line.node_before(index), property::REVIEW)?, position, reviewer)
            .map(Arc::new)
    };
    line.positions.iter().enumerate().map(finding).collect()
}

impl ReviewedLine {
    /// The node of the move that led to a position.
    fn node_before(&self, index: usize) -> NodeId {
        index.checked_sub(1).map_or(Record::ROOT, |step| self.steps[step].node)
    }
}

/// `docs/reference/sgf-properties.md` describes the text.
impl Finding {
    fn to_text(&self, position: &Position, reviewer: &Reviewer) -> String {
        let Analysis { evaluation, candidates, is_proved, open_points, .. } = &self.analysis;
        let head = format!(
            "{} {} {} {open_points}",
            signature(position, reviewer),
            self.work,
            u8::from(*is_proved)
        );
        let candidates = candidates.iter().map(|it| {
            format!("{} {}", evaluation_text(it.evaluation), moves_text(it.line.iter().copied()))
        });
        [head, evaluation_text(*evaluation), String::new()]
            .into_iter()
            .chain(candidates)
            .collect::<Vec<_>>()
            .join(",")
    }

    /// `None` if the text is malformed or is about another position or reviewer.
    fn parse(text: &str, position: &Position, reviewer: &Reviewer) -> Option<Self> {
        let (size, mut parts) = (position.size(), text.split(',').map(str::split_whitespace));
        let mut head = parts.next()?;
        head.next().filter(|&it| it == signature(position, reviewer))?;
        let (work, is_proved) = (head.next()?.parse().ok()?, head.next()? == "1");
        let (open_points, evaluation) =
            (number(head.next()?)?, parse_evaluation(&mut parts.next()?)?);
        let candidate = |mut words| {
            let (evaluation, line) = (parse_evaluation(&mut words)?, parse_moves(words, size)?);
            position.check(*line.first()?).ok().map(|()| Candidate {
                line,
                evaluation,
                extent: None,
            })
        };
        let candidates = parts.skip(1).map(candidate).collect::<Option<_>>()?;
        let analysis =
            Analysis { candidates, is_proved, open_points, ..Analysis::bare(evaluation) };
        Some(Self { analysis, work })
    }
}

fn signature(position: &Position, reviewer: &Reviewer) -> String {
    let code = |stone: Option<Stone>| stone.map_or(b'.', |it| property::of(it).play.as_bytes()[0]);
    let stones = position.size().points().map(|point| position.grid()[point]);
    let board: Vec<u8> = stones.chain([Some(position.turn())]).map(code).collect();
    let komi = position.go_scoring().map(|it| it.rules().komi.to_string()).unwrap_or_default();
    fingerprint([
        &board[..],
        position.rules().name().as_bytes(),
        (komi + &reviewer.key()).as_bytes(),
    ])
}

/// The numbers are exact, so that a review that is read again has the same verdicts and accuracy.
fn evaluation_text(Evaluation { chances, lead, five }: Evaluation) -> String {
    let lead = lead.map_or_else(|| "-".into(), |lead| lead.to_string());
    format!("{chances} {lead} {}", five.map_or_else(|| "-".into(), |five| five.to_string()))
}

fn parse_evaluation<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Evaluation> {
    let chances = number(words.next()?)?.clamp(0.0, 1.0);
    Some(Evaluation { chances, lead: number(words.next()?), five: words.next()?.parse().ok() })
}

fn number(word: &str) -> Option<f32> {
    word.parse().ok().filter(|number: &f32| number.abs() < 1e4)
}

fn moves_text(moves: impl Iterator<Item = Move>) -> String {
    let words = moves.map(|at| at.point().map_or_else(|| "-".into(), property::point_text));
    words.collect::<Vec<_>>().join(" ")
}

fn parse_moves<'a>(words: impl Iterator<Item = &'a str>, size: Size) -> Option<Vec<Move>> {
    let parse = |word| {
        if word == "-" {
            Some(Move::Pass)
        } else {
            property::parse_point(word, size).map(Move::Place)
        }
    };
    words.map(parse).collect()
}
