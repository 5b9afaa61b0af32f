//! Keys as people type them.

use toml_edit::TableLike;

use super::repair;

/// The key `name` as the file spells it.
pub fn spelling(table: &dyn TableLike, name: &str) -> String {
    let wanted = normalised(name);
    let mut written = table.iter().map(|(written, _)| written);
    written.find(|written| normalised(written) == wanted).unwrap_or(name).into()
}

pub fn normalised(text: &str) -> String {
    repair::plain(text).trim().to_lowercase().replace(['_', ' '], "-")
}
