//! The positions searched so far. Lines that lead to the same position share its node.

use super::NodeValue;
use super::bias::{Biases, Error, Shape};
use crate::board::{ByHash, Stone};
use crate::engine::go::Position;
use crate::game::Move;

/// With the table that finds them, so many take about 50 MB.
const MAX_NODES: usize = 110_000;

pub type Key = u64;

#[derive(Default)]
pub struct Graph {
    nodes: ByHash<Node>,
    biases: Biases,
}

pub struct Node {
    pub turn: Stone,
    /// The network's, or the count if the game is over.
    pub first: NodeValue,
    /// Of `first` and all that was found below.
    pub mean: NodeValue,
    pub visits: u32,
    /// The moves worth trying, the likeliest first. There are none once the game is over.
    pub policy: Box<[(Move, f32)]>,
    /// For as many of those as have been tried, which is always in that order.
    pub edges: Vec<Edge>,
    shape: Option<Shape>,
    /// Its part in the bias of that shape.
    error: Error,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub child: Key,
    /// Fewer than the child's own, if other lines lead there too.
    pub visits: u32,
    /// The visits that still wait for the network.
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

    /// Another line may have got there first.
    pub fn add(&mut self, key: Key, node: Node) {
        let mean = self.biases.correct(node.shape, node.first);
        self.nodes.entry(key).or_insert(Node { mean, ..node });
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= MAX_NODES
    }

    /// Drops all but what lay below `key`, and puts `root` there. Its moves start with no visits,
    /// and make up for that from what was kept.
    pub fn replant(&mut self, key: Key, root: Node) {
        let mut old = std::mem::take(&mut self.nodes);
        let mut reached = vec![key];
        while let Some(key) = reached.pop() {
            if let Some(node) = old.remove(&key) {
                reached.extend(node.edges.iter().map(|edge| edge.child));
                self.nodes.insert(key, node);
            }
        }
        // A search needs room, even in a position that has had one.
        if self.nodes.len() > MAX_NODES * 3 / 4 {
            self.nodes.clear();
        }
        self.nodes.insert(key, root);
        self.biases = Biases::default();
        for node in self.nodes.values().filter(|node| node.visits > 1) {
            node.shape.into_iter().for_each(|shape| *self.biases.of(shape) += node.error);
        }
    }

    /// The most visited moves from `key` on.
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
