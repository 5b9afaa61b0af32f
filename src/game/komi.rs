//! The komi that a game was played with, from the ways in which servers write it.

use super::{NodeId, Outcome, Reason, Record, Warning, info, property};
use crate::go::{RuleSet, Score};

const ROOT: NodeId = Record::ROOT;

/// A record's komi, or zero if it states none.
pub(super) fn read(record: &Record, rule_set: RuleSet, warnings: &mut Vec<Warning>) -> Score {
    let Some((_, value)) = info::find(record, record.line_from(ROOT), "KM") else {
        return Score::ZERO;
    };
    let Some(written) = parse(&value.text()) else {
        warnings.push(Warning::bad_value(value.name(), &value.text()));
        return Score::ZERO;
    };
    if is_from_tengen(record) {
        return written;
    }
    if let Some(komi) = from_hundredths(written, rule_set, is_from_fox(record)) {
        return komi;
    }
    let Some(komi) = infer(record, written, rule_set) else { return written };
    warnings.push(Warning::InferredKomi { written, komi });
    komi
}

/// Fox writes hundredths: of a point, or of a stone, which is two points.
fn from_hundredths(written: Score, rule_set: RuleSet, is_from_fox: bool) -> Option<Score> {
    let number = written.points();
    // No other record means one of these as points.
    let is_customary = [275.0, 325.0, 375.0, 550.0, 650.0, 750.0].contains(&number);
    if number == 0.0 || number % 25.0 != 0.0 || !(is_from_fox || is_customary) {
        return None;
    }
    let is_in_stones = number % 50.0 != 0.0 || (number == 350.0 && rule_set.counts_area());
    Score::from_points(number / if is_in_stones { 50.0 } else { 100.0 })
}

/// What was most likely meant, where the number cannot be taken as it stands.
fn infer(record: &Record, written: Score, rule_set: RuleSet) -> Option<Score> {
    /// More than the settings offer, and than any game is played with.
    const MAX_KOMI: f64 = 150.0;
    match written.points() {
        0.0 => {
            let beside = record.get(ROOT, "KO").and_then(|text| parse(&text));
            let usual = || had_komi(record, rule_set).then(|| rule_set.default_komi(0));
            beside.filter(|&komi| komi != Score::ZERO).or_else(usual)
        }
        stones @ (2.75 | 3.25 | 3.75) => Score::from_points(2.0 * stones),
        number if number.abs() > MAX_KOMI => from_hundredths(written, rule_set, true),
        _ => None,
    }
}

/// Whether a game that says `KM[0]` had a komi. Fox writes that for an even game, and marks one
/// that really has none with `HA[1]`.
fn had_komi(record: &Record, rule_set: RuleSet) -> bool {
    let handicap = record.info("HA").and_then(|text| property::parse_whole(&text));
    let is_from_fox = is_from_fox(record);
    let is_even = handicap.map_or(is_from_fox, |stones| stones == 0);
    // Fox sets stones up in the node after the root.
    let is_set_up = record.line_from(ROOT).take(2).any(|node| record.get(node, "AB").is_some());
    if !is_even || is_set_up {
        return false;
    }
    let outcome = record.info("RE").and_then(|text| Outcome::parse(&text));
    let Some(Reason::Count(margin)) = outcome.map(|it| it.reason) else { return is_from_fox };
    match margin.points().fract() {
        0.0 => false,
        // A margin in stones can end in a half with no komi.
        0.5 if rule_set.counts_area() => is_from_fox,
        _ => true,
    }
}

/// Whether Tengen wrote the komi. A record made from a bare `GameSetup` has only `AP` to show it.
fn is_from_tengen(record: &Record) -> bool {
    [property::VERSION, property::KOMI_TYPED].iter().any(|name| record.get(ROOT, name).is_some())
        || record.get(ROOT, "AP").is_some_and(|program| program.starts_with("Tengen:"))
}

/// A program that saves the record again replaces `AP`, but keeps Fox's properties for overtime.
fn is_from_fox(record: &Record) -> bool {
    let has = |name| record.get(ROOT, name).is_some();
    let mut root = record.properties(ROOT).iter();
    root.any(|it| it.name() == "AP" && it.escaped().contains("foxwq")) || (has("TC") && has("TT"))
}

fn parse(text: &str) -> Option<Score> {
    Score::from_points(property::parse_number(text).or_else(|| parse_words(text))?)
}

/// Reads `黒6目半`, `덤 6집반` and `黑贴3又3/4子`, in points.
fn parse_words(text: &str) -> Option<f64> {
    const BLACK_GIVES: [&str; 9] = ["黒", "黑", "흑", "先番", "贴", "貼", "コミ", "込", "덤"];
    let mut text: String = text.chars().map(property::narrow).collect();
    text.retain(|character| !character.is_whitespace());
    for word in BLACK_GIVES {
        text = text.replace(word, "");
    }
    let (number, rest) = text.split_once(['目', '집', '点', '點', '子'])?;
    let number = match number.split_once('又') {
        Some((whole, "3/4")) => property::parse_number(whole)? + 0.75,
        Some((whole, "1/4")) => property::parse_number(whole)? + 0.25,
        _ => property::parse_number(number)?,
    };
    let half = if rest.starts_with(['半', '반']) { 0.5 } else { 0.0 };
    Some((number + half) * if text.contains('子') { 2.0 } else { 1.0 })
}
