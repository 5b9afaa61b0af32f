use tr::tr;

use crate::app::banner::{Banner, Offer};
use crate::app::{App, Command};
use crate::game::GameKind;

/// The short list of actions beside a game, the most needed first. It stays the same while the
/// game goes on.
pub fn buttons(app: &App, banner: &Banner) -> Vec<Offer> {
    let offer = |command: Command| Offer { label: command.label(app.situation()), command };
    // The touch panel's banner has room for one button only.
    let moved = if app.is_touch() { banner.secondary.clone() } else { None };
    if moved.is_some() || banner.tertiary.is_some() || banner.ending.is_some() {
        // Whoever played at a shared screen can take the game home.
        let qr_code = banner.ending.filter(|_| app.is_touch()).map(|_| offer(Command::ShowQrCode));
        return [Some(offer(Command::Undo)), qr_code, moved, banner.tertiary.clone()]
            .into_iter()
            .flatten()
            .collect();
    }
    let setup = app.mode().setup();
    if app.is_touch() && app.offers_lesson() {
        let elsewhere = match setup.rules.kind() {
            GameKind::Gomoku => tr!("Go, puzzles…"),
            GameKind::Go => tr!("Puzzles…"),
        };
        return vec![
            Offer { label: tr!("How to play"), command: Command::Lesson },
            Offer { label: elsewhere, command: Command::Home },
        ];
    }
    let pass = Command::Pass.is_relevant(app.situation()).then_some(Command::Pass);
    let draw = (!app.situation().has_computer()).then_some(Command::OfferDraw);
    [Some(Command::Undo), pass, Some(Command::Hint), draw]
        .into_iter()
        .flatten()
        .map(offer)
        .collect()
}
