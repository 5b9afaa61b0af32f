//! The theme of an error in Go. The network tells where the loss lies, and the rules and the
//! readers what happens there.

mod fate;
mod shape;
mod stakes;

use self::stakes::Stakes;
use super::{Error, Explanation};

pub(super) fn explain(error: Error, plain: Explanation) -> Explanation {
    let Some(stakes) = Stakes::of(error) else { return plain };
    let plain = Explanation { area: stakes.area.clone(), ..plain };
    fate::explain(&stakes, &plain).or_else(|| shape::explain(&stakes, &plain)).unwrap_or(plain)
}
