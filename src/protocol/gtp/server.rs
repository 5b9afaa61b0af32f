//! The commands that Tengen answers as a GTP engine.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::analysis::{AnalysisRequest, Flavour};
use super::script::Script;
use super::timer::Timer;
use super::words::{
    colour, colour_text, exactly, expected, move_text, number, parse_move, points_text, seconds,
};
use crate::board::{ByStone, Point, Size, Stone};
use crate::engine::SearchLimits;
use crate::engine::go::network::Network;
use crate::engine::go::{Engine, Estimate, Limits, Position, dead_stones};
use crate::formats;
use crate::game::{Action, GameKind, GameSetup, Level, Move, Played, Record, Replay, property};
use crate::go::{self, Refusal, RuleSet, Score, notation};

pub struct Options {
    pub level: Level,
    pub threads: usize,
    pub visits: Option<u64>,
    pub may_resign: bool,
    /// In place of the built-in networks.
    pub network: Option<Arc<Network>>,
    pub seed: u64,
}

type Answer = Result<String, String>;
type Handler = fn(&mut Server, &[&str]) -> Answer;

const COMMANDS: [(&str, Handler); 29] = [
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |_, _| Ok("Tengen".into())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", |_, words| exactly(words).map(|[name]| handler(name).is_some().to_string())),
    ("list_commands", |_, _| Ok(COMMANDS.map(|(name, _)| name).join("\n"))),
    ("quit", |_, _| Ok(String::new())),
    ("boardsize", |server, words| exactly(words).and_then(|[side]| server.resize(side, side))),
    ("rectangular_boardsize", |server, words| {
        exactly(words).and_then(|[x, y]| server.resize(x, y))
    }),
    ("clear_board", |server, _| server.clear(server.script.size())),
    ("komi", Server::komi),
    ("kgs-rules", Server::rules),
    ("fixed_handicap", Server::fixed_handicap),
    ("place_free_handicap", Server::place_free_handicap),
    ("set_free_handicap", Server::set_free_handicap),
    ("play", Server::play),
    ("undo", Server::undo),
    ("genmove", |server, words| server.generate(words, false)),
    ("kgs-genmove_cleanup", |server, words| server.generate(words, true)),
    ("reg_genmove", |server, words| server.think(words, false).map(|it| server.text_of(it))),
    ("lz-analyze", |server, words| server.start_analysis(Flavour::LeelaZero, words)),
    ("kata-analyze", |server, words| server.start_analysis(Flavour::KataGo, words)),
    ("stop", |_, _| Ok(String::new())),
    ("time_settings", Server::time_settings),
    ("kgs-time_settings", Server::kgs_time_settings),
    ("time_left", Server::time_left),
    ("loadsgf", Server::load),
    ("final_status_list", Server::status_list),
    ("final_score", Server::score),
    ("showboard", Server::show),
];

fn handler(name: &str) -> Option<Handler> {
    COMMANDS.iter().find(|(known, _)| *known == name).map(|&(_, handler)| handler)
}

pub struct Server {
    options: Options,
    engine: Engine,
    /// The rule set that the controller chose, also used for a record that names none.
    rule_set: RuleSet,
    script: Script,
    /// The position at the end of the script.
    position: Position,
    /// The timer that each side starts a game with.
    timer: Option<Timer>,
    timers: ByStone<Option<Timer>>,
    /// What the last command has asked for. It goes on until the next one.
    analysis: Option<AnalysisRequest>,
}

impl Server {
    pub fn new(options: Options) -> Self {
        let rule_set = RuleSet::default();
        let script = Script::new(go::DEFAULT_SIZE, rule_set.into());
        let engine = Engine::new(options.network.clone(), options.seed);
        engine.prepare(options.level);
        let (position, timers) = (script.position(), ByStone::default());
        Self { options, engine, rule_set, script, position, timer: None, timers, analysis: None }
    }

    /// `words` are a command and its arguments.
    pub fn answer(&mut self, words: &[&str]) -> Answer {
        let handler = words.first().and_then(|name| handler(name)).ok_or("unknown command")?;
        handler(self, &words[1..])
    }

    pub fn analysis_interval(&self) -> Option<Duration> {
        self.analysis.as_ref().map(|it| it.interval)
    }

    /// Searches on for this long, and tells what has been found so far.
    pub fn analyse(&mut self, time: Duration) -> String {
        let Some(request) = &self.analysis else { return String::new() };
        let mut position = self.position.clone();
        position.give_turn(request.stone);
        let moves =
            self.engine.ponder(&position, time, self.options.threads, |at| request.allows(at));
        let estimate =
            request.wants_ownership.then(|| Estimate::new(&self.engine.network(), &position));
        request.report(&moves, estimate.as_ref().map(|it| &it.ownership), position.size())
    }

    pub fn end_analysis(&mut self) {
        if self.analysis.take().is_some_and(|it| it.is_restricted()) {
            self.engine.forget();
        }
    }

    fn start_analysis(&mut self, flavour: Flavour, words: &[&str]) -> Answer {
        let request =
            AnalysisRequest::parse(flavour, words, self.position.turn(), self.script.size())?;
        if request.is_restricted() {
            self.engine.forget();
        }
        self.analysis = Some(request);
        Ok(String::new())
    }

    fn edit(&mut self, change: impl FnOnce(&mut Script)) -> Answer {
        change(&mut self.script);
        self.position = self.script.position();
        Ok(String::new())
    }

    fn resize(&mut self, width: &str, height: &str) -> Answer {
        let side = |word| number::<i64>(word).map(|side| side.try_into().unwrap_or(0));
        self.clear(GameKind::Go.size(side(width)?, side(height)?).ok_or("unacceptable size")?)
    }

    fn clear(&mut self, size: Size) -> Answer {
        self.timers = ByStone::from_fn(|_| self.timer);
        self.edit(|script| {
            script.rules.handicap = 0;
            *script = Script::new(size, script.rules);
        })
    }

    fn komi(&mut self, words: &[&str]) -> Answer {
        let [word] = exactly(words)?;
        let komi = Score::parse(word).ok_or_else(|| expected("a komi", word))?;
        self.edit(|script| script.rules.komi = komi)
    }

    fn rules(&mut self, words: &[&str]) -> Answer {
        let [word] = exactly(words)?;
        let rule_set = RuleSet::parse(word).ok_or_else(|| expected("a rule set", word))?;
        self.rule_set = rule_set;
        self.edit(|script| script.rules.rule_set = rule_set)
    }

    fn fixed_handicap(&mut self, words: &[&str]) -> Answer {
        let (stones, size) = (self.handicap_size(exactly(words)?)?, self.script.size());
        let points = go::fixed_handicap(size, stones).ok_or("invalid number of stones")?;
        self.set_handicap(&points).map(|_| points_text(points, size))
    }

    fn place_free_handicap(&mut self, words: &[&str]) -> Answer {
        let stones = self.handicap_size(exactly(words)?)?;
        let (mut position, mut points) = (self.position.afresh(Stone::Black), Vec::new());
        while points.len() < stones.into()
            && let Some(point) = self.engine.handicap_stone(&position, stones, self.options.level)
        {
            points.push(point);
            position.play(Move::Place(point));
            position.give_turn(Stone::Black);
        }
        self.set_handicap(&points).map(|_| points_text(points, position.size()))
    }

    fn set_free_handicap(&mut self, words: &[&str]) -> Answer {
        let size = self.script.size();
        let points = words.iter().map(|word| notation::parse(word, size));
        let points: BTreeSet<_> = points.collect::<Option<_>>().ok_or("bad vertex list")?;
        if points.len() < words.len() || !(2..size.area().min(256)).contains(&points.len()) {
            return Err("bad vertex list".into());
        }
        self.set_handicap(&Vec::from_iter(points))
    }

    fn handicap_size(&self, [word]: [&str; 1]) -> Result<u8, String> {
        let stones = u8::try_from(number::<i64>(word)?).ok();
        let fits = |&stones: &u8| (2..self.script.size().area()).contains(&stones.into());
        Ok(stones.filter(fits).ok_or("invalid number of stones")?)
    }

    fn set_handicap(&mut self, points: &[Point]) -> Answer {
        if self.position.grid().stones().next().is_some() {
            return Err("board not empty".into());
        }
        self.edit(|script| {
            *script = Script::new(script.size(), script.rules);
            script.rules.handicap = points.len() as u8;
            points.iter().for_each(|&point| script.start[point] = Some(Stone::Black));
        })
    }

    fn play(&mut self, words: &[&str]) -> Answer {
        let [stone, at] = exactly(words)?;
        let stone = colour(stone)?;
        let at = parse_move(at, self.script.size()).ok_or_else(|| expected("a vertex", at))?;
        // Controllers differ on superko, and it is for them to referee it.
        let is_playable = |point| {
            self.position.grid()[point].is_none()
                && matches!(
                    self.position.game().check(stone, point),
                    Ok(()) | Err(Refusal::Superko { .. })
                )
        };
        if !at.point().is_none_or(is_playable) {
            return Err("illegal move".into());
        }
        self.make(Played { stone, at });
        Ok(String::new())
    }

    fn make(&mut self, played: Played) {
        self.script.moves.push(played);
        self.position.play_as(played);
    }

    fn undo(&mut self, _: &[&str]) -> Answer {
        self.script.moves.pop().ok_or("cannot undo")?;
        self.edit(|_| {})
    }

    fn generate(&mut self, words: &[&str], must_capture: bool) -> Answer {
        let played = self.think(words, must_capture)?;
        if let Some(played) = played {
            self.make(played);
        }
        Ok(self.text_of(played))
    }

    /// Searches for a move. `None` is a resignation.
    fn think(&mut self, words: &[&str], must_capture: bool) -> Result<Option<Played>, String> {
        let (asked, stone) = (Instant::now(), exactly(words).and_then(|[word]| colour(word))?);
        let Options { level, threads, visits, may_resign, .. } = self.options;
        let mut position = self.position.clone();
        position.give_turn(stone);
        let time = match (self.timers[stone], visits) {
            (Some(timer), _) => timer.for_move(GameKind::Go.moves_ahead(position.grid())),
            (None, Some(_)) => Duration::MAX,
            (None, None) => SearchLimits::DEFAULT_TIME,
        };
        let stop = &AtomicBool::new(false);
        let may_resign = may_resign && !must_capture;
        let saves_time = self.timers[stone].is_none_or(Timer::keeps_what_is_left);
        let limits =
            Limits { level, time, visits, threads, stop, may_resign, must_capture, saves_time };
        let at = match self.engine.choose(&position, &limits) {
            Action::Place(point) => Some(Move::Place(point)),
            Action::Pass => Some(Move::Pass),
            _ => None,
        };
        self.timers[stone].iter_mut().for_each(|timer| timer.charge(asked.elapsed()));
        Ok(at.map(|at| Played { stone, at }))
    }

    fn text_of(&self, played: Option<Played>) -> String {
        played.map_or_else(|| "resign".into(), |played| move_text(played.at, self.script.size()))
    }

    fn time_settings(&mut self, words: &[&str]) -> Answer {
        let [main, period, stones] = exactly(words)?;
        let (main, period, stones) = (seconds(main)?, seconds(period)?, number(stones)?);
        let is_unlimited = if period.is_zero() { main.is_zero() } else { stones == 0 };
        self.timer = (!is_unlimited).then(|| Timer::new(main, period, stones));
        self.timers = ByStone::from_fn(|_| self.timer);
        Ok(String::new())
    }

    /// One period of Japanese byo-yomi is all that the engine ever counts on.
    fn kgs_time_settings(&mut self, words: &[&str]) -> Answer {
        match *words {
            ["none"] => self.time_settings(&["0", "0", "0"]),
            ["absolute", main] => self.time_settings(&[main, "0", "0"]),
            ["byoyomi", main, _, "0"] => self.time_settings(&[main, "0", "0"]),
            ["byoyomi", main, period, periods] => {
                number::<u32>(periods).and_then(|_| self.time_settings(&[main, period, "1"]))
            }
            ["canadian", main, period, stones] => self.time_settings(&[main, period, stones]),
            _ => Err(expected(
                "none, absolute, byoyomi or canadian, with its times",
                &words.join(" "),
            )),
        }
    }

    fn time_left(&mut self, words: &[&str]) -> Answer {
        let [stone, left, stones] = exactly(words)?;
        let (stone, left, stones) = (colour(stone)?, seconds(left)?, number(stones)?);
        // Some controllers send zeros in a game without a clock.
        if self.timer.is_some() || !left.is_zero() {
            self.timers[stone].get_or_insert_default().correct(left, stones);
        }
        Ok(String::new())
    }

    /// Loads the position before the numbered move, or else the end of the main line.
    fn load(&mut self, words: &[&str]) -> Answer {
        let (path, before) = match words {
            [] => return Err("syntax error: expected a file".into()),
            [path @ .., last] if !path.is_empty() && last.parse::<usize>().is_ok() => {
                (path.join(" "), number(last)?)
            }
            path => (path.join(" "), usize::MAX),
        };
        let refusal = |cause: String| property::one_line(&format!("cannot load file: {cause}"));
        let record =
            formats::read_file(Path::new(&path)).map_err(|it| refusal(it.to_string()))?.first;
        let setup =
            GameSetup::of(&record, &mut Vec::new()).map_err(|it| refusal(it.to_string()))?;
        let mover = |node| record.mover(node);
        let line: Vec<_> = record.line_from(Record::ROOT).collect();
        let mut moves = line.iter().enumerate().filter_map(|(at, &node)| Some((at, mover(node)?)));
        let next = moves.nth(before.saturating_sub(1));
        let nodes = &line[..next.map_or(line.len(), |(at, _)| at)];
        let mut replay = Replay::through(&record, &setup, nodes.iter().copied());
        // Some files set their stones up in the node of a move.
        if let Some((at, _)) = next {
            replay.set_up_as(&record, line[at]);
        }
        let position = replay.position;
        let mut loaded = Script::of(&position).ok_or_else(|| refusal("it is not Go".into()))?;
        if record.info(property::RULES).is_none() {
            loaded.rules.rule_set = self.rule_set;
        }
        if let Some(referee) = position.go_scoring() {
            let replayed = loaded.position();
            loaded.prisoners = ByStone::from_fn(|stone| {
                referee.prisoners(stone).saturating_sub(replayed.game().prisoners(stone))
            });
        }
        self.timers = ByStone::from_fn(|_| self.timer);
        self.edit(|script| *script = loaded)?;
        Ok(colour_text(next.map_or(position.turn(), |(_, stone)| stone)).into())
    }

    fn status_list(&mut self, words: &[&str]) -> Answer {
        let ([status], grid) = (exactly(words)?, self.position.grid());
        let dead = dead_stones(&self.engine.network(), &self.position);
        let in_seki = go::in_seki(grid, &dead);
        let has_status: &dyn Fn(&Point) -> bool = match status.to_ascii_lowercase().as_str() {
            "dead" => &|point| dead.contains(point),
            "seki" => &|point| !dead.contains(point) && in_seki.contains(point),
            "alive" => &|point| !dead.contains(point) && !in_seki.contains(point),
            _ => return Err(expected("alive, dead or seki", status)),
        };
        let chains = go::chains(grid).into_iter().filter(|chain| has_status(&chain[0]));
        Ok(chains.map(|chain| points_text(chain, grid.size())).collect::<Vec<_>>().join("\n"))
    }

    fn score(&mut self, _: &[&str]) -> Answer {
        let dead = dead_stones(&self.engine.network(), &self.position);
        let (komi, handicap) = (self.script.effective_komi(), self.script.rules.handicap);
        Ok(match self.position.game().count(&dead, komi, handicap).lead() {
            Some((winner, margin)) => format!("{}+{margin}", property::of(winner).play),
            None => "0".into(),
        })
    }

    fn show(&mut self, _: &[&str]) -> Answer {
        let (grid, size) = (self.position.grid(), self.position.size());
        let row = |mark: &dyn Fn(u8) -> char| -> String {
            (0..size.width()).flat_map(|x| [' ', mark(x)]).collect()
        };
        let rows = (0..size.height()).map(|y| {
            let mark = |x| grid[Point::new(x, y)].map_or('.', |stone| ['X', 'O'][stone as usize]);
            format!("\n{:2}{}", size.height() - y, row(&mark))
        });
        Ok(format!("\n  {}{}", row(&notation::column), rows.collect::<String>()))
    }
}
