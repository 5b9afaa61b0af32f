//! The 26 ways to lay Renju's first three stones.

use tr::tr;

use crate::board::{Orientation, Point, Size};

/// Steps from the centre, to the right and up.
type Offset = (i32, i32);

#[rustfmt::skip]
const DIRECT: [Offset; 13] = [
    (0, 2), (1, 2), (2, 2), (1, 1), (2, 1), (1, 0), (2, 0),
    (0, -1), (1, -1), (2, -1), (0, -2), (1, -2), (2, -2),
];
#[rustfmt::skip]
const INDIRECT: [Offset; 13] = [
    (2, 2), (2, 1), (2, 0), (2, -1), (2, -2), (1, 0), (1, -1),
    (1, -2), (0, -1), (0, -2), (-1, -1), (-1, -2), (-2, -2),
];

/// A Renju opening, by its index in the usual order: the direct ones, then the indirect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenjuOpening(usize);

impl RenjuOpening {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..DIRECT.len() + INDIRECT.len()).map(Self)
    }

    /// The opening that these moves form, in any orientation.
    pub fn of(moves: [Point; 3], size: Size) -> Option<Self> {
        let is_turned = |opening: &Self| {
            Orientation::all().any(|view| {
                let turned = opening.offsets().map(|(dx, dy)| view.step(dx, dy));
                points(turned, size) == Some(moves)
            })
        };
        Self::all().find(is_turned)
    }

    /// The three moves: Black, White, Black. Every Gomoku board has room for them.
    pub fn moves(self, size: Size) -> Option<[Point; 3]> {
        points(self.offsets(), size)
    }

    /// The opening's code, such as `D4` or `I13`.
    pub fn code(self) -> String {
        format!("{}{}", if self.0 < DIRECT.len() { 'D' } else { 'I' }, self.0 % DIRECT.len() + 1)
    }

    pub fn name(self) -> String {
        match self.0 {
            0 => tr!("Kansei"),
            1 => tr!("Keigetsu"),
            2 => tr!("Sosei"),
            3 => tr!("Kagetsu"),
            4 => tr!("Zangetsu"),
            5 => tr!("Ugetsu"),
            6 => tr!("Kinsei"),
            7 => tr!("Shogetsu"),
            8 => tr!("Kyugetsu"),
            9 => tr!("Shingetsu"),
            10 => tr!("Zuisei"),
            11 => tr!("Sangetsu"),
            12 => tr!("Yusei"),
            13 => tr!("Chosei"),
            14 => tr!("Kyogetsu"),
            15 => tr!("Kosei"),
            16 => tr!("Suigetsu"),
            17 => tr!("Ryusei"),
            18 => tr!("Ungetsu"),
            19 => tr!("Hogetsu"),
            20 => tr!("Rangetsu"),
            21 => tr!("Gingetsu"),
            22 => tr!("Myojo"),
            23 => tr!("Shagetsu"),
            24 => tr!("Meigetsu"),
            _ => tr!("Suisei"),
        }
    }

    fn offsets(self) -> [Offset; 3] {
        match self.0.checked_sub(DIRECT.len()) {
            None => [(0, 0), (0, 1), DIRECT[self.0]],
            Some(index) => [(0, 0), (1, 1), INDIRECT[index]],
        }
    }
}

fn points(offsets: [Offset; 3], size: Size) -> Option<[Point; 3]> {
    let Point { x, y } = size.centre();
    let [first, second, third] =
        offsets.map(|(dx, dy)| size.point(i32::from(x) + dx, i32::from(y) - dy));
    Some([first?, second?, third?])
}
