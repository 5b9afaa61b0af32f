//! Moves as people type them: `h8 i9`, `H8,I9`, `h8i9` or `1. h8 2. i9`.

use compact_str::CompactString;

use super::lines::{self, TextLine};
use super::main_line::MainLine;
use super::transcript::{self, Transcript};
use super::{Document, Fault, Format, MAX_NODES, ReadError, narrow};
use crate::board::Size;
use crate::game::{GameKind, Move, Property, excerpt};
use crate::{go, gomoku};

/// Starts a remark, which runs to the end of its line. One such as `# Go 9x9` states the board.
const REMARK: char = '#';
const PASS: &str = "pass";

pub fn recognises(text: &str) -> bool {
    stated_board(text).is_some() || words(text).next().is_some_and(|word| word.is_move())
}

pub fn read(text: &str, kind: Option<GameKind>) -> Result<Document, ReadError> {
    let words: Vec<_> = words(text).take(MAX_NODES + 1).collect();
    if let Some(word) = words.iter().find(|word| !word.is_move()) {
        return Err(word.line.not_a_move());
    }
    let names = words.iter().map(|word| word.name.as_str());
    let stated = stated_board(text);
    let (kind, size) = match stated {
        Some((stated, width, height)) => {
            let kind = kind.unwrap_or(stated);
            (kind, transcript::board(kind, width, height)?)
        }
        None if words.is_empty() => return Err(ReadError::UnknownFormat),
        None => likely_board(names, kind),
    };
    let mut transcript = Transcript::new(kind, size);
    // The line that states the board is no comment.
    let mut remarks = remarks(text).skip(stated.iter().count()).peekable();
    let mut comment_before = |transcript: &mut Transcript, number: usize| {
        let due = std::iter::from_fn(|| remarks.next_if(|remark| remark.number < number));
        let comment = due.map(|remark| remark.text).collect::<Vec<_>>().join("\n");
        if !comment.trim().is_empty() {
            transcript.record.push(transcript.tip, Property::new("C", &comment));
        }
    };
    for Word { line, name } in &words {
        comment_before(&mut transcript, line.number);
        let off_board = || line.error(Fault::OffBoard(excerpt(line.text), size));
        transcript.play_in_turn(parse_move(name, kind, size).ok_or_else(off_board)?)?;
    }
    comment_before(&mut transcript, usize::MAX);
    Ok(transcript.finish(Format::MoveList))
}

/// States the board only where the moves would suggest another.
pub fn write(game: &MainLine) -> String {
    let MainLine { kind, size, .. } = *game;
    let name = |at: Move| at.point().map_or_else(|| PASS.into(), |it| kind.point_name(it, size));
    let names: Vec<_> = game.steps.iter().map(|step| name(step.played.at)).collect();
    let moves = names.join(" ");
    if !names.is_empty() && likely_board(names.iter().map(String::as_str), None) == (kind, size) {
        format!("{moves}\n")
    } else {
        format!("{REMARK} {kind:?} {}x{}\n{moves}\n", size.width(), size.height())
    }
}

fn stated_board(text: &str) -> Option<(GameKind, u32, u32)> {
    let remark = lines::filled(text).next()?.text.strip_prefix(REMARK)?;
    let (game, sides) = remark.trim().split_once(char::is_whitespace)?;
    let (width, height) = sides.split_once(['x', 'X', '×'])?;
    let kind = GameKind::named(game)?;
    Some((kind, width.trim().parse().ok()?, height.trim().parse().ok()?))
}

/// The first of the common boards that holds every move. Go's points are written in capitals.
fn likely_board<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    kind: Option<GameKind>,
) -> (GameKind, Size) {
    const BOARDS: [(GameKind, Size); 4] = [
        (GameKind::Gomoku, gomoku::DEFAULT_SIZE),
        (GameKind::Go, go::DEFAULT_SIZE),
        (GameKind::Gomoku, Size::square(20).unwrap()),
        (GameKind::Gomoku, Size::square(22).unwrap()),
    ];
    let is_capital = |name: &str| is_pass(name) || name.starts_with(char::is_uppercase);
    let may_be = |game| {
        kind.map_or(game == GameKind::Gomoku || names.clone().all(is_capital), |it| it == game)
    };
    let holds = |game, size| names.clone().all(|name| parse_move(name, game, size).is_some());
    let fallback = kind.unwrap_or(GameKind::Gomoku);
    BOARDS
        .into_iter()
        .find(|&(game, size)| may_be(game) && holds(game, size))
        .unwrap_or((fallback, fallback.default_size()))
}

fn parse_move(name: &str, kind: GameKind, size: Size) -> Option<Move> {
    match kind {
        _ if is_pass(name) => Some(Move::Pass),
        GameKind::Gomoku => gomoku::notation::parse(name, size).map(Move::Place),
        GameKind::Go => go::notation::parse(name, size).map(Move::Place),
    }
}

fn is_pass(name: &str) -> bool {
    name.eq_ignore_ascii_case(PASS)
}

/// A word of a move list: some letters and the digits after them.
struct Word<'a> {
    /// The word's line, with only the word as its text.
    line: TextLine<'a>,
    name: CompactString,
}

impl Word<'_> {
    fn is_move(&self) -> bool {
        matches!(self.name.as_bytes(), [_column, b'0'..=b'9', ..]) || is_pass(&self.name)
    }
}

/// The lines that have a remark, with only that as their text.
fn remarks(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    lines::filled(text)
        .filter_map(|line| Some(TextLine { text: line.text.split_once(REMARK)?.1.trim(), ..line }))
}

/// The words of the text. Punctuation and move numbers only separate them.
fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    lines::filled(text).flat_map(|line| {
        let mut rest = line.text.split(REMARK).next().unwrap_or_default();
        std::iter::from_fn(move || {
            let start = &rest[rest.find(char::is_alphabetic)?..];
            rest =
                start.trim_start_matches(char::is_alphabetic).trim_start_matches(char::is_numeric);
            let text = &start[..start.len() - rest.len()];
            Some(Word { line: TextLine { text, ..line }, name: text.chars().map(narrow).collect() })
        })
    })
}
