use std::sync::Arc;

use super::{Bookmark, GameSetup, Phase, Record, Study, Table};

/// What is done with the record on the board.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "it is never stored in bulk")]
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

    fn inner(&self) -> &dyn Recorded {
        match self {
            Self::Play(table) => table,
            Self::Study(study) => study,
        }
    }
}

/// What saving needs to know of a record, whether it is being played or studied.
pub trait Recorded {
    fn setup(&self) -> &GameSetup;

    /// A number that changes whenever the record does.
    fn version(&self) -> u64;

    fn has_result(&self) -> bool;

    /// Whether it is a game in which no person has done anything yet.
    fn is_blank(&self) -> bool;

    fn to_games(&self) -> Vec<Arc<Record>>;

    /// The node that is shown, if the record is being studied.
    fn place(&self) -> Option<Bookmark>;
}

impl Recorded for Table {
    fn setup(&self) -> &GameSetup {
        self.setup()
    }

    fn version(&self) -> u64 {
        self.generation()
    }

    fn has_result(&self) -> bool {
        matches!(self.phase(), Phase::Over(_))
    }

    fn is_blank(&self) -> bool {
        self.is_blank()
    }

    fn to_games(&self) -> Vec<Arc<Record>> {
        vec![Arc::new(self.to_record())]
    }

    fn place(&self) -> Option<Bookmark> {
        None
    }
}

impl Recorded for Study {
    fn setup(&self) -> &GameSetup {
        self.setup()
    }

    fn version(&self) -> u64 {
        self.version()
    }

    fn has_result(&self) -> bool {
        !self.info("RE").is_empty()
    }

    fn is_blank(&self) -> bool {
        self.games().iter().all(|game| game.is_bare())
    }

    fn to_games(&self) -> Vec<Arc<Record>> {
        self.games().to_vec()
    }

    fn place(&self) -> Option<Bookmark> {
        Some(self.bookmark())
    }
}

impl Recorded for Activity {
    fn setup(&self) -> &GameSetup {
        self.inner().setup()
    }

    fn version(&self) -> u64 {
        self.inner().version()
    }

    fn has_result(&self) -> bool {
        self.inner().has_result()
    }

    fn is_blank(&self) -> bool {
        self.inner().is_blank()
    }

    fn to_games(&self) -> Vec<Arc<Record>> {
        self.inner().to_games()
    }

    fn place(&self) -> Option<Bookmark> {
        self.inner().place()
    }
}
