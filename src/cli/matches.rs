use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;

use super::{Failure, seconds};
use crate::arena::{Entrant, Match, Openings, Report, Sprt, Standing, Verdict, elo};
use crate::board::Size;
use crate::engine::Allowance;
use crate::gomoku::{Rule, SIDES};

/// With a limit on nodes, time only tells an engine that hangs.
const TIME_WITH_NODES: Duration = Duration::from_secs(30);
const USUAL_TIME: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Arguments {
    /// level:N for Tengen itself, or a Gomocup engine with its arguments, as in "./pbrain-x -q"
    first: Entrant,
    /// Its opponent, named in the same way
    second: Entrant,
    /// freestyle, standard, renju or caro
    #[arg(long, default_value = "freestyle", value_parser = rule)]
    rule: Rule,
    /// The side of the board
    #[arg(long, value_name = "N", default_value = "15", value_parser = size)]
    size: Size,
    /// At most so many games, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = up_to(1_000_000))]
    games: usize,
    /// The time for a move [default: 0.3, or 30 with --nodes]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The nodes for a move, for engines that count them
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The threads of each engine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(256))]
    threads: usize,
    /// How many games are played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(256))]
    concurrency: usize,
    /// One opening to a line, as in "h8 i9 j10" [default: five stones that Tengen finds level]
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
    /// For Tengen's openings and whims
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, output: &mut impl Write) -> Result<(), Failure> {
    let Arguments { first, second, rule, size, seconds, nodes, threads, .. } = arguments;
    let usual_time = if nodes.is_some() { TIME_WITH_NODES } else { USUAL_TIME };
    let openings = arguments.openings.map(|path| Openings::read(&path, size, rule)).transpose()?;
    let event = Match {
        entrants: [first, second],
        rule,
        size,
        allowance: Allowance { time: seconds.unwrap_or(usual_time), nodes, threads },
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
        eprintln!(
            "tengen: openings recur, so games with a limit on nodes may too, and the interval be too narrow"
        );
    }
    let standing = event.play(|report, standing| _ = show_progress(&event, report, standing))?;
    clear_progress()?;
    Ok(if arguments.json {
        write_json(&event, &standing, output)
    } else {
        write_text(&event, &standing, output)
    }?)
}

fn show_progress(event: &Match, report: &Report, standing: &Standing) -> io::Result<()> {
    let mut stderr = io::stderr();
    clear_progress()?;
    if let Some((cause, winner)) = report.forfeit.as_ref().zip(report.winner) {
        writeln!(
            stderr,
            "{} forfeits game {}: {cause}",
            event.entrants[1 - winner].name(),
            report.game + 1
        )?;
    }
    if stderr.is_terminal() {
        write!(stderr, "{} of {} games: {}", standing.games(), 2 * event.pairs, score(standing))?;
    }
    Ok(())
}

fn clear_progress() -> io::Result<()> {
    if io::stderr().is_terminal() { write!(io::stderr(), "\r\x1b[K") } else { Ok(()) }
}

fn score(standing: &Standing) -> String {
    let Standing { wins: [won, lost], draws, .. } = standing;
    format!("+{won} ={draws} -{lost}, {:.1}%", 100.0 * standing.score())
}

fn write_text(event: &Match, standing: &Standing, output: &mut impl Write) -> io::Result<()> {
    let ([first, second], [low, high]) =
        (event.entrants.each_ref().map(Entrant::name), standing.interval());
    writeln!(
        output,
        "{first} against {second}: {} games, {}, {}",
        standing.games(),
        event.rule.name(),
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
            Verdict::Low => format!("{:+} Elo is accepted", sprt.low),
            Verdict::High => format!("{:+} Elo is accepted", sprt.high),
            Verdict::Open => "undecided".into(),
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
        "engines": event.entrants.each_ref().map(Entrant::name),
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

fn rule(text: &str) -> Result<Rule, &'static str> {
    let named = Rule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text));
    named.ok_or("expected freestyle, standard, renju or caro")
}

fn size(text: &str) -> Result<Size, String> {
    let size = text.parse().ok().filter(|side| SIDES.contains(side)).and_then(Size::square);
    size.ok_or_else(|| format!("expected {} to {}", SIDES.start(), SIDES.end()))
}
