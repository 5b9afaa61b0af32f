//! How far an attempt at a puzzle has come.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Open,
    /// The player's move waits for its ruling.
    Judging,
    Solved,
    Failed,
}
