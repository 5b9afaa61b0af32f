use std::borrow::Cow;

use compact_str::CompactString;

/// One value of a property. A list of values is a run of these under one name.
///
/// It is held as SGF writes it, less the last bracket: `B[aa`. One string halves the size of a move.
/// The escapes stay in, since `\:` and `:` differ in ways that only the property knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property(CompactString);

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
        debug_assert!(!name.contains('['));
        let mut written = CompactString::with_capacity(name.len() + 1 + escaped.len());
        written.extend([name, "[", escaped]);
        Self(written)
    }

    /// Builds a property from its name, `[` and its escaped value.
    #[inline(always)]
    pub(crate) fn from_written(written: &str) -> Self {
        // Most properties are moves, and a known length is copied without a call.
        const MOVE: usize = "B[aa".len();
        match written.split_at_checked(MOVE) {
            Some((short, "")) => Self(CompactString::new(short)),
            _ => Self(CompactString::new(written)),
        }
    }

    #[inline]
    pub fn name(&self) -> &str {
        let length = self.0.bytes().take_while(|&byte| byte != b'[').count();
        &self.0[..length]
    }

    #[inline]
    pub fn escaped(&self) -> &str {
        &self.0[self.name().len() + 1..]
    }

    pub fn text(&self) -> Cow<'_, str> {
        let escaped = self.escaped();
        if !escaped.contains('\\') {
            return escaped.into();
        }
        let mut text = String::new();
        let mut characters = escaped.chars().peekable();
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

fn escape(text: &str) -> Cow<'_, str> {
    if text.contains(['\\', ']']) {
        text.replace('\\', r"\\").replace(']', r"\]").into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_survives_escaping() {
        let text = "a]b\\ \\]\n(;C[";
        assert_eq!(Property::new("C", text).text(), text);
        assert_eq!(Property::from_escaped("C", "one \\\r\nline\\:").text(), "one line:");
    }
}
