//! renju.net's database, as XML. Its games name their players, tournament and rule by number.

use std::collections::HashMap;

use roxmltree::Node;

use super::transcript::Transcript;
use super::{Document, Fault, Format, MAX_NODES, Place, ReadError};
use crate::board::Stone;
use crate::game::{GameKind, Move, Property, Record, Warning, excerpt, property};
use crate::gomoku::{DEFAULT_SIZE, Rule, notation};

/// The move for which Black offers several points.
const OFFERED_MOVE: usize = 5;

pub fn recognises(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<games") && text.contains("<move")
}

pub fn read(text: &str) -> Result<Document, ReadError> {
    let (mut games, mut nodes) = (Vec::new(), 0);
    let warnings = each_game(text, |game| {
        nodes += game.walk().count();
        games.push(game);
        if nodes > MAX_NODES { Err(ReadError::TooManyNodes) } else { Ok(()) }
    })?;
    let mut games = games.into_iter();
    let first = games.next().ok_or(ReadError::NoHeader("<game>"))?;
    Ok(Document {
        format: Format::Rif,
        first,
        others: games.collect(),
        warnings,
        has_text_around: false,
    })
}

/// Hands over one game at a time, since the whole database has more nodes than a record may.
pub fn each_game(
    text: &str,
    mut take: impl FnMut(Record) -> Result<(), ReadError>,
) -> Result<Vec<Warning>, ReadError> {
    let xml = roxmltree::Document::parse(text.trim_start()).map_err(|error| {
        Fault::NotXml(error.to_string()).at(Place::Line(error.pos().row as usize))
    })?;
    let (games, others): (Vec<_>, Vec<_>) =
        xml.descendants().filter(Node::is_element).partition(|it| it.has_tag_name("game"));
    let tables =
        others.into_iter().filter_map(|it| Some(((it.tag_name().name(), it.attribute("id")?), it)));
    let tables: Tables = tables.collect();
    let mut warnings = Vec::new();
    for game in games {
        take(record(game, &tables, &mut warnings)?)?;
    }
    Ok(warnings)
}

/// The elements that games refer to, by their tag and id.
type Tables<'a> = HashMap<(&'a str, &'a str), Node<'a, 'a>>;

fn record(game: Node, tables: &Tables, warnings: &mut Vec<Warning>) -> Result<Record, ReadError> {
    let field =
        |tag, reference, name| tables.get(&(tag, game.attribute(reference)?))?.attribute(name);
    let text = |tag| game.children().find(|it| it.has_tag_name(tag))?.text();
    let mut transcript = Transcript::new(GameKind::Gomoku, DEFAULT_SIZE);
    transcript.describe(property::RULES, Some(rules(field("rule", "rule", "name"))));
    for (stone, side) in [(Stone::Black, "black"), (Stone::White, "white")] {
        let name = ["name", "surname"].map(|part| field("player", side, part).unwrap_or_default());
        transcript.name_player(stone, &name.join(" "), None);
    }
    transcript.describe(property::EVENT, field("tournament", "tournament", "name"));
    transcript.describe(property::ROUND, game.attribute("round"));
    let start = field("tournament", "tournament", "start").unwrap_or_default();
    transcript.date(start.split('-').filter_map(|it| it.parse().ok()));
    transcript.describe(property::RESULT, game.attribute("bresult").and_then(result));
    transcript.describe("ON", field("opening", "opening", "name"));
    let swaps =
        game.attribute("swap").filter(|it| !it.trim().is_empty()).map(|it| format!("Swaps: {it}"));
    let notes: Vec<_> =
        swaps.into_iter().chain(text("info").map(|it| it.trim().to_owned())).collect();
    transcript.describe("GC", Some(notes.join("\n")));

    for (name, number) in text("move").unwrap_or_default().split_whitespace().zip(1..) {
        let at = match notation::parse(name, DEFAULT_SIZE) {
            Some(point) => Move::Place(point),
            None if matches!(name, "pass" | "-" | "--") => Move::Pass,
            // One mistyped game must not keep the others from being read.
            None if warnings.is_empty() => {
                warnings.push(Warning::bad_value("move", &excerpt(name)));
                break;
            }
            None => break,
        };
        transcript.play_in_turn(at)?;
        if number == OFFERED_MOVE {
            label_offers(&mut transcript, game.attribute("alt").unwrap_or_default(), at);
        }
    }
    Ok(transcript.record)
}

/// The database's rules are opening rules. Those for Gomoku say so, and mean exactly five.
fn rules(name: Option<&str>) -> String {
    let is_gomoku = name.is_some_and(|it| it.to_lowercase().contains("gomoku"));
    let rule = if is_gomoku { Rule::Standard } else { Rule::Renju }.name();
    name.map_or(rule.into(), |name| format!("{rule} ({name})"))
}

fn result(black_score: &str) -> Option<&'static str> {
    match property::parse_number(black_score)? {
        1.0 => Some("B+"),
        0.5 => Some("0"),
        0.0 => Some("W+"),
        _ => None,
    }
}

/// Letters the offers that White did not keep, beside the one that was played.
fn label_offers(transcript: &mut Transcript, offers: &str, played: Move) {
    let points = offers.split([',', ' ', ';']).filter_map(|it| notation::parse(it, DEFAULT_SIZE));
    for (point, letter) in points.filter(|&it| Move::Place(it) != played).zip('A'..='Z') {
        let label = Property::composed("LB", &property::point_text(point), &letter.to_string());
        transcript.record.push(transcript.tip, label);
    }
}
