use crate::engine::gomoku::score::Score;

/// A fractional depth in plies. Forcing and likely moves cost less than one, doubtful ones more.
pub type Depth = f32;

/// A node's expected type in alpha-beta.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A PV node, on the principal variation.
    Principal,
    /// Expected to fail high.
    Cut,
    /// Expected to fail low.
    All,
}

/// The depth, window and expected type with which a node is searched.
#[derive(Clone, Copy)]
pub struct Query {
    pub depth: Depth,
    pub alpha: Score,
    pub beta: Score,
    pub role: Role,
}

impl Query {
    /// The query from the opponent's view, as in negamax.
    pub const fn reversed(self) -> Self {
        let role = match self.role {
            Role::Principal => Role::Principal,
            Role::Cut => Role::All,
            Role::All => Role::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, role, ..self }
    }

    pub const fn shallower(self, by: Depth) -> Self {
        Self { depth: self.depth - by, ..self }
    }

    /// A null window at `alpha`, expected to fail low.
    pub const fn scout(self) -> Self {
        Self { beta: self.alpha + 1, role: Role::All, ..self }
    }

    pub fn is_principal(self) -> bool {
        self.role == Role::Principal
    }
}
