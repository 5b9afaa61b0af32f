//! Games by a network's policy alone, varied enough to show the student all that it will meet.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use tengen::board::{Size, Stone};
use tengen::engine::go::network::Outputs;
use tengen::engine::go::{NetOutput, Position};
use tengen::game::Move;
use tengen::go::{self, RuleSet, fixed_handicap};

const RULES: [(RuleSet, u32); 5] = [
    (RuleSet::Chinese, 4),
    (RuleSet::Japanese, 3),
    (RuleSet::Aga, 1),
    (RuleSet::NewZealand, 1),
    (RuleSet::TrompTaylor, 1),
];
/// High ones leave the dead groups and weak shapes that beginners do.
const TEMPERATURES: [f32; 8] = [0.6, 0.7, 0.8, 0.9, 1.0, 1.0, 1.1, 1.5];
/// A search tries unlikely moves more often than the policy plays them.
const BRANCH_TEMPERATURE: f32 = 1.8;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Usual,
    /// A wild opening, which leads to the sekis and races that a count must know.
    Wild,
    /// Late in the game, this side fills its own territory, and leaves large groups with one eye.
    FillsEyes(Stone),
}

pub struct Game {
    pub position: Position,
    style: Style,
    /// Black's and White's.
    temperatures: [f32; 2],
    /// Whether the komi follows the game, so that the result stays in doubt.
    is_kept_close: bool,
}

impl Game {
    pub fn new(size: Size, rng: &mut impl Rng) -> Self {
        let rules = RULES.choose_weighted(rng, |it| it.1).map_or(RuleSet::Chinese, |it| it.0);
        let mut game = go::Game::new(size, rules);
        let most = (size.area() / 40).clamp(2, 9) as u8;
        let stones = fixed_handicap(size, rng.random_range(2..=most));
        let stones = stones.filter(|_| rng.random_bool(0.12)).unwrap_or_default();
        stones.iter().for_each(|&point| game.set_up(point, Some(Stone::Black)));
        let handicap = stones.len() as u8;
        let mut komi = rules.default_komi(handicap).points() as f32;
        komi += f32::from(rules.compensation(handicap));
        if rng.random_bool(0.3) {
            komi += rng.random_range(-14..=6) as f32 / 2.0;
        }
        let turn = if handicap > 0 { Stone::White } else { Stone::Black };
        Self {
            position: Position::new(game, turn, komi),
            style: match rng.random::<f32>() {
                ..0.1 => Style::Wild,
                ..0.2 => Style::FillsEyes(Stone::BOTH[rng.random_range(0..2)]),
                _ => Style::Usual,
            },
            temperatures: [(); 2].map(|()| TEMPERATURES[rng.random_range(0..TEMPERATURES.len())]),
            is_kept_close: rng.random_bool(0.7),
        }
    }

    /// The position after a move that a search might try.
    pub fn branch(&self, policy: &[(Move, f32)], rng: &mut impl Rng) -> Position {
        let mut position = self.position.clone();
        position.play(sample(policy, BRANCH_TEMPERATURE, rng));
        position
    }

    /// Makes a move, and says whether the game goes on.
    pub fn advance(&mut self, outputs: &Outputs, found: &NetOutput, rng: &mut impl Rng) -> bool {
        let area = self.position.size().area() as f32;
        // From 0 on an open board to 1 on a finished one.
        let certainty = outputs.ownership.iter().map(|it| it.tanh().abs()).sum::<f32>() / area;
        if self.is_kept_close && rng.random_bool(0.4) {
            let spread = (1.2 - certainty) * area.sqrt() * rng.random::<f32>();
            let even = self.position.komi - self.position.for_white(found.lead);
            let komi = even + spread * rng.random_range(-1.5..1.5);
            self.position.komi = (komi.clamp(-area / 3.0, area / 3.0) * 2.0).round() / 2.0;
        }

        let fills = self.style == Style::FillsEyes(self.position.turn()) && certainty > 0.8;
        let is_own = |&point: &_| outputs.ownership[self.position.size().index(point)] > 0.0;
        let filling = fills.then(|| self.position.legal_points().filter(is_own).choose(rng));
        self.position.play(match (filling.flatten(), rng.random::<f32>()) {
            (Some(point), _) => Move::Place(point),
            (_, ..0.008) => sample(&found.policy, f32::INFINITY, rng),
            (_, ..0.06) if certainty > 0.85 => Move::Pass,
            _ => sample(&found.policy, self.temperature(), rng),
        });

        // There is little to learn from tidying up, or from a rout.
        let is_dull =
            self.style == Style::Usual && certainty > 0.97 || found.lead.abs() > area / 2.0;
        let is_cut_short = is_dull && rng.random::<f32>() < 8.0 / area;
        let is_long = self.position.moves_made() as f32 > 1.5 * area;
        self.position.passes() < 2 && !is_long && !is_cut_short
    }

    fn temperature(&self) -> f32 {
        let progress = self.position.moves_made() as f32 / self.position.size().area() as f32;
        let extra = match progress {
            ..0.4 if self.style == Style::Wild => 0.9,
            ..0.05 => 0.4,
            _ => 0.0,
        };
        self.temperatures[self.position.turn() as usize] + extra
    }
}

fn sample(policy: &[(Move, f32)], temperature: f32, rng: &mut impl Rng) -> Move {
    let drawn = policy.choose_weighted(rng, |(_, share)| share.powf(temperature.recip()));
    drawn.map_or(Move::Pass, |&(at, _)| at)
}
