//! An explanation in words.

use tr::tr;

use super::Explanation;
use super::Fault::{Allowed, AllowedThreat, Missed, MissedThreat, Played, Stray};
use crate::coach::colour_name;
use crate::coach::theme::Theme;

pub fn cause(explanation: &Explanation) -> Option<String> {
    let (mover, other) = (colour_name(explanation.mover), colour_name(explanation.mover.other()));
    let (moves, stones) = (explanation.depth.unwrap_or_default(), explanation.stones.len());
    let Some(fault) = explanation.fault else {
        return (!explanation.area.is_empty()).then(|| tr!("{} gains in the marked area.", other));
    };
    Some(match fault {
        Stray => tr!("This stone is too far from the others to attack or defend."),
        AllowedThreat(Theme::OpenThree) => {
            tr!("This lets {} make an open three, and take over the attack.", other)
        }
        Played(Theme::OpenThree) => {
            tr!("This three leads nowhere, and its block gives {} a free stone.", other)
        }
        AllowedThreat(shape @ (Theme::DoubleThree | Theme::FourThree | Theme::DoubleFour)) => {
            tr!("This lets {} threaten a winning shape: {}.", other, shape.term())
        }
        MissedThreat(shape @ (Theme::DoubleThree | Theme::FourThree | Theme::DoubleFour)) => {
            tr!("{} could have threatened a winning shape: {}.", mover, shape.term())
        }
        AllowedThreat(_) => tr!("This lets {} build up an attack that threatens to win.", other),
        MissedThreat(_) => tr!("{} could have built up an attack that threatens to win.", mover),
        Missed(Theme::Four) => tr!("{} had a four, and could have made five.", mover),
        Missed(Theme::OpenThree) => tr!("{} had an open three, and could have won with it.", mover),
        Missed(Theme::DoubleThree) => tr!("{} could have won with a double three.", mover),
        Missed(Theme::FourThree) => tr!("{} could have won with a four-three.", mover),
        Missed(Theme::DoubleFour) => tr!("{} could have won with a double four.", mover),
        Missed(Theme::ForbiddenPoint) => {
            tr!("White could have won with a four that Black may not block.")
        }
        Missed(Theme::Vcf) => tr!("{} could have won by fours alone, in {} moves.", mover, moves),
        Missed(Theme::Vct) => {
            tr!("{} could have won by threes and fours, in {} moves.", mover, moves)
        }
        Missed(Theme::Atari) => tr!("{} could have captured the marked stones.", mover),
        Missed(Theme::Ladder) => tr!("{} could have caught the marked stones in a ladder.", mover),
        Missed(Theme::Net) => tr!("{} could have caught the marked stones in a net.", mover),
        Missed(Theme::Snapback) => {
            tr!("{} could have caught the marked stones in a snapback.", mover)
        }
        Missed(Theme::Cut) => tr!("{} could have cut the marked stones apart.", mover),
        Missed(Theme::LifeAndDeath) => tr!("{} could have killed the marked group.", mover),
        Missed(Theme::OpenBorder) => {
            tr!("{} could have gone in through the opponent’s open border.", mover)
        }
        Played(Theme::ForbiddenPoint) => tr!("Played a forbidden point."),
        Allowed(theme) | Played(theme) | Missed(theme) => match theme {
            Theme::Four => tr!("This leaves a four unanswered, and {} makes five.", other),
            Theme::OpenThree => tr!("This leaves an open three unanswered."),
            Theme::DoubleThree => {
                tr!("This lets {} make a double three, and only one can be blocked.", other)
            }
            Theme::FourThree => tr!("This lets {} make a four and an open three at once.", other),
            Theme::DoubleFour => {
                tr!("This lets {} make a double four, and only one can be blocked.", other)
            }
            Theme::ForbiddenPoint => tr!("This lets White make a four that Black may not block."),
            Theme::Vcf => tr!("This lets {} win by fours alone, in {} moves.", other, moves),
            Theme::Vct => tr!("This lets {} win by threes and fours, in {} moves.", other, moves),
            Theme::WrongEnd => {
                tr!("This blocks the three at the wrong point, and {} keeps the attack.", other)
            }
            Theme::WastedFour => {
                tr!("This four leads nowhere, and its block gives {} a free stone.", other)
            }
            Theme::Atari if explanation.refutation.len() == 1 => {
                tr!("The marked stones are left in atari, and {} captures them.", other)
            }
            Theme::Atari => {
                tr!("{} can now give atari, and the marked stones cannot escape.", other)
            }
            Theme::SelfAtari => tr!("This move leaves its own stones in atari."),
            Theme::Ladder => tr!("{} now catches the marked stones in a ladder.", other),
            Theme::Net => tr!("{} now catches the marked stones in a net.", other),
            Theme::Snapback => tr!("{} now catches the marked stones in a snapback.", other),
            Theme::Cut => tr!("This lets {} cut the marked stones apart.", other),
            Theme::Connection => tr!("The marked stones needed connecting."),
            Theme::LifeAndDeath => tr!("The marked group of {} stones now dies.", stones),
            Theme::CapturingRace => {
                tr!("{} now wins the capturing race between the marked stones.", other)
            }
            Theme::OpenBorder => {
                tr!("This leaves a border open, and {} gets into the marked area.", other)
            }
            Theme::SmallMove => {
                tr!("The marked group is in danger, and this move does not help it.")
            }
        },
    })
}

/// What the error costs, unless the cause says all that matters.
pub fn cost(explanation: &Explanation) -> Option<String> {
    let [better, played] = explanation.evaluations;
    let percent = |chances: f32| (100.0 * chances).round();
    match better.lead.zip(played.lead).map(|(better, played)| better - played) {
        Some(..1.5) => Some(tr!("Loses about a point.")),
        Some(points) => Some(tr!("Loses about {} points.", points.round())),
        None if explanation.fault.is_some() => None,
        None => Some(tr!(
            "The chances fall from {}% to {}%.",
            percent(better.chances),
            percent(played.chances)
        )),
    }
}
