//! Life and death inside a wall, by working back from every capture that play can reach.

use std::collections::{HashMap, VecDeque};

use crate::board::{Point, Stone};
use crate::go::Game;
use crate::go::board::{Board, Vertex};

const MAX_STATES: usize = 60_000;

#[derive(Debug)]
pub struct TooLarge;

/// Every position of a fight. The target dies if the attacker can force its capture, so a seki lives.
pub struct LifeAndDeath {
    /// The first state is the root position.
    states: Vec<State>,
    attacker: Stone,
}

struct State {
    turn: Stone,
    /// Each move and the state it leads to, the pass first. Empty once the target is captured.
    moves: Vec<(Option<Point>, usize)>,
    /// How many moves of both sides the capture takes, if it can be forced.
    doom: Option<u16>,
}

impl LifeAndDeath {
    /// Stones go only on `area`. The side that `wins_kos` may take any ko straight back.
    pub fn new(
        game: &Game,
        turn: Stone,
        target: (Point, Stone),
        area: &[Point],
        wins_kos: Stone,
    ) -> Result<Self, TooLarge> {
        let states = explore(game.board().clone(), turn, target, area, wins_kos)?;
        let mut life_and_death = Self { states, attacker: target.1.other() };
        life_and_death.work_back();
        Ok(life_and_death)
    }

    /// The moves, `None` for a pass, after which the side to move gets its way.
    pub fn winning_moves(&self) -> Vec<Option<Point>> {
        self.winning(0).collect()
    }

    /// The losing side's moves that need an answer, the hardest to answer first.
    pub fn resistance(&self) -> Vec<Point> {
        let needs_answer = |next: usize| self.winning(next).next().is_some_and(|it| it.is_some());
        let stones = self.states[0].moves.iter().filter_map(|&(at, next)| Some((at?, next)));
        let mut tests: Vec<_> = stones.filter(|&(_, next)| needs_answer(next)).collect();
        tests.sort_by_key(|&(at, next)| {
            (self.winning(next).count(), std::cmp::Reverse(self.states[next].doom), at)
        });
        tests.into_iter().map(|(at, _)| at).collect()
    }

    /// The winning moves from `state`: the pass first, then the quickest kill.
    fn winning(&self, state: usize) -> impl Iterator<Item = Option<Point>> {
        let State { turn, moves, .. } = &self.states[state];
        let wins = |next: usize| self.states[next].doom.is_some() == (*turn == self.attacker);
        let mut moves: Vec<_> = moves.iter().filter(|&&(_, next)| wins(next)).collect();
        moves.sort_by_key(|&&(at, next)| (at.is_some(), self.states[next].doom));
        moves.into_iter().map(|&(at, _)| at)
    }

    fn work_back(&mut self) {
        let mut parents = vec![Vec::new(); self.states.len()];
        for (number, state) in self.states.iter().enumerate() {
            state.moves.iter().for_each(|&(_, next)| parents[next].push(number));
        }
        // The attacker needs one move that leads to the capture, and the defender must have no other.
        let needed = |it: &State| if it.turn == self.attacker { 1 } else { it.moves.len() };
        let mut needed: Vec<_> = self.states.iter().map(needed).collect();
        let fallen = (0..self.states.len()).filter(|&it| self.states[it].moves.is_empty());
        let mut doomed: VecDeque<_> = fallen.map(|state| (state, 0)).collect();
        while let Some((state, doom)) = doomed.pop_front() {
            self.states[state].doom = Some(doom);
            for &parent in &parents[state] {
                if needed[parent] == 1 {
                    doomed.push_back((parent, doom + 1));
                }
                needed[parent] = needed[parent].saturating_sub(1);
            }
        }
    }
}

/// Depth first, on a stack of its own, since a line may run through most of the states.
fn explore(
    mut board: Board,
    turn: Stone,
    (target, defender): (Point, Stone),
    area: &[Point],
    wins_kos: Stone,
) -> Result<Vec<State>, TooLarge> {
    let key = |board: &Board, turn: Stone| {
        let ko = board.ko().filter(|&(barred, _)| barred != wins_kos);
        (board.hash(), turn, ko.map(|(_, at)| at.number()))
    };
    let untried = |board: &Board, turn: Stone| -> Vec<Option<Point>> {
        let is_open = |at: Vertex| {
            board.stone(at).is_none()
                && !board.is_suicide(turn, at)
                && (turn == wins_kos || !board.retakes_ko(turn, at))
        };
        let stones = area.iter().copied().filter(|&at| is_open(at.into())).map(Some);
        let has_fallen = board.stone(target.into()) != Some(defender);
        stones.chain([None]).filter(|_| !has_fallen).collect()
    };
    let mut states = vec![State { turn, moves: Vec::new(), doom: None }];
    let mut numbers = HashMap::from([(key(&board, turn), 0)]);
    let mut path = vec![(0, untried(&board, turn), None)];
    while let Some((state, moves, _)) = path.last_mut() {
        let (state, turn) = (*state, states[*state].turn);
        let Some(at) = moves.pop() else {
            path.pop().and_then(|(.., trace)| trace).inspect(|trace| board.undo(trace));
            continue;
        };
        let trace = board.make(turn, at.map(Vertex::from));
        let next = *numbers.entry(key(&board, turn.other())).or_insert(states.len());
        states[state].moves.push((at, next));
        if next < states.len() {
            board.undo(&trace);
        } else if next < MAX_STATES {
            states.push(State { turn: turn.other(), moves: Vec::new(), doom: None });
            path.push((next, untried(&board, turn.other()), Some(trace)));
        } else {
            return Err(TooLarge);
        }
    }
    Ok(states)
}
