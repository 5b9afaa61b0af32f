//! A game's events as announcements, sounds and notices.

use crate::app::context::Context;
use crate::app::sound::Sound;
use crate::app::wording;
use crate::coach::Advice;
use crate::game::{Event, Phase, Table};

pub fn tell(events: &[Event], table: &Table, cx: &mut Context) {
    if events.is_empty() {
        return;
    }
    if events.iter().any(|event| matches!(event, Event::Moved(_) | Event::Ended(_))) {
        cx.notices.forget_hint();
    }
    let sentences: Vec<String> = events.iter().map(|&event| wording::event(event, table)).collect();
    cx.announce(sentences.join(" "));
    // Two sounds at once would only queue up, and the last says the most.
    let opponent = table.setup().opponent();
    if let Some(sound) = events.iter().rev().find_map(|&event| Sound::of(event, opponent)) {
        cx.play(sound);
    }
    for (&event, sentence) in events.iter().zip(sentences) {
        show_notice(event, sentence, table, cx);
    }
}

/// Shows a notice for an event that the board itself does not show.
fn show_notice(event: Event, sentence: String, table: &Table, cx: &mut Context) {
    let person = table.setup().opponent().map(|stone| table.seat_of(stone.other()));
    match event {
        Event::Moved(played) if played.at.point().is_none() && table.phase() == Phase::Play => {
            cx.hint(sentence);
        }
        // The panel for fingers has no line for the opening's name.
        Event::Moved(_) if cx.is_touch() && table.position().move_count() == 3 => {
            if let Some(opening) = table.position().renju_opening() {
                cx.hint(wording::opening(opening));
            }
        }
        Event::Chose(seat, _) if Some(seat) != person => cx.hint(sentence),
        Event::DrawDeclined => cx.hint(sentence),
        Event::CountDisputed(objection) => {
            let stones = objection.point().into_iter().collect();
            cx.advise(Advice { text: sentence, stones, ..Advice::default() });
        }
        Event::Resumed => cx.notices.forget_engine_error(),
        _ => {}
    }
}
