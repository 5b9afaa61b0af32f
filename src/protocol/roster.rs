//! Every opponent that a table may seat, behind one [`Opponent`].

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::gomocup::Guest;
use crate::board::ByStone;
use crate::engine::{Allowance, Breakdown, Builtin, Cause, Opponent, Program, Urge};
use crate::game::{Action, Mind, Request};

/// The engines that the player has added. A record only names one, and so can start nothing else.
#[derive(Clone, Default)]
pub struct Programs(Arc<Mutex<Vec<Program>>>);

impl Programs {
    pub fn set(&self, programs: Vec<Program>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = programs;
    }

    fn named(&self, name: &str) -> Option<Program> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .find(|it| it.name == name)
            .cloned()
    }
}

pub struct Roster {
    builtin: Builtin,
    programs: Programs,
    allowance: Allowance,
    guests: ByStone<Option<Guest>>,
}

impl Roster {
    pub fn new(seed: u64, allowance: Allowance, programs: Programs) -> Self {
        Self {
            builtin: Builtin::new(seed, allowance),
            programs,
            allowance,
            guests: ByStone::from_fn(|_| None),
        }
    }
}

impl Opponent for Roster {
    fn answer(&mut self, request: &Request, urge: &Urge) -> Result<Action, Breakdown> {
        // The protocol has no word for draws or for most opening rules, so Tengen answers those.
        if request.player.mind != Mind::Program || request.draw_offered || request.opening.is_some()
        {
            return self.builtin.answer(request, urge);
        }
        let program = self.programs.named(&request.player.name).ok_or(Cause::Unknown)?;
        let guest = &mut self.guests[request.stone];
        guest.take_if(|guest| *guest.program() != program);
        let allowance =
            Allowance { time: Duration::from_secs(program.seconds.into()), ..self.allowance };
        guest.get_or_insert_with(|| Guest::new(program, allowance)).answer(request, urge)
    }

    fn rest(&mut self) {
        self.guests = ByStone::from_fn(|_| None);
    }
}
