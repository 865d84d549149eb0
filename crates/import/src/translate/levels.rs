//! Frames as levels.

use super::cast::objects_of;
use super::displays::bar_hot_spot;
use super::instances::with;
use super::naming;
use super::scenery::LARGEST_LEVEL;
use super::translator::Translator;
use crate::builder::{Affects, Block, BlockKind, Mark};
use crate::mfa::{Body, Frame, Instance, Object};
use fastloop_syntax::quote;

const LONGEST_FADE_IN_FRAMES: u32 = 600;

impl Translator<'_, '_> {
    pub fn screen(&self) -> (i32, i32) {
        (self.project.window.0.clamp(1, 8192), self.project.window.1.clamp(1, 8192))
    }

    /// All that can be scrolled to. Fusion's -1 is without end.
    fn level_size(&self, frame: usize) -> (i32, i32) {
        let Frame { size, scrolls_to, .. } = self.project.frames[frame];
        let side = |length: i32| if length < 0 { LARGEST_LEVEL } else { length.clamp(1, LARGEST_LEVEL) };
        let (right, bottom) = scrolls_to.unwrap_or(size);
        (side(right).max(side(size.0)), side(bottom).max(side(size.1)))
    }

    pub fn scrolls(&self, frame: usize) -> bool {
        let (size, screen) = (self.level_size(frame), self.screen());
        size.0 > screen.0 || size.1 > screen.1
    }

    pub fn level(&self, at: usize) -> Block {
        let frame = &self.project.frames[at];
        let mut block = Block::new(BlockKind::Level, &self.cast.levels[at]);
        let size = self.level_size(at);
        if size != self.screen() {
            block.line(format_args!("size {} x {}", size.0, size.1));
        }
        for ((way, word), transition) in [("in", "from"), ("out", "to")].into_iter().zip(frame.transitions) {
            if let Some((time, colour)) = transition {
                let frames = (time.saturating_mul(self.rate() as u32) / 1000).clamp(1, LONGEST_FADE_IN_FRAMES);
                block.line(format_args!("fade {way} {frames} frames {word} {}", naming::colour(colour)));
            }
        }
        self.layers(&mut block, frame);
        let objects = objects_of(frame);
        for instance in frame.instances.iter().filter(|instance| !instance.is_stand_in) {
            if let Some(object) = objects.get(&instance.object).filter(|object| object.is_created_at_start()) {
                block.line(self.placement(at, instance, object));
            }
        }
        block
    }

    fn layers(&self, block: &mut Block, frame: &Frame<'_>) {
        for (number, layer) in frame.layers.iter().enumerate() {
            if layer.scrolling != (1.0, 1.0) || layer.is_hidden || layer.wraps != (false, false) {
                block.lost(Mark::new("layers' settings", Affects::Looks, format!("layer {number} {}", layer.name)));
            }
        }
    }

    fn placement(&self, frame: usize, instance: &Instance, object: &Object<'_>) -> String {
        let (dx, dy) = if let Body::Counter(counter) = &object.body { bar_hot_spot(counter) } else { (0, 0) };
        let within = |place: i32| place.clamp(-100 * LARGEST_LEVEL, 100 * LARGEST_LEVEL);
        let at = format!("at {}, {}", within(instance.x) + dx, within(instance.y) + dy);
        if let Some(who) = self.cast.in_frame(frame, instance.object) {
            return format!("place {} {at}{}", self.quoted(who), with(&self.own_settings(who, instance.layer, None)));
        }
        let name = quote(&self.cast.backdrops[&(object, instance.layer)]);
        match &object.body {
            Body::Quick(_, quick) if quick.is_repeated() => format!("place {name} {at} size {} x {}", quick.extent().0, quick.extent().1),
            _ => format!("place {name} {at}"),
        }
    }
}
