//! Overlap for the instances whose mask changes as they turn, scale or animate, and against the
//! instances that count as backdrops. Games that have neither never come here.

use crate::broad_phase::Body;
use crate::mask::Mask;
use crate::overlap::Solid;
use crate::{Figure, Game, Instance, Limit, Rect, World};
use fastloop_program::{Column, Layer};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// Past this the cache starts again. A mask also costs about `ENTRY_BYTES` to keep.
const MOST_BYTES: usize = 32 << 20;
const ENTRY_BYTES: usize = 160;

/// The masks of the figures that tests have lately needed.
#[derive(Default)]
pub(crate) struct PosedMasks(Mutex<(FxHashMap<Key, Arc<Mask>>, usize)>);

#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// Its address within the program, which never moves.
    look: usize,
    flips: (bool, bool),
    turn: Option<[u64; 4]>,
    only_colour: Option<u32>,
}

impl PosedMasks {
    /// `figure` is of one of the program's own looks. Adds the work done to `work`.
    pub fn get(&self, figure: &Figure<'_>, only_colour: Option<u32>, work: &mut usize) -> Arc<Mask> {
        let turn = figure.pose.turn.map(|turn| [turn.sin, turn.cos, turn.scale.0, turn.scale.1].map(f64::to_bits));
        let key = Key { look: std::ptr::from_ref(figure.look).addr(), flips: figure.pose.flips, turn, only_colour };
        let (masks, bytes) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if *bytes > MOST_BYTES {
            (*masks, *bytes) = Default::default();
        }
        *work += 4;
        let build = || {
            let mask = Mask::of_figure(figure, only_colour);
            *bytes += mask.bytes() + ENTRY_BYTES;
            *work += mask.bytes() * 4;
            Arc::new(mask)
        };
        masks.entry(key).or_insert_with(build).clone()
    }
}

impl World {
    #[inline(never)]
    pub(crate) fn posed_bounds(&self, instance: Instance) -> Rect {
        self.mask(instance).bounds
    }

    /// The instance's mask, if it is not simply its object's.
    pub(crate) fn posed_mask(&self, game: &Game, instance: Instance, work: &mut usize) -> Option<Arc<Mask>> {
        if !game.outlines[instance.object as usize].is_posed {
            return None;
        }
        let figure = self.mask(instance);
        let is_usual = std::ptr::eq(figure.look, &game.program().objects[instance.object as usize].look);
        (figure.pose.is_turned() || !is_usual).then(|| game.posed_masks.get(&figure, None, work))
    }

    /// Like [`World::solid`], given what [`World::posed_mask`] gave.
    pub(crate) fn posed_solid<'a>(&self, game: &'a Game, body: Body, posed: &'a Option<Arc<Mask>>) -> Solid<'a> {
        match posed {
            Some(mask) => Solid { bounds: body.bounds, mask: Some(mask) },
            None => self.solid(game, body.instance, body.bounds),
        }
    }

    #[inline(never)]
    pub(crate) fn posed_bodies_meet(&self, game: &Game, a: Body, b: Body, work: &mut usize) -> bool {
        let masks = [a, b].map(|body| self.posed_mask(game, body.instance, work));
        self.posed_solid(game, a, &masks[0]).meets(&self.posed_solid(game, b, &masks[1]), work)
    }

    #[inline(never)]
    pub(crate) fn is_on_backdrop_or_solid(
        &mut self,
        game: &Game,
        instance: Instance,
        offset: (i32, i32),
        layer: Layer,
        standing: bool,
    ) -> Result<bool, Limit> {
        if game.outlines[instance.object as usize].fixed_to_screen {
            return Ok(false);
        }
        let mut work = 0;
        let posed = self.posed_mask(game, instance, &mut work);
        self.charge(work)?;
        let solid =
            self.posed_solid(game, Body { bounds: self.bounds_in(game, instance).moved(offset), instance }, &posed);
        Ok(self.solid_is_on(game, solid, layer, standing)?
            || self.is_on_solid_instance(game, solid, Some(instance), layer, standing)?)
    }

    /// Whether `solid`, which is that of `own`, is on another instance that counts as `layer`.
    pub(crate) fn is_on_solid_instance(
        &mut self,
        game: &Game,
        solid: Solid<'_>,
        own: Option<Instance>,
        layer: Layer,
        standing: bool,
    ) -> Result<bool, Limit> {
        let reach = Rect { height: solid.bounds.height + i32::from(standing), ..solid.bounds };
        for &(object, _) in game.solid_objects.iter().filter(|each| each.1 == layer) {
            let is_on = self.any_near(game, object, Some(reach), |world, instance| {
                let bounds = world.bounds_in(game, instance);
                if !bounds.meets(reach) || Some(instance) == own || world.whole(instance, Column::SOLID) == 0 {
                    return Ok(false);
                }
                let mut work = 0;
                let posed = world.posed_mask(game, instance, &mut work);
                let other = world.posed_solid(game, Body { bounds, instance }, &posed);
                let is_on = if standing { stands_on(&solid, &other) } else { solid.meets(&other, &mut work) };
                world.charge(work).map(|()| is_on)
            })?;
            if is_on {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn stands_on(upper: &Solid<'_>, lower: &Solid<'_>) -> bool {
    let ([left, _, right, below], [_, top, _, bottom]) = (upper.bounds.sides(), lower.bounds.sides());
    let ground = |x: i64, y: i64| if (top..bottom).contains(&y) { lower.word(x, y) } else { 0 };
    (left..right).step_by(64).any(|x| upper.word(x, below - 1) & ground(x, below) & !ground(x, below - 1) != 0)
}
