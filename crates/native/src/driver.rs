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
/// While there is no code, it looks for some this often.
const WAITING_WORK: u64 = 50_000;

pub(crate) struct Drivers(pub Arc<Tiers>);

impl Accelerator for Drivers {
    fn runner(&self) -> Box<dyn Runner> {
        Box::new(Driver { tiers: self.0.clone(), code: None, code_is_of: None, room: Room::default() })
    }
}

struct Driver {
    tiers: Arc<Tiers>,
    code: Option<Arc<Code>>,
    /// The level and the version.
    code_is_of: Option<(LevelId, u32)>,
    room: Room,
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
                Some(code) => advance(code, tier.profile(game), &mut self.room, world, game, address, &mut effort),
                None => match tier.work_before_noting(&self.tiers.pace) {
                    0 => note_steps(tier.profile(game), world, game, address, &mut effort),
                    work => interpret(world, game, address, work.min(WAITING_WORK), &mut effort),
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

fn interpret(
    world: &mut World,
    game: &Game,
    address: Address,
    work: u64,
    effort: &mut Effort,
) -> Result<Address, Stop> {
    let before = world.work_left();
    let next = world.interpret(game, address, work);
    effort.work += before.abs_diff(world.work_left()).min(u32::MAX.into());
    next
}

fn step(world: &mut World, game: &Game, address: Address, effort: &mut Effort) -> Result<Address, Stop> {
    let before = world.work_left();
    let next = world.interpret_one(game, address);

    effort.work += before.abs_diff(world.work_left()).min(u32::MAX.into());
    effort.noted_steps += 1;
    next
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
    room: &mut Room,
    world: &mut World,
    game: &Game,
    mut address: Address,
    effort: &mut Effort,
) -> Result<Address, Stop> {
    let ops = &game.program().code.lean.ops;
    let mut stale_steps = 0;
    while effort.work + effort.noted_steps < UNNOTED_WORK + 2 * u64::from(stale_steps) {
        while let Some(exit) = code.run(room, world, game, address) {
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
        stale_steps = if profile.observe(world, game, address) { 0 } else { stale_steps + 1 };
        let op = &ops[address.index()];
        address = step(world, game, address, effort)?;
        if matches!(
            op,
            Op::NextPass { .. } | Op::NextTurn { .. } | Op::NextSelf { .. } | Op::Return { .. } | Op::NextWait
        ) {
            profile.warm(address);
        }
        if stale_steps > if code.has_long_turns && world.is_in_tour() { STALE_STEPS_IN_TURN } else { STALE_STEPS } {
            return interpret(world, game, address, UNNOTED_WORK, effort);
        }
    }
    Ok(address)
}
