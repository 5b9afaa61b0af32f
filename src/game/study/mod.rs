//! A record that is stepped through and edited, with no turns to take and no clocks.

mod edit;
mod error;
mod history;
mod line;
mod merge;
mod saving;
mod tree;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

pub use self::edit::Edit;
pub use self::error::EditError;
use self::history::History;
use self::line::CurrentLine;
pub use self::merge::OtherGames;
pub use self::saving::Bookmark;
pub use self::tree::{Cell, Tree};
use super::book::find_position;
use super::{
    GameSetup, Markup, NodeId, Played, Position, Record, Replay, Unplayable, Warning, info,
    line_end, property,
};
use crate::board::Stone;

const ROOT: NodeId = Record::ROOT;

/// The games of one file, and a place in one of them. It has no thread or file of its own.
#[derive(Clone, Debug)]
pub struct Study {
    games: Vec<Arc<Record>>,
    game: usize,
    setup: GameSetup,
    tree: Tree,
    /// How many nodes the other games have. They count towards [`Record::MAX_NODES`] too.
    nodes_elsewhere: usize,
    line: CurrentLine,
    /// How far along the line the board is.
    depth: usize,
    position: Position,
    /// What is wrong with the nodes around the one shown.
    faults: Vec<(NodeId, Warning)>,
    history: History,
}

impl Study {
    /// Longer than any game. Faults beyond it are found as they are reached.
    const NODES_WARNED_OF: usize = 10_000;

    /// Opens the first game that can be shown, at the end of its main line. A problem opens at its
    /// start, since the end would give the answer away.
    pub fn new(games: Vec<Record>, warnings: &mut Vec<Warning>) -> Result<Self, Unplayable> {
        let game = games.iter().position(|record| setup_of(record).is_ok()).unwrap_or(0);
        let mut games: Vec<_> = games.into_iter().map(Arc::new).collect();
        if games.is_empty() {
            games.push(Arc::default());
        }
        let record = &games[game];
        let setup = GameSetup::of(record, warnings)?;
        let start = record.line_from(ROOT).take(Self::NODES_WARNED_OF);
        warnings.extend(Replay::judged(record, &setup, start).warnings);
        Ok(Self::of_game(games, game, setup))
    }

    fn of_game(games: Vec<Arc<Record>>, game: usize, setup: GameSetup) -> Self {
        let others = games.iter().enumerate().filter(|&(index, _)| index != game);
        let mut study = Self {
            nodes_elsewhere: others.map(|(_, record)| record.walk().count()).sum(),
            tree: Tree::of(&games[game], setup.size),
            line: CurrentLine::default(),
            depth: 0,
            position: Position::new(setup.size, setup.rules),
            faults: Vec::new(),
            history: History::default(),
            games,
            game,
            setup,
        };
        study.open();
        study
    }

    pub fn record(&self) -> &Record {
        &self.games[self.game]
    }

    pub fn games(&self) -> &[Arc<Record>] {
        &self.games
    }

    /// The index of [`Study::record`] in [`Study::games`].
    pub const fn game(&self) -> usize {
        self.game
    }

    pub const fn setup(&self) -> &GameSetup {
        &self.setup
    }

    pub const fn tree(&self) -> &Tree {
        &self.tree
    }

    pub const fn position(&self) -> &Position {
        &self.position
    }

    pub fn node(&self) -> NodeId {
        self.line.node(self.depth)
    }

    pub const fn depth(&self) -> usize {
        self.depth
    }

    /// The depth at which the line being followed ends.
    pub fn last_depth(&self) -> usize {
        self.line.last_depth()
    }

    pub fn moves_in_line(&self) -> usize {
        self.moves_at(self.last_depth())
    }

    pub fn played(&self, node: NodeId) -> Option<Played> {
        property::played(self.record(), node, self.setup.size)
    }

    pub fn markup(&self) -> Markup {
        Markup::of(self.record(), self.node(), self.setup.size)
    }

    pub fn comment(&self) -> String {
        let values = self.record().properties(self.node()).iter().filter(|it| it.name() == "C");
        let text = values.map(|it| it.text()).collect::<Vec<_>>().join("\n");
        text.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// A line of the game's information, or nothing. Games that share a root each have their own.
    pub fn info(&self, name: &str) -> String {
        let found = info::find(self.record(), self.line.nodes(), name);
        found.map(|(_, value)| property::one_line(&value.text())).unwrap_or_default()
    }

    /// Whether this is Gomoku, and the record does not say under which rules.
    pub fn assumes_rules(&self) -> bool {
        self.setup.rules.are_assumed_for(self.record())
    }

    /// What is wrong with a node. Only those on the line being followed are judged.
    pub fn fault(&self, node: NodeId) -> Option<&Warning> {
        self.faults.iter().find(|(faulty, _)| *faulty == node).map(|(_, fault)| fault)
    }

    /// The moves that follow, where the record offers any besides its own next one.
    pub fn choices(&self) -> impl Iterator<Item = Played> {
        let (record, node) = (self.record(), self.node());
        let forks = record.children(node).nth(1).is_some();
        let children = record.children(node).take(if forks { self.setup.size.area() } else { 0 });
        children.filter_map(|child| self.played(child))
    }

    /// The move that comes next on the line.
    pub fn next_move(&self) -> Option<Played> {
        self.played(self.line.nodes().skip(self.depth + 1).find(|&it| !self.record().is_idle(it))?)
    }

    /// For each node of the line, a hash of the rules and of all stones up to it.
    pub fn line_hashes(&self) -> impl Iterator<Item = u64> {
        let mut hasher = DefaultHasher::new();
        format!("{:?}", (self.setup.size, self.setup.rules)).hash(&mut hasher);
        self.line.nodes().map(move |node| {
            let stones = self.record().properties(node).iter().filter(|it| it.changes_position());
            stones.for_each(|it| (it.name(), it.escaped()).hash(&mut hasher));
            hasher.finish()
        })
    }

    /// Whether stepping would pass through this cell of the tree.
    pub fn is_followed(&self, cell: &Cell) -> bool {
        let depth = cell.column as usize;
        depth <= self.last_depth() && self.line.node(depth) == cell.node
    }

    pub fn is_on_main_line(&self) -> bool {
        self.tree.cell(self.depth, self.node()).is_some_and(|cell| cell.row == 0)
    }

    /// Whether this is a game that was played in Tengen, and so can be returned to.
    pub fn is_played(&self) -> bool {
        self.games.len() == 1 && self.record().is_played()
    }

    /// Moves along the line, and stops at its ends.
    pub fn go_to(&mut self, depth: usize) {
        self.history.typing = None;
        self.depth = depth.min(self.last_depth());
        (self.position, self.faults) =
            self.line.replay(&self.games[self.game], &self.setup, self.depth);
    }

    /// Goes to the root, and back onto the main line.
    pub fn rewind(&mut self) {
        self.line.cut(1);
        self.select(ROOT);
    }

    pub fn step(&mut self, steps: isize) {
        self.go_to(self.depth.saturating_add_signed(steps));
    }

    pub fn go_to_move(&mut self, number: usize) {
        let depth = (0..self.last_depth()).find(|&depth| self.moves_at(depth) >= number);
        self.go_to(depth.unwrap_or(usize::MAX));
    }

    /// Goes to where the record first plays on from that position or a mirror image, if it does.
    pub fn go_to_position(&mut self, position: &Position) {
        if let Some(node) = find_position(self.record(), &self.setup, position) {
            self.select(node);
        }
    }

    /// Goes to a node of the tree, and follows its line from then on.
    pub fn select(&mut self, node: NodeId) {
        let depth = self.line.lead_through(&self.games[self.game], node);
        self.go_to(depth);
    }

    /// The node that is drawn above or below the one shown.
    pub fn beside(&self, rows: isize) -> Option<NodeId> {
        let column = self.tree.column(self.depth);
        let index = column.iter().position(|cell| cell.node == self.node())?;
        Some(column.get(index.checked_add_signed(rows)?)?.node)
    }

    /// Switches to another game of the collection. If that cannot be shown, nothing changes.
    pub fn choose_game(&mut self, game: usize) -> Result<(), Unplayable> {
        let Some(record) = self.games.get(game) else { return Ok(()) };
        self.setup = setup_of(record)?;
        self.turn_to(game);
        self.open();
        Ok(())
    }

    fn moves_at(&self, depth: usize) -> usize {
        self.tree.cell(depth, self.line.node(depth)).map_or(0, |cell| cell.moves as usize)
    }

    fn turn_to(&mut self, game: usize) {
        let tree = std::mem::replace(&mut self.tree, Tree::of(&self.games[game], self.setup.size));
        if std::mem::replace(&mut self.game, game) != game {
            self.nodes_elsewhere =
                (self.nodes_elsewhere + tree.nodes()).saturating_sub(self.tree.nodes());
        }
        self.line = CurrentLine::default();
    }

    fn open(&mut self) {
        self.select(ROOT);
        let is_set_up = self.position.grid().count(Stone::White) > 0;
        if !is_set_up || self.played(ROOT).is_some() || !self.info("RE").is_empty() {
            self.go_to(usize::MAX);
        }
    }
}

fn setup_of(record: &Record) -> Result<GameSetup, Unplayable> {
    GameSetup::of(record, &mut Vec::new())
}

/// `node`, and the nodes that follow it when no variation is chosen.
fn onwards(record: &Record, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |&node| {
        record.first_child(node).filter(|&next| !line_end::is_mark(record, next))
    })
}
