//! The path from the root to a leaf that stepping follows.

use super::onwards;
use crate::game::{GameSetup, NodeId, Position, Record, Replay, Warning};

/// A position is replayed from a checkpoint between one and two strides back, so a step costs the
/// same however long the line. Real games are shorter, and are replayed from the root.
const STRIDE: usize = 512;

#[derive(Clone, Debug, Default)]
pub struct CurrentLine {
    nodes: Vec<NodeId>,
    /// The position before the first node of each stride, as far as they have been needed.
    checkpoints: Vec<Position>,
}

impl CurrentLine {
    pub fn node(&self, depth: usize) -> NodeId {
        self.nodes[depth]
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.iter().copied()
    }

    pub const fn last_depth(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Forgets the nodes from `depth` on, and all that was replayed from them.
    pub fn cut(&mut self, depth: usize) {
        self.nodes.truncate(depth);
        self.checkpoints.truncate(depth / STRIDE + 1);
    }

    /// Makes the line pass through `node`, and returns its depth.
    pub fn lead_through(&mut self, record: &Record, node: NodeId) -> usize {
        let mut path: Vec<NodeId> = record.ancestry(node).collect();
        path.reverse();
        let shared = self.nodes().zip(&path).take_while(|(own, other)| own == *other).count();
        if shared < path.len() {
            self.cut(shared);
            self.nodes.extend(&path[shared..]);
        }
        self.nodes.extend(onwards(record, self.node(self.last_depth())).skip(1));
        path.len() - 1
    }

    /// The position at `depth`, and the faults of the nodes within a stride of it.
    pub fn replay(
        &mut self,
        record: &Record,
        setup: &GameSetup,
        depth: usize,
    ) -> (Position, Vec<(NodeId, Warning)>) {
        let stride = (depth / STRIDE).saturating_sub(1);
        let mut replay = Replay::judged_from(self.checkpoint(record, setup, stride));
        let mut faults = Vec::new();
        let mut follow = |nodes: &[NodeId]| {
            for &node in nodes {
                replay.visit(record, node);
                faults.extend(replay.warnings.drain(..).take(1).map(|fault| (node, fault)));
            }
            replay.position.clone()
        };
        let (behind, ahead) = self.nodes.split_at(depth + 1);
        let position = follow(&behind[stride * STRIDE..]);
        follow(&ahead[..ahead.len().min(STRIDE)]);
        (position, faults)
    }

    fn checkpoint(&mut self, record: &Record, setup: &GameSetup, stride: usize) -> Position {
        while self.checkpoints.len() <= stride {
            let next = self.checkpoints.last().map_or_else(
                || Position::new(setup.size, setup.rules),
                |last| {
                    let mut replay = Replay::from(last.clone());
                    let nodes = &self.nodes[(self.checkpoints.len() - 1) * STRIDE..][..STRIDE];
                    nodes.iter().for_each(|&node| replay.visit(record, node));
                    replay.position.forget_past();
                    replay.position
                },
            );
            self.checkpoints.push(next);
        }
        self.checkpoints[stride].clone()
    }
}
