//! Who makes a review, and how long they think.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reviewer {
    /// The name of the engine or the network. Tengen by itself has none.
    pub name: Option<String>,
    pub depth: ReviewDepth,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum ReviewDepth {
    #[default]
    Normal,
    Deep,
    Deepest,
}

impl ReviewDepth {
    /// How many times the usual work each position gets.
    pub const fn factor(self) -> u32 {
        match self {
            Self::Normal => 1,
            Self::Deep => 4,
            Self::Deepest => 16,
        }
    }
}

impl Reviewer {
    /// Tells a stored review from one by anyone else. It is empty for the usual reviewer.
    pub(super) fn key(&self) -> String {
        match (&self.name, self.depth) {
            (None, ReviewDepth::Normal) => String::new(),
            (name, depth) => format!(" {} {}", depth.factor(), name.as_deref().unwrap_or_default()),
        }
    }
}
