use super::board::{Board, Trace, Vertex};
use crate::board::{Point, Size, Stone};

/// Tactical features: which chains are short of liberties, and which are caught in a ladder.
#[derive(Debug, Default)]
pub struct Tactics {
    /// The stones whose chain has one liberty, two, and three.
    pub short_of_liberties: [Vec<Point>; 3],
    /// The stones caught in a ladder now, one move ago and two moves ago. Where the history is
    /// shorter, the oldest known board is used.
    pub caught: [Vec<Point>; 3],
    /// The moves that start a working ladder, and for whom.
    pub ladder_starts: Vec<(Stone, Point)>,
}

impl Tactics {
    pub(super) fn read<'a>(
        mut board: Board,
        size: Size,
        mut traces: impl Iterator<Item = &'a Trace>,
    ) -> Self {
        let mut tactics = Self::of(&mut board, size, 3);
        for age in 1..tactics.caught.len() {
            tactics.caught[age] = match traces.next() {
                Some(trace) => {
                    board.undo(trace);
                    std::mem::take(&mut Self::of(&mut board, size, 2).caught[0])
                }
                None => tactics.caught[age - 1].clone(),
            };
        }
        tactics
    }

    /// It may leave out the chains with more than so many `liberties`.
    fn of(board: &mut Board, size: Size, liberties: u16) -> Self {
        let mut tactics = Self::default();
        // Reading a ladder may give a chain another head, so they are all found first.
        let is_wanted = |at| board.head(at) == at && !board.has_more_liberties(at, liberties);
        let chain_at = |at| Some((at, board.stone(at).filter(|_| is_wanted(at))?));
        let chains: Vec<_> = size.points().map(Vertex::from).filter_map(chain_at).collect();
        for (chain, colour) in chains {
            let mut liberties = board.liberties(chain);
            let class = liberties.len().wrapping_sub(1);
            let Some(stones) = tactics.short_of_liberties.get_mut(class) else { continue };
            stones.extend(board.members(chain).map(Point::from));
            let is_caught = match liberties.len() {
                1 => board.is_caught(chain),
                2 => {
                    liberties.retain(|at| board.catches(chain, *at));
                    let starts = liberties.iter().map(|&at| (colour.other(), Point::from(at)));
                    tactics.ladder_starts.extend(starts);
                    !liberties.is_empty()
                }
                _ => false,
            };
            if is_caught {
                tactics.caught[0].extend(board.members(chain).map(Point::from));
            }
        }
        tactics
    }
}
