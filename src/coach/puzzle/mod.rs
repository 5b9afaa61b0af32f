//! Puzzles: built in, imported, or made from the player's games.

mod answers;
mod attempt;
mod collection;
mod comment;
mod lesson;
mod ruling;
mod schedule;
mod stage;
mod stock;

use std::sync::Arc;

use tr::tr;

pub use self::attempt::Attempt;
pub use self::collection::{from_games, from_review};
pub use self::lesson::{Exercise, lesson};
pub use self::ruling::{Question, Ruling};
pub use self::schedule::Schedule;
pub use self::stage::Stage;
pub use self::stock::{GRADES, Shelf};
use super::fingerprint::fingerprint;
use super::in_turn;
use crate::board::{Point, Size, Stone};
use crate::game::{
    GameSetup, GoRules, Markup, Move, NodeId, Position, Record, Replay, Rules, property,
};
use crate::go::Score;

#[derive(Clone, Debug)]
pub struct Puzzle {
    record: Arc<Record>,
    /// Where the player takes over.
    node: NodeId,
    setup: GameSetup,
    goal: Goal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Five in a row, in so many moves. A slower forced win will do too.
    Five(u8),
    /// Taking the stone on that point, within so many moves.
    Capture(u8, Point),
    /// Saving or killing the stone on the point, with play confined to the listed area.
    LifeAndDeath(Point, Vec<Point>),
    /// A move other than that of the game, which a review finds no fault with.
    Better(Move),
    /// One of the lines that the record gives as right.
    Answers,
    Lesson(&'static Exercise),
}

impl Puzzle {
    /// Reads a puzzle in Tengen's own format, at the main-line node that states a goal.
    pub fn read(record: Arc<Record>) -> Option<Self> {
        let setup = GameSetup::of(&record, &mut Vec::new()).ok()?;
        let stated =
            |node| Some((node, Goal::parse(&record.get(node, property::GOAL)?, setup.size)?));
        let (node, goal) = record.line_from(Record::ROOT).find_map(stated)?;
        Some(Self { record, node, setup, goal })
    }

    /// A puzzle with `position` set up in its root. `moves` follow, so they show and a ko holds.
    pub fn set(position: &Position, moves: &[Move], goal: Goal) -> Self {
        let rules = match position.rules().opened_freely() {
            // A setup has no prisoners and no handicap, so the komi makes up for them.
            Rules::Go(rules) => {
                Rules::Go(GoRules { komi: balancing_komi(position, rules), handicap: 0, ..rules })
            }
            rules => rules,
        };
        let setup = GameSetup { size: position.size(), rules, ..GameSetup::default() };
        let mut record = setup.to_record();
        for stone in Stone::BOTH {
            let points = position.grid().stones().filter(|it| it.1 == stone).map(|it| it.0);
            property::set_points(&mut record, Record::ROOT, property::of(stone).setup, points);
        }
        record.set(Record::ROOT, property::TURN, property::of(position.turn()).play);
        let mut node = Record::ROOT;
        for (stone, at) in in_turn(position.turn(), moves) {
            node = record.add_child(node);
            record.set(node, property::of(stone).play, &property::move_text(at));
        }
        record.set_or_remove(node, property::GOAL, goal.to_text());
        Self { record: Arc::new(record), node, setup, goal }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub const fn setup(&self) -> &GameSetup {
        &self.setup
    }

    pub const fn goal(&self) -> &Goal {
        &self.goal
    }

    /// An id that depends only on the rules, and on the stones set up and played, in order.
    pub fn id(&self) -> String {
        let properties =
            self.record.ancestry(self.node).flat_map(|node| self.record.properties(node));
        let stones = properties.filter(|it| it.changes_position());
        let parts: Vec<_> = stones
            .flat_map(|it| [it.name(), it.escaped()])
            .chain([self.setup.rules.name()])
            .collect();
        // A single CRC-32 would soon collide in a large collection.
        fingerprint(&parts) + &fingerprint(parts.iter().rev())
    }

    pub fn start(&self) -> Position {
        let mut nodes: Vec<_> = self.record.ancestry(self.node).collect();
        nodes.reverse();
        let mut position = Replay::through(&self.record, &self.setup, nodes.into_iter()).position;
        // Many collections omit the side to move, so the first answer decides it.
        if let Some(solver) = answers::solver(&self.record, self.node) {
            position.set_turn(solver);
        }
        position
    }

    /// A built-in puzzle's difficulty, from 1 to [`GRADES`].
    pub fn grade(&self) -> Option<u8> {
        self.record.get(Record::ROOT, property::GRADE)?.parse().ok()
    }

    fn markup(&self) -> Markup {
        Markup::of(&self.record, self.node, self.setup.size)
    }
}

fn balancing_komi(position: &Position, rules: GoRules) -> Score {
    let go_scoring = position.go_scoring().filter(|_| !rules.rule_set.counts_area());
    let taken = |stone| Score::from(go_scoring.map_or(0, |it| it.prisoners(stone)));
    rules.komi + u32::from(rules.rule_set.compensation(rules.handicap)).into() + taken(Stone::White)
        - taken(Stone::Black)
}

impl Goal {
    fn to_text(&self) -> Option<String> {
        let names = |points: &[Point]| {
            points.iter().map(|&it| property::point_text(it)).collect::<Vec<_>>().join(" ")
        };
        match self {
            Self::Five(moves) => Some(format!("five {moves}")),
            Self::Capture(moves, target) => Some(format!("capture {moves} {}", names(&[*target]))),
            Self::LifeAndDeath(target, area) => {
                Some(format!("siege {} {}", names(&[*target]), names(area)))
            }
            Self::Better(played) => Some(format!("better {}", property::move_text(*played))),
            Self::Answers | Self::Lesson(_) => None,
        }
    }

    fn parse(text: &str, size: Size) -> Option<Self> {
        /// Reading further could take minutes.
        const MAX_CAPTURE_MOVES: u8 = 4;
        let point = |word: &&str| property::parse_point(word, size);
        Some(match &text.split_whitespace().collect::<Vec<_>>()[..] {
            ["five", moves] => Self::Five(moves.parse().ok()?),
            ["capture", moves, target] => Self::Capture(
                moves.parse().ok().filter(|it| (1..=MAX_CAPTURE_MOVES).contains(it))?,
                point(target)?,
            ),
            ["siege", target, area @ ..] => {
                Self::LifeAndDeath(point(target)?, area.iter().map(point).collect::<Option<_>>()?)
            }
            ["better", played @ ..] => Self::Better(property::parse_move(&played.concat(), size)?),
            _ => return None,
        })
    }

    const fn target(&self) -> Option<Point> {
        if let Self::Capture(_, target) | Self::LifeAndDeath(target, _) = self {
            Some(*target)
        } else {
            None
        }
    }

    fn task(&self, position: &Position) -> String {
        match self {
            Self::Five(1) => tr!("Make five."),
            Self::Five(moves) => tr!("Force a win in {} moves.", moves),
            Self::Capture(1, _) => tr!("Capture the marked stones."),
            Self::Capture(moves, _) => tr!("Capture the marked stones within {} moves.", moves),
            Self::LifeAndDeath(target, _) if position.grid()[*target] == Some(position.turn()) => {
                tr!("Make the marked stones live.")
            }
            Self::LifeAndDeath(..) => tr!("Kill the marked stones, with no ko."),
            Self::Better(_) => tr!("Find a better move than in the game."),
            Self::Answers => tr!("Find the best line."),
            Self::Lesson(exercise) => (exercise.task)(),
        }
    }
}
