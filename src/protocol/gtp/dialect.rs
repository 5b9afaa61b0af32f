//! The two extensions by which a GTP engine reports on its search.

use std::time::Duration;

use super::words::{colour_text, move_text, parse_move};
use crate::board::Size;
use crate::engine::Restriction;
use crate::engine::analysis::{Analysis, Candidate, Evaluation, SearchExtent};
use crate::game::{Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    KataGo,
    /// Leela Zero's `lz-analyze`, which Pachi speaks too.
    LeelaZero,
}

impl Dialect {
    pub const ALL: [Self; 2] = [Self::KataGo, Self::LeelaZero];

    /// The command that starts an analysis of about this length.
    pub fn command(
        self,
        position: &Position,
        time: Duration,
        breadth: usize,
        restriction: &Restriction,
    ) -> String {
        let (colour, size) = (colour_text(position.turn()), position.size());
        let centiseconds = (time.as_millis() / 20).clamp(2, 20);
        let command = match self {
            Self::KataGo => format!("kata-analyze {colour} {centiseconds} maxmoves {breadth}"),
            Self::LeelaZero => format!("lz-analyze {colour} {centiseconds}"),
        };
        let moves = position.grid().empty_points().map(Move::Place).chain([Move::Pass]);
        let avoided: Vec<_> =
            moves.filter(|&at| !restriction.allows(at)).map(|at| move_text(at, size)).collect();
        match avoided.is_empty() {
            true => command,
            false => format!("{command} avoid {colour} {} 1", avoided.join(",")),
        }
    }

    /// Parses a report. `None` for any other line.
    pub fn read(self, line: &str, size: Size) -> Option<Analysis> {
        let words: Vec<_> = line.split_whitespace().collect();
        let reports = words.strip_prefix(&["info"])?.split(|&word| word == "info");
        let candidates: Vec<_> = reports.filter_map(|words| self.candidate(words, size)).collect();
        let evaluation = candidates.first()?.evaluation;
        let visits = |it: &Candidate| match it.extent {
            Some(SearchExtent::Visits(visits)) => u64::from(visits),
            _ => 0,
        };
        Some(Analysis {
            nodes: candidates.iter().map(visits).sum(),
            candidates,
            ..Analysis::bare(evaluation)
        })
    }

    fn candidate(self, words: &[&str], size: Size) -> Option<Candidate> {
        let after = |key| words.iter().skip_while(move |&&word| word != key).skip(1);
        let number = |key| after(key).next()?.parse().ok().filter(|it: &f32| it.abs() < 1e6);
        let certainty = if self == Self::KataGo { 1.0 } else { 10_000.0 };
        let chances = (number("winrate")? / certainty).clamp(0.0, 1.0);
        let first = parse_move(after("move").next()?, size)?;
        let rest = after("pv").skip(1).map_while(|word| parse_move(word, size));
        let evaluation = Evaluation { chances, lead: number("scoreLead"), five: None };
        let extent =
            after("visits").next().and_then(|it| it.parse().ok()).map(SearchExtent::Visits);
        Some(Candidate { extent, ..Candidate::new([first].into_iter().chain(rest), evaluation) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Point;

    #[test]
    fn reports_are_read_as_far_as_they_make_sense() {
        let size = Size::square(9).unwrap();
        let line = "info move A9 visits 9 winrate 0.25 scoreLead -1.5 pv A9 pass B9 pvVisits 9 4 \
                    info move Z0 winrate 0.2 pv Z0 info move pass winrate nan info move B9 winrate 7";
        let found = Dialect::KataGo.read(line, size).unwrap();
        assert_eq!(found.evaluation, Evaluation { chances: 0.25, lead: Some(-1.5), five: None });
        let [a9, b9] = [0, 1].map(|x| Move::Place(Point::new(x, 0)));
        let lines: Vec<_> = found.candidates.iter().map(|it| &it.line[..]).collect();
        assert_eq!(lines, [&[a9, Move::Pass, b9][..], &[b9]]);

        let found = Dialect::LeelaZero.read("info move A9 winrate 7500 pv A9", size).unwrap();
        assert_eq!((found.evaluation.chances, found.evaluation.lead), (0.75, None));
        assert_eq!(Dialect::KataGo.read("= 2", size), None);
    }
}
