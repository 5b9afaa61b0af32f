//! The rules that a game is played under, and how a record's root states them.

use super::root::Root;
use super::{GameKind, Record, komi, property};
use crate::board::Size;
use crate::go::{self, RuleSet, Score};
use crate::gomoku::Rule;
use crate::gomoku::opening::OpeningRule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Gomoku(GomokuRules),
    Go(GoRules),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GomokuRules {
    pub rule: Rule,
    /// As in a tournament: forbidden points are not pointed out, and playing one loses.
    pub foul_loses: bool,
    pub opening: OpeningRule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoRules {
    pub rule_set: RuleSet,
    pub komi: Score,
    pub handicap: u8,
    /// Whether Black places the stones, as it also must on a board with no points for them.
    pub free_handicap: bool,
}

impl Rules {
    pub const fn kind(self) -> GameKind {
        match self {
            Self::Gomoku(_) => GameKind::Gomoku,
            Self::Go(_) => GameKind::Go,
        }
    }

    /// The name that records use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gomoku(rules) => rules.rule.name(),
            Self::Go(rules) => rules.rule_set.name(),
        }
    }

    pub const fn is_renju(self) -> bool {
        matches!(self, Self::Gomoku(GomokuRules { rule: Rule::Renju, .. }))
    }

    pub const fn is_capture_go(self) -> bool {
        matches!(self, Self::Go(GoRules { rule_set: RuleSet::Capture, .. }))
    }

    /// These rules without their opening rule.
    #[must_use]
    pub const fn opened_freely(self) -> Self {
        match self {
            Self::Gomoku(rules) => {
                Self::Gomoku(GomokuRules { opening: OpeningRule::Free, ..rules })
            }
            Self::Go(_) => self,
        }
    }

    pub const fn opening(self) -> OpeningRule {
        match self {
            Self::Gomoku(rules) => rules.opening,
            Self::Go(_) => OpeningRule::Free,
        }
    }

    /// Whether these are the rules of a Gomoku record that states none that Tengen knows.
    pub fn are_assumed_for(self, record: &Record) -> bool {
        self.kind() == GameKind::Gomoku
            && record.info("RU").and_then(|text| parse_gomoku_rule(&text)).is_none()
    }

    pub(super) fn read(kind: GameKind, size: Size, root: &mut Root) -> Self {
        match kind {
            GameKind::Gomoku => Self::Gomoku(GomokuRules {
                rule: root.info("RU", parse_gomoku_rule).unwrap_or_default(),
                foul_loses: root.has(property::FOUL_LOSES),
                opening: root.value(property::OPENING_RULE, parse_opening_rule).unwrap_or_default(),
            }),
            GameKind::Go => {
                let parse_handicap = |text: &str| {
                    let stones = u8::try_from(property::parse_whole(text)?).ok()?;
                    (usize::from(stones) < size.area()).then_some(stones)
                };
                let handicap = root
                    .info("HA", parse_handicap)
                    .or_else(|| root.value(property::HANDICAP, parse_handicap))
                    .unwrap_or(0);
                // Records that name no rules are mostly from servers that count territory.
                let rule_set = root.info("RU", RuleSet::parse).unwrap_or(RuleSet::Japanese);
                Self::Go(GoRules {
                    rule_set,
                    komi: komi::read(root.record, rule_set, root.warnings),
                    handicap,
                    free_handicap: handicap >= 2 && !root.has("AB"),
                })
            }
        }
    }

    pub(super) fn write(self, size: Size, record: &mut Record) {
        record.set(Record::ROOT, "RU", self.name());
        match self {
            Self::Gomoku(GomokuRules { foul_loses, opening, .. }) => {
                record.set_or_remove(Record::ROOT, property::FOUL_LOSES, foul_loses.then_some(""));
                let opening = (opening != OpeningRule::Free).then_some(opening.name());
                record.set_or_remove(Record::ROOT, property::OPENING_RULE, opening);
            }
            Self::Go(GoRules { komi, handicap, free_handicap, .. }) => {
                record.set(Record::ROOT, "KM", &komi.to_string());
                property::set_handicap(record, handicap.into());
                let stones = if free_handicap { None } else { go::fixed_handicap(size, handicap) };
                property::set_points(record, Record::ROOT, "AB", stones.unwrap_or_default());
            }
        }
    }
}

impl From<Rule> for Rules {
    fn from(rule: Rule) -> Self {
        Self::Gomoku(GomokuRules { rule, ..GomokuRules::default() })
    }
}

impl From<RuleSet> for GoRules {
    fn from(rule_set: RuleSet) -> Self {
        Self { rule_set, komi: rule_set.default_komi(0), handicap: 0, free_handicap: false }
    }
}

fn parse_gomoku_rule(text: &str) -> Option<Rule> {
    // Gomocup's numbers. 2 is left out: it is Renju to Yixin, and a continuous game to Piskvork.
    match property::parse_whole(text) {
        Some(0) => Some(Rule::Freestyle),
        Some(1) => Some(Rule::Standard),
        Some(4) => Some(Rule::Renju),
        Some(8 | 9) => Some(Rule::Caro),
        _ => parse_gomoku_rule_name(text),
    }
}

pub(super) fn parse_gomoku_rule_name(text: &str) -> Option<Rule> {
    // Renju records often name their opening rule instead.
    const RENJU_OPENINGS: [&str; 5] = ["rif", "soosyrv", "taraguchi", "yamaguchi", "sakata"];
    let text = text.trim().to_ascii_lowercase().replace(['-', ' '], "");
    let named =
        Rule::ALL.into_iter().find(|rule| text.starts_with(&rule.name().to_ascii_lowercase()));
    named
        .or_else(|| RENJU_OPENINGS.iter().any(|name| text.starts_with(name)).then_some(Rule::Renju))
}

fn parse_opening_rule(text: &str) -> Option<OpeningRule> {
    OpeningRule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text))
}
