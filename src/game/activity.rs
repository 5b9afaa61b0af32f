use std::sync::Arc;

use super::{Phase, Record, Study, Table, Terms};

/// What is done with the record on the board.
#[derive(Clone, Debug)]
pub enum Activity {
    Play(Table),
    Study(Study),
}

impl Activity {
    pub const fn table(&self) -> Option<&Table> {
        if let Self::Play(table) = self { Some(table) } else { None }
    }

    pub const fn study(&self) -> Option<&Study> {
        if let Self::Study(study) = self { Some(study) } else { None }
    }

    pub const fn terms(&self) -> &Terms {
        match self {
            Self::Play(table) => table.terms(),
            Self::Study(study) => study.terms(),
        }
    }

    /// Differs whenever the record does.
    pub const fn version(&self) -> u64 {
        match self {
            Self::Play(table) => table.generation(),
            Self::Study(study) => study.version(),
        }
    }

    pub fn has_result(&self) -> bool {
        match self {
            Self::Play(table) => matches!(table.phase(), Phase::Over(_)),
            Self::Study(study) => !study.info("RE").is_empty(),
        }
    }

    /// Whether it is a game in which no person has done anything yet.
    pub fn is_blank(&self) -> bool {
        self.table().is_some_and(Table::is_blank)
    }

    pub fn to_games(&self) -> Vec<Arc<Record>> {
        match self {
            Self::Play(table) => vec![Arc::new(table.to_record())],
            Self::Study(study) => study.games().to_vec(),
        }
    }
}
