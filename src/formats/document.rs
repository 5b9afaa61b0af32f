use tr::tr;

use super::Format;
use crate::game::{Record, Warning};

/// The games in a file.
#[derive(Debug)]
pub struct Document {
    pub format: Format,
    pub first: Record,
    pub others: Vec<Record>,
    pub warnings: Vec<Warning>,
    /// Whether text stands before, between or after the games. That is no fault, and is not read.
    pub has_text_around: bool,
}

/// What would be gone if a document were written as SGF over the file that it came from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RewriteLoss {
    /// Part of the file was not read, or may have been misread.
    #[error(transparent)]
    Unread(Warning),
    #[error("{}", tr!("The text around the game is not kept"))]
    TextAround,
    #[error("{}", tr!("The file is not SGF"))]
    OtherFormat,
}

impl Document {
    pub fn games(&self) -> impl Iterator<Item = &Record> {
        std::iter::once(&self.first).chain(&self.others)
    }

    pub fn into_games(self) -> Vec<Record> {
        [self.first].into_iter().chain(self.others).collect()
    }

    /// Whether it is one game that was played in Tengen, and has no result yet.
    pub fn can_resume(&self) -> bool {
        self.first.is_played()
            && self.first.get(Record::ROOT, "RE").is_none()
            && self.others.is_empty()
    }

    /// `None` if its games, written as SGF, hold everything that its file does.
    pub fn rewrite_loss(&self) -> Option<RewriteLoss> {
        if let Some(warning) = self.warnings.iter().find(|warning| warning.loses_text()) {
            Some(RewriteLoss::Unread(warning.clone()))
        } else if self.has_text_around {
            Some(RewriteLoss::TextAround)
        } else {
            (self.format != Format::Sgf).then_some(RewriteLoss::OtherFormat)
        }
    }
}
