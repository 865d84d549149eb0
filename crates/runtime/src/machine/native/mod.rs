//! All that a compiler to machine code needs of the machine. This crate has no such compiler, and nothing unsafe.
//!
//! Native code reads and writes a world where it lies, by its [`LAYOUT`]. It keeps only the stack of loops and calls to
//! itself. When it meets anything that it was not made for, it hands that over as [`Opening`]s, and the interpreter goes
//! on from the same instruction.

mod kernels;
mod layout;
mod openings;
mod services;

pub use super::uses::{Stage, inside_use};
pub use crate::arithmetic::{angle_difference, cosine, decimal, direction, distance, sine};
pub use crate::collision::{BackdropTest, Chart, Glance, MOST_ROWS_GLANCED_AT};
pub use crate::game::Silhouette;
pub use crate::world::FROZEN;
pub use kernels::{KernelRows, Kernels};
pub use layout::{LAYOUT, VecParts};
pub use openings::{Opening, OpeningKind, Saved};
pub use services::Items;

use super::Context;
use super::execute::{Halt, Next, Trouble};
use super::watch::Audience;
use crate::{Game, Limit, Watch, World};
use fastloop_program::{Address, ObjectId, Op};
use std::panic::{RefUnwindSafe, UnwindSafe};

/// So that the web's player carries none of this.
pub(super) const CAN_RUN: bool = cfg!(not(target_family = "wasm"));

/// What the worlds of one game share.
pub trait Accelerator: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn runner(&self) -> Box<dyn Runner>;
}

/// Runs the unmarked frames of one world, in the interpreter's place and with the same results.
pub trait Runner: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn run(&mut self, world: &mut World, game: &Game, start: Address) -> Stop;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    End,
    GaveWay(Address),
    /// With the instruction that met it.
    Limit(Limit, Address),
}

#[derive(Default)]
pub(super) struct Buffers {
    runner: Option<Box<dyn Runner>>,
    /// For the interpreter to be given, which has no use for it.
    no_watch: Option<Box<Watch>>,
    lists: Option<Box<kernels::RowLists>>,
}

impl Game {
    /// A game takes only the first that it is given.
    pub fn accelerate_with(&self, accelerator: Box<dyn Accelerator>) {
        _ = self.accelerator.set(accelerator);
    }

    pub fn silhouette(&self, object: ObjectId) -> &Silhouette {
        &self.silhouettes[object]
    }
}

impl World {
    #[inline]
    pub(super) fn accelerate(
        &mut self,
        game: &Game,
        accelerator: &dyn Accelerator,
        start: Address,
    ) -> Result<Halt, Trouble> {
        let mut runner = self.scratch.machine.native.runner.take().unwrap_or_else(|| accelerator.runner());
        let stop = runner.run(self, game, start);
        self.scratch.machine.native.runner = Some(runner);
        match stop {
            Stop::End => Ok(Halt::End),
            Stop::GaveWay(address) => Ok(Halt::GaveWay(address)),
            Stop::Limit(limit, address) => Err(Trouble { limit, address }),
        }
    }

    #[inline(always)]
    fn unwatched<T>(&mut self, run: impl FnOnce(&mut World, &mut Audience<'_>) -> T) -> T {
        let mut watch = self.scratch.machine.native.no_watch.take().unwrap_or_default();
        let result = run(self, &mut Audience { watch: &mut watch, listener: &mut () });
        self.scratch.machine.native.no_watch = Some(watch);
        result
    }

    /// Interprets for about so much work, and gives the instruction that comes next.
    pub fn interpret(&mut self, game: &Game, start: Address, work: u64) -> Result<Address, Stop> {
        let code = &game.program().code;
        let pause_below = self.meter.pause_below;
        self.meter.pause_below = self.meter.left.saturating_sub_unsigned(work).max(pause_below);
        let context = Context { game, code, kernels: None };
        let outcome =
            self.unwatched(|world, audience| world.execute::<false>(context, &code.lean, start, u64::MAX, audience));
        self.meter.pause_below = pause_below;
        match outcome {
            Ok(Halt::GaveWay(address)) if self.meter.left >= pause_below => Ok(address),
            Ok(Halt::GaveWay(address)) => Err(Stop::GaveWay(address)),
            Ok(Halt::End) => Err(Stop::End),
            Ok(Halt::Before(..)) => unreachable!("the lean listing has no markers"),
            Err(Trouble { limit, address }) => Err(Stop::Limit(limit, address)),
        }
    }

    /// The same, but no further than the start of some instance's next turn at a group.
    pub fn interpret_turn(&mut self, game: &Game, start: Address, work: u64) -> Result<Address, Stop> {
        let code = &game.program().code;
        let (context, least_left) =
            (Context { game, code, kernels: None }, self.meter.left.saturating_sub_unsigned(work));
        self.unwatched(|world, audience| {
            let mut address = start;
            loop {
                let pc =
                    world.run_inner_loop::<false, false>(&code.lean.ops, address.index(), u64::MAX, audience.watch);
                address = world.run_past(&context, Address::from_raw_unchecked(pc as u32), audience)?;
                if matches!(code.lean.ops[pc], Op::NextSelf { .. }) || world.meter.left < least_left {
                    return Ok(address);
                }
            }
        })
    }

    /// The same for a `Bind` or a `RunKernel`, with the loops that have been compiled.
    #[inline(always)]
    pub fn interpret_kernel(&mut self, game: &Game, address: Address, kernels: &impl Kernels) -> Result<Address, Stop> {
        let code = &game.program().code;
        let following = Address::from_raw_unchecked(address.raw() + 1);
        let (kernel, held, failed) = match code.lean.ops[address.index()] {
            Op::Bind { subject, .. } if let Some(instance) = self.only_selected(game, subject) => {
                self.cursors[subject] = instance;
                return Ok(following);
            }
            Op::Bind { kernel, done, failed, .. } => (kernel, done, failed),
            Op::RunKernel { kernel, failed } => (kernel, following, failed),
            _ => unreachable!("no other instruction runs a kernel"),
        };
        let stop = |limit| Stop::Limit(limit, address);
        let holds = match self.run_plain_kernel(game, kernel, kernels).map_err(stop)? {
            Some(holds) => holds,
            None => self.run_kernel(&Context { game, code, kernels: Some(kernels) }, kernel, None).map_err(stop)?,
        };
        let next = if holds { held } else { failed };
        if self.meter.is_time_to_pause().map_err(stop)? { Err(Stop::GaveWay(next)) } else { Ok(next) }
    }

    /// The same for any one instruction.
    pub fn interpret_one(&mut self, game: &Game, address: Address) -> Result<Address, Stop> {
        let code = &game.program().code;
        self.unwatched(|world, audience| {
            let next = world.run_inner_loop::<false, true>(&code.lean.ops, address.index(), u64::MAX, audience.watch);
            if next != address.index() {
                return Ok(Address::from_raw_unchecked(next as u32));
            }
            world.run_past(&Context { game, code, kernels: None }, address, audience)
        })
    }

    /// Runs an instruction at which the inner loop has stopped.
    #[inline(always)]
    fn run_past(
        &mut self,
        context: &Context<'_>,
        address: Address,
        audience: &mut Audience<'_>,
    ) -> Result<Address, Stop> {
        let stop = |limit| Stop::Limit(limit, address);
        match self.run_op::<false>(context, &context.code.lean, address, u64::MAX, audience).map_err(stop)? {
            Next::Following => Ok(Address::from_raw_unchecked(address.raw() + 1)),
            Next::MayGiveWay(target) if self.meter.is_time_to_pause().map_err(stop)? => Err(Stop::GaveWay(target)),
            Next::At(target) | Next::MayGiveWay(target) => Ok(target),
            Next::Halt(_) => Err(Stop::End),
        }
    }
}
