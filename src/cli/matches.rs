use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, seconds};
use crate::arena::{Contestant, Match, Openings, Report, Sprt, SprtVerdict, Standing, elo};
use crate::board::Size;
use crate::engine::SearchLimits;
use crate::game::{GameKind, GoRules, Rules};
use crate::go::{self, RuleSet, Score};
use crate::gomoku::Rule;

/// With a limit on nodes, time only tells an engine that hangs.
const TIME_WITH_NODES: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Arguments {
    /// level:N for Tengen itself, or a Gomocup or GTP engine with its arguments, as in
    /// "gnugo --mode gtp"
    first: Contestant,
    /// Its opponent, named in the same way
    second: Contestant,
    /// [default: that of the rule]
    #[arg(long)]
    game: Option<GameKind>,
    /// freestyle, standard, renju or caro; for Go, chinese, japanese, korean, aga, new-zealand or
    /// tromp-taylor [default: the first]
    #[arg(long, alias = "rules", value_parser = rule)]
    rule: Option<Rules>,
    /// The side of the board [default: 15, or 19 for Go]
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// For Go [default: the usual one for the rules and the handicap]
    #[arg(long, value_name = "POINTS", value_parser = komi, allow_hyphen_values = true)]
    komi: Option<Score>,
    /// For Go: Black's stones, on the usual points
    #[arg(long, value_name = "N")]
    handicap: Option<u8>,
    /// At most so many games, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = up_to(1_000_000))]
    games: usize,
    /// The time for a move, or each engine's as in 0.1,1 [default: 0.3, 1 for Go, or 30 with --nodes]
    #[arg(long, value_name = "S", value_parser = times)]
    seconds: Option<[Duration; 2]>,
    /// The nodes or visits for a move, for engines that can be told
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The threads of each engine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(256))]
    threads: usize,
    /// How many games are played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(256))]
    concurrency: usize,
    /// One opening to a line, as in "h8 i9 j10" [default: a few stones that Tengen finds level]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Call a game a draw after so many moves
    #[arg(long, value_name = "N", value_parser = up_to(1000))]
    draw_after: Option<usize>,
    /// Stop once it is clear whether the first is LOW or HIGH Elo stronger
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Keep the games in this folder. The same command resumes from them
    #[arg(long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// For Tengen's openings and random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    /// Or what is wrong with the flags, taken together.
    fn board(&self) -> Result<(Size, Rules), String> {
        let rules = self.rule.unwrap_or(match self.game {
            Some(GameKind::Go) => Rules::Go(RuleSet::default().into()),
            Some(GameKind::Gomoku) | None => Rule::default().into(),
        });
        let kind = rules.kind();
        if self.game.is_some_and(|game| game != kind) {
            return Err(format!("--rule {} is not for that game", rules.name().to_lowercase()));
        }
        let size = self.size.map_or(Some(kind.default_size()), |side| kind.size(side, side));
        let sides = kind.sides();
        let size = size.ok_or(format!("--size: expected {} to {}", sides.start(), sides.end()))?;
        let Rules::Go(rules) = rules else {
            let is_plain = self.komi.is_none() && self.handicap.is_none();
            return is_plain.then_some((size, rules)).ok_or("only Go has komi and handicap".into());
        };
        let (handicap, most) = (self.handicap.unwrap_or(0), go::max_fixed_handicap(size));
        if handicap > most.max(1) {
            return Err(format!("--handicap: this board has points for {most} stones"));
        }
        let komi = self.komi.unwrap_or(rules.rule_set.default_komi(handicap));
        Ok((size, Rules::Go(GoRules { komi, handicap, ..rules })))
    }
}

fn times(text: &str) -> Result<[Duration; 2], &'static str> {
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    Ok([seconds(first)?, seconds(second)?])
}

pub fn run(arguments: Arguments, output: &mut impl Write) -> Result<(), Failure> {
    let (size, rules) = arguments
        .board()
        .unwrap_or_else(|fault| clap::Error::raw(ErrorKind::ValueValidation, fault + "\n").exit());
    let Arguments { first, second, seconds, nodes, threads, .. } = arguments;
    let default_time = match rules.kind() {
        _ if nodes.is_some() => TIME_WITH_NODES,
        GameKind::Gomoku => Duration::from_millis(300),
        // GTP has no shorter time.
        GameKind::Go => Duration::from_secs(1),
    };
    let openings = arguments.openings.map(|path| Openings::read(&path, size, rules)).transpose()?;
    let event = Match {
        contestants: [first, second],
        rules,
        size,
        search_limits: seconds.unwrap_or([default_time; 2]).map(|time| SearchLimits {
            time,
            nodes,
            threads,
            is_awaited: false,
        }),
        longest: arguments.draw_after,
        openings: openings.unwrap_or(Openings::Levelled),
        seed: arguments.seed,
        pairs: arguments.games.div_ceil(2),
        sprt: arguments.sprt,
        concurrency: arguments.concurrency,
        folder: arguments.output,
    };
    if nodes.is_some() && matches!(&event.openings, Openings::Listed(it) if it.len() < event.pairs)
    {
        _ = writeln!(
            io::stderr(),
            "tengen: openings recur, so games with a limit on nodes may too, and the interval be too narrow"
        );
    }
    let style = ProgressStyle::with_template("{pos} of {len} games: {msg}").expect("it is valid");
    let bar = ProgressBar::new(2 * event.pairs as u64).with_style(style);
    let standing = event.play(|report, standing| show_progress(&event, report, standing, &bar))?;
    bar.finish_and_clear();
    Ok(if arguments.json {
        write_json(&event, &standing, output)
    } else {
        write_text(&event, &standing, output)
    }?)
}

fn show_progress(event: &Match, report: &Report, standing: &Standing, bar: &ProgressBar) {
    if let Some((cause, winner)) = report.forfeit.as_ref().zip(report.winner) {
        let (loser, game) = (event.contestants[1 - winner].name(), report.game + 1);
        bar.suspend(|| _ = writeln!(io::stderr(), "{loser} forfeits game {game}: {cause}"));
    }
    bar.set_position(standing.games() as u64);
    bar.set_message(score(standing));
}

fn score(standing: &Standing) -> String {
    let Standing { wins: [won, lost], draws, .. } = standing;
    format!("+{won} ={draws} -{lost}, {:.1}%", 100.0 * standing.score())
}

fn write_text(event: &Match, standing: &Standing, output: &mut impl Write) -> io::Result<()> {
    let ([first, second], [low, high]) =
        (event.contestants.each_ref().map(Contestant::name), standing.interval());
    writeln!(
        output,
        "{first} against {second}: {} games, {}, {}",
        standing.games(),
        event.rules.name(),
        event.size
    )?;
    writeln!(
        output,
        "Score     {} (95% interval {:.1}-{:.1}%)",
        score(standing),
        100.0 * low,
        100.0 * high
    )?;
    writeln!(
        output,
        "Elo       {:+.0} (95% interval {:+.0} to {:+.0})",
        elo(standing.score()),
        elo(low),
        elo(high)
    )?;
    let ([own, other], [ours, theirs]) = (standing.seconds_per_move(), standing.forfeits);
    writeln!(output, "A move    {own:.3} s and {other:.3} s")?;
    writeln!(output, "Forfeits  {ours} and {theirs}")?;
    if let Some(sprt) = event.sprt {
        let verdict = match standing.verdict(sprt) {
            SprtVerdict::Low => format!("{:+} Elo is accepted", sprt.low),
            SprtVerdict::High => format!("{:+} Elo is accepted", sprt.high),
            SprtVerdict::Open => "undecided".into(),
        };
        writeln!(
            output,
            "SPRT      {verdict} (LLR {:+.2}, bounds ±{:.2})",
            standing.evidence(sprt),
            Sprt::bound()
        )?;
    }
    Ok(())
}

/// An infinite Elo becomes `null`.
fn write_json(event: &Match, standing: &Standing, output: &mut impl Write) -> io::Result<()> {
    let sprt = |sprt: Sprt| serde_json::json!({"low": sprt.low, "high": sprt.high, "llr": standing.evidence(sprt), "verdict": standing.verdict(sprt)});
    let summary = serde_json::json!({
        "engines": event.contestants.each_ref().map(Contestant::name),
        "games": standing.games(),
        "wins": standing.wins[0],
        "draws": standing.draws,
        "losses": standing.wins[1],
        "pairs": standing.pairs,
        "score": standing.score(),
        "score_interval": standing.interval(),
        "elo": elo(standing.score()),
        "elo_interval": standing.interval().map(elo),
        "seconds_per_move": standing.seconds_per_move(),
        "forfeits": standing.forfeits,
        "sprt": event.sprt.map(sprt),
    });
    writeln!(output, "{summary}")
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

fn rule(text: &str) -> Result<Rules, &'static str> {
    let gomoku = Rule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text));
    let named = gomoku.map(Rules::from).or_else(|| Some(Rules::Go(RuleSet::parse(text)?.into())));
    named.ok_or("expected freestyle, standard, renju or caro, or a rule set of Go such as chinese")
}

fn komi(text: &str) -> Result<Score, &'static str> {
    Score::parse(text).ok_or("expected points, such as 7.5")
}
