//! The steps in which Yixin-Board takes an engine through Swap2 and Soosõrv.

use super::board::Board;
use crate::board::{Point, Stone};
use crate::engine::gomoku::{Engine, Limits, Variant};
use crate::gomoku::opening::{Choice, Opening, OpeningRule, Step, Task};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum YixinStep {
    /// Three stones, on an empty board.
    Swap2Stones,
    /// The answer to three stones: a colour, or two more.
    Swap2Choice,
    /// The colour, after five.
    Swap2Colour,
    SoosyrvStones,
    SoosyrvFirstSwap,
    /// White's stone, with the number of fifth moves.
    SoosyrvFourthMove,
    /// These two come with that number.
    SoosyrvSecondSwap(u8),
    SoosyrvOffers(u8),
    SoosyrvPick,
}

impl YixinStep {
    /// `None` if the command is no step.
    pub fn parse(command: &str, argument: &str) -> Option<Result<Self, String>> {
        let count = argument.parse().ok().filter(|it| (1..=Opening::MAX_DECLARED).contains(it));
        let count =
            count.ok_or_else(|| format!("there are 1 to {} fifth moves", Opening::MAX_DECLARED));
        Some(match command {
            "YXSWAP2STEP1" => Ok(Self::Swap2Stones),
            "YXSWAP2STEP2" => Ok(Self::Swap2Choice),
            "YXSWAP2STEP3" => Ok(Self::Swap2Colour),
            "YXSOOSORVSTEP1" => Ok(Self::SoosyrvStones),
            "YXSOOSORVSTEP2" => Ok(Self::SoosyrvFirstSwap),
            "YXSOOSORVSTEP3" => Ok(Self::SoosyrvFourthMove),
            "YXSOOSORVSTEP4" => count.map(Self::SoosyrvSecondSwap),
            "YXSOOSORVSTEP5" => count.map(Self::SoosyrvOffers),
            "YXSOOSORVSTEP6" => Ok(Self::SoosyrvPick),
            _ => return None,
        })
    }

    /// Whether the moves follow the command, up to `DONE`. Swap2's are on the board already.
    pub const fn has_listing(self) -> bool {
        !matches!(
            self,
            Self::Swap2Stones | Self::Swap2Choice | Self::Swap2Colour | Self::SoosyrvStones
        )
    }

    /// The engine's messages. `None` if the stones do not fit the step.
    pub fn answer(
        self,
        mut board: Board,
        listed: &[Point],
        engine: &mut Engine,
        variant: Variant,
        limits: &Limits,
    ) -> Option<Vec<String>> {
        let mut opening = self.prepare(&mut board, listed)?;
        let limits = Limits { time: limits.time / 3, ..*limits };
        let mut next = || {
            let step = engine.open(&board.input(variant), &opening, &limits)?;
            if let Step::Stone(point) = step {
                board.play(point);
            }
            opening.advance(step);
            Some(step)
        };
        let stone = |step| match step {
            Step::Stone(Point { x, y }) | Step::Offer(Point { x, y }) => Some(format!("{x} {y}")),
            Step::Choose(_) => None,
        };
        let takes =
            |stone, step| if step == Step::Choose(Choice::Take(stone)) { "YES" } else { "NO" };
        let messages: Vec<_> = match self {
            Self::Swap2Stones | Self::SoosyrvStones => (1..=3)
                .map(|number| Some(format!("MOVE{number} {}", stone(next()?)?)))
                .collect::<Option<_>>()?,
            Self::Swap2Choice | Self::SoosyrvFirstSwap => match next()? {
                Step::Choose(Choice::AddTwo) => (4..=5)
                    .map(|number| Some(format!("MOVE{number} {}", stone(next()?)?)))
                    .collect::<Option<_>>()?,
                choice => vec![format!("SWAP1 {}", takes(Stone::Black, choice))],
            },
            Self::Swap2Colour => vec![format!("SWAP2 {}", takes(Stone::Black, next()?))],
            Self::SoosyrvFourthMove => {
                let (fourth, Step::Choose(Choice::Declare(count))) = (stone(next()?)?, next()?)
                else {
                    return None;
                };
                vec![format!("MOVE4 {fourth} {count}")]
            }
            Self::SoosyrvSecondSwap(_) => vec![format!("SWAP2 {}", takes(Stone::White, next()?))],
            Self::SoosyrvOffers(count) => {
                let offers: Vec<_> = (0..count).map(|_| stone(next()?)).collect::<Option<_>>()?;
                let words = ["REFRESH".into()].into_iter().chain(offers).chain(["DONE".into()]);
                words.map(|word| format!("MOVE5 {word}")).collect()
            }
            Self::SoosyrvPick => vec![format!("MOVE5C {}", stone(next()?)?)],
        };
        let rule = if self.rule() == OpeningRule::Swap2 { "SWAP2" } else { "SOOSORV" };
        Some(messages.into_iter().map(|it| format!("MESSAGE {rule} {it}")).collect())
    }

    const fn rule(self) -> OpeningRule {
        match self {
            Self::Swap2Stones | Self::Swap2Choice | Self::Swap2Colour => OpeningRule::Swap2,
            _ => OpeningRule::Soosyrv,
        }
    }

    /// Sets the board up, and brings the opening to this step.
    fn prepare(self, board: &mut Board, listed: &[Point]) -> Option<Opening> {
        let (stones, choices) = match self {
            Self::Swap2Stones | Self::SoosyrvStones => (0, 0),
            Self::Swap2Choice | Self::SoosyrvFirstSwap => (3, 0),
            Self::SoosyrvFourthMove => (3, 1),
            Self::Swap2Colour => (5, 1),
            Self::SoosyrvSecondSwap(_) => (4, 2),
            Self::SoosyrvOffers(_) | Self::SoosyrvPick => (4, 3),
        };
        let (moves, offers) = listed.split_at(stones.min(listed.len()));
        if self.has_listing() || stones == 0 {
            *board = Board::new(board.size());
            moves.iter().for_each(|&point| board.play(point));
        }
        let declared = match self {
            Self::SoosyrvSecondSwap(count) | Self::SoosyrvOffers(count) => count,
            _ => u8::try_from(offers.len()).ok().filter(|&it| it <= Opening::MAX_DECLARED)?,
        };
        if board.stones() != stones || offers.is_empty() == (self == Self::SoosyrvPick) {
            return None;
        }
        // The opening only counts the steps, so any point will do for a stone.
        let mut opening = Opening::new(self.rule());
        for _ in 0..stones + choices {
            opening.advance(match opening.task()?.1 {
                Task::Choose { or } => Step::Choose(or.unwrap_or(Choice::Take(Stone::White))),
                Task::Declare => Step::Choose(Choice::Declare(declared)),
                _ => Step::Stone(board.size().centre()),
            });
        }
        offers.iter().for_each(|&point| opening.advance(Step::Offer(point)));
        Some(opening)
    }
}
