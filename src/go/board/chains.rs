use std::iter::successors;

use super::vertex::{ByVertex, Vertex};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    pub stones: u16,
    /// Each liberty counts once for every stone beside it. Such counts add up when chains join,
    /// and still reach zero exactly when the chain is captured.
    pub pseudo_liberties: u16,
}

/// Which stones form chains. The entries of a vertex without a stone are meaningless.
#[derive(Clone, Debug, Default)]
pub struct Chains {
    /// The stone that stands for the whole chain.
    heads: ByVertex<Vertex>,
    /// The next stone of the same chain, as a circular linked list.
    next: ByVertex<Vertex>,
    by_head: ByVertex<Chain>,
}

impl Chains {
    pub fn head(&self, member: Vertex) -> Vertex {
        self.heads[member]
    }

    pub fn next(&self, member: Vertex) -> Vertex {
        self.next[member]
    }

    pub fn of(&self, member: Vertex) -> Chain {
        self.by_head[self.heads[member]]
    }

    pub fn of_mut(&mut self, member: Vertex) -> &mut Chain {
        &mut self.by_head[self.heads[member]]
    }

    pub fn members(&self, first: Vertex) -> impl Iterator<Item = Vertex> {
        successors(Some(first), move |&member| Some(self.next[member]).filter(|&it| it != first))
    }

    /// Begins a chain of one stone.
    pub fn start(&mut self, at: Vertex, pseudo_liberties: u16) {
        self.heads[at] = at;
        self.next[at] = at;
        self.by_head[at] = Chain { stones: 1, pseudo_liberties };
    }

    pub fn join(&mut self, one: Vertex, other: Vertex) {
        let (one, other) = (self.heads[one], self.heads[other]);
        if one == other {
            return;
        }
        if self.by_head[one].stones > self.by_head[other].stones {
            self.absorb(one, other);
        } else {
            self.absorb(other, one);
        }
    }

    fn absorb(&mut self, larger: Vertex, smaller: Vertex) {
        let Chain { stones, pseudo_liberties } = self.by_head[smaller];
        self.by_head[larger].stones += stones;
        self.by_head[larger].pseudo_liberties += pseudo_liberties;
        let mut member = smaller;
        for _ in 0..stones {
            self.heads[member] = larger;
            member = self.next[member];
        }
        // Swapping one link of each circular list merges the two.
        (self.next[larger], self.next[smaller]) = (self.next[smaller], self.next[larger]);
    }
}
