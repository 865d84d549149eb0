//! Backdrops and quick backdrops.

use super::assets::LONGEST_SIDE;
use super::looks::{effects, lost_picture};
use super::naming;
use super::translator::Translator;
use crate::builder::{Affects, Block, BlockKind};
use crate::mfa::{Body, Fill, Object, Quick, Scenery};
use fastloop_syntax::quote;

pub const KINDS: [&str; 4] = ["scenery", "obstacle", "platform", "ladder"];
pub const LARGEST_LEVEL: i32 = 1_000_000;
const LINE: i32 = 1;
const ELLIPSE: i32 = 3;
/// A plain or shaded rectangle is so wide a strip, which is repeated.
const STRIP: u32 = 16;
const CLEAR: [u8; 4] = [0; 4];

fn opaque(colour: u32) -> [u8; 4] {
    (colour << 8 | 0xff).to_be_bytes()
}

/// That pixel of a plain or shaded rectangle of that size.
pub fn shade(fill: Fill, (x, y): (u32, u32), (width, height): (u32, u32)) -> [u8; 4] {
    match fill {
        Fill::Plain(colour) => opaque(colour),
        Fill::Gradient { from, to, is_vertical } => {
            let (along, length) = if is_vertical { (y, height) } else { (x, width) };
            let (from, to, last) = (opaque(from), opaque(to), length.saturating_sub(1).max(1));
            let along = along.min(last);
            std::array::from_fn(|at| ((u32::from(from[at]) * (last - along) + u32::from(to[at]) * along) / last) as u8)
        }
        Fill::None | Fill::Tiles(_) => CLEAR,
    }
}

impl Quick {
    pub(super) fn extent(&self) -> (u32, u32) {
        let side = |length: i32| length.unsigned_abs().clamp(1, LARGEST_LEVEL as u32);
        (side(self.size.0), side(self.size.1))
    }

    /// Whether a small picture or colour, repeated, makes all of it.
    pub(super) fn is_repeated(&self) -> bool {
        ![LINE, ELLIPSE].contains(&self.shape) && self.border.0 <= 0 && self.fill != Fill::None
    }

    /// Whether that pixel is in it, once it is shrunk by `inset` all round.
    fn holds(&self, x: u32, y: u32, inset: f64) -> bool {
        let (width, height) = self.extent();
        let (dx, dy) = (f64::from(x) + 0.5 - f64::from(width) / 2.0, f64::from(y) + 0.5 - f64::from(height) / 2.0);
        let (across, down) = (f64::from(width) / 2.0 - inset, f64::from(height) / 2.0 - inset);
        match self.shape {
            LINE => {
                let (run, rise) = (f64::from(self.size.0), f64::from(self.size.1));
                let thickness = f64::from(self.border.0.max(1));
                inset == 0.0 && (dx * rise - dy * run).abs() <= (run * run + rise * rise).sqrt() * thickness / 2.0
            }
            ELLIPSE => across.min(down) > 0.0 && (dx / across).powi(2) + (dy / down).powi(2) <= 1.0,
            _ => dx.abs() < across && dy.abs() < down,
        }
    }
}

impl Translator<'_, '_> {
    pub fn backdrop(&mut self, name: &str, object: &Object<'_>) -> Block {
        let mut block = Block::new(BlockKind::Backdrop, name);
        let (Body::Backdrop(scenery, _) | Body::Quick(scenery, _)) = object.body else { unreachable!("it is scenery") };
        let kind = KINDS.get(scenery.obstacle as usize).unwrap_or(&KINDS[0]);
        let is_drawn = match &object.body {
            Body::Quick(_, quick) => self.quick(&mut block, name, scenery, quick),
            &Body::Backdrop(_, handle) => self.tile(&mut block, name, scenery, handle),
            _ => None,
        };
        if is_drawn.is_none() {
            block.size = Some((1, 1));
            block.line("opacity 0");
            lost_picture(&mut block, if scenery.obstacle == 0 { Affects::Looks } else { Affects::Play });
        } else {
            effects(&mut block, object);
        }
        block.line(kind);
        block
    }

    fn tile(&mut self, block: &mut Block, name: &str, scenery: Scenery, handle: u32) -> Option<()> {
        let (path, picture) = (self.assets.picture(handle, name)?, &self.project.pictures[&handle]);
        show(block, &path, (picture.width.into(), picture.height.into()), scenery);
        Some(())
    }

    fn quick(&mut self, block: &mut Block, name: &str, scenery: Scenery, quick: &Quick) -> Option<()> {
        let extent = quick.extent();
        let size = match quick.fill {
            Fill::Plain(colour) if quick.is_repeated() => {
                block.size = Some((STRIP as i32, STRIP as i32));
                block.line(format_args!("colour {}", naming::colour(colour)));
                return Some(());
            }
            Fill::Tiles(handle) if quick.is_repeated() => return self.tile(block, name, scenery, handle),
            Fill::Gradient { is_vertical: true, .. } if quick.is_repeated() => (STRIP, extent.1.min(LONGEST_SIDE)),
            Fill::Gradient { .. } if quick.is_repeated() => (extent.0.min(LONGEST_SIDE), STRIP),
            _ => extent,
        };
        let tile = if let Fill::Tiles(handle) = quick.fill { self.assets.pixels(handle) } else { None };
        let pixel = |x, y| match &tile {
            _ if !quick.is_repeated() && !quick.holds(x, y, 0.0) => CLEAR,
            _ if quick.shape == LINE || !quick.is_repeated() && !quick.holds(x, y, quick.border.0.into()) => {
                opaque(quick.border.1)
            }
            Some(tile) => tile.get_pixel(x % tile.width(), y % tile.height()).0,
            None => shade(quick.fill, (x, y), size),
        };
        let path = self.assets.drawn(format!("{quick:?}"), name, size, pixel)?;
        show(
            block,
            &path,
            (size.0 as i32, size.1 as i32),
            Scenery { by_box: scenery.by_box && !quick.is_repeated(), ..scenery },
        );
        Some(())
    }
}

/// A thing with a size and an animation has the mask of its box.
fn show(block: &mut Block, path: &str, size: (i32, i32), scenery: Scenery) {
    if scenery.by_box && scenery.obstacle != 0 {
        block.size = Some(size);
        block.line(format_args!("animation \"Default\" from {} frames 1", quote(path)));
    } else {
        block.line(format_args!("image {}", quote(path)));
    }
}
