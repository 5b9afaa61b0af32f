//! Reading the `INFO PV` reports that Rapfi and Tengen send while they search.

use std::collections::BTreeMap;

use super::{parse_point, split_command};
use crate::board::Size;
use crate::engine::analysis::{Analysis, Candidate, Evaluation, SearchExtent};
use crate::game::Move;

#[derive(Default)]
pub struct Reports {
    /// The values of the report that is being read, by their keys.
    values: BTreeMap<String, String>,
    /// The latest whole report for each rank, with its nodes.
    by_rank: BTreeMap<u8, (Candidate, u64)>,
}

impl Reports {
    /// Takes any line of the engine's.
    pub fn read(&mut self, line: &str, size: Size) {
        let (word, rest) = split_command(line);
        match split_command(rest) {
            _ if word != "INFO" => {}
            (key, "DONE") if key == "PV" => {
                self.by_rank.extend(self.report(size));
                self.values.clear();
            }
            (key, value) => _ = self.values.insert(key, value.into()),
        }
    }

    /// `None` if no report has come.
    pub fn into_analysis(self) -> Option<Analysis> {
        let (mut candidates, mut nodes) = (Vec::<Candidate>::new(), 0_u64);
        for (candidate, own_nodes) in self.by_rank.into_values() {
            nodes = nodes.saturating_add(own_nodes);
            // A search that is cut short leaves older reports in the lower ranks.
            if candidates.iter().all(|it| it.at() != candidate.at()) {
                candidates.push(candidate);
            }
        }
        let evaluation = candidates.first()?.evaluation;
        Some(Analysis { candidates, nodes, ..Analysis::bare(evaluation) })
    }

    fn report(&self, size: Size) -> Option<(u8, (Candidate, u64))> {
        let value = |key: &str| self.values.get(key).map(String::as_str);
        let chances = value("WINRATE")?.parse().ok().filter(|it| (0.0..=1.0).contains(it))?;
        let plies = value("EVAL").and_then(|it| it.split_once('M')?.1.parse::<u8>().ok());
        let evaluation = Evaluation { chances, lead: None, five: plies.map(|it| it.div_ceil(2)) };
        let points = value("BESTLINE")?.split_whitespace().map_while(|it| parse_point(it, size));
        let extent = value("DEPTH").and_then(|it| it.parse().ok()).filter(|&it| it > 0);
        let candidate = Candidate::new(points.map(Move::Place), evaluation);
        let candidate = Candidate { extent: extent.map(SearchExtent::Depth), ..candidate };
        let nodes = value("NODES").and_then(|it| it.parse().ok()).unwrap_or(0);
        (!candidate.line.is_empty()).then_some((value("PV")?.parse().ok()?, (candidate, nodes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_whole_report_of_each_rank_counts() {
        let report = |rank: u8, eval: &str, rate: &str, line: &str| {
            format!(
                "INFO PV {rank}\nINFO DEPTH 4\nINFO NODES 10\nINFO EVAL {eval}\nMESSAGE hello\n\
                 INFO WINRATE {rate}\nINFO BESTLINE {line}\nINFO PV DONE\n"
            )
        };
        let text = [
            report(0, "12", "0.55", "1,1 2,2"),
            report(1, "3", "0.51", "3,3"),
            report(2, "-M4", "0", "4,4 99,99 5,5"),
            report(0, "+M5", "1", "3,3 2,2"),
            report(3, "0", "NaN", "6,6"),
            "INFO PV 0\nINFO WINRATE 0.1".into(),
        ];
        let mut reports = Reports::default();
        text.concat().lines().for_each(|line| reports.read(line, Size::square(15).unwrap()));
        let found = reports.into_analysis().unwrap().candidates;
        let found: Vec<_> = found.iter().map(|it| (it.line.len(), it.evaluation.five)).collect();
        assert_eq!(found, [(2, Some(3)), (1, Some(2))]);
    }
}
