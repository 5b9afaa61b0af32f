//! Telling Gomoku from Go, for the many Gomoku records that are marked `GM[1]` or not at all.

use super::rules::parse_gomoku_rule_name;
use super::{GameKind, GameSetup, NodeId, Record, property};
use crate::board::{Grid, Point, Size, Stone};
use crate::go;
use crate::gomoku::{self, Rule};

/// Nearly any game of Gomoku is over within this many nodes.
const MAX_NODES: usize = 400;
/// On a smaller board Go too starts in the middle, stays close, and makes rows of five.
const MIN_SIDE: u8 = 15;
/// Within this many moves a game of Go reaches the corners, even after a fight in the middle.
const OPENING: usize = 24;
/// A shorter sequence in the middle of a Go board may be a lesson.
const MIN_MOVES_ON_A_GO_BOARD: usize = 12;
/// How much of a tree is looked at.
const MAX_TREE_NODES: usize = 20_000;
const MAX_LINES: usize = 500;
const GAME_NAMES: [&str; 8] = ["gomoku", "renju", "五子", "五目", "连珠", "連珠", "오목", "рендзю"];

/// Whether a record that says Go looks like Gomoku. In doubt, it does not.
pub fn resembles_gomoku(record: &Record) -> bool {
    if GameKind::of(record) != Ok(GameKind::Go) {
        return false;
    }
    let Ok(setup) = GameSetup::read(record, GameKind::Gomoku, &mut Vec::new()) else {
        return false;
    };
    let size = if record.info("SZ").is_some() { setup.size } else { implied_size(record) };
    names_gomoku_rules(record)
        || size.width().min(size.height()) >= MIN_SIDE
            && !has_handicap(record)
            && (main_line_resembles_gomoku(record, size) || is_opening_tree(record, size))
}

fn names_gomoku_rules(record: &Record) -> bool {
    let rules = record.info("RU").unwrap_or_default().to_lowercase();
    GAME_NAMES.iter().any(|name| rules.contains(name)) || parse_gomoku_rule_name(&rules).is_some()
}

fn main_line_resembles_gomoku(record: &Record, size: Size) -> bool {
    let line = LegalStart::of(record, record.line_from(Record::ROOT), size);
    line.is_some_and(|line| line.resembles_gomoku())
}

/// The main line of a tree may be an index or a single stone, so its lines decide by majority.
/// Those of one move say nothing.
fn is_opening_tree(record: &Record, size: Size) -> bool {
    let ends = record.walk().take(MAX_TREE_NODES).filter(|&it| record.first_child(it).is_none());
    let (mut like, mut unlike) = (0, 0);
    for end in ends.take(MAX_LINES) {
        let nodes: Vec<_> = record.ancestry(end).collect();
        match LegalStart::of(record, nodes.into_iter().rev(), size) {
            Some(line) if line.points.len() < 2 => {}
            Some(line) if line.resembles_gomoku() => like += 1,
            _ => unlike += 1,
        }
    }
    like > unlike
}

/// With no `SZ`, a game that opens on the centre of Gomoku's board was played on that board.
fn implied_size(record: &Record) -> Size {
    let first_point = |start| {
        let mut nodes = record.line_from(start).take(MAX_NODES);
        nodes.find_map(|node| property::played(record, node, go::DEFAULT_SIZE)?.at.point())
    };
    let mut starts = std::iter::once(Record::ROOT).chain(record.children(Record::ROOT));
    let centre = gomoku::DEFAULT_SIZE.centre();
    if starts.any(|it| first_point(it) == Some(centre)) {
        gomoku::DEFAULT_SIZE
    } else {
        go::DEFAULT_SIZE
    }
}

fn has_handicap(record: &Record) -> bool {
    record.info("HA").and_then(|text| property::parse_whole(&text)).is_some_and(|it| it >= 2)
}

/// The start of a line that Gomoku's rules allow.
struct LegalStart {
    size: Size,
    points: Vec<Point>,
    ends_in_five: bool,
}

impl LegalStart {
    /// `None` after a setup, a count, a pass, a move out of turn or on a stone, or play past a five.
    fn of(record: &Record, nodes: impl Iterator<Item = NodeId>, size: Size) -> Option<Self> {
        let mut grid = Grid::new(size);
        let mut line = Self { size, points: Vec::new(), ends_in_five: false };
        for node in nodes.take(MAX_NODES) {
            if ["AB", "AW", "AE", "TB", "TW"].iter().any(|name| record.get(node, name).is_some()) {
                return None;
            }
            let Some(played) = property::played(record, node, size) else { continue };
            let (point, turn) = (played.at.point()?, Stone::BOTH[line.points.len() % 2]);
            if line.ends_in_five || played.stone != turn || grid[point].replace(turn).is_some() {
                return None;
            }
            // Exactly five, since under some rules play goes on after six.
            line.ends_in_five = gomoku::winning_line(&grid, point, turn, Rule::Standard).is_some();
            line.points.push(point);
        }
        Some(line)
    }

    fn resembles_gomoku(&self) -> bool {
        let Some(&first) = self.points.first() else { return false };
        let from_centre = first.distance(self.size.centre());
        let is_go_board = self.size == go::DEFAULT_SIZE;
        if self.ends_in_five {
            // A corner sequence of Go may well end on a wall of five.
            let starts_inside = !is_go_board || from_centre <= 4;
            starts_inside && self.gaps().take(OPENING / 3).all(|gap| gap <= 4)
        } else {
            let min_moves = if is_go_board { MIN_MOVES_ON_A_GO_BOARD } else { 2 };
            from_centre <= 2 && self.points.len() >= min_moves && self.is_clustered()
        }
    }

    fn is_clustered(&self) -> bool {
        let gaps = || self.gaps().take(OPENING);
        gaps().all(|gap| gap <= 4) && gaps().filter(|&gap| gap > 2).count() * 8 <= gaps().count()
    }

    /// How far each stone after the first is from the nearest earlier one.
    fn gaps(&self) -> impl Iterator<Item = u8> {
        self.points.iter().enumerate().filter_map(|(index, &point)| {
            self.points[..index].iter().map(|&earlier| earlier.distance(point)).min()
        })
    }
}
