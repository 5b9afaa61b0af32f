//! The names of record properties, and how their values are spelled.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Move, NodeId, Played, Property, Record};
use crate::board::{Point, Size, Stone};
use crate::gomoku::opening::{Choice, Opening};

pub const COMMENT: &str = "C";
pub const DATE: &str = "DT";
pub const EVENT: &str = "EV";
pub const KOMI: &str = "KM";
pub const PLACE: &str = "PC";
pub const RESULT: &str = "RE";
pub const ROUND: &str = "RO";
pub const RULES: &str = "RU";
pub const TITLE: &str = "GN";
pub const TURN: &str = "PL";
/// Black's lead in points.
pub const LEAD: &str = "V";
/// Black's chances in percent, from which Sabaki draws its graph.
pub const WIN_RATE: &str = "SBKV";

// Tengen's own properties, described in docs/reference/sgf-properties.md.
pub const OWN_PREFIX: &str = "TG";
pub const VERSION: &str = "TGV";
pub const ID: &str = "TGID";
pub const PLAY_ID: &str = "TGGAME";
pub const TIME_CONTROL: &str = "TGTIME";
pub const FOUL_LOSES: &str = "TGFOUL";
pub const HANDICAP: &str = "TGHA";
pub const KOMI_TYPED: &str = "TGKOMI";
pub const OPENING_RULE: &str = "TGOPENING";
pub const CHOICE: &str = "TGCHOICE";
pub const OFFER: &str = "TGOFFER";
pub const PAUSED: &str = "TGPAUSE";
pub const UNDOS: &str = "TGUNDO";
pub const DRAW_OFFER: &str = "TGDRAW";
pub const TIME_USED: &str = "TGUSED";
pub const DEAD: &str = "TGDEAD";
pub const PROPOSED: &str = "TGPROPOSED";
pub const UNJUDGED: &str = "TGUNJUDGED";
pub const RESUMED: &str = "TGRESUME";
pub const LINE_END: &str = "TGEND";
pub const PLAYED_FROM: &str = "TGFROM";
pub const BOOKMARK: &str = "TGSTUDY";
pub const FILE: &str = "TGFILE";
pub const FILE_CHECKSUM: &str = "TGFILESUM";
pub const KEPT: &str = "TGKEPT";
pub const KEPT_CHECKSUM: &str = "TGKEPTSUM";
pub const SAVED: &str = "TGSAVED";
pub const HELPED: &str = "TGHELP";
pub const COPY: &str = "TGCOPY";
pub const ROUND_ROBIN: &str = "TGEVENT";
pub const LEVEL_CHANGED: &str = "TGRELEVEL";
pub const REVIEW: &str = "TGREVIEW";
pub const PROVED: &str = "TGPROVED";
pub const GOAL: &str = "TGGOAL";
pub const THEME: &str = "TGTHEME";
pub const RATING: &str = "TGRATING";
pub const PUZZLE_ID: &str = "TGPUZZLE";

/// The properties that come in a black and a white form.
pub struct Names {
    pub play: &'static str,
    pub setup: &'static str,
    pub player: &'static str,
    pub rank: &'static str,
    pub time_left: &'static str,
    pub overtime_left: &'static str,
    pub territory: &'static str,
    pub profile: &'static str,
    pub level: &'static str,
    pub engine: &'static str,
    pub clock: &'static str,
}

pub const fn of(stone: Stone) -> Names {
    match stone {
        Stone::Black => Names {
            play: "B",
            setup: "AB",
            player: "PB",
            rank: "BR",
            time_left: "BL",
            overtime_left: "OB",
            territory: "TB",
            profile: "TGPLAYERB",
            level: "TGLEVELB",
            engine: "TGENGINEB",
            clock: "TGCLOCKB",
        },
        Stone::White => Names {
            play: "W",
            setup: "AW",
            player: "PW",
            rank: "WR",
            time_left: "WL",
            overtime_left: "OW",
            territory: "TW",
            profile: "TGPLAYERW",
            level: "TGLEVELW",
            engine: "TGENGINEW",
            clock: "TGCLOCKW",
        },
    }
}

pub fn parse_stone(text: &str) -> Option<Stone> {
    Stone::BOTH.into_iter().find(|&stone| text.trim().eq_ignore_ascii_case(of(stone).play))
}

/// The value of `PL`. Old files write the colours as 1 and 2.
pub fn parse_turn(text: &str) -> Option<Stone> {
    match text.trim() {
        "1" => Some(Stone::Black),
        "2" => Some(Stone::White),
        letter => parse_stone(letter),
    }
}

/// East Asian keyboards type full-width letters and digits.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        _ => character,
    }
}

/// A number as it is typed anywhere: in full width, or with another sign for the decimal point.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = text.trim().chars().map(|character| match narrow(character) {
        ',' | '。' | '｡' | '、' | '・' | '·' => '.',
        '−' => '-',
        other => other,
    });
    plain.collect::<String>().parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn parse_whole(text: &str) -> Option<u32> {
    let number = parse_number(text)?;
    (f64::from(number as u32) == number).then_some(number as u32)
}

/// SGF's `HA` begins at two. A handicap of one, which places no stone, has a property of Tengen's.
pub fn set_handicap(record: &mut Record, stones: u32) {
    record.set_or_remove(Record::ROOT, "HA", (stones >= 2).then(|| stones.to_string()));
    record.set_or_remove(Record::ROOT, HANDICAP, (stones == 1).then_some("1"));
}

/// Whose move a property of this name is.
pub fn mover(name: &str) -> Option<Stone> {
    Stone::BOTH.into_iter().find(|&stone| name == of(stone).play)
}

/// The spelling of `SZ`.
pub fn size_text(size: Size) -> String {
    let (width, height) = (size.width(), size.height());
    if width == height { width.to_string() } else { format!("{width}:{height}") }
}

pub fn parse_point(text: &str, size: Size) -> Option<Point> {
    let &[x, y] = text.trim().as_bytes() else { return None };
    let line = |letter: u8| i32::from(letter) - i32::from(b'a');
    size.point(line(x), line(y))
}

/// One point, or the rectangle `aa:cc`.
pub fn parse_points(text: &str, size: Size) -> Option<impl Iterator<Item = Point> + use<>> {
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let (from, to) = (parse_point(from, size)?, parse_point(to, size)?);
    let span = |a: u8, b: u8| a.min(b)..=a.max(b);
    Some(span(from.y, to.y).flat_map(move |y| span(from.x, to.x).map(move |x| Point::new(x, y))))
}

pub fn parse_move(text: &str, size: Size) -> Option<Move> {
    let pass = || matches!(text.trim(), "" | "tt").then_some(Move::Pass);
    parse_point(text, size).map(Move::Place).or_else(pass)
}

pub fn point_text(Point { x, y }: Point) -> String {
    [x, y].map(|line| char::from(b'a' + line)).iter().collect()
}

pub fn move_text(played: Move) -> String {
    played.point().map(point_text).unwrap_or_default()
}

pub fn choice_text(choice: Choice) -> String {
    match choice {
        Choice::Take(stone) => of(stone).play.into(),
        Choice::AddTwo => "add".into(),
        Choice::OfferTen => "ten".into(),
        Choice::Declare(count) => count.to_string(),
    }
}

pub fn parse_choice(text: &str) -> Option<Choice> {
    let named =
        [Choice::Take(Stone::Black), Choice::Take(Stone::White), Choice::AddTwo, Choice::OfferTen];
    let mut choices = named.into_iter().chain((1..=Opening::MAX_DECLARED).map(Choice::Declare));
    choices.find(|&choice| choice_text(choice).eq_ignore_ascii_case(text.trim()))
}

/// The move in a node, if it has one that lies on the board.
pub fn played(record: &Record, node: NodeId, size: Size) -> Option<Played> {
    record.properties(node).iter().find_map(|property| {
        Some(Played { stone: mover(property.name())?, at: parse_move(&property.text(), size)? })
    })
}

/// The points on the board that a node lists under `name`.
pub fn points(
    record: &Record,
    node: NodeId,
    name: &str,
    size: Size,
) -> impl Iterator<Item = Point> {
    let values = record.properties(node).iter().filter(move |property| property.name() == name);
    values.filter_map(move |property| parse_points(&property.text(), size)).flatten()
}

pub fn set_points(
    record: &mut Record,
    node: NodeId,
    name: &str,
    points: impl IntoIterator<Item = Point>,
) {
    record.remove(node, name);
    for point in points {
        record.push(node, Property::new(name, &point_text(point)));
    }
}

/// Takes one point out of a list. A rectangle that held it is spelled out, and the rest is left.
pub fn remove_point(record: &mut Record, node: NodeId, name: &str, point: Point, size: Size) {
    let listed = |value: &Property| {
        parse_points(&value.text(), size).filter(|_| value.name() == name).into_iter().flatten()
    };
    let holds_it = |value: &Property| listed(value).any(|other| other == point);
    let holders = record.properties(node).iter().filter(|value| holds_it(value));
    let others: BTreeSet<Point> = holders.flat_map(listed).filter(|&it| it != point).collect();
    record.retain(node, |value| !holds_it(value));
    for other in others {
        record.add(node, Property::new(name, &point_text(other)));
    }
}

pub fn parse_seconds(text: &str) -> Option<Duration> {
    const TEN_YEARS: f64 = 3.2e8;
    let seconds: f64 = text.trim().replace(',', ".").parse().ok()?;
    (0.0..TEN_YEARS)
        .contains(&seconds)
        .then(|| Duration::from_millis((seconds * 1e3).round() as u64))
}

pub fn seconds_text(time: Duration) -> String {
    (time.as_millis() as f64 / 1e3).to_string()
}

/// A name as one line of text.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// As much of a value as a message can show.
pub fn excerpt(value: &str) -> String {
    one_line(&value.chars().take(40).collect::<String>())
}
