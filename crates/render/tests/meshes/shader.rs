//! A stand-in for a GPU, which does what `fragment.glsl` does, in the same floats.

use fastloop_program::Size;
use fastloop_render::Picture;
use fastloop_render::gpu::{Blending, Mesh, Quad};

/// It is loud, so that a texel that was never written shows.
const UNWRITTEN: [u8; 4] = [255, 0, 255, 255];

#[derive(Default)]
pub struct Gpu {
    pub atlas_size: Size,
    atlas: Vec<[u8; 4]>,
}

/// In the order of the shader's own line of them, from which they are read.
fn flags() -> [u32; 6] {
    let line = fastloop_render::gpu::FRAGMENT_SHADER.lines().find(|line| line.starts_with("const int")).unwrap();
    ["ZOOMED", "REPEATS", "SOLID", "REPLACES", "COVERS", "DARKENS"].map(|name| {
        let (_, rest) = line.split_once(&format!("{name} = 0x")).unwrap();
        u32::from_str_radix(rest.split([',', ';']).next().unwrap(), 16).unwrap()
    })
}

impl Gpu {
    pub fn play(&mut self, mesh: &Mesh) -> Picture {
        if let Some(size) = mesh.new_atlas {
            *self = Gpu { atlas_size: size, atlas: vec![UNWRITTEN; size.area()] };
        }
        for patch in &mesh.patches {
            assert!(
                patch.area.right() <= self.atlas_size.width.into() && patch.pixels.len() == patch.area.size().area()
            );
            for (row, y) in patch.pixels.chunks(patch.area.width as usize).zip(patch.area.top..) {
                self.atlas[(y * self.atlas_size.width + patch.area.left) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        let pixels = vec![(mesh.background << 8 | 255).to_be_bytes(); mesh.size.area()];
        let mut picture = Picture { width: mesh.size.width, height: mesh.size.height, pixels };
        let (mut quads, flags) = (mesh.quads.iter(), flags());
        for batch in &mesh.batches {
            quads.by_ref().take(batch.count).for_each(|quad| self.draw(quad, batch.blending, flags, &mut picture));
        }
        assert!(quads.next().is_none(), "each quad is in a batch");
        picture
    }

    fn texel(&self, x: i32, y: i32) -> [u8; 4] {
        self.atlas[(y * self.atlas_size.width + x) as usize]
    }

    fn draw(&self, quad: &Quad, blending: Blending, flags: [u32; 6], picture: &mut Picture) {
        let inputs = quad.map(f32::from_le_bytes);
        let [sides, anchor, steps, piece, paint]: [[f32; 4]; 5] = inputs.as_chunks().0.try_into().unwrap();
        let [zoomed, repeats, solid, replaces, covers, darkens] = flags.map(|flag| paint[3] as u32 & flag != 0);
        let tint = (paint[2] as u32).to_be_bytes();
        let unzoomed = |index: i32| (u32::from_be_bytes(self.texel(index & 1023, index >> 10)) >> 8) as i32;
        for y in sides[1] as i32..sides[3] as i32 {
            for x in sides[0] as i32..sides[2] as i32 {
                let pixel = if zoomed { (unzoomed(x), unzoomed(picture.width + y)) } else { (x, y) };
                let moved = (pixel.0 as f32 - anchor[2], pixel.1 as f32 - anchor[3]);
                let along = |at: usize| {
                    let texel = (anchor[at] + moved.0 * steps[at] + moved.1 * steps[2 + at]).floor() - piece[at];
                    if repeats { texel - piece[2 + at] * ((texel + 0.5) / piece[2 + at]).floor() } else { texel }
                };
                let (u, v) = (along(0), along(1));
                if !(u >= 0.0 && v >= 0.0 && u < piece[2] && v < piece[3]) {
                    continue;
                }
                let own = match solid {
                    true => [255, 255, 255, paint[0] as u8],
                    false => self.texel((paint[0] + u) as i32, (paint[1] + v) as i32),
                };
                let opacity = ((f32::from(own[3]) * (paint[3] % 256.0) + 50.5) / 100.0).floor() / 255.0;
                let pixel = &mut picture.pixels[(y * picture.width + x) as usize];
                for at in 0..3 {
                    let (own, tint, under) = (f32::from(own[at]), f32::from(tint[at + 1]), f32::from(pixel[at]));
                    let colour = if replaces { tint } else { ((own * tint + 0.5) / 255.0).floor() };
                    let over = if darkens { 255.0 - colour } else { colour } * opacity;
                    let mixed = match blending {
                        Blending::Cover => over + under * if covers { 1.0 - opacity } else { 1.0 },
                        Blending::Subtract => under - over,
                        Blending::Darken => under * (1.0 - over / 255.0),
                    };
                    pixel[at] = mixed.round() as u8;
                }
            }
        }
    }
}
