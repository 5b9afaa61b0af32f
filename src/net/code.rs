use std::fmt;

use rand::Rng;

/// What the host reads out and the guest types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(u32);

impl Code {
    const DIGITS: usize = 6;

    pub fn random() -> Self {
        Self(rand::rng().random_range(0..10_u32.pow(Self::DIGITS as u32)))
    }

    /// Spaces and dashes do not count, and an input method's wide digits do.
    pub fn parse(text: &str) -> Option<Self> {
        let digit = |c: char| match c {
            '０'..='９' => Some(c as u32 - '０' as u32),
            _ => c.to_digit(10),
        };
        let typed = text.chars().filter(|&c| !c.is_whitespace() && c != '-');
        let digits: Vec<_> = typed.map(digit).collect::<Option<_>>()?;
        (digits.len() == Self::DIGITS).then(|| Self(digits.iter().fold(0, |sum, it| 10 * sum + it)))
    }

    pub(super) fn password(self) -> String {
        format!("{:06}", self.0)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:03} {:03}", self.0 / 1000, self.0 % 1000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_however_it_is_typed() {
        for text in ["012 045", "012045", " 012-045\n", "０１２　０４５"] {
            assert_eq!(Code::parse(text).unwrap().to_string(), "012 045");
        }
        for text in ["", "12045", "0120456", "01204a", "+12045"] {
            assert_eq!(Code::parse(text), None, "{text}");
        }
    }
}
