//! The calls that play a mesh, in OpenGL 3.3 or WebGL 2. `screen.js` in the player makes the same ones.

#![allow(unsafe_code, reason = "every call to OpenGL is unsafe")]

use egui_glow::glow::{self, HasContext, PixelUnpackData};
use fastloop_render::gpu::{Blending, FRAGMENT_SHADER, Mesh, Quad, VERTEX_SHADER};

/// Parts of the names of drivers that have no GPU. They draw more slowly than our own software does.
const PRETENDERS: [&str; 5] = ["llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render"];
/// A browser tells the driver's name only by this.
const UNMASKED_RENDERER: u32 = 0x9246;
const INPUTS: u32 = 5;
const INPUT_BYTES: i32 = 16;

/// It lasts as long as the window does.
#[derive(Clone, Copy)]
pub struct Pipeline {
    program: glow::Program,
    inputs: glow::VertexArray,
    quads: glow::Buffer,
    framebuffer: glow::Framebuffer,
}

pub struct Targets {
    pub atlas: glow::Texture,
    pub picture: glow::Texture,
    /// The picture's.
    pub size: [usize; 2],
    /// What is drawn to afterwards. egui puts back the rest of its state itself.
    pub after: Option<glow::Framebuffer>,
}

impl Pipeline {
    /// `None` where software is the only way, or the better one.
    pub fn new(gl: &glow::Context) -> Option<Pipeline> {
        let version = gl.version();
        let (least, language) = if version.is_embedded { ((3, 0), "300 es") } else { ((3, 3), "330") };
        if (version.major, version.minor) < least || !is_wanted(gl) {
            return None;
        }
        // SAFETY: the context is current while egui paints, and has all these functions at that version.
        unsafe {
            let program = gl.create_program().ok()?;
            for (kind, source) in [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, FRAGMENT_SHADER)] {
                let shader = gl.create_shader(kind).ok()?;
                gl.shader_source(shader, &format!("#version {language}\n{source}"));
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            gl.get_program_link_status(program).then_some(())?;
            let (inputs, quads) = (gl.create_vertex_array().ok()?, gl.create_buffer().ok()?);
            Some(Pipeline { program, inputs, quads, framebuffer: gl.create_framebuffer().ok()? })
        }
    }

    /// Gives whether it could, which it cannot if the GPU has no memory for the atlas.
    pub fn draw(self, gl: &glow::Context, mesh: &Mesh, targets: Targets) -> bool {
        let is_whole = mesh.patches.iter().all(|patch| patch.pixels.len() == patch.area.size().area());
        assert!(is_whole, "a patch has a pixel for each of its area's");
        assert_eq!(mesh.batches.iter().map(|batch| batch.count).sum::<usize>(), mesh.quads.len());
        // SAFETY: as in `new`. The driver reads no further than the patches and the quads, as has just been checked.
        unsafe {
            gl.bind_texture(glow::TEXTURE_2D, Some(targets.atlas));
            if let Some(size) = mesh.new_atlas {
                let (kept_as, none) = (glow::RGBA8 as i32, PixelUnpackData::Slice(None));
                gl.tex_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    kept_as,
                    size.width,
                    size.height,
                    0,
                    glow::RGBA,
                    glow::UNSIGNED_BYTE,
                    none,
                );
                if gl.get_error() == glow::OUT_OF_MEMORY {
                    return false;
                }
            }
            for patch in &mesh.patches {
                let fastloop_program::Rect { left, top, width, height } = patch.area;
                let pixels = PixelUnpackData::Slice(Some(patch.pixels.as_flattened()));
                gl.tex_sub_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    left,
                    top,
                    width,
                    height,
                    glow::RGBA,
                    glow::UNSIGNED_BYTE,
                    pixels,
                );
            }

            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            let attach = |texture| {
                gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, texture, 0)
            };
            attach(Some(targets.picture));
            gl.viewport(0, 0, targets.size[0] as i32, targets.size[1] as i32);
            gl.disable(glow::SCISSOR_TEST);
            let [_, red, green, blue] = mesh.background.to_be_bytes().map(|part| f32::from(part) / 255.0);
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);

            gl.use_program(Some(self.program));
            let screen = gl.get_uniform_location(self.program, "screen");
            gl.uniform_3_f32(screen.as_ref(), mesh.size.width as f32, mesh.size.height as f32, 1.0);
            gl.bind_vertex_array(Some(self.inputs));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.quads));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, mesh.quads.as_flattened().as_flattened(), glow::STREAM_DRAW);
            let (mut start, stride) = (0, size_of::<Quad>() as i32);
            for batch in &mesh.batches {
                let (equation, over, under) = match batch.blending {
                    Blending::Cover => (glow::FUNC_ADD, glow::ONE, glow::ONE_MINUS_SRC_ALPHA),
                    Blending::Subtract => (glow::FUNC_REVERSE_SUBTRACT, glow::ONE, glow::ONE),
                    Blending::Darken => (glow::FUNC_ADD, glow::ZERO, glow::ONE_MINUS_SRC_COLOR),
                };
                gl.blend_equation_separate(equation, glow::FUNC_ADD);
                gl.blend_func_separate(over, under, glow::ZERO, glow::ONE);
                for input in 0..INPUTS {
                    gl.enable_vertex_attrib_array(input);
                    gl.vertex_attrib_divisor(input, 1);
                    gl.vertex_attrib_pointer_f32(
                        input,
                        4,
                        glow::FLOAT,
                        false,
                        stride,
                        start + input as i32 * INPUT_BYTES,
                    );
                }
                gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, batch.count as i32);
                start += batch.count as i32 * stride;
            }
            // Or the texture would outlive its handle.
            attach(None);
            gl.bind_framebuffer(glow::FRAMEBUFFER, targets.after);
        }
        true
    }
}

/// `FASTLOOP_DRAW` has the last word.
fn is_wanted(gl: &glow::Context) -> bool {
    match std::env::var("FASTLOOP_DRAW").as_deref() {
        Ok("gpu") => true,
        Ok("software") => false,
        _ => {
            let is_masked = gl.supported_extensions().contains("WEBGL_debug_renderer_info");
            // SAFETY: the context is current, and has that parameter.
            let driver = unsafe { gl.get_parameter_string(if is_masked { UNMASKED_RENDERER } else { glow::RENDERER }) };
            !PRETENDERS.iter().any(|name| driver.contains(name))
        }
    }
}
