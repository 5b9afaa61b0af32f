/// A place along the line of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seek {
    First,
    By(isize),
    Move(usize),
    Last,
}
