//! Frames as levels.

use super::assets::LONGEST_SIDE;
use super::cast::objects_of;
use super::displays::bar_hot_spot;
use super::instances::with;
use super::naming::{self, Taken};
use super::scenery::LARGEST_LEVEL;
use super::translator::Translator;
use crate::builder::{Affects, Block, BlockKind, Mark};
use crate::mfa::{Body, Frame, Instance, Layer, Object};
use fastloop_syntax::quote;
use std::collections::BTreeMap;

/// Each way, of a layer that wraps.
const MOST_COPIES: i32 = 16;
const LONGEST_FADE_IN_FRAMES: u32 = 600;
const FARTHEST: i32 = 100 * LARGEST_LEVEL;

/// All that can be scrolled to, as far as a level can hold it. Fusion's -1 is without end.
fn level_size(frame: &Frame<'_>) -> (i32, i32) {
    let side = |length: i32| if length < 0 { LARGEST_LEVEL } else { length.clamp(1, LARGEST_LEVEL) };
    let (right, bottom) = frame.scrolls_to.unwrap_or(frame.size);
    (side(right).max(side(frame.size.0)), side(bottom).max(side(frame.size.1)))
}

/// Whether something stands so near the limit, or past it, that the view must go further.
pub fn is_vast(frame: &Frame<'_>) -> bool {
    let (width, height) = level_size(frame);
    let is_far = |side: i32, place: i32| side == LARGEST_LEVEL && place > LARGEST_LEVEL - LONGEST_SIDE as i32;
    frame.instances.iter().any(|instance| is_far(width, instance.x) || is_far(height, instance.y))
}

impl Translator<'_, '_> {
    pub fn screen(&self) -> (i32, i32) {
        (self.project.window.0.clamp(1, 8192), self.project.window.1.clamp(1, 8192))
    }

    pub fn scrolls(&self, frame: usize) -> bool {
        let (size, screen) = (level_size(&self.project.frames[frame]), self.screen());
        size.0 > screen.0 || size.1 > screen.1
    }

    /// Whether the present events run in a frame that goes on past the largest level, and has something out there.
    pub fn is_past_the_limit(&self) -> bool {
        self.frames.iter().any(|&frame| self.cast.is_vast[frame])
    }

    pub fn level(&self, at: usize) -> Block {
        let frame = &self.project.frames[at];
        let mut block = Block::new(BlockKind::Level, &self.cast.levels[at]);
        let size = level_size(frame);
        if size != self.screen() {
            block.line(format_args!("size {} x {}", size.0, size.1));
        }
        for ((way, word), transition) in [("in", "from"), ("out", "to")].into_iter().zip(frame.transitions) {
            if let Some((time, colour)) = transition {
                let frames = (time.saturating_mul(self.rate() as u32) / 1000).clamp(1, LONGEST_FADE_IN_FRAMES);
                block.line(format_args!("fade {way} {frames} frames {word} {}", naming::colour(colour)));
            }
        }
        if frame.instances.iter().any(|instance| instance.x.max(instance.y) > FARTHEST) {
            block.lost(Mark::new("places past 100 million pixels", Affects::Play, "what stood there is nearer"));
        }
        let objects = objects_of(frame);
        let mut layers =
            BTreeMap::<_, Vec<_>>::from_iter((0..frame.layers.len() as u32).map(|number| (number, Vec::new())));
        for instance in frame.instances.iter().filter(|instance| !instance.is_stand_in) {
            if let Some(&object) = objects.get(&instance.object) {
                layers.entry(instance.layer).or_default().push((instance, object));
            }
        }
        let mut names = Taken::default();
        let has_several = layers.len() > 1;
        for (number, instances) in layers {
            let layer = frame.layers.get(number as usize);
            let settings = layer.map(layer_settings).unwrap_or_default();
            let has_lines = has_several || !settings.is_empty();
            if has_lines {
                let name =
                    naming::name(layer.map_or("", |layer| &layer.name), &format!("Layer {}", u64::from(number) + 1));
                block.line(format_args!("layer {number} {}{settings}", quote(&names.take(&name))));
            }
            let copies = layer.map_or(vec![(0, 0)], |layer| self.copies(frame, layer));
            if copies.len() > 1 && instances.iter().any(|(_, object)| !object.is_scenery()) {
                block.lost(Mark::new("objects in layers that wrap", Affects::Looks, "only the backdrops are repeated"));
            }
            for (instance, object) in instances {
                for &shift in &copies[..if object.is_scenery() { copies.len() } else { 1 }] {
                    block.line(self.placement(at, instance, object, shift, has_lines));
                }
            }
        }
        block
    }

    /// How far each copy of a layer's backdrops is shifted. One that wraps is repeated as far as it can be scrolled.
    fn copies(&self, frame: &Frame<'_>, layer: &Layer) -> Vec<(i32, i32)> {
        let (period, level, screen) = (frame.size, level_size(frame), self.screen());
        let shifts = |wraps: bool, factor: f32, period: i32, level: i32, screen: i32| {
            let period = period.clamp(1, LARGEST_LEVEL);
            let reach = f64::from(factor.max(0.0)) * f64::from((level - screen).max(0)) + f64::from(screen);
            let count = if wraps { ((reach / f64::from(period)).ceil() as i32).clamp(1, MOST_COPIES) } else { 1 };
            (0..count).map(move |copy| copy * period)
        };
        let across = shifts(layer.wraps.0, layer.scrolling.0, period.0, level.0, screen.0);
        let down = shifts(layer.wraps.1, layer.scrolling.1, period.1, level.1, screen.1);
        down.flat_map(|dy| across.clone().map(move |dx| (dx, dy))).collect()
    }

    /// `is_under_layer` says that a `layer` line above it gives it its layer.
    fn placement(
        &self,
        frame: usize,
        instance: &Instance,
        object: &Object<'_>,
        shift: (i32, i32),
        is_under_layer: bool,
    ) -> String {
        let (dx, dy) = if let Body::Counter(counter) = &object.body { bar_hot_spot(counter) } else { shift };
        let within = |place: i32| place.clamp(-FARTHEST, FARTHEST);
        let at = format!("at {}, {}", within(instance.x) + dx, within(instance.y) + dy);
        if let Some(who) = self.cast.in_frame(frame, instance.object) {
            let layer = if is_under_layer { self.cast[who].layer.unwrap_or(0) } else { instance.layer };
            return format!("place {} {at}{}", self.quoted(who), with(&self.own_settings(who, layer, None)));
        }
        let name = quote(&self.cast.backdrops[object]);
        match &object.body {
            Body::Quick(_, quick) if quick.is_repeated() => {
                format!("place {name} {at} size {} x {}", quick.extent().0, quick.extent().1)
            }
            _ => format!("place {name} {at}"),
        }
    }
}

fn layer_settings(layer: &Layer) -> String {
    let factor = |factor: f32| if factor.is_finite() { factor.clamp(-100.0, 100.0) } else { 1.0 };
    let (x, y) = (factor(layer.scrolling.0), factor(layer.scrolling.1));
    let parallax = if (x, y) == (1.0, 1.0) { String::new() } else { format!(" parallax {x}, {y}") };
    parallax + if layer.is_hidden { " opacity 0" } else { "" }
}
