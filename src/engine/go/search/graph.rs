//! The positions searched so far. Lines that lead to the same position share its node.

use super::NodeValue;
use super::bias::{Biases, Error, Shape};
use crate::board::{ByHash, Stone};
use crate::engine::go::Position;
use crate::game::Move;

/// This many nodes take about 50 MB, including the hash table.
const MAX_NODES: usize = 110_000;

pub type Key = u64;

#[derive(Default)]
pub struct Graph {
    nodes: ByHash<Node>,
    biases: Biases,
}

pub struct Node {
    pub turn: Stone,
    /// The network's value, or the exact count if the game is over.
    pub first: NodeValue,
    /// The mean of `first` and the values found below this node.
    pub mean: NodeValue,
    pub visits: u32,
    /// The moves worth trying, the likeliest first. There are none once the game is over.
    pub policy: Box<[(Move, f32)]>,
    /// An edge for each move tried so far, in the order of `policy`.
    pub edges: Vec<Edge>,
    shape: Option<Shape>,
    /// This node's contribution to the bias of `shape`.
    error: Error,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub child: Key,
    /// The visits through this edge: fewer than the child's own, if it has transpositions.
    pub visits: u32,
    /// The visits that still wait for the network. Each counts as a virtual loss.
    pub pending: u32,
}

impl Node {
    pub fn new(position: &Position, first: NodeValue, policy: Box<[(Move, f32)]>) -> Self {
        let (turn, shape, error) = (position.turn(), Shape::of(position), Error::default());
        Self { turn, first, mean: first, visits: 1, policy, edges: Vec::new(), shape, error }
    }
}

impl Graph {
    pub fn get(&self, key: Key) -> Option<&Node> {
        self.nodes.get(&key)
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut Node> {
        self.nodes.get_mut(&key)
    }

    /// Inserts a node, unless a transposition already has.
    pub fn add(&mut self, key: Key, node: Node) {
        let mean = self.biases.correct(node.shape, node.first);
        self.nodes.entry(key).or_insert(Node { mean, ..node });
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= MAX_NODES
    }

    /// Re-roots the graph at `key`, keeping only its descendants. The new `root`'s edges start with
    /// no visits, and catch up from the kept children.
    pub fn replant(&mut self, key: Key, root: Node) {
        let mut old = std::mem::take(&mut self.nodes);
        let mut reached = vec![key];
        while let Some(key) = reached.pop() {
            if let Some(node) = old.remove(&key) {
                reached.extend(node.edges.iter().map(|edge| edge.child));
                self.nodes.insert(key, node);
            }
        }
        // Start afresh if the kept nodes leave too little room to search.
        if self.nodes.len() > MAX_NODES * 3 / 4 {
            self.nodes.clear();
        }
        self.nodes.insert(key, root);
        self.biases = Biases::default();
        for node in self.nodes.values().filter(|node| node.visits > 1) {
            if let Some(shape) = node.shape {
                *self.biases.of(shape) += node.error;
            }
        }
    }

    /// The principal variation from `key`, by most visits.
    pub fn line_from(&self, mut key: Key) -> impl Iterator<Item = Move> {
        std::iter::from_fn(move || {
            let node = self.get(key)?;
            let tried = node.edges.iter().zip(&node.policy).rev();
            let (edge, &(at, _)) = tried.max_by_key(|(edge, _)| edge.visits)?;
            key = edge.child;
            Some(at)
        })
    }

    /// Brings a node's mean up to date with its children.
    pub fn refresh(&mut self, key: Key) {
        let Some(node) = self.get(key) else { return };
        let child = |edge: &Edge| Some((self.get(edge.child)?.mean, edge.visits));
        let children = node.edges.iter().filter(|edge| edge.visits > 0).filter_map(child);
        let children: Children = children.collect();
        let visits = children.iter().map(|&(_, visits)| visits).sum();
        let found = NodeValue::of_children(node.turn, &children);
        let Some(node) = self.nodes.get_mut(&key) else { return };
        if let Some(shape) = node.shape {
            let bias = self.biases.of(shape);
            *bias -= node.error;
            node.error = Error::new(node.first, found, visits);
            *bias += node.error;
        }
        node.mean = self.biases.correct(node.shape, node.first).with(found, visits);
    }
}

type Children = smallvec::SmallVec<[(NodeValue, u32); 32]>;
