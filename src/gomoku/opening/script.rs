//! Each opening rule as a list of who does what.

use super::{Choice, OpeningRule};
use crate::board::Stone::{self, Black, White};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Place the next stone, of whichever colour is due, inside a central square of side `within`.
    Place {
        within: Option<u8>,
    },
    /// Choose a colour, or the alternative `or` if there is one.
    Choose {
        or: Option<Choice>,
    },
    Declare,
    /// Offer one more fifth move.
    Offer,
    /// Pick the offered fifth move that stays.
    Pick,
}

pub type ScriptStage = (Stone, Task);

const ANYWHERE: Task = Task::Place { within: None };
const COLOUR: Task = Task::Choose { or: None };

const fn within(side: u8) -> Task {
    Task::Place { within: Some(side) }
}

pub const TWO_MORE: &[ScriptStage] = &[(White, ANYWHERE), (White, ANYWHERE), (Black, COLOUR)];
pub const FIFTH: &[ScriptStage] = &[(Black, Task::Offer), (White, Task::Pick)];

const SWAP: &[ScriptStage] =
    &[(Black, ANYWHERE), (Black, ANYWHERE), (Black, ANYWHERE), (White, COLOUR)];

const SWAP2: &[ScriptStage] = &[
    (Black, ANYWHERE),
    (Black, ANYWHERE),
    (Black, ANYWHERE),
    (White, Task::Choose { or: Some(Choice::AddTwo) }),
];

const RIF: &[ScriptStage] = &[
    (Black, within(1)),
    (Black, within(3)),
    (Black, within(5)),
    (White, COLOUR),
    (White, ANYWHERE),
    FIFTH[0],
    FIFTH[1],
];

const SOOSYRV: &[ScriptStage] = &[
    (Black, within(1)),
    (Black, within(3)),
    (Black, within(5)),
    (White, COLOUR),
    (White, ANYWHERE),
    (White, Task::Declare),
    (Black, COLOUR),
    FIFTH[0],
    FIFTH[1],
];

const TARAGUCHI: &[ScriptStage] = &[
    (Black, within(1)),
    (White, COLOUR),
    (White, within(3)),
    (Black, COLOUR),
    (Black, within(5)),
    (White, COLOUR),
    (White, within(7)),
    (Black, Task::Choose { or: Some(Choice::OfferTen) }),
    (Black, within(9)),
    (White, COLOUR),
];

pub const fn of(rule: OpeningRule) -> &'static [ScriptStage] {
    match rule {
        OpeningRule::Free => &[],
        OpeningRule::Swap => SWAP,
        OpeningRule::Swap2 => SWAP2,
        OpeningRule::Rif => RIF,
        OpeningRule::Soosyrv => SOOSYRV,
        OpeningRule::Taraguchi => TARAGUCHI,
    }
}
