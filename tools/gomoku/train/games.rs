//! Games as text, turned into what the network sees and what it should answer.

use tengen::board::{Point, Size, Stone};
use tengen::engine::gomoku::Variant;
use tengen::engine::gomoku::training::Observer;
use tengen::gomoku::{Rule, SIDES};

pub struct Sample {
    pub variant: Variant,
    pub turn: Stone,
    /// The points that are not blank, possible moves first: how many rows the side to move and the
    /// other have on each.
    pub points: Box<[[u8; 2]]>,
    pub rows: Box<[u16]>,
    pub moves: usize,
    pub best: Option<usize>,
    pub chances: f32,
}

struct Move {
    played: Point,
    /// The engine's choice and its chances. A stone of the opening has none.
    net_output: Option<(Point, f32)>,
}

pub fn samples(line: &str, lambda: f32) -> Option<Vec<Sample>> {
    let mut words = line.split(' ');
    let name = words.next()?;
    let rule = Rule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name))?;
    let size = Size::square(words.next()?.parse().ok().filter(|side| SIDES.contains(side))?)?;
    let moves: Vec<Move> = words.map(parse_move).collect::<Option<_>>()?;

    let mut observer = Observer::new(size, rule.into());
    let mut samples = Vec::new();
    for (step, chances) in moves.iter().zip(targets(&moves, lambda)) {
        samples.extend(
            step.net_output.and_then(|(best, _)| sample(&observer, rule.into(), best, chances)),
        );
        observer.play(step.played).then_some(())?;
    }
    Some(samples)
}

fn parse_move(word: &str) -> Option<Move> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Point::new(x.parse().ok()?, y.parse().ok()?))
    };
    let Some((best, rest)) = word.split_once('=') else {
        return Some(Move { played: point(word)?, net_output: None });
    };
    let (chances, played) = rest.split_once('>').unwrap_or((rest, best));
    let net_output = (point(best)?, chances.parse::<f32>().ok()? / 1000.0);
    Some(Move { played: point(played)?, net_output: Some(net_output) })
}

/// Temporal differences: later searches know better, as long as the best move led to them.
fn targets(moves: &[Move], lambda: f32) -> Vec<f32> {
    let mut targets = vec![0.0; moves.len()];
    let mut later: Option<f32> = None;
    for (target, step) in targets.iter_mut().zip(moves).rev() {
        let Some((best, chances)) = step.net_output else { break };
        let is_open = best == step.played && chances > 0.0 && chances < 1.0;
        let hindsight = later.filter(|_| is_open).map_or(chances, |later| 1.0 - later);
        *target = chances + lambda * (hindsight - chances);
        later = Some(*target);
    }
    targets
}

fn sample(observer: &Observer, variant: Variant, best: Point, chances: f32) -> Option<Sample> {
    let turn = observer.turn();
    let is_blank = |rows: [usize; 4]| rows == [0; 4];
    let inputs =
        observer.inputs()?.filter(|it| !(is_blank(it.rows.black) && is_blank(it.rows.white)));
    let mut inputs: Vec<_> = inputs.collect();
    inputs.sort_by_key(|input| !input.is_move);
    let moves = inputs.partition_point(|input| input.is_move);

    let mut rows = Vec::new();
    let mut add = |own: [usize; 4]| {
        let before = rows.len();
        rows.extend(own.into_iter().filter(|&row| row != 0).map(|row| row as u16));
        (rows.len() - before) as u8
    };
    let points = inputs.iter().map(|it| [add(it.rows[turn]), add(it.rows[turn.other()])]).collect();
    // The longest defence of a lost game is no example of good play.
    let best = inputs[..moves].iter().position(|it| it.point == best).filter(|_| chances > 0.0);
    Some(Sample { variant, turn, points, rows: rows.into(), moves, best, chances })
}
