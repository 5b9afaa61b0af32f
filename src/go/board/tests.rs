use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::*;

/// The same stones, put one by one on an empty board.
fn rebuilt(board: &Board, size: Size) -> Board {
    let mut fresh = Board::new(size);
    for stone in Stone::BOTH {
        for at in size.points().map(Vertex::from).filter(|&at| board.holds(stone, at)) {
            fresh.put(stone, at);
        }
    }
    fresh
}

fn assert_consistent(board: &Board, size: Size) {
    let fresh = rebuilt(board, size);
    assert_eq!(board.hash(), fresh.hash());
    assert_eq!(board.vacancies().len(), fresh.vacancies().len());
    for at in size.points().map(Vertex::from) {
        assert_eq!(board.vacancies().contains(&at), !board.is_occupied(at));
        if board.is_occupied(at) {
            assert_eq!(board.chains.of(at), fresh.chains.of(at));
        }
    }
}

#[test]
fn what_is_kept_up_to_date_equals_what_is_worked_out_afresh() {
    let mut random = SmallRng::seed_from_u64(0);
    for size in [(2, 2), (9, 9), (25, 3), (3, 25)].map(|(x, y)| Size::new(x, y).unwrap()) {
        let mut board = Board::new(size);
        for stone in Stone::BOTH.into_iter().cycle().take(1000) {
            let &at = board.vacancies().choose(&mut random).unwrap();
            let foreseen = board.hash_after(stone, at, &board.casualties(stone, at));
            board.play(stone, at);
            assert_eq!(board.hash(), foreseen);
            assert_consistent(&board, size);
        }
    }
}
