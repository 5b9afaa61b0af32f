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

    /// The variant's index in [`Variant::ALL`].
    pub const fn index(self) -> usize {
        match self {
            Self::Table(rule) => rule as usize,
            Self::CaroWithOverlines => Rule::ALL.len(),
        }
    }

    /// Whether both colours play by the same rules.
    pub const fn is_even(self) -> bool {
        !self.restricts(Stone::Black)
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
