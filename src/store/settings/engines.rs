//! The `[[engines]]` of `settings.toml`. An entry that makes no sense is skipped, and left there.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value, value};

use super::keys::spelling;
use crate::engine::{Program, split_arguments};
use crate::game::GameKind;
use crate::game::property::one_line;

const KEY: &str = "engines";

/// The engines, and whether any entry, or its time, was skipped.
pub fn read(document: &DocumentMut) -> (Vec<Program>, bool) {
    let item = document.get(&spelling(document.as_table(), KEY));
    let (mut programs, mut has_skipped) = (Vec::<Program>::new(), false);
    for table in item.map(tables).unwrap_or_default() {
        match program(&table).filter(|new| programs.iter().all(|it| it.name != new.name)) {
            Some(program) => programs.push(program),
            None => has_skipped = true,
        }
        has_skipped |=
            table.contains_key(&spelling(&table, "seconds")) && seconds(&table).is_none();
    }
    (programs, has_skipped)
}

/// Makes the changes from `old` to `new`, and keeps all else that the entries hold.
pub fn update(document: &mut DocumentMut, old: &[Program], new: &[Program]) {
    if old == new {
        return;
    }
    let key = spelling(document.as_table(), KEY);
    let mut entries: Vec<Table> =
        document.get(&key).map(tables).unwrap_or_default().into_iter().collect();
    let index = |entries: &[Table], name: &str| {
        entries.iter().position(|table| program(table).is_some_and(|it| it.name == name))
    };
    let mut added = new.iter().filter(|program| !old.contains(program));
    for gone in old.iter().filter(|program| !new.contains(program)) {
        match (index(&entries, &gone.name), added.next()) {
            (Some(index), Some(edited)) => write(&mut entries[index], edited),
            (Some(index), None) => _ = entries.remove(index),
            (None, edited) => entries.extend(edited.map(entry)),
        }
    }
    entries.extend(added.map(entry));
    document[&key] = Item::ArrayOfTables(entries.into_iter().collect());
}

/// The tables of an array. A single table or an inline list is accepted too.
fn tables(item: &Item) -> ArrayOfTables {
    let single = |item: Item| item.into_table().into_iter().collect();
    item.clone().into_array_of_tables().unwrap_or_else(single)
}

fn program(table: &Table) -> Option<Program> {
    let get = |key| table.get(&spelling(table, key));
    let arguments = match get("arguments").and_then(Item::as_value) {
        None => Vec::new(),
        Some(Value::Array(words)) => {
            words.iter().map(|it| it.as_str().map(String::from)).collect::<Option<_>>()?
        }
        Some(line) => split_arguments(line.as_str()?)?,
    };
    let path = get("path")?.as_str().filter(|path| !path.trim().is_empty())?;
    let game = match get("game") {
        None => GameKind::Gomoku,
        Some(item) => GameKind::named(item.as_str()?.trim())?,
    };
    let mut program = Program::at(game, path.as_ref(), arguments);
    let name = get("name").and_then(Item::as_str).map(one_line).filter(|name| !name.is_empty());
    program.name = name.unwrap_or(program.name);
    program.seconds = seconds(table).unwrap_or(program.seconds);
    program.analyses = get("analyses").and_then(Item::as_bool).unwrap_or(true);
    Some(program)
}

fn seconds(table: &Table) -> Option<u16> {
    let seconds = table.get(&spelling(table, "seconds"))?.as_integer()?.try_into().ok()?;
    Program::SECONDS.contains(&seconds).then_some(seconds)
}

fn entry(program: &Program) -> Table {
    let mut table = Table::new();
    write(&mut table, program);
    table
}

fn write(table: &mut Table, program: &Program) {
    let values = [
        ("name", value(&program.name)),
        ("game", value(if program.game == GameKind::Go { "go" } else { "gomoku" })),
        ("path", value(&*program.path.to_string_lossy())),
        ("arguments", value(Value::from_iter(&program.arguments))),
        ("seconds", value(i64::from(program.seconds))),
    ];
    for (key, item) in values {
        let key = spelling(table, key);
        table[&key] = item;
    }
    let key = spelling(table, "analyses");
    if program.analyses {
        table.remove(&key);
    } else {
        table[&key] = value(false);
    }
}
