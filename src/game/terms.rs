use super::replay::excerpt;
use super::{Kind, Level, Record, Rules, TimeControl, Unplayable, Warning, property};
use crate::board::{ByStone, Size, Stone};
use crate::gomoku::{self, Rule};

/// What is agreed before the first move, and kept in the record's root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    pub size: Size,
    pub rules: Rules,
    pub time: TimeControl,
    pub players: ByStone<Player>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// Empty for someone who gave no name.
    pub name: String,
    /// Only the computer has a level.
    pub level: Option<Level>,
}

impl Player {
    pub fn person(name: &str) -> Self {
        Self { name: property::one_line(name), level: None }
    }

    pub fn computer(level: Level) -> Self {
        Self { name: "Tengen".into(), level: Some(level) }
    }

    pub const fn is_computer(&self) -> bool {
        self.level.is_some()
    }
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            size: gomoku::USUAL_SIZE,
            rules: Rules::default(),
            time: TimeControl::None,
            players: ByStone::default(),
        }
    }
}

impl Terms {
    /// The colour that the computer plays, if it plays.
    pub fn computer(&self) -> Option<Stone> {
        Stone::BOTH.into_iter().find(|&stone| self.players[stone].is_computer())
    }

    pub fn read(
        record: &Record,
        kind: Kind,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Unplayable> {
        if kind == Kind::Go {
            return Err(Unplayable::Go);
        }
        let mut root = Root { record, warnings };
        let size = match record.get(Record::ROOT, "SZ") {
            Some(text) => parse_size(&text).ok_or_else(|| Unplayable::Size(excerpt(&text)))?,
            None => gomoku::USUAL_SIZE,
        };
        let rules = Rules {
            rule: root.value("RU", parse_rule).unwrap_or_default(),
            foul_loses: record.get(Record::ROOT, property::FOUL_LOSES).is_some(),
        };
        // `TM` is not read: another program's game should not start a countdown here.
        let time = root.value(property::TIME_CONTROL, TimeControl::parse).unwrap_or_default();
        let players = ByStone::from_fn(|stone| {
            let names = property::of(stone);
            Player {
                name: property::one_line(
                    &record.get(Record::ROOT, names.player).unwrap_or_default(),
                ),
                level: root.value(names.level, |text| Level::new(text.parse().ok()?)),
            }
        });
        Ok(Self { size, rules, time, players })
    }

    /// A record with these terms and no moves.
    pub(super) fn to_record(&self) -> Record {
        let mut record = Record::default();
        let mut put = |name, text: Option<String>| record.set_or_remove(Record::ROOT, name, text);
        let (width, height) = (self.size.width(), self.size.height());
        put("GM", Some("4".into()));
        put("FF", Some("4".into()));
        put("CA", Some("UTF-8".into()));
        put("AP", Some(concat!("Tengen:", env!("CARGO_PKG_VERSION")).into()));
        put(
            "SZ",
            Some(if width == height { width.to_string() } else { format!("{width}:{height}") }),
        );
        put("RU", Some(self.rules.rule.name().into()));
        for stone in Stone::BOTH {
            let (player, names) = (&self.players[stone], property::of(stone));
            put(names.player, (!player.name.is_empty()).then(|| player.name.clone()));
            put(names.level, player.level.map(|level| level.to_string()));
        }
        let (main_time, overtime) = self.time.standard_values();
        put("TM", main_time);
        put("OT", overtime);
        put(
            property::TIME_CONTROL,
            (self.time != TimeControl::None).then(|| self.time.to_string()),
        );
        put(property::FOUL_LOSES, self.rules.foul_loses.then(String::new));
        record
    }
}

struct Root<'a> {
    record: &'a Record,
    warnings: &'a mut Vec<Warning>,
}

impl Root<'_> {
    fn value<T>(&mut self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let text = self.record.get(Record::ROOT, name).filter(|text| !text.trim().is_empty())?;
        let value = parse(text.trim());
        if value.is_none() {
            self.warnings.push(Warning::bad_value(name, &text));
        }
        value
    }
}

fn parse_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once(':').unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| gomoku::SIDES.contains(side));
    Size::new(side(width)?, side(height)?)
}

fn parse_rule(text: &str) -> Option<Rule> {
    // Renju records often name their opening rule instead.
    const RENJU_OPENINGS: [&str; 5] = ["rif", "soosyrv", "taraguchi", "yamaguchi", "sakata"];
    let text = text.to_ascii_lowercase().replace(['-', ' '], "");
    let named =
        Rule::ALL.into_iter().find(|rule| text.starts_with(&rule.name().to_ascii_lowercase()));
    named
        .or_else(|| RENJU_OPENINGS.iter().any(|name| text.starts_with(name)).then_some(Rule::Renju))
}
