//! The puzzles of one file, and which are still wanted.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs, io};

use tengen::board::{Orientation, Point};
use tengen::coach::Theme;
use tengen::coach::puzzle::{Puzzle, Topic};
use tengen::formats::{self, sgf};
use tengen::game::{Position, Record, property};

/// The share of the puzzles that are defensive, in percent.
const DEFENSIVE: usize = 35;
/// Stones this far from an edge, or further, are taken to be the same wherever they stand.
const OFF_THE_EDGE: u8 = 2;

/// The stones from their own top left corner, each with whether it is the solver's, and their
/// distances from the four edges.
type Shape = (Vec<(Point, bool)>, [u8; 4]);

pub struct Shelf {
    count: usize,
    puzzles: Vec<(Option<u16>, String)>,
    topics: BTreeMap<Topic, usize>,
    shapes: HashSet<Shape>,
}

impl Shelf {
    pub fn new(count: usize) -> Self {
        Self { count, puzzles: Vec::new(), topics: BTreeMap::new(), shapes: HashSet::new() }
    }

    pub fn is_full(&self) -> bool {
        self.puzzles.len() >= self.count
    }

    pub fn wants(&self, topic: Topic) -> bool {
        let defensive = self.count * DEFENSIVE / 100;
        let room = if topic.is_defensive { defensive } else { self.count - defensive };
        let alike = self.topics.iter().filter(|(it, _)| it.is_defensive == topic.is_defensive);
        alike.map(|(_, count)| count).sum::<usize>() < room
            && self.topics.get(&topic).is_none_or(|&count| count < room * max_share(topic) / 100)
    }

    /// Whether it has these stones, even turned, mirrored, moved or in the other colours.
    pub fn has(&self, position: &Position) -> bool {
        self.shapes.contains(&shape(position))
    }

    pub fn add(&mut self, puzzle: Puzzle) {
        self.shapes.insert(shape(&puzzle.start()));
        if let Some(topic) = puzzle.topic() {
            *self.topics.entry(topic).or_default() += 1;
        }
        let mut record = puzzle.record().clone();
        record.retain(Record::ROOT, |it| !["AP", "KM", property::VERSION].contains(&it.name()));
        self.puzzles.push((
            puzzle.rating(),
            sgf::write(&record).replace("CA[UTF-8]", "").replace("FF[4]", ""),
        ));
    }

    pub fn write(&mut self, path: &Path) -> io::Result<()> {
        self.puzzles.sort_by_key(|(rating, _)| *rating);
        let draft = path.with_extension("new");
        fs::write(&draft, self.puzzles.iter().map(|(_, text)| text.as_str()).collect::<String>())?;
        fs::rename(draft, path)
    }
}

impl fmt::Display for Shelf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.topics.iter().try_for_each(|(topic, count)| writeln!(f, "{count:>5} {topic}"))
    }
}

/// The share of the attacking or of the defensive puzzles that a topic may have, in percent.
const fn max_share(topic: Topic) -> usize {
    match (topic.theme, topic.is_defensive) {
        (Theme::Four, false) => 1,
        (Theme::OpenThree, false) => 3,
        (Theme::Four, true) => 8,
        (Theme::OpenThree, true) => 12,
        (Theme::Vct, false) => 45,
        (_, true) => 35,
        (_, false) => 30,
    }
}

pub fn read(path: &Path) -> Result<Vec<Puzzle>, Box<dyn Error>> {
    let games = if path.exists() { formats::read_file(path)?.into_games() } else { Vec::new() };
    Ok(games.into_iter().map(Arc::new).filter_map(Puzzle::read).collect())
}

fn shape(position: &Position) -> Shape {
    let (size, turn) = (position.size(), position.turn());
    let seen = |view: Orientation| {
        let stones = position.grid().stones().map(|(at, it)| (view.point(at, size), it == turn));
        let mut stones: Vec<_> = stones.collect();
        let least =
            |gap: &dyn Fn(Point) -> u8| stones.iter().map(|it| gap(it.0)).min().unwrap_or(0);
        let last = size.width() - 1;
        let gaps = [
            least(&|it| it.x),
            least(&|it| it.y),
            least(&|it| last - it.x),
            least(&|it| last - it.y),
        ];
        stones.iter_mut().for_each(|(at, _)| *at = Point::new(at.x - gaps[0], at.y - gaps[1]));
        stones.sort_unstable();
        (stones, gaps.map(|gap| gap.min(OFF_THE_EDGE)))
    };
    Orientation::all().map(seen).min().unwrap_or_default()
}
