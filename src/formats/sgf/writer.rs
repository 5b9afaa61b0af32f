use crate::game::{NodeId, Record};

/// The record as SGF, to be stored as UTF-8.
pub fn write(record: &Record) -> String {
    let mut text = String::from("(");
    for node in record.walk() {
        if starts_variation(record, node) {
            text.push('(');
        }
        write_node(&mut text, record, node);
        if record.first_child(node).is_none() {
            // Close each variation that ends here, up to the one whose sibling comes next.
            for above in record.ancestry(node) {
                if starts_variation(record, above) {
                    text.push(')');
                }
                if record.next_sibling(above).is_some() {
                    break;
                }
            }
        }
        text.push('\n');
    }
    text.pop();
    text.push_str(")\n");
    text
}

fn starts_variation(record: &Record, node: NodeId) -> bool {
    record.parent(node).is_some_and(|parent| record.children(parent).nth(1).is_some())
}

fn write_node(text: &mut String, record: &Record, node: NodeId) {
    text.push(';');
    let is_root = node == Record::ROOT;
    for values in record.properties(node).chunk_by(|a, b| a.name() == b.name()) {
        let name = values[0].name();
        text.push_str(name);
        if is_root && name == "CA" {
            text.push_str("[UTF-8]");
            continue;
        }
        for value in values {
            text.extend(["[", value.escaped(), "]"]);
        }
    }
    if is_root && record.get(node, "CA").is_none() {
        text.push_str("CA[UTF-8]");
    }
}
