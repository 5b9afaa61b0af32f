//! The ideas that the coach can name.

use tr::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    Four,
    OpenThree,
    DoubleThree,
    FourThree,
    DoubleFour,
    ForbiddenPoint,
    Vcf,
    Vct,
    WrongEnd,
    WastedFour,
    Atari,
    SelfAtari,
    Ladder,
    Net,
    Snapback,
    Cut,
    Connection,
    LifeAndDeath,
    CapturingRace,
    OpenBorder,
    SmallMove,
}

impl Theme {
    #[rustfmt::skip]
    pub const ALL: [Self; 21] = [
        Self::Four, Self::OpenThree, Self::DoubleThree, Self::FourThree, Self::DoubleFour,
        Self::ForbiddenPoint, Self::Vcf, Self::Vct, Self::WrongEnd, Self::WastedFour,
        Self::Atari, Self::SelfAtari, Self::Ladder, Self::Net, Self::Snapback, Self::Cut,
        Self::Connection, Self::LifeAndDeath, Self::CapturingRace, Self::OpenBorder, Self::SmallMove,
    ];

    /// The spelling in files and JSON.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Four => "four",
            Self::OpenThree => "open-three",
            Self::DoubleThree => "double-three",
            Self::FourThree => "four-three",
            Self::DoubleFour => "double-four",
            Self::ForbiddenPoint => "forbidden-point",
            Self::Vcf => "vcf",
            Self::Vct => "vct",
            Self::WrongEnd => "wrong-end",
            Self::WastedFour => "wasted-four",
            Self::Atari => "atari",
            Self::SelfAtari => "self-atari",
            Self::Ladder => "ladder",
            Self::Net => "net",
            Self::Snapback => "snapback",
            Self::Cut => "cut",
            Self::Connection => "connection",
            Self::LifeAndDeath => "life-and-death",
            Self::CapturingRace => "capturing-race",
            Self::OpenBorder => "open-border",
            Self::SmallMove => "small-move",
        }
    }

    pub fn term(self) -> String {
        match self {
            Self::Four => tr!("four"),
            Self::OpenThree => tr!("open three"),
            Self::DoubleThree => tr!("double three"),
            Self::FourThree => tr!("four-three"),
            Self::DoubleFour => tr!("double four"),
            Self::ForbiddenPoint => tr!("forbidden point"),
            Self::Vcf => tr!("win by fours"),
            Self::Vct => tr!("win by threes"),
            Self::WrongEnd => tr!("wrong end"),
            Self::WastedFour => tr!("wasted four"),
            Self::Atari => tr!("atari"),
            Self::SelfAtari => tr!("self-atari"),
            Self::Ladder => tr!("ladder"),
            Self::Net => tr!("net"),
            Self::Snapback => tr!("snapback"),
            Self::Cut => tr!("cut"),
            Self::Connection => tr!("connection"),
            Self::LifeAndDeath => tr!("life and death"),
            Self::CapturingRace => tr!("capturing race"),
            Self::OpenBorder => tr!("open border"),
            Self::SmallMove => tr!("urgent move"),
        }
    }

    pub fn definition(self) -> String {
        match self {
            Self::Four => tr!(
                "Four stones in a line that one more turns into five. It has to be blocked at once."
            ),
            Self::OpenThree => tr!(
                "Three stones with room at both ends. One more makes a four that cannot be blocked."
            ),
            Self::DoubleThree => {
                tr!("One stone that makes two open threes. Only one of them can be blocked.")
            }
            Self::FourThree => tr!(
                "One stone that makes a four and an open three. Blocking the four leaves the three."
            ),
            Self::DoubleFour => {
                tr!("One stone that makes two fours. Only one of them can be blocked.")
            }
            Self::ForbiddenPoint => tr!(
                "In Renju, Black may not make a double three, a double four or six in a row, even to block."
            ),
            Self::Vcf => tr!(
                "VCF: one four after another, each forcing its block, until one cannot be blocked."
            ),
            Self::Vct => {
                tr!("VCT: open threes and fours without a pause, until two threats come at once.")
            }
            Self::WrongEnd => tr!(
                "A three can be blocked at either end. Take the end where the attacker has more stones."
            ),
            Self::WastedFour => tr!(
                "A four that leads nowhere. It is gone once played, and its block gives the opponent a stone."
            ),
            Self::Atari => tr!("Stones with one liberty left. The next move can capture them."),
            Self::SelfAtari => tr!("A move that leaves its own stones with one liberty."),
            Self::Ladder => {
                tr!("One atari after another, which drives stones along until they are captured.")
            }
            Self::Net => {
                tr!("A move that does not touch the stones, and yet closes each of their ways out.")
            }
            Self::Snapback => {
                tr!("Giving up one stone, so that the stones that capture it are left in atari.")
            }
            Self::Cut => tr!(
                "A move that splits stones into two groups, each of which then has to live alone."
            ),
            Self::Connection => {
                tr!("A move that joins stones, so that they share their liberties and eyes.")
            }
            Self::LifeAndDeath => tr!("A surrounded group lives only if it can make two eyes."),
            Self::CapturingRace => tr!(
                "Two groups without two eyes surround each other. The one with more liberties wins."
            ),
            Self::OpenBorder => {
                tr!("A gap in the wall around a territory, through which the opponent can come in.")
            }
            Self::SmallMove => tr!(
                "A move that makes a weak group safe. It comes before any move that only takes points."
            ),
        }
    }
}
