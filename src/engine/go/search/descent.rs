//! One visit: down the graph by the PUCT rule, and back up with what was found.

use smallvec::SmallVec;

use super::graph::{Edge, Graph, Key, Node};
use super::{NodeValue, Utility};
use crate::engine::go::Position;

const EXPLORATION: f32 = 1.0;
/// Exploration grows by this much for each factor of e in a node's visits, once they are many.
const EXPLORATION_GROWTH: f32 = 0.45;
const MANY_VISITS: f32 = 500.0;
/// The standard deviation of results at which exploration is unscaled. Less of it explores less.
const DEFAULT_SPREAD: f32 = 0.4;
/// First-play urgency (FPU): how much worse than its parent an untried move is assumed to be.
const FPU_REDUCTION: f32 = 0.2;

/// The nodes passed, each with the index of the edge taken from it.
pub struct Path(SmallVec<[(Key, usize); 24]>);

pub enum End {
    /// The graph already has the value, so no evaluation is needed.
    Known,
    /// A new leaf, for the network to evaluate.
    New(Box<Position>),
    /// A collision: another visit is already evaluating this leaf.
    Taken,
}

impl Path {
    /// Selects a path, and puts a virtual loss on its edges to steer other visits elsewhere.
    pub fn descend(graph: &mut Graph, root: &Position, utility: Utility) -> (Self, End) {
        let (mut path, mut key) = (Self(SmallVec::new()), root.key());
        while let Some(node) = graph.get(key).filter(|node| !node.policy.is_empty()) {
            let place = most_promising(graph, node, utility);
            let tried = node.edges.get(place).copied();
            path.0.push((key, place));
            let Some(edge) = tried else {
                let end = path.extend(graph, root);
                return (path, end);
            };
            if let Some(edge) = path.edge(graph, path.0.len() - 1) {
                edge.pending += 1;
            }
            match graph.get(edge.child) {
                None => return (path, End::Taken),
                Some(child) if child.visits > edge.visits + edge.pending => break,
                Some(_) => key = edge.child,
            }
        }
        (path, End::Known)
    }

    /// Backs the visit up, once the graph holds the path's leaf.
    pub fn complete(&self, graph: &mut Graph) {
        for &(key, place) in self.0.iter().rev() {
            if let Some(node) = graph.get_mut(key) {
                node.edges[place].pending -= 1;
                node.edges[place].visits += 1;
                node.visits += 1;
            }
            graph.refresh(key);
        }
    }

    pub fn abandon(&self, graph: &mut Graph) {
        for step in 0..self.0.len() {
            if let Some(edge) = self.edge(graph, step) {
                edge.pending -= 1;
            }
        }
    }

    fn edge<'a>(&self, graph: &'a mut Graph, step: usize) -> Option<&'a mut Edge> {
        let (key, place) = self.0[step];
        graph.get_mut(key)?.edges.get_mut(place)
    }

    /// Adds the edge that the path ends with.
    fn extend(&self, graph: &mut Graph, root: &Position) -> End {
        let mut position = root.clone();
        let moves = self.0.iter().filter_map(|&(key, place)| Some(graph.get(key)?.policy[place].0));
        moves.for_each(|at| position.play(at));
        let child = position.key();
        if let Some(parent) = self.0.last().and_then(|&(key, _)| graph.get_mut(key)) {
            parent.edges.push(Edge { child, visits: 0, pending: 1 });
        }
        if position.passes() >= 2 && !position.rules().removes_dead_stones() {
            let count = NodeValue::certain(position.margin(&Default::default()));
            graph.add(child, Node::new(&position, count, Box::default()));
        } else if position.game().is_void() {
            graph.add(child, Node::new(&position, NodeValue::certain(0.0), Box::default()));
        }
        if graph.get(child).is_some() { End::Known } else { End::New(Box::new(position)) }
    }
}

fn exploration(node: &Node) -> f32 {
    let visits = node.visits as f32;
    let variance = (node.mean.variance() * visits + 2.0 * DEFAULT_SPREAD.powi(2)) / (visits + 1.0);
    // The margin still varies where the result does not.
    let spread = (variance + 0.005).sqrt();
    let usual = EXPLORATION + EXPLORATION_GROWTH * (visits / MANY_VISITS).ln_1p();
    visits.sqrt() * usual * (0.15 + 0.85 * spread / DEFAULT_SPREAD)
}

fn most_promising(graph: &Graph, node: &Node, utility: Utility) -> usize {
    let exploration = exploration(node);
    let tried = node.policy[..node.edges.len()].iter().map(|&(_, share)| share).sum::<f32>();
    let own = utility.of(node.mean, node.turn);
    let untried = own - FPU_REDUCTION * tried.sqrt();
    let promise = |place: usize| {
        let share = node.policy[place].1;
        let Some(edge) = node.edges.get(place) else { return untried + exploration * share };
        let (visits, pending) = (edge.visits as f32, edge.pending as f32);
        let utility = graph.get(edge.child).map_or(untried, |it| utility.of(it.mean, node.turn));
        let virtual_loss = pending / (visits + pending + 1.0);
        utility - virtual_loss + exploration * share / (1.0 + visits + pending)
    };
    let places = 0..node.policy.len().min(node.edges.len() + 1);
    let promises = places.map(|place| (promise(place), place));
    promises.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, place)| place)
}
