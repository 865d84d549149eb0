//! Making a mesh of a display list, and keeping the atlas for the next.

use super::atlas::{Atlas, SMALLEST, TABLE};
use super::quads::{Full, Quads};
use super::{Mesh, Patch};
use crate::list::{DisplayList, Zoom};
use crate::text::Writer;
use fastloop_program::{Point, Rect, Size};

/// An atlas that is full before so many meshes is too small. A later one is only clogged with what no longer shows.
const GOOD_AGE: u32 = 600;

#[derive(Default)]
pub(crate) struct Mesher {
    atlas: Atlas,
    /// The one whose table is in the atlas.
    zoom: Option<Zoom>,
}

impl Mesher {
    pub fn forget(&mut self) {
        self.start(self.atlas.size);
    }

    fn start(&mut self, size: Size) {
        *self = Mesher { atlas: Atlas::new(size), zoom: None };
    }

    pub fn mesh(&mut self, list: &DisplayList<'_>, writer: &mut Writer, longest_texture: i32) -> Option<Mesh> {
        let has_long_table = list.zoom.is_some() && (list.size.width + list.size.height) as usize > TABLE.area();
        if longest_texture < SMALLEST.longer_side() || has_long_table {
            return None;
        }
        if self.atlas.has_too_many_words() {
            self.forget();
        }
        let first_size = self.atlas.size;
        loop {
            if let Ok(mesh) = self.attempt(list, writer) {
                return Some(mesh);
            }
            match self.atlas.next_size(longest_texture) {
                Some(larger) if self.atlas.age < GOOD_AGE => self.start(larger),
                _ if self.atlas.age > 0 => self.forget(),
                _ => {
                    self.start(first_size);
                    return None;
                }
            }
        }
    }

    /// No pixel is worked out until all is known to fit, so to fail costs little.
    fn attempt(&mut self, list: &DisplayList<'_>, writer: &mut Writer) -> Result<Mesh, Full> {
        let mut quads = Quads::new(list, &mut self.atlas, writer);
        quads.add_items(&list.level, list.zoom.as_ref())?;
        quads.add_items(&list.fixed, None)?;
        list.veils.iter().for_each(|&veil| quads.add_veil(veil));
        let mut mesh = quads.finish();
        if let Some(zoom) = &list.zoom
            && self.zoom != list.zoom
        {
            mesh.patches.push(table_of(zoom));
            self.zoom = Some(zoom.clone());
        }
        self.atlas.age = self.atlas.age.saturating_add(1);
        Ok(mesh)
    }
}

/// As `unzoomed` in `fragment.glsl` reads it.
fn table_of(zoom: &Zoom) -> Patch {
    let mut pixels = Vec::from_iter(zoom.columns.iter().chain(&zoom.rows).map(|pixel| (pixel << 8).to_be_bytes()));
    let size = Size::new(TABLE.width, pixels.len().div_ceil(TABLE.width as usize) as i32);
    pixels.resize(size.area(), [0; 4]);
    Patch { area: Rect::new(Point::ZERO, size), pixels }
}
