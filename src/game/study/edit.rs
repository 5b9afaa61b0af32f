//! Changing a study's record.

use std::sync::Arc;

use super::history::{Change, Typing};
use super::merge::{self, OtherGames};
use super::saving::forget_play;
use super::{CurrentLine, EditError, ROOT, Study, Tree, setup_of};
use crate::board::{Point, Stone};
use crate::game::{
    Annotation, GameKind, GameSetup, Illegal, Mark, Move, NodeId, Played, Property, Record,
    Warning, info, line_end, markup, property,
};
use crate::gomoku::Rule;

/// A change at the node that is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Follows the move if the record has it, and else adds it as the last variation.
    Play(Move),
    /// Adds the moves as the last variation, as far as they are legal.
    AddLine(Vec<Move>),
    /// Adds the lines and remarks of those games that start as this one does.
    Merge(OtherGames),
    SetUp(Point, Option<Stone>),
    SwapTurn,
    Mark(Point, Option<Mark>),
    Comment(String),
    /// A property that describes the game. An empty text removes it.
    Info(String, String),
    GameKind(GameKind),
    /// Makes the path to this node the main line.
    Promote,
    /// Removes the node with all that follows it.
    Delete,
    /// Adds annotations. Unlike the other edits, each names its own node.
    Annotate(Vec<Annotation>),
}

impl Edit {
    /// States the rules of a Gomoku record.
    pub fn rule(rule: Rule) -> Self {
        Self::Info("RU".into(), rule.name().into())
    }
}

impl Study {
    /// Whether the side to move may make this move. One that the record holds is always open.
    pub fn check(&self, at: Move) -> Result<(), Illegal> {
        match self.position.outcome() {
            _ if self.recorded(at).is_some() => Ok(()),
            Some(_) => Err(Illegal::GameOver),
            None => self.position.check(at),
        }
    }

    /// The one way in which the record changes. A refused edit leaves it as it was.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), EditError> {
        if let Edit::Play(at) = edit
            && let Some(known) = self.recorded(*at)
        {
            self.select(known);
            return Ok(());
        }
        if self.is_played() && self.rewrites_play(edit) {
            return Err(EditError::WasPlayed);
        }
        let mut record = self.record().clone();
        let sets_up_position = self.sets_up_position(edit);
        if sets_up_position {
            forget_play(&mut record);
        }
        let (before, after) = (self.node(), self.edit(&mut record, edit)?);
        if matches!(edit, Edit::AddLine(_) | Edit::Merge(_)) {
            self.keep_end_of_game(&mut record);
        }
        if sets_up_position {
            make_main_line(&mut record, after);
        }
        let setup = setup_of(&record).map_err(EditError::Unplayable)?;
        if matches!(edit, Edit::SetUp(..) | Edit::SwapTurn) || setup.rules != self.setup.rules {
            forget_proofs(&mut record, if setup.rules == self.setup.rules { after } else { ROOT });
        }
        let record = std::mem::replace(&mut self.games[self.game], Arc::new(record));
        let (game, version) = (self.game, self.version());
        let change = Change { game, record, version, node: before, own_node: after };
        let typing = match edit {
            Edit::Comment(text) => Some(Typing::of("C", text)),
            Edit::Info(name, text) => Some(Typing::of(name, text)),
            _ => None,
        };
        self.history.note(change, typing.as_ref());

        if (setup.size, setup.rules) != (self.setup.size, self.setup.rules) {
            self.line = CurrentLine::default();
        }
        self.setup = setup;
        if !matches!(edit, Edit::Mark(..) | Edit::Comment(_) | Edit::Info(..)) {
            self.tree = Tree::of(self.record(), self.setup.size);
            self.line.cut(self.depth);
        }
        self.select(after);
        self.history.typing = typing;
        Ok(())
    }

    /// Whether the edit would change which moves were played, or how they are judged.
    fn rewrites_play(&self, edit: &Edit) -> bool {
        match edit {
            Edit::Delete => self.is_on_main_line() && self.depth > 0,
            Edit::Promote => !self.is_on_main_line(),
            Edit::Info(name, _) => ["RE", "RU", "KM"].contains(&name.as_str()),
            Edit::GameKind(_) => true,
            _ => false,
        }
    }

    /// Whether the edit puts stones into a game in which nobody has moved. As a variation of that
    /// game they would be out of sight when it is opened again, so it stops being a game.
    fn sets_up_position(&self, edit: &Edit) -> bool {
        let changes_board = match edit {
            Edit::SetUp(..) | Edit::SwapTurn => true,
            Edit::Play(_) | Edit::AddLine(_) | Edit::Merge(_) => self.last_depth() == 0,
            _ => false,
        };
        changes_board
            && self.is_on_main_line()
            && self.info("RE").is_empty()
            && self.to_table().is_some_and(|table| !table.has_begun())
    }

    /// Returns the node to show afterwards.
    fn edit(&mut self, record: &mut Record, edit: &Edit) -> Result<NodeId, EditError> {
        let (mut node, size, turn) = (self.node(), self.setup.size, self.position.turn());
        match edit {
            Edit::Play(at) => {
                self.check(*at)?;
                node = self.add_variation(record)?;
                record.set(node, property::of(turn).play, &property::move_text(*at));
            }
            Edit::AddLine(line) => {
                self.check(line.first().copied().unwrap_or(Move::Pass))?;
                self.check_room(line.len())?;
                let mut position = self.position.clone();
                for &at in line {
                    if position.outcome().is_some() || position.check(at).is_err() {
                        break;
                    }
                    node = record.add_child(node);
                    record.set(node, property::of(position.turn()).play, &property::move_text(at));
                    position = position.after(at);
                }
            }
            Edit::Merge(OtherGames(games)) => self.merge(record, games)?,
            Edit::SetUp(point, stone) => {
                node = self.setup_node(record)?;
                self.set_up(record, node, *point, *stone);
            }
            Edit::SwapTurn => {
                node = self.setup_node(record)?;
                record.set(node, "PL", property::of(turn.other()).play);
            }
            Edit::Mark(point, mark) => markup::set(record, node, size, *point, mark.as_ref()),
            Edit::Comment(text) => record.set_or_remove(node, "C", unless_empty(text)),
            Edit::Info(name, text) => {
                info::set(record, self.line.nodes(), name, unless_empty(text));
                if name == "KM" {
                    mark_komi_as_typed(record);
                }
            }
            Edit::GameKind(kind) => kind.mark(record),
            Edit::Promote if self.is_on_main_line() => return Err(EditError::AlreadyMainLine),
            Edit::Promote => make_main_line(record, node),
            Edit::Annotate(annotations) => {
                let lines = annotations.iter().filter_map(|it| it.alternative.as_ref());
                self.check_room(lines.map(|(line, _)| line.len()).sum())?;
                annotations.iter().for_each(|annotation| annotation.add_to(record, size));
            }
            Edit::Delete => {
                let parent = record.parent(node).ok_or(EditError::NothingToDelete)?;
                record.detach(node);
                if record.children(parent).nth(1).is_none() {
                    line_end::unmark(record, parent);
                }
                node = parent;
            }
        }
        Ok(node)
    }

    fn merge(&self, record: &mut Record, games: &[Record]) -> Result<(), EditError> {
        let board = |setup: &GameSetup| (setup.rules.kind(), setup.size);
        let fits = |other: &&Record| {
            setup_of(other).is_ok_and(|it| board(&it) == board(&self.setup))
                && merge::are_alike((self.record(), ROOT), (other, ROOT))
        };
        let games: Vec<_> = games.iter().filter(fits).collect();
        games.first().ok_or(EditError::OtherStart)?;
        self.check_room(games.into_iter().map(|other| merge::merge(record, other)).sum())
    }

    /// An engine's or another record's moves must not lengthen a game that somebody played.
    fn keep_end_of_game(&self, record: &mut Record) {
        let end = self.record().line_from(ROOT).last().unwrap_or(ROOT);
        let is_game = record.is_played() || record.info(property::RESULT).is_some();
        if is_game && record.first_child(end).is_some() {
            line_end::mark(record, end);
        }
    }

    /// The next node that holds this move, by the side to move if there are several.
    pub fn recorded(&self, at: Move) -> Option<NodeId> {
        let children = || self.record().continuations(self.node());
        let played = Played { stone: self.position.turn(), at };
        let by_anyone = |&child: &NodeId| self.played(child).is_some_and(|it| it.at == at);
        children()
            .find(|&child| self.played(child) == Some(played))
            .or_else(|| children().find(by_anyone))
    }

    fn check_room(&self, nodes: usize) -> Result<(), EditError> {
        let fits = self.nodes_elsewhere + self.tree.nodes() + nodes <= Record::MAX_NODES;
        fits.then_some(()).ok_or(EditError::RecordFull)
    }

    /// `record` is the one that is being edited.
    fn is_on_played_line(&self, record: &Record) -> bool {
        self.is_played() && record.is_played() && self.is_on_main_line()
    }

    fn add_variation(&self, record: &mut Record) -> Result<NodeId, EditError> {
        self.check_room(1)?;
        let node = self.node();
        // A move that is only tried must not lengthen the game that was played.
        if self.is_on_played_line(record) && record.first_child(node).is_none() {
            line_end::mark(record, node);
        }
        Ok(record.add_child(node))
    }

    /// SGF keeps moves and setup in separate nodes, and a played game keeps its start.
    fn setup_node(&self, record: &mut Record) -> Result<NodeId, EditError> {
        let node = self.node();
        if self.played(node).is_some() || self.is_on_played_line(record) {
            self.add_variation(record)
        } else {
            Ok(node)
        }
    }

    fn set_up(&mut self, record: &mut Record, node: NodeId, point: Point, stone: Option<Stone>) {
        for name in ["AB", "AW", "AE"] {
            property::remove_point(record, node, name, point, self.setup.size);
        }
        let name = match stone {
            Some(Stone::Black) => "AB",
            Some(Stone::White) => "AW",
            None if self.is_taken_before(node, point) => "AE",
            None => return,
        };
        record.add(node, Property::new(name, &property::point_text(point)));
    }

    /// `node` is the one shown, or a new child of it.
    fn is_taken_before(&mut self, node: NodeId, point: Point) -> bool {
        let parent = self.depth.checked_sub(usize::from(node == self.node()));
        parent.is_some_and(|depth| {
            self.line.replay(&self.games[self.game], &self.setup, depth).0.grid()[point].is_some()
        })
    }
}

fn make_main_line(record: &mut Record, node: NodeId) {
    for step in Vec::from_iter(record.ancestry(node)) {
        line_end::unmark(record, record.parent(step).unwrap_or(ROOT));
        record.promote(step);
    }
}

/// Drops the proved results from `top` on, whose positions have changed.
fn forget_proofs(record: &mut Record, top: NodeId) {
    let mut waiting = vec![top];
    while let Some(node) = waiting.pop() {
        record.remove(node, property::PROVED);
        waiting.extend(record.children(node));
    }
}

fn unless_empty(text: &str) -> Option<&str> {
    (!text.trim().is_empty()).then_some(text)
}

/// Marks `KM` as literal, where a different komi would otherwise be inferred from it.
fn mark_komi_as_typed(record: &mut Record) {
    record.remove(ROOT, property::KOMI_TYPED);
    let mut warnings = Vec::new();
    _ = GameSetup::read(record, GameKind::Go, &mut warnings);
    if warnings.iter().any(|warning| matches!(warning, Warning::InferredKomi { .. })) {
        record.set(ROOT, property::KOMI_TYPED, "");
    }
}
