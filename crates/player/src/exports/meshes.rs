//! What `web/screen.js` calls to draw with WebGL.

use super::{BUFFER, Player, reply, with_player};
use fastloop_program::Rect;
use fastloop_render::gpu::{FRAGMENT_SHADER, Mesh, VERTEX_SHADER};

#[unsafe(no_mangle)]
extern "C" fn shader(is_fragment: u32) {
    reply(if is_fragment == 0 { VERTEX_SHADER } else { FRAGMENT_SHADER });
}

/// Puts the screen's mesh in the buffer. Gives 0 if this picture must be drawn in software.
#[unsafe(no_mangle)]
extern "C" fn mesh(longest_texture: i32, is_atlas_lost: u32) -> u32 {
    with_player(|Player { world, renderer, .. }| {
        if is_atlas_lost != 0 {
            renderer.forget_atlas();
        }
        let list = renderer.list_screen(world);
        let Some(mesh) = renderer.mesh(&list, longest_texture) else { return 0 };
        BUFFER.with_borrow_mut(|buffer| write(&mesh, buffer));
        1
    })
}

/// Each list comes after its length. A new atlas of no size is none.
fn write(mesh: &Mesh, buffer: &mut Vec<u8>) {
    let numbers = |buffer: &mut Vec<u8>, numbers: &[i32]| buffer.extend(numbers.iter().flat_map(|it| it.to_le_bytes()));
    let atlas = mesh.new_atlas.unwrap_or_default();
    buffer.clear();
    numbers(buffer, &[atlas.width, atlas.height, mesh.patches.len() as i32]);
    for patch in &mesh.patches {
        let Rect { left, top, width, height } = patch.area;
        numbers(buffer, &[left, top, width, height]);
        buffer.extend_from_slice(patch.pixels.as_flattened());
    }
    numbers(buffer, &[mesh.background as i32, mesh.quads.len() as i32]);
    buffer.extend_from_slice(mesh.quads.as_flattened().as_flattened());
    numbers(buffer, &[mesh.batches.len() as i32]);
    for batch in &mesh.batches {
        numbers(buffer, &[batch.blending as i32, batch.count as i32]);
    }
}
