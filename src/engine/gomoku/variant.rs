use crate::board::Stone;
use crate::gomoku::Rule;

/// The rules that the engine knows: those of the table, and one that only Gomocup hosts ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Table(Rule),
    /// Caro in which six or more win, whatever stands at their ends.
    CaroWithOverlines,
}

impl Variant {
    pub const ALL: [Self; 5] = [
        Self::Table(Rule::Freestyle),
        Self::Table(Rule::Standard),
        Self::Table(Rule::Renju),
        Self::Table(Rule::Caro),
        Self::CaroWithOverlines,
    ];

    pub const TABLES: usize = Self::ALL.len() + 1;

    /// The variant's index in [`Variant::ALL`].
    pub const fn index(self) -> usize {
        match self {
            Self::Table(rule) => rule as usize,
            Self::CaroWithOverlines => Rule::ALL.len(),
        }
    }

    /// A variant and a colour for each table of patterns and weights.
    pub fn tables() -> impl Iterator<Item = (Self, Stone)> {
        let black = Self::ALL.into_iter().map(|variant| (variant, Stone::Black));
        black.chain([(Self::Table(Rule::Renju), Stone::White)])
    }

    /// The index in [`Variant::tables`]. Colours that play by the same rules share a table.
    pub const fn table(self, stone: Stone) -> usize {
        if self.restricts(stone.other()) { Self::ALL.len() } else { self.index() }
    }

    /// Whether `stone` has forbidden points.
    pub const fn restricts(self, stone: Stone) -> bool {
        matches!(self, Self::Table(rule) if rule.restricts(stone))
    }

    pub const fn overline_wins(self, stone: Stone) -> bool {
        !matches!(self, Self::Table(rule) if !rule.overline_wins(stone))
    }

    /// Whether opposing stones at both ends spoil a five.
    pub const fn is_caro(self) -> bool {
        matches!(self, Self::Table(Rule::Caro) | Self::CaroWithOverlines)
    }
}

impl From<Rule> for Variant {
    fn from(rule: Rule) -> Self {
        Self::Table(rule)
    }
}
