use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::game::{GameKind, Rules};

/// The games that share a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pool {
    /// Freestyle, standard and Caro.
    Gomoku,
    Renju,
    Go,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ByPool<T> {
    gomoku: T,
    renju: T,
    go: T,
}

impl Pool {
    pub const ALL: [Self; 3] = [Self::Gomoku, Self::Renju, Self::Go];

    pub const fn of(rules: Rules) -> Self {
        match rules.kind() {
            GameKind::Go => Self::Go,
            GameKind::Gomoku if rules.is_renju() => Self::Renju,
            GameKind::Gomoku => Self::Gomoku,
        }
    }

    pub const fn kind(self) -> GameKind {
        match self {
            Self::Gomoku | Self::Renju => GameKind::Gomoku,
            Self::Go => GameKind::Go,
        }
    }

    /// The name that files and the command line use.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Gomoku => "gomoku",
            Self::Renju => "renju",
            Self::Go => "go",
        }
    }
}

impl<T> ByPool<T> {
    pub fn from_fn(mut value: impl FnMut(Pool) -> T) -> Self {
        Self { gomoku: value(Pool::Gomoku), renju: value(Pool::Renju), go: value(Pool::Go) }
    }
}

impl<T> Index<Pool> for ByPool<T> {
    type Output = T;

    fn index(&self, pool: Pool) -> &T {
        match pool {
            Pool::Gomoku => &self.gomoku,
            Pool::Renju => &self.renju,
            Pool::Go => &self.go,
        }
    }
}

impl<T> IndexMut<Pool> for ByPool<T> {
    fn index_mut(&mut self, pool: Pool) -> &mut T {
        match pool {
            Pool::Gomoku => &mut self.gomoku,
            Pool::Renju => &mut self.renju,
            Pool::Go => &mut self.go,
        }
    }
}
