//! The theme of an error in Go. The network tells where the loss lies, and the rules and the
//! readers what happens there.

mod capture;
mod fate;
mod shape;
mod stakes;

pub use self::capture::Capture;
use self::stakes::Stakes;
use super::{Error, Explanation, Fault};
use crate::coach::theme::Theme;
use crate::engine::analysis::Analysis;
use crate::game::Position;

pub(super) fn explain(error: Error, plain: Explanation) -> Explanation {
    let Some(stakes) = Stakes::of(error) else { return plain };
    let plain = Explanation { area: stakes.area.clone(), ..plain };
    fate::explain(&stakes, &plain).or_else(|| shape::explain(&stakes, &plain)).unwrap_or(plain)
}

/// In Capture Go, every error allows a capture or misses one.
pub(super) fn explain_capture_go(error: Error, plain: Explanation) -> Explanation {
    let forced = |position: &Position, analysis: &Analysis| {
        let line = analysis.proved_win()?.line.clone();
        let end = line.iter().fold(position.clone(), |position, &at| position.after(at));
        let lost = position.grid().stones().filter(|&(point, _)| end.grid()[point].is_none());
        Some((lost.map(|(point, _)| point).collect(), line))
    };
    if let Some((stones, better)) = forced(error.position, error.before) {
        Explanation { fault: Some(Fault::Missed(Theme::Atari)), stones, better, ..plain }
    } else if let Some((stones, refutation)) = forced(&error.position.after(error.at), error.after)
    {
        Explanation { fault: Some(Fault::Allowed(Theme::Atari)), stones, refutation, ..plain }
    } else {
        plain
    }
}
