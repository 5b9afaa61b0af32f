//! All that a feature may touch besides itself.

use std::sync::Arc;
use std::time::Instant;

use chrono::NaiveDate;
use tr::tr;

use super::device::{self, SoundCard, SoundOutput};
use super::effect::Effect;
use super::environment::{Environment, ScreenSize};
use super::jobs::{Jobs, Wake};
use super::ledger::Ledger;
use super::lock::Lock;
use super::notices::{Hint, Notices};
use super::pace;
use super::progress::ProgressFiles;
use super::refusal::Unavailable;
use super::sound::Sound;
use crate::engine::{Cause, EngineError, Worker};
use crate::game::{ProfileId, Rules};
use crate::net::Options;
use crate::protocol::{AnalystChoice, EngineConfig, Opponents, SharedEngineConfig};
use crate::rating::{Pool, PuzzleRatings};
use crate::store::settings::{Settings, TouchMode, Volume};
use crate::store::{Advance, Progress, Store};

pub struct Context {
    pub environment: Environment,
    /// The moment of the input that is being handled.
    pub now: Instant,
    pub store: Store,
    pub jobs: Jobs,
    pub ledger: Ledger,
    /// The computer, or the external engine, that plays in the game.
    pub opponent: Worker,
    pub notices: Notices,
    pub lock: Lock,
    /// Whether a finger has ever touched the screen.
    has_touched: bool,
    screen_size: ScreenSize,
    /// Only a device lists them.
    sound_cards: Vec<SoundCard>,
    settings: Settings,
    settings_revision: u64,
    /// The engines of the settings, as the opponent's thread sees them.
    engine_config: SharedEngineConfig,
    /// The player at the window, and their progress.
    player: ProfileId,
    progress: Progress,
    progress_files: ProgressFiles,
    board_revision: u64,
    effects: Vec<Effect>,
    wake: Wake,
}

impl Context {
    pub fn new(
        environment: Environment,
        store: Store,
        settings: Settings,
        ledger: Ledger,
        player: ProfileId,
        wake: Wake,
        now: Instant,
    ) -> Self {
        let engine_config = SharedEngineConfig::default();
        let opponents = Opponents::new(environment.seed, environment.limits, engine_config.clone());
        let mut context = Self {
            opponent: Worker::spawn(opponents, pace::of(environment.pace), waker(&wake)),
            jobs: Jobs::new(Arc::clone(&wake)),
            notices: Notices::default(),
            lock: Lock::new(settings.pin_misses, now),
            has_touched: false,
            screen_size: ScreenSize::SMALLEST_DESKTOP,
            sound_cards: Vec::new(),
            settings_revision: 0,
            board_revision: 0,
            effects: Vec::new(),
            progress: Progress::default(),
            progress_files: ProgressFiles::default(),
            environment,
            now,
            store,
            settings,
            engine_config,
            ledger,
            player,
            wake,
        };
        context.apply_settings();
        context.set_player(player);
        context.ledger.load(&context.jobs, &context.store);
        context
    }

    pub const fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Counts the calls of [`Context::change_settings`].
    pub const fn settings_revision(&self) -> u64 {
        self.settings_revision
    }

    /// Applies a change to the settings at once, and saves them.
    pub fn change_settings<T>(&mut self, change: impl FnOnce(&mut Settings) -> T) -> T {
        let result = change(&mut self.settings);
        self.settings_revision += 1;
        self.apply_settings();
        self.store.save_settings(&self.settings);
        result
    }

    /// Who the player has chosen to analyse and review games under these rules.
    pub fn analyst(&self, rules: Rules) -> AnalystChoice {
        self.engine_config.get().analyst(rules, self.settings.coach.engine(rules.kind()))
    }

    /// Takes an engine off the list of those that analyse.
    pub fn note_lack_of_analysis(&mut self, name: &str) {
        self.change_settings(|settings| {
            let Some(program) = settings.engines.iter_mut().find(|it| it.name == name) else {
                return;
            };
            program.analyses = false;
            if settings.coach.engine(program.game) == name {
                settings.coach.engine_mut(program.game).clear();
            }
        });
    }

    /// Tells the player why an engine's analysis has ended.
    pub fn report_analyst(&mut self, name: &str, error: &EngineError) {
        self.notices.problem(tr!("{} cannot analyse: {}.", name, error));
        if matches!(error.cause, Cause::NoAnalysis) {
            self.note_lack_of_analysis(name);
        }
    }

    pub const fn player(&self) -> ProfileId {
        self.player
    }

    /// Also takes up their progress again, which a merge may have changed.
    pub fn set_player(&mut self, player: ProfileId) {
        self.player = player;
        self.progress = self.progress_of(player);
    }

    pub const fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn progress_of(&mut self, player: ProfileId) -> Progress {
        let progress = self.progress_files.of(player, self.ledger.roster(), &mut self.store);
        for problem in self.progress_files.take_problems() {
            self.notices.problem(problem.to_string());
        }
        progress
    }

    /// The progress of everyone who plays here.
    pub fn everyones_progress(&mut self) -> Vec<(ProfileId, Progress)> {
        let players: Vec<_> = self.ledger.roster().active().map(|it| it.id).collect();
        players.into_iter().map(|player| (player, self.progress_of(player))).collect()
    }

    pub fn puzzle_ratings(&mut self, pool: Pool) -> PuzzleRatings {
        let everyone = self.everyones_progress();
        let tries =
            everyone.iter().flat_map(|(player, it)| it.tries.iter().map(|it| (*player, it)));
        PuzzleRatings::new(tries.filter(|(_, it)| it.pool == pool).collect())
    }

    pub fn record_progress(&mut self, player: ProfileId, advance: Advance) {
        if player == self.player {
            self.progress.apply(advance.clone());
        }
        self.progress_files.record(player, advance, self.ledger.roster(), &mut self.store);
    }

    /// Changes whenever the stones on the board or their record may have.
    pub const fn board_revision(&self) -> u64 {
        self.board_revision
    }

    pub const fn note_board_change(&mut self) {
        self.board_revision += 1;
    }

    pub fn today(&self) -> NaiveDate {
        (self.environment.today)()
    }

    pub const fn is_locked(&self) -> bool {
        self.settings.pin.is_set() && !self.lock.is_open()
    }

    pub const fn note_touch(&mut self) {
        self.has_touched = true;
    }

    pub const fn screen_size(&self) -> ScreenSize {
        self.screen_size
    }

    pub const fn set_screen_size(&mut self, size: ScreenSize) {
        self.screen_size = size;
    }

    pub fn sound_cards(&self) -> &[SoundCard] {
        &self.sound_cards
    }

    pub fn set_sound_cards(&mut self, cards: Vec<SoundCard>) {
        self.sound_cards = cards;
    }

    pub fn sound_outputs(&self) -> Vec<SoundOutput> {
        device::sound_outputs(&self.sound_cards, &self.settings.sound_card)
    }

    pub const fn is_touch(&self) -> bool {
        match self.settings.touch.mode {
            // Touch is forced on a device, where nobody could otherwise turn it back on.
            _ if self.environment.device.is_some() => true,
            // Only the touch layout fits a small screen, and it takes a mouse too.
            _ if !self.screen_size.fits_desktop() => true,
            TouchMode::Auto => self.has_touched,
            TouchMode::On => true,
            TouchMode::Off => false,
        }
    }

    pub fn network_options(&self) -> Options {
        Options::new(self.environment.scope, self.store.journal())
    }

    /// A callback with which a thread outside the job pool asks for an update.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        waker(&self.wake)
    }

    pub fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn play(&mut self, sound: Sound) {
        // Squaring makes the volume steps sound even.
        let loudness = (self.settings.volume.get() as f32 / *Volume::RANGE.end() as f32).powi(2);
        if self.settings.sound && loudness > 0.0 {
            self.emit(Effect::Play(sound, loudness));
        }
    }

    pub fn announce(&mut self, text: impl Into<String>) {
        self.emit(Effect::Announce(text.into()));
    }

    /// Shows a notice for a few seconds.
    pub fn hint(&mut self, hint: impl Into<Hint>) {
        self.notices.hint(hint, self.now);
    }

    /// Shows a notice for as long as it takes to study the board.
    pub fn advise(&mut self, hint: impl Into<Hint>) {
        self.notices.advise(hint.into(), self.now);
    }

    pub fn refuse(&mut self, reason: impl Into<Unavailable>) {
        let reason = reason.into();
        let Some(hint) = reason.to_hint() else { return };
        if reason.is_audible() {
            self.play(Sound::Refusal);
        }
        self.announce(&hint.advice.text);
        self.hint(hint);
    }

    /// Call after moving to another position: drops stale notices and announces the new one.
    pub fn after_navigation(&mut self, description: String) {
        self.note_board_change();
        self.notices.move_on();
        self.announce(description);
    }

    fn apply_settings(&self) {
        self.engine_config.set(EngineConfig {
            programs: self.settings.engines.clone(),
            network: self.settings.go.network().map(Into::into),
            resigns: self.settings.go.resigns,
        });
        self.settings.language.resolve(&self.environment.locales).select();
    }
}

pub fn waker(wake: &Wake) -> impl Fn() + Send + use<> {
    let wake = Arc::clone(wake);
    move || wake()
}
