use std::borrow::Cow;
use std::num::NonZeroU32;

use compact_str::CompactString;
use smallvec::SmallVec;

/// A game tree with every property that its file held, known or not, in order.
///
/// The nodes lie in one vector, so that no walk, copy or drop recurses, however deep the tree.
#[derive(Clone, Debug)]
pub struct Record {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(NonZeroU32);

#[derive(Clone, Debug, Default)]
struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    properties: SmallVec<[Property; 1]>,
}

/// One value of a property. A list of values is a run of these under one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    name: CompactString,
    /// SGF's escapes stay in, since `\:` and `:` differ in ways that only the property knows.
    escaped: CompactString,
}

impl Property {
    pub fn new(name: &str, text: &str) -> Self {
        Self::from_escaped(name, &escape(text))
    }

    /// A value in two parts, such as a label's point and text.
    pub fn composed(name: &str, first: &str, second: &str) -> Self {
        let [first, second] = [first, second].map(|part| escape(part).replace(':', r"\:"));
        Self::from_escaped(name, &format!("{first}:{second}"))
    }

    pub fn from_escaped(name: &str, escaped: &str) -> Self {
        Self { name: name.into(), escaped: escaped.into() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn escaped(&self) -> &str {
        &self.escaped
    }

    pub fn text(&self) -> Cow<'_, str> {
        if !self.escaped.contains('\\') {
            return self.escaped.as_str().into();
        }
        let mut text = String::new();
        let mut characters = self.escaped.chars().peekable();
        while let Some(character) = characters.next() {
            match (character == '\\').then(|| characters.next()).flatten() {
                None => text.push(character),
                // An escaped line break only wraps the file's line.
                Some('\r') => _ = characters.next_if_eq(&'\n'),
                Some('\n') => _ = characters.next_if_eq(&'\r'),
                Some(escaped) => text.push(escaped),
            }
        }
        text.into()
    }
}

fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace(']', r"\]")
}

impl Default for Record {
    fn default() -> Self {
        Self { nodes: vec![Node::default()] }
    }
}

impl Record {
    pub const ROOT: NodeId = NodeId(NonZeroU32::MIN);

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
    pub fn add_child(&mut self, parent: NodeId) -> NodeId {
        let index = u32::try_from(self.nodes.len()).expect("readers limit the number of nodes");
        let id = NodeId(NonZeroU32::MIN.saturating_add(index));
        self.nodes.push(Node { parent: Some(parent), ..Node::default() });
        match self.node_mut(parent).last_child.replace(id) {
            Some(previous) => self.node_mut(previous).next_sibling = Some(id),
            None => self.node_mut(parent).first_child = Some(id),
        }
        id
    }

    /// Makes `id` the first variation of its parent.
    pub fn promote(&mut self, id: NodeId) {
        let Some(parent) = self.parent(id) else { return };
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
        self.properties(id).iter().find(|property| property.name == name).map(Property::text)
    }

    pub fn push(&mut self, id: NodeId, property: Property) {
        self.node_mut(id).properties.push(property);
    }

    /// Adds a value beside the property's others, since SGF lets a name stand only once.
    pub fn add(&mut self, id: NodeId, property: Property) {
        let properties = &mut self.node_mut(id).properties;
        let last = properties.iter().rposition(|known| known.name == property.name);
        properties.insert(last.map_or(properties.len(), |last| last + 1), property);
    }

    /// Gives a property this one value, in the place where it stood.
    pub fn set(&mut self, id: NodeId, name: &str, text: &str) {
        let place = self.properties(id).iter().position(|property| property.name == name);
        self.remove(id, name);
        let properties = &mut self.node_mut(id).properties;
        properties.insert(place.unwrap_or(properties.len()), Property::new(name, text));
    }

    pub fn remove(&mut self, id: NodeId, name: &str) {
        self.retain(id, |property| property.name != name);
    }

    pub fn retain(&mut self, id: NodeId, keeps: impl Fn(&Property) -> bool) {
        self.node_mut(id).properties.retain(|property| keeps(property));
    }

    pub fn set_or_remove(&mut self, id: NodeId, name: &str, text: Option<impl AsRef<str>>) {
        match text {
            Some(text) => self.set(id, name, text.as_ref()),
            None => self.remove(id, name),
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0.get() as usize - 1]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0.get() as usize - 1]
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
    fn text_survives_escaping() {
        let text = "a]b\\ \\]\n(;C[";
        assert_eq!(Property::new("C", text).text(), text);
        assert_eq!(Property::from_escaped("C", "one \\\r\nline\\:").text(), "one line:");
    }
}
