//! The rule sets, and every point on which they differ.

use super::Score;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RuleSet {
    #[default]
    Chinese,
    Japanese,
    Korean,
    Aga,
    NewZealand,
    TrompTaylor,
    /// Capture Go, for beginners: the first capture wins.
    Capture,
}

/// What a move may not bring back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Superko {
    /// Any earlier position.
    Positional,
    /// An earlier position with the same side to move.
    Situational,
}

impl RuleSet {
    /// The rule sets of ordinary Go.
    pub const ALL: [Self; 6] = [
        Self::Chinese,
        Self::Japanese,
        Self::Korean,
        Self::Aga,
        Self::NewZealand,
        Self::TrompTaylor,
    ];

    /// The name that records use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Chinese => "Chinese",
            Self::Japanese => "Japanese",
            Self::Korean => "Korean",
            Self::Aga => "AGA",
            Self::NewZealand => "NZ",
            Self::TrompTaylor => "Tromp-Taylor",
            Self::Capture => "Capture Go",
        }
    }

    /// Parses the first word that names a rule set, since records add others: `chinese-ogs`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        text.split(|c: char| !c.is_alphanumeric()).find_map(|word| match word {
            "chinese" | "china" | "cn" | "中国" | "中国规则" => Some(Self::Chinese),
            "japanese" | "japan" | "jp" | "jpn" | "日本" | "日本规则" => Some(Self::Japanese),
            "korean" | "korea" | "kr" | "한국" | "韩国规则" => Some(Self::Korean),
            // The British and French rules count as the American ones do.
            "aga" | "bga" | "french" => Some(Self::Aga),
            "nz" | "zealand" | "newzealand" => Some(Self::NewZealand),
            "tt" | "tromp" | "tromptaylor" => Some(Self::TrompTaylor),
            "capture" | "atari" => Some(Self::Capture),
            _ => Self::nearest_to_katago(word),
        })
    }

    /// KataGo spells its rules out: `koPOSITIONALscoreAREAtaxNONEsui1`.
    fn nearest_to_katago(word: &str) -> Option<Self> {
        let (ko, rest) = word.strip_prefix("ko")?.split_once("score")?;
        Some(match (ko, rest.contains("sui1")) {
            _ if rest.starts_with("territory") => Self::Japanese,
            ("situational", true) => Self::NewZealand,
            ("situational", false) => Self::Aga,
            ("positional", true) => Self::TrompTaylor,
            _ => Self::Chinese,
        })
    }

    /// A handicap of one places no stone: it only takes White's komi away.
    pub fn default_komi(self, handicap: u8) -> Score {
        match self {
            _ if handicap > 0 => Score::HALF,
            Self::Capture => Score::HALF,
            Self::Japanese | Self::Korean => Score::from(6) + Score::HALF,
            Self::NewZealand => Score::from(7),
            Self::Chinese | Self::Aga | Self::TrompTaylor => Score::from(7) + Score::HALF,
        }
    }

    /// Whether stones on the board score. If not, prisoners do, and eyes in a seki do not.
    pub const fn counts_area(self) -> bool {
        !matches!(self, Self::Japanese | Self::Korean)
    }

    pub const fn removes_dead_stones(self) -> bool {
        !matches!(self, Self::TrompTaylor | Self::Capture)
    }

    /// Whether a chain of two or more stones may fill its own last liberty.
    pub const fn allows_suicide(self) -> bool {
        matches!(self, Self::NewZealand | Self::TrompTaylor)
    }

    pub const fn superko(self) -> Option<Superko> {
        match self {
            Self::Chinese | Self::TrompTaylor | Self::Capture => Some(Superko::Positional),
            Self::Aga | Self::NewZealand => Some(Superko::Situational),
            Self::Japanese | Self::Korean => None,
        }
    }

    /// What White gets for the area that Black's handicap stones cover.
    pub const fn compensation(self, handicap: u8) -> u8 {
        match (self, handicap) {
            (Self::Chinese, 2..) => handicap,
            (Self::Aga, 2..) => handicap - 1,
            _ => 0,
        }
    }
}
