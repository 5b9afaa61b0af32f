//! Reading the properties that set a game up.

use super::{NodeId, Record, Warning, info};

/// A record's root, read with a warning for each value that makes no sense.
pub(super) struct Root<'a> {
    pub record: &'a Record,
    pub warnings: &'a mut Vec<Warning>,
}

impl Root<'_> {
    pub fn has(&self, name: &str) -> bool {
        self.record.get(Record::ROOT, name).is_some()
    }

    /// Reads one of Tengen's own properties, which stand only in the root.
    pub fn value<T>(&mut self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        self.parse(std::iter::once(Record::ROOT), name, parse)
    }

    /// Game information, wherever [`Record::info`] finds it.
    pub fn info<T>(&mut self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        self.parse(self.record.line_from(Record::ROOT), name, parse)
    }

    fn parse<T>(
        &mut self,
        line: impl Iterator<Item = NodeId>,
        name: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let (_, written) = info::find(self.record, line, name)?;
        let value = parse(written.text().trim());
        if value.is_none() {
            self.warnings.push(Warning::bad_value(written.name(), &written.text()));
        }
        value
    }
}
