//! Each player's puzzles, lessons and mistakes. A file is read when it is first needed.

use std::collections::BTreeMap;

use crate::game::ProfileId;
use crate::players::Roster;
use crate::store::{Advance, Problem, Progress, Store};

#[derive(Default)]
pub struct ProgressFiles {
    files: BTreeMap<ProfileId, Progress>,
    problems: Vec<Problem>,
}

impl ProgressFiles {
    /// A player's progress, with that of everyone who has been merged into them.
    pub fn of(&mut self, player: ProfileId, roster: &Roster, store: &mut Store) -> Progress {
        let mut progress = self.file(player, roster, store).clone();
        for other in roster.merged_into(player) {
            progress.absorb(self.file(other.id, roster, store));
        }
        progress
    }

    pub fn record(
        &mut self,
        player: ProfileId,
        advance: Advance,
        roster: &Roster,
        store: &mut Store,
    ) {
        self.file(player, roster, store).apply(advance.clone());
        store.save_progress(store.home().progress(player, roster), advance);
    }

    /// What was wrong with the files that have been read since the last call.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }

    fn file(&mut self, player: ProfileId, roster: &Roster, store: &mut Store) -> &mut Progress {
        self.files.entry(player).or_insert_with(|| {
            let (progress, problems) = store.read_progress(&store.home().progress(player, roster));
            self.problems.extend(problems);
            progress
        })
    }
}
