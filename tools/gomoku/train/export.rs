//! Rounds the model to the integers that the engine reads. Its heads have Black's channels first.

use std::array::from_fn;

use tengen::board::Stone;
use tengen::engine::gomoku::Variant;
use tengen::engine::gomoku::training::{CHANNELS, FRACTION, SHIFT};

use crate::model::{Model, POOLING, side};
use crate::pass::swapped;

pub fn weights(model: &Model) -> Vec<u8> {
    let framed = |variant| {
        let bytes: Vec<u8> =
            section(model, variant).into_iter().flat_map(i16::to_le_bytes).collect();
        (bytes.len() as u32).to_le_bytes().into_iter().chain(bytes)
    };
    Variant::ALL.into_iter().flat_map(framed).collect()
}

fn section(model: &Model, variant: Variant) -> Vec<i16> {
    let mut numbers = Vec::new();
    let mut put = |values: &[f32], places: i32| {
        numbers.extend(values.iter().map(|value| (value * 2f32.powi(places)).round() as i16));
    };
    put(&from_fn::<_, CHANNELS, _>(|channel| model.bias[channel % model.bias.len()]), FRACTION);
    for stone in Stone::BOTH {
        let is_repeat = stone == Stone::White && variant.is_even();
        let rows = if is_repeat { Vec::new() } else { model.rows(variant, stone) };
        put(&[rows.len() as f32], 0);
        put(rows.as_flattened(), FRACTION);
    }
    for turn in Stone::BOTH {
        let head = model.head(side(variant, turn));
        put(&head.first.bias, FRACTION);
        for weights in black_first(&head.first.weights, turn) {
            put(&weights.map(|weight| weight * POOLING), SHIFT);
        }
        put(&head.second.bias, FRACTION);
        put(head.second.weights.as_flattened(), SHIFT);
        put(head.value.weights.as_flattened(), SHIFT);
        put(&head.value.bias, FRACTION);
        put(&black_first(&head.policy.bias, turn), FRACTION);
        head.policy.weights.iter().for_each(|weights| put(&black_first(weights, turn), SHIFT));
    }
    numbers
}

fn black_first<T: Copy>(channels: &[T; CHANNELS], first: Stone) -> [T; CHANNELS] {
    if first == Stone::Black { *channels } else { swapped(channels) }
}
