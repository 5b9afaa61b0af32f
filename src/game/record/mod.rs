mod chunks;
mod inclusion;
mod value;

use std::borrow::Cow;
use std::num::NonZeroU32;

use smallvec::SmallVec;

use self::chunks::Chunks;
pub use self::value::Property;

/// A game tree with every property that its file held, known or not, in order.
///
/// The nodes lie in one list, so that no walk, copy or drop recurses, however deep the tree.
/// A copy is cheap, because it shares them.
#[derive(Clone, Debug)]
pub struct Record {
    nodes: Chunks<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

#[derive(Clone, Debug, Default)]
struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    properties: SmallVec<[Property; 1]>,
}

impl Default for Record {
    fn default() -> Self {
        Self { nodes: Chunks::of(Node::default()) }
    }
}

impl Record {
    pub const ROOT: NodeId = NodeId(NonZeroU32::MIN);
    /// The most nodes that a file may hold, in all its games.
    pub const MAX_NODES: usize = 1_000_000;

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).parent
    }

    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).first_child
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).next_sibling
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    /// `id`, its first child, that node's first child, and so on.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&node| self.first_child(node))
    }

    /// `id`, its parent, and so on up to the root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&node| self.parent(node))
    }

    /// Every node, each before its children.
    pub fn walk(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(Self::ROOT), |&id| {
            self.first_child(id).or_else(|| self.ancestry(id).find_map(|up| self.next_sibling(up)))
        })
    }

    /// Adds an empty node as the last variation.
    #[inline(always)]
    pub fn add_child(&mut self, parent: NodeId) -> NodeId {
        let id = self.add_detached();
        self.attach(id, parent);
        id
    }

    /// Adds an empty node that is not yet in the tree.
    #[inline(always)]
    pub(crate) fn add_detached(&mut self) -> NodeId {
        let index = u32::try_from(self.nodes.len()).expect("readers limit the number of nodes");
        self.nodes.push(Node::default());
        NodeId(NonZeroU32::MIN.saturating_add(index))
    }

    /// Makes a detached node, with everything below it, the last variation of `parent`.
    #[inline(always)]
    pub(crate) fn attach(&mut self, id: NodeId, parent: NodeId) {
        self.node_mut(id).parent = Some(parent);
        match self.node_mut(parent).last_child.replace(id) {
            Some(previous) => self.node_mut(previous).next_sibling = Some(id),
            None => self.node_mut(parent).first_child = Some(id),
        }
    }

    /// Makes `id` the first variation of its parent.
    pub fn promote(&mut self, id: NodeId) {
        let Some(parent) = self.parent(id) else { return };
        if self.first_child(parent) == Some(id) {
            return;
        }
        self.detach(id);
        self.node_mut(id).next_sibling = self.node_mut(parent).first_child.replace(id);
        self.node_mut(parent).last_child.get_or_insert(id);
    }

    /// Takes `id`, with everything below it, out of the tree.
    pub fn detach(&mut self, id: NodeId) {
        let Some(parent) = self.parent(id) else { return };
        let previous = self.children(parent).take_while(|&child| child != id).last();
        let next = self.node_mut(id).next_sibling.take();
        match previous {
            Some(previous) => self.node_mut(previous).next_sibling = next,
            None => self.node_mut(parent).first_child = next,
        }
        if next.is_none() {
            self.node_mut(parent).last_child = previous;
        }
    }

    pub fn properties(&self, id: NodeId) -> &[Property] {
        &self.node(id).properties
    }

    /// The first value of a property, as text.
    pub fn get(&self, id: NodeId, name: &str) -> Option<Cow<'_, str>> {
        self.properties(id).iter().find(|property| property.name() == name).map(Property::text)
    }

    #[inline(always)]
    pub fn push(&mut self, id: NodeId, property: Property) {
        self.node_mut(id).properties.push(property);
    }

    /// Adds a value beside the property's others, since SGF lets a name stand only once.
    pub fn add(&mut self, id: NodeId, property: Property) {
        let properties = &mut self.node_mut(id).properties;
        let last = properties.iter().rposition(|known| known.name() == property.name());
        properties.insert(last.map_or(properties.len(), |last| last + 1), property);
    }

    /// Gives a property this one value, in the place where it stood.
    pub fn set(&mut self, id: NodeId, name: &str, text: &str) {
        let new = Property::new(name, text);
        if self.properties(id).iter().filter(|property| property.name() == name).eq([&new]) {
            return;
        }
        let index = self.properties(id).iter().position(|property| property.name() == name);
        self.remove(id, name);
        let properties = &mut self.node_mut(id).properties;
        properties.insert(index.unwrap_or(properties.len()), new);
    }

    pub fn remove(&mut self, id: NodeId, name: &str) {
        self.retain(id, |property| property.name() != name);
    }

    pub fn retain(&mut self, id: NodeId, keeps: impl Fn(&Property) -> bool) {
        if !self.properties(id).iter().all(&keeps) {
            self.node_mut(id).properties.retain(|property| keeps(property));
        }
    }

    pub fn set_or_remove(&mut self, id: NodeId, name: &str, text: Option<impl AsRef<str>>) {
        match text {
            Some(text) => self.set(id, name, text.as_ref()),
            None => self.remove(id, name),
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        self.nodes.get(id.0.get() as usize - 1)
    }

    /// Copies the node's chunk, if another record shares it.
    #[inline(always)]
    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        self.nodes.get_mut(id.0.get() as usize - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn promoting_and_detaching_keep_the_other_variations_in_order() {
        let mut record = Record::default();
        let [a, b, c] = [(); 3].map(|()| record.add_child(Record::ROOT));
        record.promote(c);
        let d = record.add_child(Record::ROOT);
        assert!(record.children(Record::ROOT).eq([c, a, b, d]));

        record.detach(d);
        record.detach(c);
        let e = record.add_child(Record::ROOT);
        assert!(record.walk().eq([Record::ROOT, a, b, e]));
    }

    #[test]
    fn editing_a_copy_leaves_the_original_alone() {
        let mut original = Record::default();
        let line: Vec<_> = (0..1000)
            .scan(Record::ROOT, |tip, _| {
                *tip = original.add_child(*tip);
                Some(*tip)
            })
            .collect();
        let mut copy = original.clone();
        copy.set(line[5], "C", "mine");
        copy.detach(line[700]);
        copy.add_child(line[5]);

        assert!(original.walk().skip(1).eq(line.iter().copied()));
        assert_eq!((original.get(line[5], "C"), copy.walk().count()), (None, 702));
    }

    #[test]
    fn an_edit_that_changes_nothing_copies_nothing() {
        let mut original = Record::default();
        original.set(Record::ROOT, "C", "same");
        let nodes = [(); 1000].map(|()| original.add_child(Record::ROOT));
        let mut copy = original.clone();
        copy.remove(Record::ROOT, "LB");
        copy.set(Record::ROOT, "C", "same");
        copy.promote(nodes[0]);
        assert!(std::ptr::eq(original.node(Record::ROOT), copy.node(Record::ROOT)));
    }
}
