//! The sum behind a count.

use tr::tr;

use crate::app::play::Play;
use crate::go::{Score, Tally};
use crate::window::ui::TallyRow;

pub fn rows(play: &Play) -> Vec<TallyRow> {
    let (Some(scoring), Some(go_scoring)) = (play.shown_scoring(), play.shown().go_scoring())
    else {
        return Vec::new();
    };
    let (black, white) = (&scoring.count.tally.black, &scoring.count.tally.white);
    let row = |label: String, part: fn(&Tally) -> Score| TallyRow {
        label: label.into(),
        black: part(black).to_string().into(),
        white: part(white).to_string().into(),
    };
    let rows = [
        Some(row(tr!("Territory"), |tally| tally.territory.into())),
        Some(if go_scoring.rules().rule_set.counts_area() {
            row(tr!("Living stones"), |tally| tally.stones.into())
        } else {
            row(tr!("Prisoners"), |tally| tally.prisoners.into())
        }),
        Some(row(tr!("Komi"), |tally| tally.komi)),
        (white.handicap > 0).then(|| row(tr!("Handicap"), |tally| tally.handicap.into())),
        Some(row(tr!("Total"), Tally::total)),
    ];
    rows.into_iter().flatten().collect()
}
