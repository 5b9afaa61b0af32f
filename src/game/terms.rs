use super::replay::excerpt;
use super::{Kind, Level, Record, Rules, TimeControl, Unplayable, Warning, property};
use crate::board::{ByStone, Size, Stone};
use crate::gomoku::Rule;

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
            size: Kind::Gomoku.usual_size(),
            rules: Rule::default().into(),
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

    /// For the kind of game that the record says it is.
    pub fn of(record: &Record, warnings: &mut Vec<Warning>) -> Result<Self, Unplayable> {
        Self::read(record, Kind::of(record)?, warnings)
    }

    pub fn read(
        record: &Record,
        kind: Kind,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Unplayable> {
        let mut root = Root { record, warnings };
        let size = match record.get(Record::ROOT, "SZ") {
            Some(text) => {
                parse_size(&text, kind).ok_or_else(|| Unplayable::Size(excerpt(&text), kind))?
            }
            None => kind.usual_size(),
        };
        let rules = Rules::read(kind, size, &mut root);
        // `TM` is not read: another program's game should not start a countdown here.
        let time = root.value(property::TIME_CONTROL, TimeControl::parse).unwrap_or_default();
        let mut players = ByStone::from_fn(|stone| {
            let names = property::of(stone);
            Player {
                name: property::one_line(
                    &record.get(Record::ROOT, names.player).unwrap_or_default(),
                ),
                level: root.value(names.level, |text| {
                    Level::new(text.parse().ok()?).filter(|_| kind.has_computer())
                }),
            }
        });
        // Someone has to be left to play.
        if players.white.is_computer() {
            players.black.level = None;
        }
        Ok(Self { size, rules, time, players })
    }

    /// A record with these terms and no moves.
    pub(super) fn to_record(&self) -> Record {
        let mut record = Record::default();
        let size = property::size_text(self.size);
        let application = concat!("Tengen:", env!("CARGO_PKG_VERSION"));
        for (name, text) in [
            ("GM", self.rules.kind().number()),
            ("FF", "4"),
            ("CA", "UTF-8"),
            ("AP", application),
            ("SZ", &size),
        ] {
            record.set(Record::ROOT, name, text);
        }
        self.rules.write(self.size, &mut record);

        let mut put = |name, text: Option<String>| record.set_or_remove(Record::ROOT, name, text);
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
        record
    }
}

/// A record's root, read with a warning for each value that makes no sense.
pub(super) struct Root<'a> {
    record: &'a Record,
    warnings: &'a mut Vec<Warning>,
}

impl Root<'_> {
    pub fn has(&self, name: &str) -> bool {
        self.record.get(Record::ROOT, name).is_some()
    }

    pub fn value<T>(&mut self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let text = self.record.get(Record::ROOT, name).filter(|text| !text.trim().is_empty())?;
        let value = parse(text.trim());
        if value.is_none() {
            self.warnings.push(Warning::bad_value(name, &text));
        }
        value
    }
}

fn parse_size(text: &str, kind: Kind) -> Option<Size> {
    let (width, height) = text.split_once(':').unwrap_or((text, text));
    kind.size(width.trim().parse().ok()?, height.trim().parse().ok()?)
}
