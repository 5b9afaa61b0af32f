//! What is shown beside a record's board.

use super::{Guessing, Reviewing};

#[derive(Default)]
pub enum Pane {
    #[default]
    Tabs,
    Tools,
    Review(Box<Reviewing>),
    Guessing(Box<Guessing>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StudyTab {
    Engine,
    Book,
    #[default]
    Comment,
}

impl Pane {
    pub const fn reviewing(&self) -> Option<&Reviewing> {
        if let Self::Review(reviewing) = self { Some(reviewing) } else { None }
    }

    pub const fn reviewing_mut(&mut self) -> Option<&mut Reviewing> {
        if let Self::Review(reviewing) = self { Some(reviewing) } else { None }
    }

    pub const fn guessing(&self) -> Option<&Guessing> {
        if let Self::Guessing(guessing) = self { Some(guessing) } else { None }
    }
}
