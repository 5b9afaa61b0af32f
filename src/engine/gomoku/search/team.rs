//! Lazy SMP: more threads search the same position, and help by what they leave in the table.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::{Effort, Ranking, Search};
use crate::engine::gomoku::budget::Budget;
use crate::engine::gomoku::score::is_win;

impl Search<'_> {
    /// [`Search::deepen`] with helpers. Gives the nodes that they searched.
    pub fn deepen_with(
        &mut self,
        helpers: usize,
        ranking: &mut Ranking,
        report: impl FnMut(&mut Self, &Ranking),
    ) -> u64 {
        let (is_done, table, parameters) = (AtomicBool::new(false), self.table, self.parameters);
        thread::scope(|scope| {
            let help = |number: usize| {
                let (position, mut ranking) = (self.position.clone(), ranking.clone());
                // Different starting depths keep the threads from duplicating work.
                let first_depth = 2 + number as i32 % 3;
                let effort = Effort { first_depth, saves_time: false, ..self.effort };
                let budget = Budget::new(Duration::MAX, u64::MAX, &is_done);
                let work = move || {
                    let mut search = Search::new(position, table, parameters, effort, budget);
                    search.deepen(&mut ranking, |_, _| ());
                    (ranking, search.nodes())
                };
                // If a thread cannot be spawned, the search is only slower.
                thread::Builder::new().spawn_scoped(scope, work).ok()
            };
            let helpers: Vec<_> = (0..helpers).filter_map(help).collect();
            self.deepen(ranking, report);
            is_done.store(true, Ordering::Relaxed);

            let trust = |it: &Ranking| (it.score.filter(|&score| is_win(score)), it.depth);
            let mut nodes = 0;
            for (found, searched) in helpers.into_iter().filter_map(|it| it.join().ok()) {
                nodes += searched;
                if trust(&found) > trust(ranking) {
                    *ranking = found;
                }
            }
            nodes
        })
    }
}
