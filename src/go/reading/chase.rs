//! Capturing a chain that is short of liberties, by one of the techniques that have a name.

use crate::board::{Point, Stone};
use crate::go::Game;
use crate::go::board::{Board, Vertex};

/// A longer line is going round a ko.
const MAX_LINE: usize = 160;
/// With fewer ataris in a row, nobody would speak of a ladder.
const LADDER_ATARIS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// The chain is in atari, or cannot get out of the next.
    Atari,
    Ladder,
    Net,
    Snapback,
}

/// A capture that holds against every defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chase {
    pub technique: Technique,
    /// From the attacker's first move to the capture. `None` is a pass.
    pub line: Vec<Option<Point>>,
}

impl Chase {
    /// A capture of the chain on `target`, with its opponent to move. `preferred` is tried first.
    pub fn find(game: &Game, target: Point, preferred: Option<Point>) -> Option<Self> {
        let (board, prey) = (game.board(), Vertex::from(target));
        let liberties = board.liberties(prey);
        if liberties.len() > 2 {
            return None;
        }
        let nets = liberties.iter().flat_map(|it| it.neighbours()).filter(|&it| board.is_empty(it));
        let others = liberties.iter().copied().chain(nets).map(Point::from);
        preferred.into_iter().chain(others).find_map(|first| Self::beginning(game, target, first))
    }

    /// The capture that begins on `first`, if that move makes one.
    pub fn beginning(game: &Game, target: Point, first: Point) -> Option<Self> {
        let defender = game.grid()[target]?;
        let mut reader = Reader { board: game.board().clone(), prey: target.into(), defender };
        let (liberties, at) = (reader.board.liberties(reader.prey), Vertex::from(first));
        if game.grid()[first].is_some() || game.check(defender.other(), first).is_err() {
            return None;
        }
        let is_on_liberty = liberties.contains(&at);
        let works = match liberties.len() {
            1 => is_on_liberty && !reader.is_snapped_back(at),
            2 if is_on_liberty => reader.board.catches(reader.prey, at),
            2 => reader.is_netted_by(at),
            _ => false,
        };
        if !works {
            return None;
        }
        let line = reader.play_out(at)?;
        let technique = match line.len() {
            _ if !is_on_liberty => Technique::Net,
            3 if line[0] == line[2] => Technique::Snapback,
            length if length / 2 >= LADDER_ATARIS => Technique::Ladder,
            _ => Technique::Atari,
        };
        Some(Self { technique, line })
    }
}

struct Reader {
    board: Board,
    prey: Vertex,
    defender: Stone,
}

impl Reader {
    /// Whether capturing a lone stone only leaves several in atari.
    fn is_snapped_back(&mut self, at: Vertex) -> bool {
        let attacker = self.defender.other();
        let is_lone = self.board.casualties(attacker, at).stones.len() == 1;
        is_lone
            && self.trying(attacker, Some(at), |it| {
                it.board.liberties(at).len() == 1 && it.board.members(at).count() > 1
            })
    }

    /// Whether ataris alone capture the prey after this move, wherever the defender then plays.
    fn is_netted_by(&mut self, at: Vertex) -> bool {
        let defender = self.defender;
        let is_near = |it: &Vertex| Point::from(*it).distance(at.into()) == 1;
        self.board.liberties(self.prey).iter().any(is_near)
            && self.trying(defender.other(), Some(at), |it| {
                let liberties = it.board.liberties(it.prey);
                let mut replies = liberties.to_vec();
                replies.extend(it.board.vacancies());
                replies.retain(|&reply| !it.board.is_suicide(defender, reply));
                let mut replies = replies.into_iter().map(Some).chain([None]);
                liberties.len() == 2
                    && replies.all(|reply| it.trying(defender, reply, Self::attack).is_some())
            })
    }

    /// The move that captures the prey, or goes on with a ladder that does.
    fn attack(&mut self) -> Option<Vertex> {
        match self.board.liberties(self.prey)[..] {
            [last] => Some(last).filter(|&it| !self.board.retakes_ko(self.defender.other(), it)),
            [one, other] => [one, other].into_iter().find(|&it| self.board.catches(self.prey, it)),
            _ => None,
        }
    }

    /// The move that leaves the prey most liberties: an extension, or the capture of a neighbour.
    fn defence(&mut self) -> Option<Vertex> {
        let Self { board, prey, defender } = &*self;
        let beside = board.members(*prey).flat_map(Vertex::neighbours);
        let rivals = beside.filter(|&it| board.stone(it) == Some(defender.other()));
        let captures = rivals.map(|it| board.liberties(it)).filter(|it| it.len() == 1).flatten();
        let mut moves: Vec<_> = board.liberties(*prey).into_iter().chain(captures).collect();
        moves.retain(|&it| !board.is_suicide(*defender, it) && !board.retakes_ko(*defender, it));
        let defender = *defender;
        moves.into_iter().max_by_key(|&at| {
            self.trying(defender, Some(at), |it| it.board.liberties(it.prey).len())
        })
    }

    fn play_out(mut self, first: Vertex) -> Option<Vec<Option<Point>>> {
        let (mut line, mut attack) = (Vec::new(), first);
        while line.len() < MAX_LINE {
            self.board.play(self.defender.other(), attack);
            line.push(Some(attack.into()));
            if self.board.is_empty(self.prey) {
                return Some(line);
            }
            let defence = self.defence();
            self.board.make(self.defender, defence);
            line.push(defence.map(Point::from));
            attack = self.attack()?;
        }
        None
    }

    fn trying<T>(
        &mut self,
        stone: Stone,
        at: Option<Vertex>,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let trace = self.board.make(stone, at);
        let found = look(self);
        self.board.undo(&trace);
        found
    }
}
