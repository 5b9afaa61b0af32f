//! The result card's ladder, ratings and short review.

use slint::ComponentHandle;
use tr::tr;

use crate::app::players::{RatingChange, ResultCard, ShortReview, labels};
use crate::app::{App, wording};
use crate::board::Stone;
use crate::game::GameSetup;
use crate::rating::{Pool, Rank};
use crate::window::ui::{GraphPoint, MainWindow, RatingLine, ResultAdapter, ReviewLine};
use crate::window::view::pictures::polyline;
use crate::window::view::rows::{Rows, connected, sync};

pub struct ResultView {
    ratings: Rows<RatingLine>,
    remarks: Rows<ReviewLine>,
}

impl ResultView {
    pub fn new(window: &MainWindow) -> Self {
        let adapter = window.global::<ResultAdapter>();
        Self {
            ratings: connected(|rows| adapter.set_ratings(rows)),
            remarks: connected(|rows| adapter.set_remarks(rows)),
        }
    }

    pub fn render(&self, window: &MainWindow, app: &App, card: &ResultCard) {
        let (adapter, setup) = (window.global::<ResultAdapter>(), app.mode().setup());
        adapter.set_beaten(card.ladder.map_or(-1, i32::from));
        sync(&self.ratings, card.ratings.iter().map(rating_line).collect());
        let review = app.mode().play().and_then(|play| app.results().short_review(play));
        let accuracy = review.map(|it| accuracy(it, setup, None));
        adapter.set_brief(wording::joined(card.ratings.iter().map(brief).chain(accuracy)).into());
        adapter.set_has_review(review.is_some());
        if let Some(review) = review {
            self.show_review(&adapter, review, setup, card);
        }
    }

    fn show_review(
        &self,
        adapter: &ResultAdapter,
        review: &ShortReview,
        setup: &GameSetup,
        card: &ResultCard,
    ) {
        adapter.set_accuracy(accuracy(review, setup, card.usual_accuracy).into());
        let chances: Vec<_> =
            review.chances(setup.opponent().map_or(Stone::Black, Stone::other)).collect();
        let last = chances.len().saturating_sub(1);
        let error = review.error_number().and_then(|it| Some((it, chances.get(it)?)));
        adapter.set_error(error.map_or(GraphPoint { x: -1.0, y: 0.0 }, |(number, height)| {
            GraphPoint { x: number as f32 / last as f32, y: 1.0 - height }
        }));
        adapter.set_chances(polyline(chances.into_iter().enumerate(), last).into());

        let line = |heading: String, text: String, is_praise| ReviewLine {
            heading: heading.into(),
            text: text.into(),
            is_praise,
        };
        let praise = review.praise_text().map(|text| line(tr!("Well played"), text, true));
        let error = review.error_text().map(|text| line(tr!("One to look at"), text, false));
        sync(&self.remarks, praise.into_iter().chain(error).collect());
    }
}

fn rating_line(it: &RatingChange) -> RatingLine {
    let title = match it.pool {
        _ if !it.name.is_empty() => it.name.clone(),
        Pool::Go => tr!("Rating {}", format!("{:.0}", it.rating.points())),
        Pool::Gomoku | Pool::Renju => tr!("Rating"),
    };
    let value = match Rank::of(it.pool, it.rating.points()) {
        Some(rank) => format!("~{}", labels::rank(rank)),
        None => labels::strength(it.pool, it.rating.points()),
    };
    RatingLine {
        label: wording::joined([title, labels::provisional(it.rating)]).into(),
        value: value.into(),
        change: it.change.unwrap_or(0),
    }
}

fn brief(it: &RatingChange) -> String {
    let rating = match it.name.as_str() {
        "" => labels::rating(it.pool, it.rating.points()),
        name => {
            format!("{} {}", wording::label(name), labels::strength(it.pool, it.rating.points()))
        }
    };
    let mark = if it.rating.is_provisional() { "?" } else { "" };
    format!(
        "{rating}{mark}{}",
        it.change.map(|change| format!(" ({change:+})")).unwrap_or_default()
    )
}

fn accuracy(review: &ShortReview, setup: &GameSetup, usual: Option<u8>) -> String {
    let percent = |stone: Stone| review.accuracy[stone].map(|it| format!("{it:.0}%"));
    let of_people: Vec<_> = Stone::BOTH
        .into_iter()
        .filter(|&it| setup.players[it].is_here())
        .filter_map(percent)
        .collect();
    match (of_people.join(" – "), usual) {
        (own, _) if own.is_empty() => own,
        (own, Some(usual)) => tr!("Accuracy {}, usually {}", own, format!("{usual}%")),
        (own, None) => tr!("Accuracy {}", own),
    }
}
