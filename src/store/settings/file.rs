//! `settings.toml` as people edit it: each value is validated alone, and the rest is preserved.

use std::io;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value as Json;
use toml_edit::{DocumentMut, Item, Value};

use super::keys::{normalised, spelling};
use super::{Settings, engines, repair};
use crate::formats;
use crate::store::base::is_absent;

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct File {
    document: DocumentMut,
    is_damaged: bool,
}

impl File {
    /// A missing file reads as an empty one.
    pub fn read(path: &Path) -> io::Result<Self> {
        match formats::read_regular_file(path, MAX_BYTES) {
            Ok(Some(bytes)) => Ok(Self::parse(&bytes)),
            Ok(None) => Err(io::ErrorKind::FileTooLarge.into()),
            Err(error) if is_absent(&error) => Ok(Self::default()),
            Err(error) => Err(error),
        }
    }

    pub fn parse(bytes: &[u8]) -> Self {
        let (text, is_undecodable) = formats::decode_utf8(bytes);
        let keys = values(&Settings::default()).into_iter();
        let tables: Vec<_> = keys.filter_map(|(key, _)| key.table).collect();
        let (document, has_faults) = repair::parse(&text, &tables);
        Self { document, is_damaged: is_undecodable || has_faults }
    }

    /// Whether some of the text had to be left out.
    pub const fn is_damaged(&self) -> bool {
        self.is_damaged
    }

    /// The settings, and the keys whose values were reset.
    pub fn settings(&self) -> (Settings, Vec<String>) {
        let mut settings = Settings::default();
        let mut accepted = to_json(&settings);
        let mut bad_keys = Vec::new();
        for (key, default) in values(&settings) {
            let is_no_table = |name: &&String| {
                self.document
                    .get(&spelling(self.document.as_table(), name))
                    .is_some_and(|it| !it.is_table_like())
            };
            bad_keys.extend(key.table.as_ref().filter(is_no_table).cloned());
            let Some(written) = self.get(&key) else { continue };
            let reading = readings(written).into_iter().find_map(|value| {
                *key.slot(&mut accepted) = value;
                Settings::deserialize(&accepted).ok()
            });
            if let Some(read) = reading {
                settings = read;
            } else {
                *key.slot(&mut accepted) = default;
                bad_keys.push(key.to_string());
            }
        }
        let (engines, has_skipped) = engines::read(&self.document);
        settings.engines = engines;
        bad_keys.extend(has_skipped.then(|| "engines".into()));
        bad_keys.dedup();
        (settings, bad_keys)
    }

    /// The text with what changed from `old` to `new`, and with whatever was missing or bad.
    pub fn updated(mut self, old: &Settings, new: &Settings) -> String {
        let (_, bad_keys) = self.settings();
        if self
            .document
            .get("version")
            .and_then(Item::as_integer)
            .is_none_or(|found| found < VERSION)
        {
            self.document.insert("version", toml_edit::value(VERSION));
        }
        for ((key, old), (_, new)) in values(old).into_iter().zip(values(new)) {
            if old != new || self.get(&key).is_none() || bad_keys.contains(&key.to_string()) {
                self.set(&key, &new);
            }
        }
        engines::update(&mut self.document, &old.engines, &new.engines);
        self.document.to_string()
    }

    fn get(&self, key: &Key) -> Option<&Item> {
        let root = self.document.as_table();
        let table = match &key.table {
            Some(name) => root.get(&spelling(root, name))?.as_table_like()?,
            None => root,
        };
        table.get(&spelling(table, &key.name))
    }

    fn set(&mut self, key: &Key, value: &Json) {
        let mut item = self.document.as_item_mut();
        for (name, is_table) in
            key.table.iter().map(|name| (name, true)).chain([(&key.name, false)])
        {
            let name =
                item.as_table_like().map_or_else(|| name.clone(), |table| spelling(table, name));
            item = &mut item[&name];
            if is_table && !item.is_table_like() {
                *item = toml_edit::table();
            }
        }
        let mut value = match value {
            Json::Bool(flag) => Value::from(*flag),
            Json::Number(number) => match number.as_f64().unwrap_or_default() {
                number if number.fract() == 0.0 => Value::from(number as i64),
                number => Value::from(number),
            },
            Json::Array(texts) => texts.iter().filter_map(Json::as_str).collect(),
            text => Value::from(text.as_str().unwrap_or_default()),
        };
        // The decoration holds the comment behind the value.
        if let Some(old) = item.as_value() {
            value.decor_mut().clone_from(old.decor());
        }
        *item = Item::Value(value);
    }
}

struct Key {
    table: Option<String>,
    name: String,
}

impl Key {
    fn slot<'a>(&self, json: &'a mut Json) -> &'a mut Json {
        &mut self.table.iter().fold(json, |json, table| &mut json[table])[&self.name]
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.table {
            Some(table) => write!(f, "{table}.{}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

fn to_json(settings: &Settings) -> Json {
    serde_json::to_value(settings).expect("settings are plain tables of plain values")
}

/// Every key that this version knows, with its value.
fn values(settings: &Settings) -> Vec<(Key, Json)> {
    let entries =
        |json: Json| if let Json::Object(entries) = json { Ok(entries) } else { Err(json) };
    let mut values = Vec::new();
    for (name, value) in entries(to_json(settings)).unwrap_or_default() {
        match entries(value) {
            Ok(table) => values.extend(
                table
                    .into_iter()
                    .map(|(inner, value)| (Key { table: Some(name.clone()), name: inner }, value)),
            ),
            Err(value) => values.push((Key { table: None, name }, value)),
        }
    }
    values
}

/// What a written value may mean, the most literal reading first.
fn readings(written: &Item) -> Vec<Json> {
    let text = match written.as_value() {
        Some(Value::String(text)) => text.value().clone(),
        Some(Value::Integer(number)) => number.value().to_string(),
        Some(Value::Float(number)) => number.value().to_string(),
        Some(Value::Boolean(flag)) => flag.value().to_string(),
        Some(Value::Array(items)) => {
            let texts: Option<Json> = items.iter().map(Value::as_str).collect();
            return Vec::from_iter(texts);
        }
        _ => return Vec::new(),
    };
    let word = normalised(&text);
    let meaning = match word.as_str() {
        "true" | "yes" | "on" => Some(Json::Bool(true)),
        "false" | "no" | "off" => Some(Json::Bool(false)),
        number => number.parse().ok().map(Json::Number),
    };
    let as_list = Json::from([text.as_str()]);
    [text.into(), word.into()].into_iter().chain(meaning).chain([as_list]).collect()
}
