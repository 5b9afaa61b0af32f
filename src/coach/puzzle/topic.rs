//! What a puzzle practises.

use std::fmt;

use tr::tr;

use crate::coach::explain::Fault;
use crate::coach::theme::Theme;

const DEFENCE: &str = " defence";

/// A theme, from the attacker's side or the defender's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Topic {
    pub theme: Theme,
    pub is_defensive: bool,
}

impl Topic {
    pub const fn attack(theme: Theme) -> Self {
        Self { theme, is_defensive: false }
    }

    pub const fn defence(theme: Theme) -> Self {
        Self { theme, is_defensive: true }
    }

    /// The puzzles that help against an error of this kind.
    pub fn against(fault: Fault) -> Option<Self> {
        Some(match fault.theme()? {
            Theme::OpenBorder => return None,
            Theme::OpenThree if matches!(fault, Fault::Played(_)) => Self::attack(Theme::Vct),
            Theme::WastedFour => Self::attack(Theme::Vcf),
            Theme::SelfAtari => Self::defence(Theme::Atari),
            Theme::Cut | Theme::Connection => Self::defence(Theme::Connection),
            Theme::CapturingRace => Self::attack(Theme::CapturingRace),
            Theme::SmallMove => Self::defence(Theme::LifeAndDeath),
            theme => Self { theme, is_defensive: !fault.is_missed() },
        })
    }

    pub fn parse(text: &str) -> Option<Self> {
        let key = text.strip_suffix(DEFENCE).unwrap_or(text);
        let theme = Theme::ALL.into_iter().find(|it| it.key() == key)?;
        Some(Self { theme, is_defensive: key != text })
    }

    pub fn title(self) -> String {
        match (self.theme, self.is_defensive) {
            (Theme::Four, false) => tr!("Making five"),
            (Theme::Four, true) => tr!("Blocking a four"),
            (Theme::OpenThree, false) => tr!("Making an open four"),
            (Theme::OpenThree, true) => tr!("Blocking an open three"),
            (Theme::WrongEnd, _) => tr!("Choosing the right block"),
            (Theme::DoubleThree, false) => tr!("Double three"),
            (Theme::DoubleThree, true) => tr!("Stopping a double three"),
            (Theme::FourThree, false) => tr!("Four-three"),
            (Theme::FourThree, true) => tr!("Stopping a four-three"),
            (Theme::DoubleFour, false) => tr!("Double four"),
            (Theme::DoubleFour, true) => tr!("Stopping a double four"),
            (Theme::ForbiddenPoint, false) => tr!("Traps on forbidden points"),
            (Theme::ForbiddenPoint, true) => tr!("Escaping a trap"),
            (Theme::Vcf, false) => tr!("Winning by fours"),
            (Theme::Vcf, true) => tr!("Stopping a win by fours"),
            (Theme::Vct, false) => tr!("Winning by threes"),
            (Theme::Vct, true) => tr!("Stopping a win by threes"),
            (Theme::Atari, false) => tr!("Capturing"),
            (Theme::Atari, true) => tr!("Saving stones"),
            (Theme::Ladder, false) => tr!("Ladders"),
            (Theme::Ladder, true) => tr!("Avoiding a ladder"),
            (Theme::Net, false) => tr!("Nets"),
            (Theme::Net, true) => tr!("Avoiding a net"),
            (Theme::Snapback, false) => tr!("Snapbacks"),
            (Theme::Snapback, true) => tr!("Avoiding a snapback"),
            (Theme::Connection, _) => tr!("Connecting"),
            (Theme::CapturingRace, _) => tr!("Capturing races"),
            (Theme::LifeAndDeath, false) => tr!("Killing a group"),
            (Theme::LifeAndDeath, true) => tr!("Making two eyes"),
            (theme, _) => theme.term(),
        }
    }
}

/// The spelling in files.
impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.theme.key(), if self.is_defensive { DEFENCE } else { "" })
    }
}

impl TryFrom<String> for Topic {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("expected a theme")
    }
}
