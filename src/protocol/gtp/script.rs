use crate::board::{ByStone, Grid, Size, Stone};
use crate::engine::go;
use crate::game::{GoRules, Played, Position};
use crate::go::{Game, Score};

/// A game as the protocol can tell it: some stones to begin with, and then moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub rules: GoRules,
    pub start: Grid,
    pub moves: Vec<Played>,
    /// The stones that each side had taken before `start`.
    pub prisoners: ByStone<u32>,
}

impl Script {
    pub fn new(size: Size, rules: GoRules) -> Self {
        Self { rules, start: Grid::new(size), moves: Vec::new(), prisoners: ByStone::default() }
    }

    /// The game since the last setup or free handicap stone. `None` for Gomoku.
    pub fn of(position: &Position) -> Option<Self> {
        let referee = position.go_scoring()?;
        let (start, since) = referee.start();
        let moves = position.moves()[position.moves().len() - since..].to_vec();
        let mut script =
            Self { start: start.clone(), moves, ..Self::new(start.size(), referee.rules()) };
        let handicap = usize::from(script.rules.handicap);
        let is_black_stone = |it: &Played| it.stone == Stone::Black && it.at.point().is_some();
        let is_free_handicap = handicap >= 2
            && start.stones().next().is_none()
            && script.moves.get(..handicap).is_some_and(|first| first.iter().all(is_black_stone));
        if is_free_handicap {
            for point in script.moves.drain(..handicap).filter_map(|played| played.at.point()) {
                script.start[point] = Some(Stone::Black);
            }
        }
        Some(script)
    }

    pub const fn size(&self) -> Size {
        self.start.size()
    }

    /// The moves that lead from `earlier` to here, if any do.
    pub fn since(&self, earlier: &Self) -> Option<&[Played]> {
        let is_same_game = (self.rules, &self.start) == (earlier.rules, &earlier.start);
        self.moves.strip_prefix(&earlier.moves[..]).filter(|_| is_same_game)
    }

    pub fn starts_with_handicap(&self) -> bool {
        let count = |stone| self.start.count(stone);
        self.rules.handicap >= 2
            && (count(Stone::Black), count(Stone::White)) == (self.rules.handicap.into(), 0)
    }

    /// The komi of a game that begins at `start`, which makes up for the earlier prisoners.
    pub fn effective_komi(&self) -> Score {
        if self.rules.rule_set.counts_area() {
            return self.rules.komi;
        }
        self.rules.komi + self.prisoners.white.into() - self.prisoners.black.into()
    }

    pub fn position(&self) -> go::Position {
        let game = Game::with_stones(&self.start, self.rules.rule_set);
        let first = if self.starts_with_handicap() { Stone::White } else { Stone::Black };
        let rules = GoRules { komi: self.effective_komi(), ..self.rules };
        let mut position = go::Position::under(rules, game, first);
        self.moves.iter().for_each(|&played| position.play_as(played));
        position
    }
}
