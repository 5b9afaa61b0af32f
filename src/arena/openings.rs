//! The first stones of each pair of games.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Error;
use crate::board::{Grid, Point, Size, Stone};
use crate::engine::go;
use crate::engine::gomoku::{Engine, Limits, SearchInput};
use crate::formats;
use crate::game::{GameSetup, Level, Rules, Table, excerpt};
use crate::gomoku::Rule;
use crate::gomoku::opening::{Choice, Opening, OpeningRule, Step};

/// The node limit for choosing a balanced opening. Unlike a time limit, it is reproducible.
const NODES: u64 = 1000;

#[derive(Clone, Debug)]
pub enum Openings {
    /// A few stones that the built-in engine finds level.
    Levelled,
    /// Given openings, used in rotation.
    Listed(Vec<Vec<Point>>),
}

impl Openings {
    /// Reads one opening a line, as in `h8 i9 j10`. Skips blank lines and `#` comments.
    pub fn read(path: &Path, size: Size, rules: Rules) -> Result<Self, Error> {
        let bad = |message: String| Error::Content(path.into(), message);
        let bytes = formats::read_at_most(path, formats::MAX_BYTES)
            .map_err(|it| Error::File(path.into(), it))?;
        let bytes = bytes.ok_or_else(|| bad(formats::ReadError::TooLarge.to_string()))?;
        let text: String = formats::decode_utf8(&bytes).0.chars().map(formats::narrow).collect();
        let mut openings = Vec::new();
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let opening =
                parse(line, size, rules).map_err(|fault| bad(format!("line {number}: {fault}")))?;
            openings.extend(Some(opening).filter(|stones| !stones.is_empty()));
        }
        if openings.is_empty() {
            Err(bad("it holds no opening".into()))
        } else {
            Ok(Self::Listed(openings))
        }
    }

    pub(super) fn stones(&self, pair: usize, size: Size, rules: Rules, seed: u64) -> Vec<Point> {
        match (self, rules) {
            (Self::Listed(openings), _) => openings[pair % openings.len()].clone(),
            (Self::Levelled, Rules::Gomoku(rules)) => levelled(size, rules.rule, seed),
            (Self::Levelled, Rules::Go(_)) => {
                let table = Table::new(GameSetup { size, rules, ..GameSetup::default() });
                let start = go::Position::of(table.position());
                start.map(|it| go::Engine::new(None, seed).opening(&it)).unwrap_or_default()
            }
        }
    }
}

fn parse(line: &str, size: Size, rules: Rules) -> Result<Vec<Point>, String> {
    let words = line
        .split('#')
        .next()
        .unwrap_or_default()
        .split(|it: char| it == ',' || it.is_whitespace());
    let point = |word| {
        rules
            .kind()
            .parse_point(word, size)
            .ok_or_else(|| format!("\"{}\" is no point on the board", excerpt(word)))
    };
    let stones = words.filter(|word| !word.is_empty()).map(point).collect::<Result<Vec<_>, _>>()?;
    let mut table = Table::new(GameSetup { size, rules, ..GameSetup::default() });
    for &stone in &stones {
        let fault = table.lay(&[stone]).err().map(|illegal| illegal.to_string());
        if let Some(fault) =
            fault.or_else(|| table.position().outcome().map(|_| "It ends the game".into()))
        {
            return Err(format!("{}: {fault}", table.position().name(stone)));
        }
    }
    Ok(stones)
}

/// The engine plays both parts of Swap2, and adds two stones.
fn levelled(size: Size, rule: Rule, seed: u64) -> Vec<Point> {
    let (mut engine, stop) = (Engine::new(seed), AtomicBool::new(false));
    let limits = Limits { nodes: NODES, ..Limits::new(Level::STRONGEST, Duration::MAX, &stop) };
    let (mut grid, mut opening) = (Grid::new(size), Opening::new(OpeningRule::Swap2));
    let mut stones = Vec::new();
    for stone in Stone::BOTH.into_iter().cycle().take(5) {
        if stones.len() == 3 {
            opening.advance(Step::Choose(Choice::AddTwo));
        }
        let input = SearchInput::new(&grid, rule, stone);
        let Some(Step::Stone(point)) = engine.open(&input, &opening, &limits) else { break };
        opening.advance(Step::Stone(point));
        grid[point] = Some(stone);
        stones.push(point);
    }
    stones
}
