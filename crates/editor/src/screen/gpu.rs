//! Having the window's GPU draw a mesh into a texture, if there is one that can.
//!
//! egui's own meshes would not do. They are drawn at the window's size, so turned pixels would not keep to the game's
//! grid, and they can neither subtract nor multiply.

use super::opengl::{Pipeline, Targets};
use egui::mutex::Mutex;
use egui::{Color32, ColorImage, Id, PaintCallback, TextureHandle, TextureId, TextureOptions};
use fastloop_render::gpu::Mesh;
use fastloop_render::{DisplayList, Renderer};
use std::sync::Arc;

/// One for each window. Only egui's painter can find out, after the first frame, so that one is drawn in software.
#[derive(Clone, Copy, Default)]
enum Ability {
    #[default]
    Untried,
    Ready(Pipeline),
    None,
}

#[derive(Default)]
pub struct Gpu {
    /// egui frees it with the handle. It takes it for one pixel, as the pipeline gives it its real size.
    atlas: Option<TextureHandle>,
    /// Until the painter takes it, which it does not if egui discards the pass.
    waiting: Arc<Mutex<Option<Mesh>>>,
}

impl Gpu {
    /// `None` if this picture is left to software.
    pub fn mesh(
        &mut self,
        painter: &egui::Painter,
        renderer: &mut Renderer,
        list: &DisplayList<'_>,
        longest_texture: i32,
    ) -> Option<Mesh> {
        if self.waiting.lock().take().is_some() {
            renderer.forget_atlas();
        }
        let ability = ability(painter.ctx());
        let known = *ability.lock();
        match known {
            Ability::Ready(_) => return renderer.mesh(list, longest_texture),
            Ability::None => self.atlas = None,
            Ability::Untried => when_painting(painter, move |painter| {
                let mut ability = ability.lock();
                if matches!(*ability, Ability::Untried) {
                    *ability = Pipeline::new(painter.gl()).map_or(Ability::None, Ability::Ready);
                }
            }),
        }
        None
    }

    /// Before anything that is painted later. The mesh is stretched to `size`, which is the target's.
    pub fn draw(&mut self, painter: &egui::Painter, mesh: Mesh, target: TextureId, size: [usize; 2]) {
        let context = painter.ctx().clone();
        let blank =
            || context.load_texture("atlas", ColorImage::filled([1, 1], Color32::BLACK), TextureOptions::NEAREST);
        let atlas = self.atlas.get_or_insert_with(blank).id();
        *self.waiting.lock() = Some(mesh);
        let (waiting, ability) = (self.waiting.clone(), ability(&context));
        when_painting(painter, move |painter| {
            let mut ability = ability.lock();
            let Ability::Ready(pipeline) = *ability else { return };
            let (Some(atlas), Some(picture)) = (painter.texture(atlas), painter.texture(target)) else { return };
            let Some(mesh) = waiting.lock().take() else { return };
            if !pipeline.draw(painter.gl(), &mesh, Targets { atlas, picture, size, after: painter.intermediate_fbo() })
            {
                *ability = Ability::None;
                context.request_repaint();
            }
        });
    }
}

fn ability(context: &egui::Context) -> Arc<Mutex<Ability>> {
    context.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Ability>>>(Id::unique("gpu")).clone())
}

/// It is never called where there is no OpenGL, as in tests.
fn when_painting(painter: &egui::Painter, work: impl Fn(&egui_glow::Painter) + Send + Sync + 'static) {
    let callback = Arc::new(egui_glow::CallbackFn::new(move |_, painter| work(painter)));
    painter.add(PaintCallback { rect: painter.clip_rect(), callback });
}

#[cfg(test)]
mod tests {
    use crate::screen::{Placement, Screen};
    use fastloop_program::LevelId;
    use fastloop_runtime::World;

    #[test]
    fn a_window_with_no_opengl_has_the_software_picture_in_one_texture() {
        let loaded = fastloop_testkit::load("screen 8 x 4\nbackground #102030").unwrap();
        let world = World::new(loaded.game.clone(), LevelId::FIRST, 0);
        let (context, mut screen) = (egui::Context::default(), Screen::default());
        for _ in 0..3 {
            let mut output = context.run_ui(egui::RawInput::default(), |ui| {
                screen.paint(ui.painter(), &world, Placement::of_screen(&world, ui.max_rect(), 1.0));
            });
            let sent = std::mem::take(&mut output.textures_delta.set);
            let egui::ImageData::Color(image) = &sent[&screen.texture.as_ref().unwrap().id()][0].image;
            assert_eq!(image.pixels(), [egui::Color32::from_rgb(0x10, 0x20, 0x30); 32]);
        }
        assert!(screen.gpu.atlas.is_none());
    }
}
