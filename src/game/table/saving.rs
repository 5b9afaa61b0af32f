//! A table to a record and back, with nothing lost but the right to redo a resignation.

use super::{Scoring, Table};
use crate::board::Stone;
use crate::game::{
    Clock, GameSetup, NodeId, Outcome, Record, Replay, Unplayable, Warning, excerpt, line_end,
    property,
};

const ROOT: NodeId = Record::ROOT;
/// The version of the properties that Tengen adds to a record.
const VERSION: u32 = 1;

impl Record {
    /// Whether the game was played in Tengen, in a version that this one can resume.
    pub fn is_played(&self) -> bool {
        self.get(ROOT, property::VERSION).is_some() && !self.is_of_later_version()
    }

    /// The id that the game got as it began. Unlike its file's name, it is the same in every copy.
    pub fn play_id(&self) -> Option<String> {
        self.get(ROOT, property::PLAY_ID).map(|id| excerpt(&id))
    }

    pub fn note_copy(&mut self) {
        self.set(ROOT, property::COPY, "");
    }

    pub fn is_of_later_version(&self) -> bool {
        let version = self.get(ROOT, property::VERSION);
        version.is_some_and(|text| !text.trim().parse().is_ok_and(|it: u32| it <= VERSION))
    }
}

impl Table {
    /// Resumes a game at the end of a record's main line.
    pub fn from_record(
        mut record: Record,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Unplayable> {
        let setup = GameSetup::of(&record, warnings)?;
        let mut tip = record.line_from(ROOT).last().unwrap_or(ROOT);
        if let Some(last) = record.parent(tip)
            && line_end::is_mark(&record, tip)
        {
            line_end::unmark(&mut record, last);
            tip = last;
        }

        let mut table = Self::before_replay(setup, record, tip);
        // The root names the players by the colours that they hold at the tip.
        table.opening = table.replayed_opening();
        let replay = Replay::judged(&table.record, &table.setup, table.line());
        warnings.extend(replay.warnings);
        table.take_position(replay.position);
        table.restore_state();
        Ok(table)
    }

    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        if record.get(ROOT, property::VERSION).is_none() {
            record.set(ROOT, property::VERSION, &VERSION.to_string());
        }
        for stone in Stone::BOTH {
            record.set(ROOT, property::of(stone).clock, &self.clocks[stone].to_text());
        }
        let offerer = self.draw_offer.map(|seat| property::of(self.stone_of(seat)).play);
        record.set_or_remove(ROOT, property::DRAW_OFFER, offerer);
        record.set_or_remove(ROOT, property::PAUSED, self.paused.then_some(""));
        record.set_or_remove(
            ROOT,
            property::UNDOS,
            (self.undos > 0).then(|| self.undos.to_string()),
        );

        if record.first_child(self.tip).is_some() {
            line_end::mark(&mut record, self.tip);
        }
        record
    }

    /// Notes the day of play, as `YYYY-MM-DD`.
    pub fn set_date(&mut self, date: &str) {
        self.record.set(ROOT, "DT", date);
    }

    pub fn play_id(&self) -> Option<String> {
        self.record.play_id()
    }

    pub fn set_play_id(&mut self, id: &str) {
        self.record.set(ROOT, property::PLAY_ID, id);
    }

    /// Whether play went on in a copy: a file, pasted text, or what was left of a network game.
    pub fn is_copy(&self) -> bool {
        self.record.get(ROOT, property::COPY).is_some()
    }

    pub fn note_copy(&mut self) {
        self.record.note_copy();
    }

    /// The id of the round-robin for which the game was started.
    pub fn round_robin(&self) -> Option<u32> {
        self.record.get(ROOT, property::ROUND_ROBIN)?.parse().ok()
    }

    pub fn set_round_robin(&mut self, id: u32) {
        self.record.set(ROOT, property::ROUND_ROBIN, &id.to_string());
    }

    fn restore_state(&mut self) {
        let value = |name| self.record.get(ROOT, name);
        let on_board = self.position.outcome().map(|outcome| outcome.winner);
        let stated = self.record.info("RE").and_then(|text| Outcome::parse(&text));
        // A jigo is written like any other draw.
        let counted = self
            .scoring
            .as_ref()
            .map(Scoring::outcome)
            .filter(|counted| Some(counted.to_string()) == stated.map(|it| it.to_string()));
        self.declared = counted.or(stated).filter(|outcome| Some(outcome.winner) != on_board);
        self.paused = value(property::PAUSED).is_some();
        self.undos = value(property::UNDOS).and_then(|text| text.parse().ok()).unwrap_or(0);
        let offerer = value(property::DRAW_OFFER).and_then(|text| property::parse_stone(&text));
        self.draw_offer = offerer.map(|stone| self.seat_of(stone));
        for stone in Stone::BOTH {
            let noted = value(property::of(stone).clock)
                .and_then(|text| Clock::parse(&text, self.setup.time));
            self.clocks[stone] = noted.unwrap_or(self.clocks[stone]);
        }
    }
}
