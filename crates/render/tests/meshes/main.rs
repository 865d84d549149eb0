//! A mesh gives the picture that software does, and the atlas stays within its bounds.

mod shader;

use fastloop_host::InMemory;
use fastloop_program::{LevelId, Rect, Size};
use fastloop_render::gpu::Mesh;
use fastloop_render::{DisplayList, Picture, Renderer};
use fastloop_runtime::{Input, World};
use fastloop_session::Loaded;
use shader::Gpu;
use std::path::Path;

const EVERYTHING: &str = include_str!("everything.sheet");
/// The least that WebGL 2 allows.
const LONGEST_TEXTURE: i32 = 2048;

fn started(sheet: &str) -> World {
    let files = InMemory::default().with("game.sheet", sheet);
    let loaded = Loaded::open(Path::new("game.sheet"), &files).unwrap_or_else(|problem| panic!("{problem}"));
    let mut world = World::new(loaded.game.clone(), LevelId::FIRST, 1);
    step(&mut world);
    world
}

fn step(world: &mut World) {
    world.run_frame(Input::default()).unwrap();
}

#[derive(Default)]
struct Both {
    renderer: Renderer,
    gpu: Gpu,
}

impl Both {
    /// How many pixels differ.
    fn differences(&mut self, list: &DisplayList<'_>) -> usize {
        let mut exact = Picture::default();
        self.renderer.draw(list, &mut exact);
        let played = self.gpu.play(&self.renderer.mesh(list, LONGEST_TEXTURE).expect("it fits"));
        assert_eq!((played.width, played.height), (exact.width, exact.height));
        // `blend multiply` rounds twice in software, and once on a GPU.
        let differs = |(one, other): &(&[u8; 4], &[u8; 4])| (0..4).any(|at| one[at].abs_diff(other[at]) > 2);
        played.pixels.iter().zip(&exact.pixels).filter(differs).count()
    }

    fn differences_on_screen(&mut self, world: &World) -> usize {
        let list = self.renderer.list_screen(world);
        self.differences(&list)
    }
}

fn mesh_of(renderer: &mut Renderer, world: &World, longest_texture: i32) -> Option<Mesh> {
    let list = renderer.list_screen(world);
    renderer.mesh(&list, longest_texture)
}

/// Those whose middles lie within a float's error of a turned texel's edge.
const MOST_STRAY_PIXELS: usize = 8;

#[test]
fn every_way_of_drawing_gives_the_software_picture() {
    let (mut world, mut both) = (started(EVERYTHING), Both::default());
    let mut veiled = 0;
    for frame in 1..=24 {
        let differences = both.differences_on_screen(&world);
        assert!(differences <= MOST_STRAY_PIXELS, "{differences} pixels differ on frame {frame}");
        veiled += usize::from(world.veils().iter().any(|veil| veil.opacity > 0));
        step(&mut world);
    }
    assert!(veiled > 3 && world.pasted().len() > 0, "the game has fades and pasted pictures");
    let list = both.renderer.list_area(&world, Rect { left: 590, top: 470, width: 333, height: 200 });
    assert!(both.differences(&list) <= MOST_STRAY_PIXELS);
}

#[test]
fn tiles_have_no_seams_at_any_zoom() {
    let rows = format!("|{}|\n", "#".repeat(80)).repeat(80);
    let mut world = started(&format!(
        "screen 50 x 40\nbackground #000000\nbackdrop \"Tile\"\nink a #ff0000\nink b #ff00ff\n|ab|\n|ba|\nscale 4\nend backdrop
        level \"L\"\ngrid 8 x 8\nkey # \"Tile\"\n{rows}end level
        + always\n- set view zoom to 0.1 * 1.13 ^ (frame - 1)\n- centre view on 300 + frame, 320"
    ));
    let mut both = Both::default();
    while world.whole_view().zoom < 100.0 {
        assert_eq!(both.differences_on_screen(&world), 0, "at a zoom of {}", world.whole_view().zoom);
        step(&mut world);
    }
}

#[test]
fn a_picture_larger_than_any_texture_takes_room_only_for_what_shows() {
    let mut world = started(
        "screen 90 x 70\nobject \"Huge\"\nink a #ff0000\nink b #00ff00\n|ab.|\n|.ab|\nscale 1024\nhot spot 1024, 1024\nend object
        backdrop \"Hill\" 16 x 16\nshape slope up\nend backdrop
        level \"L\"\nsize 1000000 x 1000000\nplace \"Hill\" at 0, 0 size 1000000 x 1000000\nplace \"Huge\" at 500000, 500000\nend level
        + always\n- centre view on 500000, 500000\n- set angle(\"Huge\") to (frame - 1) * 37\n- set Y flip(\"Huge\") to frame mod 2",
    );
    let mut both = Both::default();
    for _ in 0..6 {
        assert!(both.differences_on_screen(&world) <= MOST_STRAY_PIXELS);
        step(&mut world);
    }
    assert!(both.gpu.atlas_size.area() <= 2 << 20);
}

#[test]
fn numbers_at_their_limits_give_the_software_picture() {
    let actions = [
        "set scale(\"A\") to 0",
        "set X scale(\"A\") to 0.1 ^ 60",
        "set scale(\"A\") to 10.0 ^ 60",
        "set position(\"A\") to 2147483640, -2147483640",
        "set view offset X to -2147483640",
        "set view offset X to -2147483640\n- set view zoom to 0.5",
    ];
    for action in actions {
        let world = started(&format!(
            "screen 40 x 30\nobject \"A\" 20 x 12\nshape circle\ntext \"Hi\"\nhot spot 10, 6\nend object
            object \"B\" 20 x 12\nshape circle\nhot spot 10, 6\nend object
            level \"L\"\nplace \"A\" at 15, 9\nplace \"B\" at 25, 19\nend level\n+ always\n- {action}\n- {}",
            action.replace("\"A\"", "\"B\"")
        ));
        assert_eq!(Both::default().differences_on_screen(&world), 0, "{action}");
    }
}

#[test]
fn a_picture_goes_to_the_gpu_once_and_again_after_an_edit_or_a_loss() {
    let (world, mut renderer) = (started(EVERYTHING), Renderer::default());
    let sent = |renderer: &mut Renderer, world: &World| {
        let mesh = mesh_of(renderer, world, LONGEST_TEXTURE).unwrap();
        (mesh.new_atlas, mesh.patches.len())
    };
    let first = sent(&mut renderer, &world);
    assert!(first.0.is_some() && first.1 > 0);
    assert_eq!(sent(&mut renderer, &world), (None, 0));
    renderer.forget_atlas();
    assert_eq!(sent(&mut renderer, &world), first);
    for _ in 0..3 {
        assert_eq!(sent(&mut renderer, &started(EVERYTHING)), first, "edits do not pile up");
    }
}

#[test]
fn words_that_never_repeat_fill_an_atlas_that_then_starts_afresh() {
    let mut world = started(
        "screen 64 x 48\nobject \"Clock\" 250 x 140\ntext \"0\"\nend object\nlevel \"L\"\nplace \"Clock\" at -90, -40\nend level
        + always\n- set text(\"Clock\") to str(frame)",
    );
    let (mut both, mut sizes) = (Both::default(), Vec::new());
    for _ in 0..120 {
        let mesh = mesh_of(&mut both.renderer, &world, 1024).unwrap();
        sizes.extend(mesh.new_atlas);
        let mut exact = Picture::default();
        both.renderer.draw_screen(&world, &mut exact);
        assert!(both.gpu.play(&mesh) == exact);
        step(&mut world);
    }
    assert!(sizes.len() > 1 && sizes.iter().all(|&size| size == Size::new(1024, 1024)), "{sizes:?}");
}

#[test]
fn the_atlas_grows_as_far_as_it_may_and_then_leaves_the_picture_to_software() {
    let hill = |side: i32| {
        started(&format!(
            "screen {side} x {side}\nbackdrop \"Hill\" 16 x 16\nshape slope up\nend backdrop
            level \"L\"\nplace \"Hill\" at 0, 0 size {side} x {side}\nend level"
        ))
    };
    let mut renderer = Renderer::default();
    let mut atlas = |side: i32, longest: i32| mesh_of(&mut renderer, &hill(side), longest).map(|mesh| mesh.new_atlas);
    assert_eq!(atlas(1100, 1024), None);
    assert_eq!(atlas(8000, 16384), None);
    assert_eq!(atlas(100, 16384), Some(Some(Size::new(1024, 1024))));
    assert_eq!(atlas(1100, 16384), Some(Some(Size::new(1024, 2048))));
}
