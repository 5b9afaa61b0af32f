//! Parsing TOML that has faults, so that each costs only its own line and never sends the lines
//! after it to another table.

use toml_edit::{DocumentMut, TomlError, Value};

use crate::formats;

/// With more faults than this, the text is not a settings file.
const MAX_FAULTS: usize = 100;
/// How far a list or a text of several lines is followed in search of its end.
const MAX_VALUE_LINES: usize = 100;
const ENGINES: &str = "engines";

/// The document, and whether the text was damaged. `tables` are the names that a header may have.
pub fn parse(text: &str, tables: &[String]) -> (DocumentMut, bool) {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if let Ok(document) = text.parse() {
        return (document, false);
    }
    let mut repair = Repair { sections: vec![Vec::new()], current: Some(0), faults: 0 };
    repair.read(&text, tables);
    while repair.faults <= MAX_FAULTS {
        match repair.sections.concat().join("\n").parse() {
            Ok(document) => return (document, repair.faults > 0),
            Err(error) => repair.remove_conflict(&error),
        }
    }
    (DocumentMut::new(), true)
}

struct Repair {
    /// The statements of each table. All but the first begin with their header.
    sections: Vec<Vec<String>>,
    /// The index of the section being read. `None` below a header that could not be read.
    current: Option<usize>,
    faults: usize,
}

impl Repair {
    /// Keeps each statement that is valid by itself, or can be made so.
    fn read(&mut self, text: &str, tables: &[String]) {
        let lines: Vec<_> = text.split('\n').collect();
        let mut rest = &lines[..];
        while let Some(&line) = rest.first()
            && self.faults <= MAX_FAULTS
        {
            let length = self.statement_length(rest);
            match length.map(|length| rest[..length].join("\n")).or_else(|| mended(line)) {
                Some(statement) => self.push(statement),
                None => self.pass_over(line, tables),
            }
            rest = &rest[length.unwrap_or(1)..];
        }
    }

    /// How many of these lines make a valid statement. A value that is never closed is a fault.
    fn statement_length(&mut self, lines: &[&str]) -> Option<usize> {
        if is_valid(lines[0]) {
            return Some(1);
        }
        let value = lines[0].split_once('=')?.1.trim_start();
        if !["[", "{", "\"\"\"", "'''"].iter().any(|opening| value.starts_with(opening)) {
            return None;
        }
        let mut lengths = 2..=lines.len().min(MAX_VALUE_LINES);
        let length = lengths.find(|&length| is_valid(&lines[..length].join("\n")));
        self.faults += usize::from(length.is_none());
        length
    }

    fn push(&mut self, statement: String) {
        if let Some(name) = header(&statement) {
            // A repeated header continues its table, but each engine is a table of its own.
            let is_same =
                |section: &Vec<String>| section.first().and_then(|it| header(it)) == Some(name);
            let can_go_on = !name.starts_with("[[") && !name.contains('.');
            self.current = if can_go_on { self.sections.iter().position(is_same) } else { None };
            if self.current.is_some() {
                self.faults += 1;
            } else {
                self.current = Some(self.sections.len());
                self.sections.push(vec![statement]);
            }
        } else if let Some(current) = self.current {
            self.sections[current].push(statement);
        }
    }

    /// A line that was meant as a header still ends the table before it.
    fn pass_over(&mut self, line: &str, tables: &[String]) {
        self.faults += 1;
        let line = plain(line);
        let line = line.split('#').next().unwrap_or_default().trim();
        let name = line.trim_matches(|it: char| !it.is_alphanumeric()).to_lowercase();
        let has_bracket = line.starts_with(['[', '【'])
            || (line.ends_with([']', '】'])
                && !line.contains(['=', '"', '\''])
                && !name.is_empty());
        if name == ENGINES {
            self.push(format!("[[{name}]]"));
        } else if tables.contains(&name) || (has_bracket && is_valid(&format!("[{name}]"))) {
            self.push(format!("[{name}]"));
        } else if has_bracket {
            self.current = None;
        }
    }

    /// Drops the statement that defines a key for the second time, or the table that it heads.
    fn remove_conflict(&mut self, error: &TomlError) {
        self.faults += 1;
        let mut offset = error.span().map_or(0, |span| span.start);
        for section in &mut self.sections {
            for index in 0..section.len() {
                match offset.checked_sub(section[index].len() + 1) {
                    Some(further) => offset = further,
                    None if header(&section[index]).is_some() => return section.clear(),
                    None => return drop(section.remove(index)),
                }
            }
        }
    }
}

/// The header without its comment, if this valid statement is one.
fn header(statement: &str) -> Option<&str> {
    Some(statement.split('#').next()?.trim()).filter(|it| it.starts_with('['))
}

fn is_valid(text: &str) -> bool {
    text.parse::<DocumentMut>().is_ok()
}

/// Replaces Unicode spaces and full-width characters with their ASCII forms.
pub fn plain(text: &str) -> String {
    text.chars().map(|it| if it.is_whitespace() { ' ' } else { formats::narrow(it) }).collect()
}

/// Mends what TOML itself refuses: `theme = Dark`, `sound = True`, or signs that are not ASCII.
fn mended(line: &str) -> Option<String> {
    let attempts = match line.split_once(['=', '＝']) {
        Some((key, value)) => {
            let (key, value) = (plain(key), value.trim());
            let (bare, comment) = value.split_at(value.find(" #").unwrap_or(value.len()));
            let quoted = Value::from(bare.trim().trim_matches(['"', '\'', '“', '”', '‘', '’']));
            vec![format!("{key}= {value}"), format!("{key}= {quoted}{comment}")]
        }
        None => vec![plain(line)],
    };
    attempts.into_iter().find(|attempt| is_valid(attempt))
}
