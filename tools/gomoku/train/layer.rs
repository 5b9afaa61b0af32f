//! A fully connected layer, and the arithmetic on arrays that all of the network uses.

use std::array::from_fn;

#[derive(Clone)]
#[repr(C, align(32))]
pub struct Dense<const IN: usize, const OUT: usize> {
    pub weights: [[f32; OUT]; IN],
    pub bias: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    pub const ZERO: Self = Self { weights: [[0.0; OUT]; IN], bias: [0.0; OUT] };

    pub fn apply(&self, input: &[f32; IN]) -> [f32; OUT] {
        let mut output = self.bias;
        for (&input, weights) in input.iter().zip(&self.weights).filter(|(input, _)| **input != 0.0)
        {
            add_scaled(&mut output, weights, input);
        }
        output
    }

    /// Adds to `gradient` for an `error` at the output. Gives the error before the input's ReLU.
    pub fn backward(
        &self,
        gradient: &mut Self,
        input: &[f32; IN],
        error: &[f32; OUT],
    ) -> [f32; IN] {
        add_scaled(&mut gradient.bias, error, 1.0);
        from_fn(|index| {
            if input[index] == 0.0 {
                return 0.0;
            }
            add_scaled(&mut gradient.weights[index], error, input[index]);
            dot(&self.weights[index], error)
        })
    }

    pub fn numbers(&self) -> [&[f32]; 2] {
        [&self.bias, self.weights.as_flattened()]
    }

    pub fn numbers_mut(&mut self) -> [&mut [f32]; 2] {
        [&mut self.bias, self.weights.as_flattened_mut()]
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], part: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += factor * part[index];
    }
}

/// In eight sums side by side, which the compiler can keep in one vector.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let ((a, rest_of_a), (b, rest_of_b)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let sums = a.iter().zip(b).fold([0.0; 8], |sums, (a, b)| from_fn(|i| sums[i] + a[i] * b[i]));
    sums.into_iter().chain(rest_of_a.iter().zip(rest_of_b).map(|(a, b)| a * b)).sum()
}

#[inline(always)]
pub fn relu<const N: usize>(numbers: [f32; N]) -> [f32; N] {
    from_fn(|index| if numbers[index] > 0.0 { numbers[index] } else { 0.0 })
}
