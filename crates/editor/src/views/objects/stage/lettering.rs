//! An object's words as the game draws them.

use crate::views::previews::texture_of;
use egui::{TextureHandle, Ui};
use fastloop_assets::Pixels;
use fastloop_program::{Code, Column, Level, LevelId, PlacedInstance, Program, Rect, name_key};
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::{Game, World};
use std::sync::{Arc, Weak};

#[derive(Default)]
pub struct Lettering {
    /// The game and the object that it was last drawn for.
    of: (Weak<Program>, String),
    texture: Option<TextureHandle>,
}

/// In a level that holds one of it and nothing else. `None` unless it shows words.
fn drawn_alone(program: &Program, name: &str) -> Option<Pixels> {
    let key = name_key(name);
    let object = program.objects.position(|object| object.is_text && name_key(&object.name) == key)?;
    let its = &program.objects[object];
    let at = its.hot_spot - its.appearance.first_cel().map_or(Default::default(), |cel| cel.offset);
    let (size, instance) = (its.picture().size(), PlacedInstance { object, x: at.x, y: at.y, settings: None });
    let mut alone = Program {
        screen: size,
        rate: program.rate,
        background: program.background,
        objects: program.objects.clone(),
        subjects: program.subjects.clone(),
        fonts: program.fonts.clone(),
        typefaces: program.typefaces.clone(),
        levels: [Level { size, instances: vec![instance], ..Level::default() }].into_iter().collect(),
        code: Code {
            lasting_registers: program.code.lasting_registers,
            registers: program.code.registers,
            ..Code::default()
        },
        ..Program::default()
    };
    // One that starts with no words shows its name, so that its font can be judged.
    let words = &mut alone.objects[object].start_texts[Column::TEXT.index.index()];
    if words.is_empty() {
        words.push_str(name);
    }
    let (world, mut picture) = (World::new(Game::new(alone.into()), LevelId::FIRST, 0), Picture::default());
    Renderer::default().draw_area(&world, Rect::new(Default::default(), size), &mut picture);
    let cells = picture.pixels.iter().map(|&[red, green, blue, alpha]| u32::from_be_bytes([alpha, red, green, blue]));
    Some(Pixels { size, cells: cells.collect() })
}

impl Lettering {
    pub fn texture(&mut self, ui: &Ui, program: Option<&Arc<Program>>, name: &str) -> Option<TextureHandle> {
        let program = program?;
        if !self.of.0.ptr_eq(&Arc::downgrade(program)) || self.of.1 != name {
            self.of = (Arc::downgrade(program), name.to_owned());
            self.texture = drawn_alone(program, name).map(|pixels| texture_of(ui, &pixels, i32::MAX));
        }
        self.texture.clone()
    }
}
