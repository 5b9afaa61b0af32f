/// Each value holds a copy of its name, so a longer word would let a small file fill the memory.
const MAX_NAME_LENGTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
    /// A name in capitals with its first value right behind it, as nearly all are written.
    Property {
        name: &'a str,
        /// From the name to the end of the value.
        written: &'a str,
    },
    Name(&'a str),
    /// A word too long to be a property name.
    Word,
    /// What stands between the brackets, escapes and all.
    Value(&'a str),
    Stray,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Tokens<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    pub fn line(&self) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..self.offset]).count()
    }

    pub fn last_byte(&self) -> Option<u8> {
        self.text.as_bytes()[..self.offset].last().copied()
    }

    /// Like [`Self::find_game`], but a game that begins the text may lack its parenthesis.
    pub fn find_first_game(&mut self) -> bool {
        let mut ahead = self.clone();
        let is_node = ahead.next() == Some(Token::Node);
        ahead.skip_spaces();
        (is_node && ahead.plain_name().is_some()) || self.find_game()
    }

    /// Whether anything but spaces and parentheses stands between here and `later`.
    pub fn passes_text_before(&self, later: &Self) -> bool {
        let is_blank =
            |it: char| it.is_whitespace() || it.is_control() || "()\u{feff}".contains(it);
        !self.text[self.offset..later.offset].chars().all(is_blank)
    }

    /// Moves past the parenthesis that opens the next game, if there is one.
    pub fn find_game(&mut self) -> bool {
        while let Some(distance) = memchr::memchr(b'(', self.rest()) {
            self.offset += distance + 1;
            // Prose around a game has parentheses too, and some servers omit the first semicolon.
            let mut ahead = self.clone();
            ahead.skip_spaces();
            if ahead.rest().starts_with(b";") || ahead.plain_name().is_some() {
                return true;
            }
            // Scanning on from the value's end keeps the search linear.
            if matches!(ahead.next(), Some(Token::Value(_)) | None) {
                *self = ahead;
            }
        }
        self.offset = self.text.len();
        false
    }

    /// Whether a node with a property stands between here and `later`.
    pub fn passes_node_before(&self, later: &Self) -> bool {
        memchr::memchr_iter(b';', &self.text.as_bytes()[self.offset..later.offset]).any(
            |distance| {
                let mut ahead = Self { text: self.text, offset: self.offset + distance + 1 };
                ahead.skip_spaces();
                ahead.plain_name().is_some()
            },
        )
    }

    /// Whether a value comes next, or the end of a file that was cut before it.
    pub fn is_at_value(&mut self) -> bool {
        self.skip_spaces();
        matches!(self.rest(), [] | [b'[', ..])
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    fn advance_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.offset += self.rest().iter().take_while(|&&byte| wanted(byte)).count();
    }

    #[inline]
    fn skip_spaces(&mut self) {
        loop {
            self.offset += match self.rest() {
                [..=b' ', ..] => 1,
                // Text from a web page is indented with no-break or ideographic spaces.
                [0xC2, 0xA0, ..] => 2,
                [0xE3, 0x80, 0x80, ..] => 3,
                _ => return,
            };
        }
    }

    /// The capitals that come next, if a bracket follows them.
    #[inline]
    fn plain_name(&self) -> Option<&'a str> {
        let rest = self.rest();
        let length = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        ((1..=MAX_NAME_LENGTH).contains(&length) && rest.get(length) == Some(&b'['))
            .then(|| &self.text[self.offset..self.offset + length])
    }

    /// `None` for a value that the file cuts short: half of `B[hh]` must not become a pass.
    #[inline]
    fn value(&mut self) -> Option<&'a str> {
        let start = self.offset;
        // Most values are points, and too short to repay a search.
        if let [b'a'..=b'z', b'a'..=b'z', b']', ..] = self.rest() {
            self.offset += 3;
            return Some(&self.text[start..start + 2]);
        }
        self.long_value()
    }

    fn long_value(&mut self) -> Option<&'a str> {
        let start = self.offset;
        while let Some(distance) = memchr::memchr2(b']', b'\\', self.rest()) {
            let found = self.offset + distance;
            if self.text.as_bytes()[found] == b']' {
                self.offset = found + 1;
                return Some(&self.text[start..found]);
            }
            self.offset = self.text.len().min(found + 2);
        }
        self.offset = self.text.len();
        None
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_spaces();
        let start = self.offset;
        if let Some(name) = self.plain_name() {
            self.offset += name.len() + 1;
            self.value()?;
            return Some(Token::Property { name, written: &self.text[start..self.offset - 1] });
        }
        let first = *self.rest().first()?;
        self.offset += 1;
        Some(match first {
            b'(' => Token::Open,
            b')' => Token::Close,
            b';' => Token::Node,
            b'[' => Token::Value(self.value()?),
            letter if letter.is_ascii_alphabetic() => {
                self.advance_while(|byte| byte.is_ascii_alphanumeric());
                let name = &self.text[start..self.offset];
                if name.len() <= MAX_NAME_LENGTH { Token::Name(name) } else { Token::Word }
            }
            _ => Token::Stray,
        })
    }
}
