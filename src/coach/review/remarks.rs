use super::judgement::{Judgement, Verdict};

/// In Go nearly every move loses something. Blunders aside, one move in this many gets a remark.
const MOVES_PER_REMARK: usize = 7;
const MIN_REMARKS: usize = 4;

/// The steps of the errors that are worth going through one by one, in the order of play.
pub fn remarks(judgements: &[Option<Judgement>]) -> Vec<usize> {
    let all = judgements.iter().enumerate().filter_map(|(step, it)| Some((step, it.as_ref()?)));
    let mut errors: Vec<_> = all.filter(|(_, it)| it.verdict.is_error()).collect();
    errors.sort_by(|a, b| b.1.gravity.total_cmp(&a.1.gravity));
    let quota = (judgements.len() / MOVES_PER_REMARK).max(MIN_REMARKS);
    let mut lesser = errors.split_off(quota.min(errors.len()));
    // The quota is for Go, where a move has a lead in points.
    lesser.retain(|(_, it)| it.played.lead.is_none() || it.verdict == Verdict::Blunder);
    let mut steps: Vec<_> = errors.into_iter().chain(lesser).map(|(step, _)| step).collect();
    steps.sort_unstable();
    steps
}
