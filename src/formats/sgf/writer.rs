use crate::formats::{MAX_BYTES, MAX_NODES, WriteError};
use crate::game::{NodeId, Property, Record, property};

/// The root properties that describe the output. They replace those of the original file.
const STATED: [(&str, &str); 2] = [("FF", "4"), ("CA", "UTF-8")];

/// The games as the text of one file, unless that would be past a limit of the reader.
pub fn write_games<'a>(games: impl IntoIterator<Item = &'a Record>) -> Result<String, WriteError> {
    let (mut text, mut nodes) = (String::new(), 0);
    for record in games {
        nodes += record.walk().count();
        // As in the reader, the limit allows one extra node for the root.
        if nodes > MAX_NODES + 1 {
            return Err(WriteError::TooManyNodes);
        }
        append(&mut text, record);
        if text.len() as u64 > MAX_BYTES {
            return Err(WriteError::TooLarge);
        }
    }
    Ok(text)
}

/// The record as SGF, of any size. For a file there is [`write_games`].
pub fn write(record: &Record) -> String {
    let mut text = String::new();
    append(&mut text, record);
    text
}

/// The main line in as few bytes as will do: the game's information and its stones, on one line.
pub fn write_brief(record: &Record) -> String {
    let (mut brief, mut last) = (Record::default(), Record::ROOT);
    let is_information = |it: &&Property| {
        !it.name().starts_with(property::OWN_PREFIX) && it.name() != property::COMMENT
    };
    for information in record.properties(Record::ROOT).iter().filter(is_information) {
        brief.push(Record::ROOT, information.clone());
    }
    for node in record.line_from(Record::ROOT).skip(1) {
        let stones = record.properties(node).iter().filter(|it| it.changes_position());
        for (index, stone) in stones.enumerate() {
            if index == 0 {
                last = brief.add_child(last);
            }
            brief.push(last, stone.clone());
        }
    }
    let mut text = String::from("(");
    brief.walk().for_each(|node| write_node(&mut text, &brief, node));
    text + ")"
}

fn append(text: &mut String, record: &Record) {
    text.push('(');
    for node in record.walk() {
        if starts_variation(record, node) {
            text.push('(');
        }
        write_node(text, record, node);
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
        if is_root && let Some((_, value)) = STATED.iter().find(|it| it.0 == name) {
            text.extend(["[", value, "]"]);
            continue;
        }
        for value in values {
            text.extend(["[", value.escaped(), "]"]);
        }
    }
    for (name, value) in STATED {
        if is_root && record.get(node, name).is_none() {
            text.extend([name, "[", value, "]"]);
        }
    }
}
