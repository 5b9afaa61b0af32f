//! A teacher's problem files, as sets.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tr::tr;

use crate::app::puzzle_set::{PuzzleSet, PuzzleSource};
use crate::coach::puzzle::{self, Puzzle};
use crate::engine::StopSignal;
use crate::formats;
use crate::store::{file_name, sgf_files};

#[derive(Default)]
pub struct ProblemSets {
    pub sets: Vec<PuzzleSet>,
    /// The names of the files that were left out, wholly or in part, each with the cause.
    pub refused: Vec<(String, String)>,
}

/// A file of several problems is a set, and so are the files of one problem that share a folder.
/// A drive holds games too, so only the files of `folder` are refused aloud.
pub fn find_problem_sets(folder: &Path, drives: &[PathBuf], stop: &StopSignal) -> ProblemSets {
    let mut found = ProblemSets::default();
    for root in [folder].into_iter().chain(drives.iter().map(PathBuf::as_path)) {
        let name = |path: &Path| match path.strip_prefix(root) {
            Ok(below) if path != root || root == folder => below.display().to_string(),
            _ => file_name(path),
        };
        let mut groups: Vec<(PathBuf, String, Vec<Puzzle>)> = Vec::new();
        for file in sgf_files(root).into_iter().take_while(|_| !stop.is_cancelled()) {
            let (puzzles, complaint) = read(&file);
            found.refused.extend(complaint.filter(|_| root == folder).map(|it| (name(&file), it)));
            let (owner, title) = match (puzzles.len(), file.parent()) {
                (0, _) => continue,
                (1, Some(parent)) => (parent, name(parent)),
                _ => (file.as_path(), name(&file.with_extension(""))),
            };
            let kind = |puzzles: &[Puzzle]| puzzles.first().map(|it| it.setup().rules.kind());
            match groups.iter_mut().find(|it| it.0 == owner && kind(&it.2) == kind(&puzzles)) {
                Some((.., others)) => others.extend(puzzles),
                None => groups.push((owner.into(), title, puzzles)),
            }
        }
        let set = |(_, title, puzzles)| PuzzleSet::new(PuzzleSource::File(title), puzzles);
        found.sets.extend(groups.into_iter().map(set));
    }
    found
}

/// A file's problems, and what is wrong with the rest of it.
fn read(file: &Path) -> (Vec<Puzzle>, Option<String>) {
    let games: Vec<_> = match formats::read_file(file) {
        Ok(document) => document.into_games().into_iter().map(Arc::new).collect(),
        Err(error) => return (Vec::new(), Some(tr!("{}: {}", tr!("Cannot be read"), error))),
    };
    let (mut with_problems, puzzles): (Vec<_>, Vec<_>) = puzzle::from_games(&games).unzip();
    with_problems.dedup();
    let complaint = match games.len() - with_problems.len() {
        _ if puzzles.is_empty() => Some(tr!("This record holds no problem with an answer")),
        0 => None,
        skipped => Some(tr!("Left out, since they have no answer: {}", skipped)),
    };
    (puzzles, complaint)
}
