//! Puzzles: built in, imported, or made from the player's games.

mod answers;
mod attempt;
mod collection;
mod comment;
mod goal;
mod picks;
mod ruling;
mod schedule;
mod script;
mod stage;
mod stock;
mod topic;

use std::sync::Arc;

pub use self::attempt::Attempt;
pub use self::collection::{from_games, from_review};
pub use self::goal::Goal;
pub use self::picks::{for_player, of_the_day};
pub use self::ruling::{Question, Ruling};
pub use self::schedule::Schedule;
pub use self::script::Script;
pub use self::stage::Stage;
pub use self::stock::stock;
pub use self::topic::Topic;
use super::fingerprint::fingerprint;
use super::in_turn;
use crate::board::{Point, Stone};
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
    id: String,
    script: Option<&'static Script>,
}

impl Puzzle {
    fn new(record: Arc<Record>, node: NodeId, setup: GameSetup, goal: Goal) -> Self {
        let stated = record.get(node, property::PUZZLE_ID);
        let id = stated.map_or_else(|| id_of_stones(&record, node, setup.rules), Into::into);
        Self { record, node, setup, goal, id, script: None }
    }

    /// Reads a puzzle in Tengen's own format, at the main-line node that states a goal.
    pub fn read(record: Arc<Record>) -> Option<Self> {
        let setup = GameSetup::of(&record, &mut Vec::new()).ok()?;
        let stated =
            |node| Some((node, Goal::parse(&record.get(node, property::GOAL)?, setup.size)?));
        let (node, goal) = record.line_from(Record::ROOT).find_map(stated)?;
        Some(Self::new(record, node, setup, goal))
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
        Self::new(Arc::new(record), node, setup, goal)
    }

    #[must_use]
    pub fn with_topic(self, topic: Topic) -> Self {
        self.with(property::THEME, &topic.to_string())
    }

    #[must_use]
    pub fn with_rating(self, rating: u16) -> Self {
        self.with(property::RATING, &rating.to_string())
    }

    /// The same puzzle under another id, so that whoever has solved that one keeps it.
    #[must_use]
    pub fn with_id(self, id: &str) -> Self {
        if self.id == id {
            self
        } else {
            Self { id: id.into(), ..self.with(property::PUZZLE_ID, id) }
        }
    }

    #[must_use]
    pub fn with_script(self, script: &'static Script) -> Self {
        Self { script: Some(script), ..self }
    }

    fn with(mut self, name: &str, text: &str) -> Self {
        Arc::make_mut(&mut self.record).set(self.node, name, text);
        self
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

    /// The name under which progress is stored.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub const fn is_scripted(&self) -> bool {
        self.script.is_some()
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

    pub fn topic(&self) -> Option<Topic> {
        Topic::parse(&self.record.get(self.node, property::THEME)?)
    }

    /// A built-in puzzle's rating, before anyone has tried it.
    pub fn rating(&self) -> Option<u16> {
        self.record.get(self.node, property::RATING)?.parse().ok()
    }

    /// The points of the stones, the marks and the answers that a record gives.
    pub fn points(&self) -> Vec<Point> {
        let played = |node| property::played(&self.record, node, self.setup.size)?.at.point();
        let answers = answers::descendants(&self.record, self.node, |_| true).filter_map(played);
        let start = self.start();
        let stones = start.grid().stones().map(|(point, _)| point);
        stones.chain(self.markup().marks.into_keys()).chain(answers).collect()
    }

    fn markup(&self) -> Markup {
        Markup::of(&self.record, self.node, self.setup.size)
    }
}

/// An id that depends only on the rules, and on the stones set up and played, in order.
fn id_of_stones(record: &Record, node: NodeId, rules: Rules) -> String {
    let properties = record.ancestry(node).flat_map(|node| record.properties(node));
    let stones = properties.filter(|it| it.changes_position());
    let parts: Vec<_> =
        stones.flat_map(|it| [it.name(), it.escaped()]).chain([rules.name()]).collect();
    // A single CRC-32 would soon collide in a large collection.
    fingerprint(&parts) + &fingerprint(parts.iter().rev())
}

fn balancing_komi(position: &Position, rules: GoRules) -> Score {
    let go_scoring = position.go_scoring().filter(|_| !rules.rule_set.counts_area());
    let taken = |stone| Score::from(go_scoring.map_or(0, |it| it.prisoners(stone)));
    rules.komi + u32::from(rules.rule_set.compensation(rules.handicap)).into() + taken(Stone::White)
        - taken(Stone::Black)
}
