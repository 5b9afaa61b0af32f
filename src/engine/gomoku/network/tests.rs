use super::weights::Channels;
use super::*;
use crate::engine::gomoku::Variant;
use crate::engine::gomoku::pattern::Patterns;
use crate::engine::gomoku::position::tests::walk;
use crate::engine::processor::Portable;

fn outputs(network: &mut Network, position: &Position) -> (Score, Vec<(Cell, Logit)>) {
    let mut logits = Vec::new();
    network.policy(position, position.empty(), |cell, logit| logits.push((cell, logit)));
    (network.value(position), logits)
}

#[test]
fn the_weights_fit_the_patterns() {
    for (table, (variant, stone)) in Variant::tables().enumerate() {
        assert_eq!(variant.table(stone), table);
        let rows = &Weights::of(variant).tables[stone].rows;
        assert_eq!(rows.len(), Patterns::of(variant, stone).motifs().len());
        assert_eq!(rows[0], Channels::ZERO);
    }
}

/// On a processor with no vector kernels, it still compares updating with starting afresh.
#[test]
fn vectors_updated_now_and_then_equal_plain_arithmetic_done_afresh() {
    walk(Network::new, |network, position| {
        // Some moves come and go unseen, as they do in a search.
        if position.hash() % 3 == 0 {
            let fresh = position.afresh();
            let expected = outputs(&mut Network::on(Processor::Portable, &fresh), &fresh);
            assert_eq!(outputs(network, position), expected);
        }
    });
}

#[test]
fn the_sum_over_a_crowded_board_is_far_from_overflowing() {
    walk(Network::new, |network, position| {
        let total = network.points.catch_up(Portable, position);
        let has_room = total.0.as_flattened().iter().all(|sum| (0..i16::MAX / 2).contains(sum));
        assert!(has_room || position.foregone().is_some(), "{total:?}");
    });
}
