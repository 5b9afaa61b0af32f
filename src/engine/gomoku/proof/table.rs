//! What a proof has found out about each position.

use crate::board::ByHash;
use crate::engine::gomoku::budget::Exhausted;
use crate::engine::gomoku::score::Ply;

/// An infinite proof or disproof number. Twice this still fits a `u32`.
pub const ENDLESS: u32 = 1 << 30;

#[derive(Clone, Copy)]
pub struct Numbers {
    /// The proof number and the disproof number of the attacker's win.
    pub costs: [u32; 2],
    plies: Ply,
}

impl Numbers {
    pub const REFUTED: Self = Self::open([ENDLESS, 0]);

    pub const fn open(costs: [u32; 2]) -> Self {
        Self { costs, plies: 0 }
    }

    pub const fn proved(plies: Ply) -> Self {
        Self { costs: [0, ENDLESS], plies }
    }

    /// Combines children's numbers. `own` indexes the entry of `costs` that the mover minimises.
    pub fn of_parent(children: impl Iterator<Item = Self> + Clone, own: usize) -> Self {
        let costs = |side: usize| children.clone().map(move |child| child.costs[side]);
        let mut parent = Self::open([0; 2]);
        parent.costs[own] = costs(own).min().unwrap_or(ENDLESS);
        parent.costs[1 - own] = match parent.costs[own] {
            0 => ENDLESS,
            _ => costs(1 - own).fold(0, |sum, cost| (sum + cost).min(ENDLESS - 1)),
        };
        let lengths = children.filter_map(Self::plies);
        parent.plies = 1 + if own == 0 { lengths.min() } else { lengths.max() }.unwrap_or(0);
        parent
    }

    /// How many moves the win takes, once it is proved.
    pub fn plies(self) -> Option<Ply> {
        (self.costs[0] == 0).then_some(self.plies)
    }

    fn is_settled(self) -> bool {
        self.costs.contains(&0)
    }
}

/// Unlike a transposition table it loses nothing that is settled, so a proof can be read back.
pub struct ProofTable {
    entries: ByHash<Numbers>,
    most: usize,
}

impl ProofTable {
    pub fn new(bytes: u64) -> Self {
        // While a map grows, it holds up to four times what its entries take.
        Self {
            entries: ByHash::default(),
            most: bytes as usize / (4 * size_of::<(u64, Numbers)>()),
        }
    }

    pub fn get(&self, hash: u64) -> Option<Numbers> {
        self.entries.get(&hash).copied()
    }

    /// Stores `numbers` and returns them, or fails if memory has run out.
    pub fn note(&mut self, hash: u64, numbers: Numbers) -> Result<Numbers, Exhausted> {
        if self.entries.len() >= self.most {
            // A refutation is cheap to find again, and no line leads through one.
            self.entries.retain(|_, numbers| numbers.costs[1] != 0);
            if self.entries.len() >= self.most * 9 / 10 {
                return Err(Exhausted);
            }
        }
        self.entries.insert(hash, numbers);
        Ok(numbers)
    }

    /// Drops unsettled entries, which do not hold under a nearer horizon.
    pub fn forget_guesses(&mut self) {
        self.entries.retain(|_, numbers| numbers.is_settled());
    }
}
