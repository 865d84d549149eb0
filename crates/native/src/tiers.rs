//! When a level is compiled, and the thread that does it.

use crate::compile::compile;
use crate::profile::Profile;
use crate::raw::Code;
use fastloop_program::{IndexVec, LevelId};
use fastloop_runtime::Game;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

/// Cranelift goes down expressions by recursion.
const COMPILER_STACK_BYTES: usize = 16 << 20;

/// Unoptimised, Cranelift takes far longer, so a game must be far hotter to repay it.
const SLOWNESS: u64 = if cfg!(debug_assertions) { 50 } else { 1 };

/// How soon code is compiled. It changes no result.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The work that a level does before anything is noted.
    pub warm_up: u64,
    /// How many instructions are then noted before the first compile.
    pub noted_steps: u64,
    /// The work left to the interpreter before compiling again: so much, and so much for each instruction compiled.
    pub patience: u64,
    pub patience_for_each: u64,
    /// The same before native code is also made to start in the middle of frames, at places that the interpreter has come
    /// to so often.
    pub patience_for_entries: u64,
    pub least_heat: u16,
    /// An instance's turn at a group is a function of its own from so many instructions on, with all that it calls.
    pub long_turn: usize,
    /// Otherwise the frame waits, which only a test wants.
    pub is_in_background: bool,
}

impl Pace {
    pub const USUAL: Pace = Pace {
        warm_up: 300_000 * SLOWNESS,
        noted_steps: 100_000,
        patience: 50_000,
        patience_for_each: 2_000 * SLOWNESS,
        patience_for_entries: 2_000_000,
        least_heat: 64,
        long_turn: 400,
        is_in_background: true,
    };
}

/// What has been done for one game.
#[derive(Default)]
pub struct Tally {
    compiles: AtomicU32,
    interpreted: AtomicU64,
    noted_steps: AtomicU64,
}

impl Tally {
    pub fn noted_steps(&self) -> u64 {
        self.noted_steps.load(Ordering::Relaxed)
    }

    pub fn compiles(&self) -> u32 {
        self.compiles.load(Ordering::Relaxed)
    }

    /// The work of unmarked frames that was not done by native code.
    pub fn interpreted_work(&self) -> u64 {
        self.interpreted.load(Ordering::Relaxed)
    }
}

pub(crate) struct Tiers {
    pub pace: Pace,
    pub tally: Arc<Tally>,
    levels: IndexVec<LevelId, OnceLock<Arc<Tier>>>,
}

/// Each level has code of its own, as its ground and its usual instances are its own.
#[derive(Default)]
pub(crate) struct Tier {
    profile: OnceLock<Profile>,
    code: Mutex<Option<Arc<Code>>>,
    /// Goes up with each new code.
    version: AtomicU32,
    /// The work left to the interpreter since the last compile.
    interpreted: AtomicU64,
    noted_steps: AtomicU64,
    /// It stays so for ever if the compiler cannot run here.
    is_compiling: AtomicBool,
}

struct Job {
    game: Weak<Game>,
    level: LevelId,
    long_turn: usize,
    tier: Arc<Tier>,
    tally: Arc<Tally>,
}

/// One for all games, so that a burst of edits does not take every core. `None` if no thread can be had.
static COMPILER: LazyLock<Option<Sender<Job>>> = LazyLock::new(|| {
    let (sender, jobs) = channel::<Job>();
    let thread = std::thread::Builder::new().name("native code".to_owned()).stack_size(COMPILER_STACK_BYTES);
    let work = move || {
        for job in jobs {
            // After a panic here, the game goes on as it was.
            _ = catch_unwind(AssertUnwindSafe(|| job.run()));
        }
    };
    thread.spawn(work).ok().map(|_| sender)
});

/// Starts the compiler's thread now, if it has not been started. On Linux it is then as nice as the caller.
pub fn start_compiler() {
    LazyLock::force(&COMPILER);
}

impl Job {
    fn run(self) {
        let Some(game) = self.game.upgrade() else { return };
        let profile = self.tier.profile(&game);
        let Some(code) = compile(&game, self.level, &profile.take_notes(), self.long_turn) else { return };
        *self.tier.code.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(code));
        self.tier.version.fetch_add(1, Ordering::Release);
        self.tally.compiles.fetch_add(1, Ordering::Relaxed);
        profile.forget_heat();
        self.tier.interpreted.store(0, Ordering::Relaxed);
        self.tier.is_compiling.store(false, Ordering::Release);
    }
}

impl Tier {
    pub fn profile(&self, game: &Game) -> &Profile {
        self.profile.get_or_init(|| Profile::new(game))
    }

    #[inline]
    pub fn version(&self) -> u32 {
        self.version.load(Ordering::Acquire)
    }

    pub fn code(&self) -> Option<Arc<Code>> {
        self.code.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Before the first compile: how much more work is to be done with nothing noted.
    pub fn work_before_noting(&self, pace: &Pace) -> u64 {
        if self.is_compiling.load(Ordering::Acquire) {
            u64::MAX
        } else {
            pace.warm_up.saturating_sub(self.interpreted.load(Ordering::Relaxed))
        }
    }
}

impl Tiers {
    pub fn new(game: &Game, pace: Pace) -> Tiers {
        Tiers { pace, tally: Arc::default(), levels: game.program().levels.iter().map(|_| OnceLock::new()).collect() }
    }

    #[inline]
    pub fn of(&self, level: LevelId) -> &Arc<Tier> {
        self.levels[level].get_or_init(Arc::default)
    }

    /// Counts what the interpreter has done, and compiles if it is time to. `code` is the level's present one.
    pub fn count(&self, game: &Arc<Game>, level: LevelId, code: Option<&Code>, work: u64, noted_steps: u64) {
        let tier = self.of(level);
        self.tally.interpreted.fetch_add(work, Ordering::Relaxed);
        self.tally.noted_steps.fetch_add(noted_steps, Ordering::Relaxed);
        // Being noted, an instruction takes about as long as a unit of work.
        let effort = work + noted_steps;
        let interpreted = tier.interpreted.fetch_add(effort, Ordering::Relaxed) + effort;
        let noted_steps = tier.noted_steps.fetch_add(noted_steps, Ordering::Relaxed) + noted_steps;
        let pace = &self.pace;
        let is_time = match code {
            None if noted_steps < pace.noted_steps || tier.version() > 0 => false,
            // The start of a frame is worth waiting for, as all else is reached from there.
            None => tier.profile(game).has_seen_start() || noted_steps / 20 >= pace.noted_steps,
            Some(code) => {
                let patience = pace.patience.saturating_add(pace.patience_for_each * code.size as u64);
                interpreted
                    >= if tier.profile(game).has_news() { patience } else { patience.max(pace.patience_for_entries) }
            }
        };
        if !is_time || tier.is_compiling.swap(true, Ordering::AcqRel) {
            return;
        }
        if !tier.profile(game).has_news() && !tier.profile(game).add_entries(pace.least_heat) {
            tier.interpreted.store(0, Ordering::Relaxed);
            tier.is_compiling.store(false, Ordering::Release);
            return;
        }
        let (game, tally) = (Arc::downgrade(game), self.tally.clone());
        let job = Job { game, level, long_turn: pace.long_turn, tier: tier.clone(), tally };
        if !self.pace.is_in_background {
            job.run();
        } else if let Some(compiler) = &*COMPILER {
            _ = compiler.send(job);
        }
    }
}
