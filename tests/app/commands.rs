//! The table of commands.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use tengen::app::{Command, Dialog, Unavailable};

use crate::player::{FRIENDS, Player};

#[test]
fn no_two_commands_share_their_keys() {
    let chords: Vec<_> = Command::ALL.iter().filter_map(|it| Some(it.keys()?.chord)).collect();
    assert_eq!(BTreeSet::from_iter(&chords).len(), chords.len());
}

#[test]
fn a_command_that_is_unavailable_changes_nothing() {
    let openers: [&[Command]; 4] =
        [&[], &[Command::ToggleStudy], &[Command::Lesson], &[Command::Settings]];
    for opener in openers {
        let mut player = Player::with(FRIENDS);
        player.play("h8 h9");
        player.run(opener);
        player.finish_writing();
        let revisions = |it: &Player| (it.app.board_revision(), it.app.dialogs().revision());
        let before = revisions(&player);
        for &command in Command::ALL {
            if player.app.availability(command).is_err() {
                player.send(command);
                assert_eq!(revisions(&player), before, "{command:?} after {opener:?}");
            }
        }
    }
}

#[test]
fn a_puzzle_cannot_be_saved() {
    let mut player = Player::with("");
    player.run(&[Command::Lesson]);
    assert_eq!(player.app.availability(Command::Save), Err(Unavailable::InPuzzle));
    player.run(&[Command::LeaveDrill, Command::Save]);
    assert!(matches!(player.dialog(), Some(Dialog::Files(_))));
}

#[test]
#[cfg(target_os = "linux")]
fn an_engines_log_opens_over_a_dialog() {
    let folder = tempfile::tempdir().unwrap();
    let engine = crate::support::engines::script(folder.path(), "echo out of cheese >&2; exit 1");
    let mut player = Player::with(&format!(
        "gomoku.opponent = 'engine'\n[[engines]]\npath = '/bin/sh'\narguments = [{engine:?}]"
    ));
    player.play("h8");
    player.await_notice("sh cannot play");
    player.run(&[Command::Settings, Command::ShowLog]);
    assert!(matches!(player.dialog(), Some(Dialog::EngineLog(log)) if log.contains("cheese")));
    player.run(&[Command::CloseOverlay]);
    assert!(matches!(player.dialog(), Some(Dialog::Settings(_))));
}

/// `TENGEN_UPDATE_DOCS=1` writes the page instead of comparing it.
#[test]
#[cfg(not(target_os = "macos"))]
fn the_reference_lists_every_key() {
    let player = Player::with("");
    let rows: String = (Command::ALL.iter())
        .filter_map(|command| {
            let keys = command.keys()?.label();
            Some(format!("| {} | {keys} |\n", command.title(player.app.situation())))
        })
        .collect();
    let page = format!(
        "<!-- Generated: TENGEN_UPDATE_DOCS=1 cargo test --no-default-features --test app -->\n\n\
         # Keys\n\n\
         F1 shows this list in the window. On macOS, Ctrl is the Command key, and \"Make this the \
         main line\"\nneeds Shift too. A letter alone works while no text field has the focus.\n\n\
         | command | keys |\n|---|---|\n{rows}"
    );
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference/keys.md");
    if std::env::var_os("TENGEN_UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), page);
}
