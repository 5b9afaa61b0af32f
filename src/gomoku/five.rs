use super::Rule;
use crate::board::{Axis, Grid, Point, Stone};

/// The row that `stone` on `point` wins with, from end to end.
///
/// What stands on `point` itself is not read, so this judges a move before or after it is played.
pub fn winning_line(grid: &Grid, point: Point, stone: Stone, rule: Rule) -> Option<Vec<Point>> {
    let size = grid.size();
    Axis::ALL.into_iter().find_map(|axis| {
        let holds = |distance, stone| {
            size.along(point, axis, distance).is_some_and(|there| grid[there] == Some(stone))
        };
        let reach = |sign: i32| (1..).take_while(|step| holds(sign * step, stone)).last();
        let (first, last) = (-reach(-1).unwrap_or(0), reach(1).unwrap_or(0));

        let length = last - first + 1;
        let long_enough = length == 5 || (length > 5 && rule.overline_wins(stone));
        let shut_in = || holds(first - 1, stone.other()) && holds(last + 1, stone.other());
        (long_enough && !(rule == Rule::Caro && shut_in())).then(|| {
            (first..=last).filter_map(|distance| size.along(point, axis, distance)).collect()
        })
    })
}

/// The empty points where `stone` would win at once.
pub fn winning_points(grid: &Grid, stone: Stone, rule: Rule) -> impl Iterator<Item = Point> {
    grid.empty_points().filter(move |&point| winning_line(grid, point, stone, rule).is_some())
}
