//! Strict proofs of a win by fours and threes (VCT), by depth-first proof-number search (df-pn).
//!
//! The attacker is held to fours, open threes and forced blocks. The defender gets every move that
//! does not lose to an open four, so what is proved here is true.

mod table;

use smallvec::SmallVec;
use table::{ENDLESS, Numbers, ProofTable};

use super::budget::{Budget, Exhausted};
use super::cell::{Cell, CellSet};
use super::network::{Logit, NAT, Network};
use super::pattern::Threat;
use super::position::Position;
use super::score::Ply;
use crate::board::Stone;

/// The longest proof looked for, which also bounds the recursion.
const MAX_LENGTH: Ply = 120;

/// A win for the side to move, from its first move to the five, against a stubborn defence.
pub type WinningLine = Vec<Cell>;

/// What the attacker may threaten with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threats {
    Fours,
    FoursAndThrees,
}

/// Looks for a win, and then for shorter ones.
pub fn prove(position: &Position, bytes: u64, budget: &mut Budget) -> Option<WinningLine> {
    Prover::new(position, position.turn(), bytes).shortest_line(budget)
}

/// Like [`prove`], and tells a position with no such win from a search that was cut short.
pub fn prove_by(
    position: &Position,
    threats: Threats,
    bytes: u64,
    budget: &mut Budget,
) -> Result<Option<WinningLine>, Exhausted> {
    let mut prover = Prover { threats, ..Prover::new(position, position.turn(), bytes) };
    match prover.decide(budget)? {
        true => prover.shortest_line(budget).map(Some).ok_or(Exhausted),
        false => Ok(None),
    }
}

/// Whether the side to move has a win, however long.
pub fn is_won(position: &Position, bytes: u64, budget: &mut Budget) -> Result<bool, Exhausted> {
    Prover::new(position, position.turn(), bytes).decide(budget)
}

/// Whether every move of the side to move loses.
pub fn is_lost(position: &Position, bytes: u64, budget: &mut Budget) -> Result<bool, Exhausted> {
    Prover::new(position, position.turn().other(), bytes).decide(budget)
}

/// Proves that the side to move loses whatever it plays. The line begins with its best defence.
pub fn prove_loss(position: &Position, bytes: u64, budget: &mut Budget) -> Option<WinningLine> {
    let mut prover = Prover::new(position, position.turn().other(), bytes);
    let line = prover.shortest_line(budget)?;
    // The lengths in the table are only bounds, but this move held out under a nearer horizon.
    let Node::Open(moves) = prover.node() else { return Some(line) };
    let holds = |&cell: &Cell| {
        prover.known(prover.position.hash_after(cell)).is_some_and(|it| it.costs[1] == 0)
    };
    let Some(best) = moves.into_iter().find(holds) else { return Some(line) };
    Some(
        prove(&position.afresh_after(best), bytes, budget)
            .map_or(line, |rest| [best].into_iter().chain(rest).collect()),
    )
}

struct Prover {
    attacker: Stone,
    threats: Threats,
    position: Position,
    network: Network,
    table: ProofTable,
    /// The last ply on which a five counts.
    horizon: Ply,
}

enum Node {
    Settled(Numbers),
    Open(CellSet),
}

struct Child {
    cell: Cell,
    numbers: Numbers,
}

impl Prover {
    fn new(position: &Position, attacker: Stone, bytes: u64) -> Self {
        let position = position.clone();
        let (network, table) = (Network::new(&position), ProofTable::new(bytes));
        let threats = Threats::FoursAndThrees;
        Self { attacker, threats, network, position, table, horizon: MAX_LENGTH }
    }

    fn shortest_line(&mut self, budget: &mut Budget) -> Option<WinningLine> {
        let mut line = self.line(budget)?;
        // Showing that there is no shorter one can cost far more than the proof did.
        budget.lend(2, 2 * budget.nodes() + 20_000, |budget| {
            loop {
                self.horizon = line.len() as Ply - 2;
                self.table.forget_guesses();
                let Some(shorter) = self.line(budget) else { return };
                line = shorter;
            }
        });
        Some(line)
    }

    fn decide(&mut self, budget: &mut Budget) -> Result<bool, Exhausted> {
        Ok(self.search([ENDLESS; 2], budget)?.plies().is_some())
    }

    fn line(&mut self, budget: &mut Budget) -> Option<WinningLine> {
        if !self.decide(budget).ok()? {
            return None;
        }
        let mut line = WinningLine::new();
        while let Some(cell) = self.next_in_line() {
            line.push(cell);
            if self.position.wins_with(cell) {
                break;
            }
            self.position.play(cell);
        }
        (0..self.ply()).for_each(|_| self.position.undo());
        Some(line)
    }

    /// The attacker's quickest proved move, or the defender's slowest loss.
    fn next_in_line(&self) -> Option<Cell> {
        let Node::Open(moves) = self.node() else {
            let any = || self.position.sensible_moves()?.into_iter().next();
            return self.position.obvious_move().or_else(any);
        };
        let plies = |cell| Some((self.known(self.position.hash_after(cell))?.plies()?, cell));
        let proved = moves.into_iter().filter_map(plies);
        Some(if self.is_attacking() { proved.min() } else { proved.max() }?.1)
    }

    /// Searches until the node's proof or disproof number reaches its entry in `limits`.
    fn search(&mut self, limits: [u32; 2], budget: &mut Budget) -> Result<Numbers, Exhausted> {
        let mut children = match self.node() {
            Node::Settled(numbers) => return self.table.note(self.position.hash(), numbers),
            Node::Open(moves) => self.children(moves),
        };
        // The side to move needs one good move, and the other side an answer to each.
        let (own, other) = if self.is_attacking() { (0, 1) } else { (1, 0) };
        loop {
            let numbers = Numbers::of_parent(children.iter().map(|it| it.numbers), own);
            if (0..2).any(|side| numbers.costs[side] >= limits[side]) {
                return self.table.note(self.position.hash(), numbers);
            }
            let costs = || children.iter().map(|child| child.numbers.costs[own]).zip(0..);
            let (_, best) = costs().min().unwrap_or_default();
            let rival =
                costs().filter(|&(_, index)| index != best).min().map_or(ENDLESS, |it| it.0);
            let child = &mut children[best];
            let mut allowed = [0; 2];
            // Some slack saves going back and forth between two moves that cost about the same.
            allowed[own] = limits[own].min(rival + rival / 2 + 1);
            allowed[other] = limits[other] - numbers.costs[other] + child.numbers.costs[other];

            budget.spend()?;
            self.position.play(child.cell);
            let found = self.search(allowed, budget);
            self.position.undo();
            child.numbers = found?;
        }
    }

    fn children(&mut self, moves: CellSet) -> SmallVec<[Child; 16]> {
        let mut logits = SmallVec::<[(Cell, Logit); 32]>::new();
        match moves.len() {
            1 => logits.extend(moves.into_iter().map(|cell| (cell, 0))),
            _ => self.network.policy(&self.position, moves, |cell, it| logits.push((cell, it))),
        }
        logits.sort_unstable_by_key(|&(cell, logit)| (-logit, cell));
        let favourite = logits.first().map_or(0, |&(_, logit)| logit);
        let child = |(cell, logit): (Cell, Logit)| {
            let hash = self.position.hash_after(cell);
            let doubt = ((favourite - logit) * 2 / NAT).min(20) as u32;
            let cost = 2 + doubt + doubt * doubt / 4;
            let guess = Numbers::open(if self.is_attacking() { [cost, 2] } else { [2, cost] });
            Child { cell, numbers: self.known(hash).unwrap_or(guess) }
        };
        logits.into_iter().map(child).collect()
    }

    /// What the table has on a position one move on, unless that is a proof that takes too long.
    fn known(&self, hash: u64) -> Option<Numbers> {
        let is_in_time = |plies| self.ply() + 1 + plies <= self.horizon;
        self.table.get(hash).filter(|numbers| numbers.plies().is_none_or(is_in_time))
    }

    fn node(&self) -> Node {
        let position = &self.position;
        let (ours, theirs) = (position.ours(), position.theirs());
        let left = self.horizon - self.ply();
        let won = |plies| {
            Node::Settled(if plies <= left { Numbers::proved(plies) } else { Numbers::REFUTED })
        };
        let refuted = || Node::Settled(Numbers::REFUTED);
        let either = |moves, stranded| match position.legal(moves) {
            legal if legal.is_empty() => stranded,
            legal => Node::Open(legal),
        };
        match self.is_attacking() {
            true if ours.has(Threat::Five) => won(1),
            true if left < 3 => refuted(),
            true if theirs.has(Threat::Five) => either(position.blocks(), refuted()),
            true if ours.has(Threat::OpenFour) => won(3),
            true if theirs.has(Threat::OpenFour) => {
                either(ours.at_least(Threat::Three) & position.defences(), refuted())
            }
            true => either(ours.at_least(Threat::Three), refuted()),
            false if ours.has(Threat::Five) => refuted(),
            false if theirs.has(Threat::Five) => either(position.blocks(), won(2)),
            false if self.threats == Threats::Fours => refuted(),
            false if left < 4 || ours.has(Threat::OpenFour) => refuted(),
            false if theirs.has(Threat::OpenFour) => either(position.defences(), won(4)),
            false if self.ply() == 0 => either(position.empty(), refuted()),
            false => refuted(),
        }
    }

    fn is_attacking(&self) -> bool {
        self.position.turn() == self.attacker
    }

    fn ply(&self) -> Ply {
        self.position.steps().len() as Ply
    }
}
