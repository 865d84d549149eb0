//! Runs one world's frames: in native code where there is some, and otherwise in the interpreter.

use crate::profile::{Profile, UNUSUAL};
use crate::raw::{Cause, Code, Room};
use crate::tiers::Tiers;
use fastloop_program::{Address, LevelId, Op};
use fastloop_runtime::native::{Accelerator, Runner, Stop};
use fastloop_runtime::{Game, World};
use std::sync::Arc;

/// Noting makes the interpreter several times slower. So after this many instructions with no news and no native code, it
/// does so much work at full speed.
const STALE_STEPS: u32 = 256;
const UNNOTED_WORK: u64 = 2_000;
/// The same where native code can take the next instance's turn, which full speed would run past.
const STALE_STEPS_IN_TURN: u32 = 2_048;
/// Many instances leave native code at the same place. Once so many have brought no news, only one in so many is noted.
const STALE_TURNS: u32 = 16;
/// While there is no code, it looks for some this often.
const WAITING_WORK: u64 = 50_000;

pub(crate) struct Drivers(pub Arc<Tiers>);

impl Accelerator for Drivers {
    fn runner(&self) -> Box<dyn Runner> {
        Box::new(Driver { tiers: self.0.clone(), code: None, code_is_of: None, visits: Visits::default() })
    }
}

struct Driver {
    tiers: Arc<Tiers>,
    code: Option<Arc<Code>>,
    /// The level and the version.
    code_is_of: Option<(LevelId, u32)>,
    visits: Visits,
}

/// What is kept from one visit to native code to the next.
#[derive(Default)]
struct Visits {
    room: Room,
    /// The instances' turns that have left it since there was any news.
    stale_turns: u32,
}

impl Visits {
    /// Counts a turn that has left native code.
    fn should_note_turn(&mut self) -> bool {
        self.stale_turns = self.stale_turns.wrapping_add(1);
        self.stale_turns <= STALE_TURNS || self.stale_turns.is_multiple_of(STALE_TURNS)
    }
}

/// What the interpreter has done.
#[derive(Default)]
struct Effort {
    work: u64,
    noted_steps: u64,
}

impl Runner for Driver {
    fn run(&mut self, world: &mut World, game: &Game, mut address: Address) -> Stop {
        let level = world.level();
        loop {
            let tier = self.tiers.of(level);
            if self.code_is_of != Some((level, tier.version())) {
                self.code_is_of = Some((level, tier.version()));
                self.code = tier.code();
            }
            let mut effort = Effort::default();
            let next = match &self.code {
                Some(code) => advance(code, tier.profile(game), &mut self.visits, world, game, address, &mut effort),
                None => match tier.work_before_noting(&self.tiers.pace) {
                    0 => note_steps(tier.profile(game), world, game, address, &mut effort),
                    work => effort.add(world, |world| world.interpret(game, address, work.min(WAITING_WORK))),
                },
            };
            if effort.work + effort.noted_steps > 0 {
                self.tiers.count(world.game(), level, self.code.as_deref(), effort.work, effort.noted_steps);
            }
            match next {
                Ok(next) => address = next,
                Err(stop) => return stop,
            }
        }
    }
}

impl Effort {
    #[inline]
    fn add<T>(&mut self, world: &mut World, interpret: impl FnOnce(&mut World) -> T) -> T {
        let before = world.work_left();
        let next = interpret(world);
        self.work += before.abs_diff(world.work_left()).min(u32::MAX.into());
        next
    }
}

fn step(world: &mut World, game: &Game, address: Address, effort: &mut Effort) -> Result<Address, Stop> {
    effort.noted_steps += 1;
    effort.add(world, |world| world.interpret_one(game, address))
}

fn note_steps(
    profile: &Profile,
    world: &mut World,
    game: &Game,
    mut address: Address,
    effort: &mut Effort,
) -> Result<Address, Stop> {
    for _ in 0..STALE_STEPS {
        let before = world.work_left();
        profile.observe(world, game, address);
        address = step(world, game, address, effort)?;
        // A clause over many instances is as good a sign of heat as many clauses.
        effort.noted_steps += before.abs_diff(world.work_left()).min(u32::MAX.into()) / 4;
    }
    Ok(address)
}

/// Goes on for a while, in native code wherever that can be entered.
#[inline]
fn advance(
    code: &Code,
    profile: &Profile,
    visits: &mut Visits,
    world: &mut World,
    game: &Game,
    mut address: Address,
    effort: &mut Effort,
) -> Result<Address, Stop> {
    let ops = &game.program().code.lean.ops;
    let mut stale_steps = 0;
    while effort.work + effort.noted_steps < UNNOTED_WORK + 2 * u64::from(stale_steps) {
        let mut has_left_code = false;
        while let Some(exit) = code.run(&mut visits.room, world, game, address) {
            has_left_code = true;
            let entered = std::mem::replace(&mut address, exit?.address);
            stale_steps = 0;
            match exit?.cause {
                Cause::Plain if matches!(ops[address.index()], Op::Halt) && world.work_left() >= 0 => {
                    return Err(Stop::End);
                }
                Cause::Plain if address != entered => continue,
                Cause::Plain => {}
                Cause::Unusual => _ = profile.note(address, UNUSUAL),
                Cause::Refused => profile.observe_refusal(world, game, address),
            }
            break;
        }
        if profile.observe(world, game, address) {
            (stale_steps, visits.stale_turns) = (0, 0);
        } else {
            stale_steps += 1;
        }
        if has_left_code && code.has_long_turns && world.is_in_tour() && !visits.should_note_turn() {
            return effort.add(world, |world| world.interpret_turn(game, address, UNNOTED_WORK));
        }
        let op = &ops[address.index()];
        address = step(world, game, address, effort)?;
        if matches!(
            op,
            Op::NextPass { .. } | Op::NextTurn { .. } | Op::NextSelf { .. } | Op::Return { .. } | Op::NextWait
        ) {
            profile.warm(address);
        }
        if stale_steps > if code.has_long_turns && world.is_in_tour() { STALE_STEPS_IN_TURN } else { STALE_STEPS } {
            return effort.add(world, |world| world.interpret(game, address, UNNOTED_WORK));
        }
    }
    Ok(address)
}
