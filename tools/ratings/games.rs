//! The tables of matches, and the playing of one game.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tengen::arena::{Contestant, Match, Openings};
use tengen::board::Size;
use tengen::engine::SearchLimits;
use tengen::game::{GameSetup, GoRules, Level, Rules};
use tengen::go::RuleSet;
use tengen::gomoku::Rule;
use tengen::rating::{Conditions, Pool};

use crate::Result;

/// Level 10 gets a fixed search, so that the machine does not matter.
const GOMOKU_NODES: u64 = 300_000;
const GO_VISITS: u64 = 1_600;
const LONGEST_GOMOKU: usize = 150;

/// One row of a table.
#[derive(Serialize, Deserialize)]
pub struct Pairing {
    pub game: Pool,
    pub size: u8,
    /// In Go, Black's stones. In Gomoku, 1 for an empty board and 0 for a balanced opening.
    pub handicap: u8,
    /// A level, or the name of a peer.
    pub black: String,
    pub white: String,
    pub planned: usize,
    pub played: usize,
    /// Black's points.
    pub score: f64,
}

#[derive(clap::Args)]
pub struct Peers {
    /// NAME=COMMAND
    #[arg(long)]
    peer: Vec<String>,
}

impl Peers {
    fn contestant(&self, name: &str) -> Result<Contestant> {
        if let Ok(level) = name.parse() {
            return Ok(Contestant::Builtin(level));
        }
        let command = self.peer.iter().find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
        Ok(command.ok_or_else(|| format!("--peer {name}=COMMAND is missing"))?.parse()?)
    }
}

impl Pairing {
    pub fn conditions(&self) -> Result<Conditions> {
        let conditions = Conditions::of(&self.setup()?);
        Ok(if self.is_balanced() {
            Conditions { head_start: 0.0, ..conditions }
        } else {
            conditions
        })
    }

    /// Plays one game, and returns Black's points.
    pub fn play(&self, seed: u64, peers: &Peers) -> Result<f64> {
        let GameSetup { size, rules, .. } = self.setup()?;
        let contestants = [peers.contestant(&self.black)?, peers.contestant(&self.white)?];
        let is_unbounded =
            |it: &Contestant| matches!(it, Contestant::Builtin(it) if *it > Level::LADDER[8]);
        let is_go = self.game == Pool::Go;
        let nodes = if is_go { GO_VISITS } else { GOMOKU_NODES };
        // Two searches of Go would play the same game again and again.
        let searches =
            |it: &Contestant| matches!(it, Contestant::Builtin(it) if *it >= Level::LADDER[6]);
        let is_varied = self.is_balanced() || (is_go && contestants.iter().all(searches));
        let event = Match {
            search_limits: [SearchLimits {
                time: Duration::from_secs(300),
                nodes: contestants.iter().any(is_unbounded).then_some(nodes),
                threads: 1,
                is_awaited: false,
            }; 2],
            contestants,
            rules,
            size,
            longest: (!is_go).then_some(LONGEST_GOMOKU),
            openings: match is_varied {
                true => Openings::Levelled,
                false => Openings::Listed(vec![Vec::new()]),
            },
            seed,
            pairs: 1,
            sprt: None,
            concurrency: 1,
            folder: None,
        };
        let (report, _) = event.play_one(0);
        if let Some(cause) = report.forfeit {
            eprintln!("{} against {}: a forfeit: {cause}", self.black, self.white);
        }
        Ok(report.winner.map_or(0.5, |winner| f64::from(winner == 0)))
    }

    fn is_balanced(&self) -> bool {
        self.game != Pool::Go && self.handicap == 0
    }

    fn setup(&self) -> Result<GameSetup> {
        let (rule_set, handicap) = (RuleSet::Chinese, self.handicap);
        let rules = match self.game {
            Pool::Gomoku => Rule::Freestyle.into(),
            Pool::Renju => Rule::Renju.into(),
            Pool::Go => Rules::Go(GoRules {
                handicap,
                komi: rule_set.default_komi(handicap),
                ..rule_set.into()
            }),
        };
        let size = Size::square(self.size).ok_or("no such board")?;
        Ok(GameSetup { size, rules, ..GameSetup::default() })
    }
}

pub fn read_table(path: &Path) -> Result<Vec<Pairing>> {
    Ok(csv::Reader::from_path(path)?.deserialize().collect::<csv::Result<_>>()?)
}

/// The pairings advance together, so that a table is of use whenever it is stopped.
pub fn play_table(path: &Path, peers: &Peers) -> Result<()> {
    let mut table = read_table(path)?;
    loop {
        let open = table.iter_mut().enumerate().filter(|(_, it)| it.played < it.planned);
        let Some((row, next)) = open.min_by_key(|(_, it)| 1000 * it.played / it.planned) else {
            return Ok(());
        };
        next.score += next.play((10_000 * row + next.played) as u64, peers)?;
        next.played += 1;
        let mut writer = csv::Writer::from_writer(Vec::new());
        table.iter().try_for_each(|it| writer.serialize(it))?;
        let draft = path.with_extension("new");
        std::fs::write(&draft, writer.into_inner()?)?;
        std::fs::rename(draft, path)?;
    }
}
