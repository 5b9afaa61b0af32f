use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::*;

const INPUTS: usize = 19;
const OUTPUTS: usize = 21;

fn direct_sum(size: Size, input: &Matrix, weights: &Matrix) -> Matrix {
    let points: Vec<_> = size.points().collect();
    Matrix::from_fn(input.rows(), OUTPUTS, |row, output| {
        let (start, at) = (row - row % size.area(), points[row % size.area()]);
        let under = |tap: usize| {
            let (dx, dy) = (tap as i32 % 3 - 1, tap as i32 / 3 - 1);
            let point = size.point(i32::from(at.x) + dx, i32::from(at.y) + dy)?;
            let values = input.row(start + size.index(point)).iter().enumerate();
            Some(values.map(|(n, it)| it * weights.row(tap * INPUTS + n)[output]).sum::<f32>())
        };
        (0..9).filter_map(under).sum()
    })
}

/// Floats and integers are both near the direct sum, as a share of its largest value.
fn assert_agrees(size: Size, input: &Matrix, weights: &Matrix) {
    let direct = direct_sum(size, input, weights);
    let largest = direct.values().iter().map(|it| it.abs()).fold(0.0, f32::max);
    for processor in Processor::available() {
        let mut layer = Winograd::new(processor, weights);
        for share in [0.0001, 0.01] {
            let fast = layer.apply(processor, size, input);
            for (fast, direct) in fast.values().iter().zip(direct.values()) {
                let is_near = (fast - direct).abs() <= share * largest;
                assert!(is_near, "{processor:?}, {size}, within {share}: {fast}, not {direct}");
            }
            layer.quantise();
        }
    }
}

#[test]
fn every_processor_agrees_with_the_direct_sum() {
    let mut rng = StdRng::seed_from_u64(1);
    for (width, height, boards) in [(2, 2, 1), (9, 9, 3), (5, 11, 1), (19, 19, 1), (6, 4, 7)] {
        let size = Size::new(width, height).unwrap();
        let input = Matrix::from_fn(boards * size.area(), INPUTS, |_, _| rng.random());
        let weights = Matrix::from_fn(9 * INPUTS, OUTPUTS, |_, _| rng.random_range(-1.0..1.0));
        assert_agrees(size, &input, &weights);
    }
}

#[test]
fn the_inputs_that_make_a_term_largest_overflow_no_integer() {
    let size = Size::square(15).unwrap();
    // Over the middle tile, these are the signs of the weights in the term for the root 1/2.
    let sign = |place: usize| [1, 1, 1, -1, -1, 1, 1].get(place.wrapping_sub(4)).unwrap_or(&0);
    let input = Matrix::from_fn(size.area(), INPUTS, |point, _| {
        1000.0 * f32::from(sign(point % 15) * sign(point / 15) > 0)
    });
    assert_agrees(size, &input, &Matrix::from_fn(9 * INPUTS, OUTPUTS, |_, _| 1.0));
}

#[test]
fn a_board_of_zeros_gives_zeros() {
    let (size, weights) =
        (Size::square(5).unwrap(), Matrix::from_fn(9 * INPUTS, OUTPUTS, |_, _| 1.0));
    assert_agrees(size, &Matrix::zeros(size.area(), INPUTS), &weights);
}

#[test]
fn what_scratch_space_held_before_makes_no_difference() {
    let size = Size::new(6, 4).unwrap();
    let input = Matrix::from_fn(size.area(), INPUTS, |point, channel| (point + channel) as f32);
    let mut used = [(); 4].map(|()| Blocks::scratch(10_000));
    used.iter_mut().for_each(|blocks| blocks.fill(Block([f32::NAN; _])));
    drop(used);
    assert_agrees(size, &input, &Matrix::from_fn(9 * INPUTS, OUTPUTS, |tap, _| tap as f32));
}
