use serde::Deserialize;

use crate::language::Text;

/// What a step of the course says, in place of a puzzle's usual words.
#[derive(Debug, Deserialize)]
pub struct Script {
    pub task: Text,
    pub right: Text,
    /// Without it, the solver gives the reason.
    pub wrong: Option<Text>,
    /// Whether a wrong move goes unanswered, where a step asks for certain points. Otherwise the
    /// opponent takes one of them.
    #[serde(default)]
    pub no_reply: bool,
    /// Whether the solved board shows its territory.
    #[serde(default)]
    pub counted: bool,
}
