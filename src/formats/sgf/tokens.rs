#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
    Name(&'a str),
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

    /// Moves past the parenthesis that opens the next game, if there is one.
    pub fn find_game(&mut self) -> bool {
        while let Some(distance) = memchr::memchr(b'(', self.rest()) {
            self.offset += distance + 1;
            // Prose around a game has parentheses too, and some servers omit the first semicolon.
            let mut ahead = self.clone();
            match ahead.next() {
                Some(Token::Node) => return true,
                Some(Token::Name(name))
                    if name.bytes().all(|letter| letter.is_ascii_uppercase())
                        && ahead.rest().starts_with(b"[") =>
                {
                    return true;
                }
                // Scanning on from the value's end keeps the search linear.
                Some(Token::Value(_)) | None => *self = ahead,
                _ => {}
            }
        }
        false
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    fn advance_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.offset += self.rest().iter().take_while(|&&byte| wanted(byte)).count();
    }

    /// `None` for a value that the file cuts short: half of `B[hh]` must not become a pass.
    fn value(&mut self) -> Option<&'a str> {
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

    fn next(&mut self) -> Option<Token<'a>> {
        self.advance_while(|byte| byte <= b' ');
        let start = self.offset;
        let first = *self.rest().first()?;
        self.offset += 1;
        Some(match first {
            b'(' => Token::Open,
            b')' => Token::Close,
            b';' => Token::Node,
            b'[' => Token::Value(self.value()?),
            letter if letter.is_ascii_alphabetic() => {
                self.advance_while(|byte| byte.is_ascii_alphanumeric());
                Token::Name(&self.text[start..self.offset])
            }
            _ => Token::Stray,
        })
    }
}
